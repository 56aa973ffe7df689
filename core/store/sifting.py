"""Sifting the log by its stored text. What is found is unchecked, and is only for choosing which rows to read."""

from collections.abc import Sequence

from .database import Database
from .indexes import LEAN


def holding(db: Database, parts: Sequence[bytes], head: int) -> tuple[list[int], list[int]]:
    """The entries whose events hold all of these bytes, and those whose stored versions do."""

    def sifted(column: str, source: str) -> list[int]:
        tests = "".join(f" AND instr({column}, CAST(? AS TEXT))" for _ in parts)
        return [row[0] for row in db.query(f"SELECT n FROM entries {source} +n <= ?{tests}", (head, *parts))]

    versions = f"INDEXED BY fold_changes WHERE alters IS NOT NULL{LEAN} AND"
    return sifted("events", "INDEXED BY fold_events WHERE"), sifted("changes", versions)


def eventless(db: Database, part: str, head: int) -> list[int]:
    """The entries with no event whose command holds a text, in either case of ASCII letters."""
    bare = "events = '[]' AND ifnull(links, '{}') = '{}'"
    sql = f"SELECT n FROM entries INDEXED BY fold_events WHERE n <= ? AND {bare}"
    return [row[0] for row in db.query(f"{sql} AND instr(lower(command), lower(?))", (head, part))]
