"""Gathering the entries of a file that is too damaged to open.

SQLite reaches a table's rows through index pages, and those of the oldest rows can lie late in the file: a cut
there would lose every entry. So, in a scratch copy, each page of rows is read in turn as if it were the whole table.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import DamagedFile
from ..store.database import Database
from ..store.log import Log
from ..store.row import Row

_PAGE_OF_ROWS = b"\x0d"  # the first byte of such a page, in SQLite's file format
# Only an entry has a hash, so the pages of other tables give nothing.
_ROW = f"SELECT {', '.join(Row.__struct_fields__)} FROM entries WHERE n = ? AND hash IS NOT NULL"


@contextmanager
def remains(campaign: str) -> Iterator[Log]:
    """A log of whatever looks like an entry. Reading it checks the chain, as with any log."""
    with TemporaryDirectory() as scratch:
        copy, gathered = shutil.copyfile(campaign, Path(scratch, "copy")), Path(scratch, "gathered")
        gathered.touch()
        with closing(Database(str(gathered), new=True)) as db:
            log = Log(db)
            with db.writing():
                db.query("DROP TRIGGER only_append")  # pages come in any order
                for row in _rows(copy):
                    with suppress(DamagedFile):
                        log.append(row)
            yield log


def _rows(copy: Path) -> Iterator[Row]:
    with closing(sqlite3.connect(copy, isolation_level=None)) as wreck:
        wreck.text_factory = bytes
        with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            # Without the first, SQLite reads nothing of a file that is shorter than its header says.
            wreck.executescript("PRAGMA writable_schema = ON; PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
            for page in _pages_of_rows(copy, wreck.execute("PRAGMA page_size").fetchone()[0]):
                wreck.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = 'entries'", (page,))
                wreck.executescript("PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON")
                yield from _until_damage(wreck)


def _pages_of_rows(copy: Path, size: int) -> list[int]:
    with open(copy, "rb") as file:
        pages = iter(lambda: file.read(size), b"")
        return [number for number, page in enumerate(pages, 1) if page.startswith(_PAGE_OF_ROWS)]


def _until_damage(wreck: sqlite3.Connection) -> Iterator[Row]:
    """One row at a time, since a long row's end lies on other pages, which may be lost."""
    with suppress(sqlite3.DatabaseError):
        for (n,) in wreck.execute("SELECT n FROM entries NOT INDEXED").fetchall():
            yield from (Row(*values) for values in wreck.execute(_ROW, (n,)).fetchall())
