"""Finding the entries that change other slots.

No checksum guards an index, and damage to one can hide an entry. So each question is put twice, to different
indexes, and the answers must agree.
"""

from bisect import bisect_left
from typing import Any
from zlib import crc32

from msgspec import DecodeError, json

from ..errors import DamagedFile
from .database import Database
from .indexes import BY_ENTRY, BY_ROOT, FAR, FAR_ONES, NEAR
from .snapshots import NARRATOR, PLAYERS

SHORT = 5000  # roots. A run of so many is quicker to look through than the rest of the log.

Run = tuple[int, int]  # after the first, up to the second


class ChangeIndex:
    """Queries for the entries' `changes`, each checked against a second index."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._far = {index: _FarChanges(db, index) for index in (BY_ENTRY, FAR_ONES)}

    def recorded(self, after: int, last: int, roots: Run) -> tuple[list[int], bytes]:
        """The changes of the entries in a run whose earliest root lies in another."""
        edge = min(last, roots[1] + NEAR)
        rows = self._rows(BY_ENTRY, (after, edge), roots) + self._rows(FAR_ONES, (edge, last), roots)
        near = max(roots[0], after - NEAR)
        if edge < last and near - roots[0] <= min(SHORT, last - edge):
            near = roots[0]
        expected = self._numbers(BY_ROOT, (after, last), (near, roots[1]))
        if near > roots[0]:
            expected += self._numbers(FAR_ONES, (after, edge), (roots[0], near))
            expected += self._far[BY_ENTRY].within((edge, last), (roots[0], near))
        return _checked(rows, expected)

    def reaching(self, after: int, last: int, head: int) -> tuple[list[int], bytes]:
        """The changes, up to entry `head`, whose earliest root lies in a run."""
        entries, roots = (after, head), (after, last)
        edge = min(head, last + NEAR)
        expected = self._numbers(BY_ENTRY, (after, edge), roots) + self._far[FAR_ONES].within((edge, head), roots)
        return _checked(self._rows(BY_ROOT, entries, roots), expected)

    def reaches(self, first: int, last: int, head: int) -> list[tuple[int, int]]:
        """Each entry from `first` to `head` that alters a root up to `last`, with the earliest that it does."""
        entries, roots = (first - 1, head), (-1, last)
        found = self.db.query(_select("n, alters", BY_ROOT), (*entries, *roots))
        if set(found) != set(self.db.query(_select("n, alters", BY_ENTRY), (*entries, *roots))):
            raise _damaged()
        return found

    def _rows(self, index: str, entries: Run, roots: Run) -> list[Any]:
        sql = _select("n, changes, changes_crc", index)
        return self.db.query(sql, (*entries, *roots)) if entries[0] < entries[1] else []

    def _numbers(self, index: str, entries: Run, roots: Run) -> list[int]:
        listed = self.db.value(_select("group_concat(n)", index), (*entries, *roots))
        try:
            return json.decode(b"[%b]" % (listed or b""), type=list[int])
        except DecodeError:
            raise _damaged() from None

    def first_secret(self) -> int | None:
        """The earliest root at which the players' story may differ."""
        sql = "SELECT alters, n FROM entries INDEXED BY secrets WHERE secret"
        first = self.db.query(f"{sql} ORDER BY alters LIMIT 2")
        if not first:
            # Asked again, since a writer may have recorded the first secret in between.
            if self._has_secret() and not self.db.query(f"{sql} LIMIT 1"):
                raise _damaged()
            return None
        root, n = first[0]
        stored = self.db.query("SELECT alters, n FROM entries NOT INDEXED WHERE n = ? AND secret", (n,))
        # Reading backwards from it comes down the index by another way.
        earlier = self.db.query(f"{sql} AND alters < ? AND n <= ? ORDER BY alters DESC LIMIT 1", (root, n))
        if stored != first[:1] or earlier or any(type(row[0]) is not int or row <= first[0] for row in first[1:]):
            raise _damaged()
        return int(root)

    def _has_secret(self) -> bool:
        """Whether there is a secret, asked without the index of secrets.

        The players have snapshots, unless all secrets lie after the Narrator's last.
        """
        latest = "SELECT max(root) FROM snapshots WHERE view = ?"
        players, narrator = (self.db.value(latest, (view,)) for view in (PLAYERS, NARRATOR))
        sql = f"SELECT 1 FROM entries INDEXED BY {BY_ROOT} WHERE alters > ? AND secret LIMIT 1"
        return bool(self.db.query(sql, (0 if players else narrator or 0,)))


class _FarChanges:
    """The far-reaching entries that one index lists. They are kept, so that each part of it is read once."""

    def __init__(self, db: Database, index: str) -> None:
        self.db, self._sql = db, f"SELECT alters, n FROM entries INDEXED BY {index} WHERE {FAR} AND n > ? AND n <= ?"
        self._found: list[tuple[int, int]] = []
        self._read: Run = (0, 0)
        self._hash: bytes | None = None  # of the last entry read, which a rollback may take away

    def within(self, entries: Run, roots: Run) -> list[int]:
        if entries[0] >= entries[1]:
            return []
        self._cover(*entries)
        first, last = (bisect_left(self._found, (root + 1,)) for root in roots)
        return [n for _, n in self._found[first:last] if entries[0] < n <= entries[1]]

    def _cover(self, after: int, last: int) -> None:
        if self._hash is None or self._hash != self._hash_of(self._read[1]):
            self._found, self._read = [], (last, last)
        low, high = self._read
        if after < low or last > high:
            more = [row for run in ((after, low), (high, last)) for row in self.db.query(self._sql, run)]
            if any(type(number) is not int for row in more for number in row):
                raise _damaged()
            self._found, self._read = sorted(self._found + more), (min(after, low), max(last, high))
            self._hash = self._hash_of(self._read[1])

    def _hash_of(self, n: int) -> bytes | None:
        found: bytes | None = self.db.value("SELECT hash FROM entries WHERE n = ?", (n,))
        return found


def _checked(rows: list[Any], expected: list[int]) -> tuple[list[int], bytes]:
    for n, changes, checksum in rows:
        if type(n) is not int:
            raise _damaged()
        if type(changes) is not bytes or crc32(changes, n) != checksum:
            raise DamagedFile(f"Entry {n} has been changed since it was recorded.", n)
    entries = [row[0] for row in rows]
    if set(entries) != set(expected):
        raise _damaged()
    return entries, b"[%b]" % b",".join([row[1] for row in rows])


def _select(columns: str, index: str) -> str:
    far = f" AND {FAR}" if index == FAR_ONES else ""
    runs = "n > ? AND n <= ? AND alters > ? AND alters <= ?"
    return f"SELECT {columns} FROM entries INDEXED BY {index} WHERE {runs}{far}"


def _damaged() -> DamagedFile:
    return DamagedFile("The file is damaged in an index, through which corrections and secrets are found.")
