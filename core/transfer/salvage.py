"""The salvage of entries from a file that is too damaged to open.

SQLite reaches a table's rows through index pages, and those of the oldest rows can lie late in the file: a cut
there would lose every entry. So a scratch copy is given a new first page, which knows of one table, rooted at the
second page. Each page of rows is then put there in turn, and read as if it were the whole table. This changes
bytes and not the schema, which a defensive SQLite would refuse.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from ..errors import DamagedFile
from ..progress import silent
from ..store.database import Database
from ..store.files import scratch_folder
from ..store.log import Log
from ..store.row import Row
from . import Exported, export_jsonl

# From SQLite's file format: the first byte of a page of rows, and the fields of the header.
_PAGE_OF_ROWS = b"\x0d"
_PAGE_SIZE, _PAGE_COUNT = slice(16, 18), slice(28, 32)
# Only an entry has a hash, so the pages of other tables give nothing.
_ROW = f"SELECT {', '.join(Row.__struct_fields__)} FROM entries WHERE n = ? AND hash IS NOT NULL"


@contextmanager
def remains(campaign: str) -> Iterator[Log]:
    """A log of whatever looks like an entry. Reading it checks the chain, as with any log."""
    with scratch_folder() as scratch:
        gathered = Path(scratch, "gathered")
        gathered.touch()
        with open(campaign, "rb") as file:
            header = file.read(100)
        with closing(Database(str(gathered), new=True)) as db:
            log = Log(db)
            table = db.value("SELECT sql FROM sqlite_master WHERE name = 'entries'").decode()
            first_page = _first_page(Path(scratch, "blank"), table, header)
            with db.writing():
                db.query("DROP TRIGGER only_append")  # pages come in any order
                for row in _rows(campaign, Path(scratch, "copy"), first_page):
                    with suppress(DamagedFile):
                        log.append(row)
            yield log


def _first_page(blank: Path, table: str, header: bytes) -> bytes:
    """That of a database with only this table, and with pages of the size that the header gives."""
    size = int.from_bytes(header[_PAGE_SIZE])
    with closing(sqlite3.connect(blank)) as connection:
        # 1 stands for the largest size. SQLite ignores a size that is impossible, and keeps the one before.
        connection.executescript(f"PRAGMA page_size = 4096; PRAGMA page_size = {65536 if size == 1 else size}")
        connection.executescript(f"PRAGMA auto_vacuum = NONE; PRAGMA synchronous = OFF; {table}")
        page = bytearray(blank.read_bytes()[: connection.execute("PRAGMA page_size").fetchone()[0]])
    page[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the file's length
    return bytes(page)


def _rows(campaign: str, copy: Path, first_page: bytes) -> Iterator[Row]:
    size = len(first_page)
    shutil.copyfile(campaign, copy)
    with open(campaign, "rb") as source, open(copy, "rb+", buffering=0) as file:
        file.write(first_page)
        for page in iter(lambda: source.read(size), b""):
            if page.startswith(_PAGE_OF_ROWS):
                file.seek(size)
                file.write(page.ljust(size, b"\0"))
                with closing(sqlite3.connect(copy)) as damaged:  # a new one, which has cached no page
                    damaged.text_factory = bytes
                    yield from _until_damage(damaged)


def _until_damage(damaged: sqlite3.Connection) -> Iterator[Row]:
    """One row at a time, since a long row's end lies on other pages, which may be lost."""
    with suppress(sqlite3.DatabaseError):
        for (n,) in damaged.execute("SELECT n FROM entries NOT INDEXED").fetchall():
            yield from (Row(*values) for values in damaged.execute(_ROW, (n,)).fetchall())


def salvage(campaign: str, path: str, force: bool) -> Exported:
    """A jsonl export of the entries that can still be read."""
    with remains(campaign) as log:
        saved = export_jsonl.save_log(log, campaign, path, force, silent)
    return replace(saved, damage=saved.damage or "The file is damaged or cut short there.")
