"""Blocks of rows, read by columns under one checksum. That takes a quarter of the time of hashing each row.

A block's checksum is stored once its rows have been checked against their chain. It is a cache, like a snapshot.
"""

from contextlib import suppress
from zlib import crc32

from msgspec import json

from ..errors import DamagedFile
from .log import Log
from .row import Details

BLOCK = 1000  # rows. A block is known by its last entry.
VIEW = "blocks"  # in the table of snapshots

_TEXTS = Details.__struct_fields__[:-1]
# Stored JSON has no line break of its own. SQLite is far slower with one that is bound, or made by `char`.
_JOINED = ", ".join(f"group_concat(ifnull({name}, ''), '\n')" for name in _TEXTS)
# The last two stand for the rest of each row: what a fold reads is checked against the CRCs that are added up here.
_COLUMNS = f"""
SELECT {_JOINED}, group_concat(ifnull(alters, 'null')),
    group_concat(hash), CAST(sum(events_crc + links_crc + ifnull(changes_crc, 0) + ifnull(secret, 0)) AS TEXT)
FROM entries NOT INDEXED WHERE n > ? AND n <= ?
"""


def last_of_block(n: int) -> int:
    """The end of the block that holds an entry."""
    return n + -n % BLOCK


def read(log: Log, last: int) -> list[Details] | None:
    """The details of a block's rows, if it has a checksum and that holds."""
    with suppress(DamagedFile):
        stored = log.db.value("SELECT checksum FROM snapshots WHERE view = ? AND root = ?", (VIEW, last))
        if stored and _checksum(columns := _columns(log, last)) == stored:
            return list(map(Details, *_texts(columns), json.decode(b"[%b]" % columns[len(_TEXTS)])))
    return None


def extend(log: Log, head: int) -> None:
    """Store a checksum for each whole block that lacks one. A damaged block gets none, and so is read row by row."""
    known = {row[0] for row in log.db.query("SELECT root FROM snapshots WHERE view = ?", (VIEW,))}
    for last in sorted(set(range(BLOCK, head + 1, BLOCK)) - known):
        with suppress(DamagedFile):
            rows, columns = log.page(last - BLOCK + 1, last), _columns(log, last)
            if _texts(columns) == [[getattr(row, name) or b"" for row in rows] for name in _TEXTS]:
                sql = "INSERT INTO snapshots (view, root, checksum) VALUES (?, ?, CAST(? AS TEXT))"
                log.db.query(sql, (VIEW, last, _checksum(columns)))


def _columns(log: Log, last: int) -> list[bytes]:
    return [column or b"" for column in log.db.query(_COLUMNS, (last - BLOCK, last))[0]]


def _texts(columns: list[bytes]) -> list[list[bytes]]:
    return [column.split(b"\n") for column in columns[: len(_TEXTS)]]


def _checksum(columns: list[bytes]) -> bytes:
    return b" ".join([b"%08x" % crc32(column) for column in columns])
