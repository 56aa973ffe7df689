"""Appending rows and reading them back. Every read is checked: damage is named, never misread."""

from collections.abc import Iterator
from itertools import starmap
from typing import Literal
from zlib import crc32

from msgspec.structs import astuple

from ..errors import DamagedFile
from .change_index import ChangeIndex
from .database import Database
from .indexes import BY_ENTRY
from .row import Row, Tip

PAGE = 1000

Column = Literal["events", "links"]

_FIELDS = Row.__struct_fields__
_NUMBERS = ("n", "alters", "secret", "events_crc", "links_crc", "changes_crc")
_SELECT = f"SELECT {', '.join(_FIELDS)} FROM entries WHERE n BETWEEN ? AND ? ORDER BY n LIMIT ?"
_INSERT = "INSERT INTO entries ({}) VALUES ({})".format(
    ", ".join(_FIELDS), ", ".join("?" if field in _NUMBERS else "CAST(? AS TEXT)" for field in _FIELDS)
)
_COLUMN = """
SELECT group_concat(ifnull({0}, 'null'), ',') || ',',
    (SELECT {0}_crc FROM entries WHERE n = ?1), (SELECT {0}_crc FROM entries WHERE n = ?2)
FROM entries INDEXED BY fold_events WHERE n > ?1 AND n <= ?2
"""


class Log:
    """The table of entries."""

    def __init__(self, db: Database) -> None:
        self.db, self.changes = db, ChangeIndex(db)

    def tip(self, n: int | None = None) -> Tip:
        """The last entry, or the last up to `n`."""
        sql = "SELECT n, CAST(hash AS TEXT), events_crc, links_crc FROM entries {} ORDER BY n DESC LIMIT 1"
        rows = self.db.query(sql.format("")) if n is None else self.db.query(sql.format("WHERE n <= ?"), (n,))
        if rows and (rows[0][0] < 1 or list(map(type, rows[0])) != [int, bytes, int, int]):
            raise DamagedFile("The end of the log cannot be read: the file is cut short or damaged there.")
        return Tip(*rows[0]) if rows else Tip()

    def append(self, row: Row) -> None:
        self.db.query(_INSERT, astuple(row))

    def row(self, n: int) -> Row:
        return self.page(n, n)[0]

    def skim(self, first: int, last: int) -> dict[int, Row]:
        """The command, dice and workings of a run, unchecked: only for deciding what needs no closer look."""
        sql = "SELECT n, CAST(command AS TEXT), CAST(dice AS TEXT), CAST(workings AS TEXT) FROM entries"
        rows = self.db.query(f"{sql} WHERE n BETWEEN ? AND ?", (first, last))
        return {n: Row(n, b"", command, dice=dice, workings=workings) for n, command, dice, workings in rows}

    def root_of(self, n: int) -> int:
        """A root at or before an entry's slot."""
        row = self.row(n)
        return (row.alters or n) if row.links is None else n

    def rows(self, first: int, last: int) -> Iterator[Row]:
        """Rows in order. Before raising DamagedFile, it yields every row that precedes the damage."""
        for start in range(first, last + 1, PAGE):
            end = min(start + PAGE - 1, last)
            try:
                yield from self.page(start, end)
            except DamagedFile:
                yield from (self.row(n) for n in range(start, end + 1))

    def page(self, first: int, last: int) -> list[Row]:
        limit = last - max(first - 1, 1) + 1  # keeps SQLite off the next row, whose page may be damaged
        try:
            rows = list(starmap(Row, self.db.query(_SELECT, (first - 1, last, limit))))
        except DamagedFile:
            raise DamagedFile(f"Entry {first} cannot be read: the file is damaged there.", first) from None
        previous: Row | Tip = rows.pop(0) if rows and rows[0].n == first - 1 else Tip()
        if previous.n != first - 1:
            raise DamagedFile(f"Entry {first - 1} is missing.", first - 1)
        for row in rows:
            if row.n != previous.n + 1:
                break
            try:
                intact = row.sums(previous) == (row.hash, row.events_crc, row.links_crc, row.changes_crc)
            except TypeError:
                intact = False
            if not intact:
                raise DamagedFile(f"Entry {row.n} has been changed since it was recorded.", row.n)
            previous = row
        if previous.n != last:
            raise DamagedFile(f"Entry {previous.n + 1} is missing.", previous.n + 1)
        return rows

    def column(self, name: Column, after: int, last: int) -> bytes:
        """One column of a run of entries, as a JSON array."""
        joined, before, expected = self.db.query(_COLUMN.format(name), (after, last))[0]
        if not (joined and isinstance(before or 0, int) and crc32(joined, before or 0) == expected):
            # Either this names the damage, or SQLite joined the rows in another order, as it may.
            joined = b"".join((getattr(row, name) or b"null") + b"," for row in self.rows(after + 1, last))
        return b"[%b]" % joined[:-1]

    def holding(self, column: Literal["links", "changes"], field: str, after: int = 0) -> list[int]:
        """The entries after one whose stored JSON may have a field in this column. It only says which rows to read."""
        source = "fold_events WHERE" if column == "links" else f"{BY_ENTRY} WHERE alters IS NOT NULL AND"
        sql = f"SELECT n FROM entries INDEXED BY {source} n > ? AND instr({column}, ?)"
        return [row[0] for row in self.db.query(sql, (after, f'"{field}"'))]

    def first_secret(self) -> int | None:
        """The earliest root at which the players' story may differ."""
        return self.changes.first_secret()
