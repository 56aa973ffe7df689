"""Sifting the log by its stored text. What is found is unchecked, and is only for choosing which rows to read."""

from collections.abc import Iterator, Sequence

from .database import Database
from .indexes import LEAN
from .shortcuts import EVENTLESS, RIPPLING, Shortcut

_SLOTS = "SELECT n FROM entries INDEXED BY fold_events WHERE n <= ?"
BATCH = 50  # rows


def _holding(column: str, parts: Sequence[bytes]) -> str:
    return "".join(f" AND instr({column}, CAST(? AS TEXT))" for _ in parts)


def recorded(db: Database, parts: Sequence[bytes], head: int, among: Shortcut | None = None) -> list[int]:
    """The entries whose events, as recorded, hold all of these bytes."""
    sql = f"SELECT n {among.source(db)} AND n <= ?" if among else _SLOTS
    return [row[0] for row in db.query(sql + _holding("events", parts), (head, *parts))]


def versioned(db: Database, parts: Sequence[bytes], head: int, since: int = 0) -> list[int]:
    """The entries after `since` whose changes to other slots, with the versions that they store, hold all of these."""
    sql = f"SELECT n FROM entries INDEXED BY fold_changes WHERE alters IS NOT NULL{LEAN} AND +n > ? AND +n <= ?"
    return [row[0] for row in db.query(sql + _holding("changes", parts), (since, head, *parts))]


def rippling(db: Database, head: int) -> list[int]:
    """The corrections that left ripples, in order."""
    return [row[0] for row in db.query(f"SELECT n {RIPPLING.source(db)} AND n <= ? ORDER BY n", (head,))]


def linked(db: Database, part: bytes, head: int) -> Iterator[int]:
    """The entries whose links, as recorded, hold these bytes, the latest first."""
    while rows := db.query(f"{_SLOTS}{_holding('links', [part])} ORDER BY n DESC LIMIT {BATCH}", (head, part)):
        yield from (row[0] for row in rows)
        head = rows[-1][0] - 1 if len(rows) == BATCH else 0


def eventless(db: Database, part: str, head: int) -> list[int]:
    """The entries with no event whose command holds a text, in either case of ASCII letters."""
    sql = f"SELECT n {EVENTLESS.source(db)} AND n <= ? AND instr(lower(command), lower(?))"
    return [row[0] for row in db.query(sql, (head, part))]
