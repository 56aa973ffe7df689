"""The story as a SQLite database of linked tables, with full-text search."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from sqlite_utils import Database

from ...events.common import Note, Scene, StartSession, subjects_of
from ...events.entry import Check
from ..history.codec import encode
from ..progress import STEP
from ..queries.view import View
from ..reports.book import holdings
from ..store.tables import Schema, TableWriter, create_tables
from ..wording.entry_view import EntryView
from .export_facts import DatedFacts, Fact, has_lapsed, holder_name

TABLES: Schema = {
    "characters": {"name": str, "kind": str, "player": str, "sheet": str},
    "sessions": {"date": str, "title": str},
    "scenes": {"session": "sessions", "title": str},
    "entries": {
        "position": int, "session": "sessions", "scene": "scenes", "date": str, "recorded": str, "encounter": int,
        "round": int, "command": str, "text": str, "secret": int, "day": int,
    },
    "appearances": {"entry": "entries", "character": "characters"},
    "rolls": {
        "entry": "entries", "character": "characters", "target": "characters", "kind": str, "what": str,
        "origin": str, "total": int, "tn": int, "success": int, "result": str,
    },
    "dice": {"roll": "rolls", "sides": int, "face": int, "kept": int, "drama": int},
    "modifiers": {"roll": "rolls", "source": str, "amount": int},
    # A state such as `dying` stays text in an integer column.
    "changes": {"entry": "entries", "character": "characters", "track": str, "before": int, "after": int, "lost": int},
    "items": {"holder": str, "character": "characters", "item": str, "count": int},
    "item_moves": {
        "entry": "entries", "holder": str, "character": "characters", "item": str, "amount": int, "other": str,
    },
    "days": {"entry": "entries", "day": int, "date": str},
    "notes": {"entry": "entries", "text": str},
    "threads": {"opened": "entries", "closed": "entries", "text": str},
    "subjects": {"entry": "entries", "subject": str, "character": "characters"},
    "definitions": {"entry": "entries", "kind": str, "name": str, "keys": str},
}  # fmt: skip


def write_sqlite(view: View, story: Iterable[DatedFacts], path: str) -> int:
    try:
        with closing(sqlite3.connect(path)) as connection:
            db = Database(connection, execute_plugins=False)
            db.execute("PRAGMA journal_mode = OFF")  # the file is a draft until it is whole
            db.execute("PRAGMA synchronous = OFF")
            create_tables(connection, TABLES)
            count = _Filler(connection, view).fill(story)
            db.index_foreign_keys()
            db.table("entries").enable_fts(["text"], tokenize="unicode61 remove_diacritics 2")
            connection.commit()
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from None
    return count


class _Filler(TableWriter):
    """The writer of an export's rows, a page at a time."""

    def __init__(self, connection: sqlite3.Connection, view: View) -> None:
        super().__init__(connection, TABLES)
        self.view = view
        self.threads: dict[int, tuple[int | None, str]] = {}  # by the entry that opened each
        self.scene: int | None = None
        sheets = view.status()["characters"]
        self.people = {id: self._character(sheets[each.name]) for id, each in view.state.characters.items()}

    def _character(self, sheet: dict[str, Any]) -> int:
        return self.add("characters", sheet["name"], sheet["kind"], sheet.get("player") or None, encode(sheet).decode())

    def fill(self, story: Iterable[DatedFacts]) -> int:
        for entry, day, facts in story:
            self._entry(entry, day)
            self._facts(entry, facts)
            if self.counts["entries"] % STEP == 0:
                self.flush()
        for holder, items in holdings(self.view).items():
            for item, count in items.items():
                self.add("items", holder_name(self.view.state, holder), self.people.get(holder), item, count)
        for opened, (closed, text) in self.threads.items():
            self.add("threads", opened, closed, text)
        self.flush()
        self.connection.commit()
        return self.counts["entries"]

    def _entry(self, entry: EntryView, day: int | None) -> None:
        n, command, session = entry.entry, entry.command, entry.session or None
        if isinstance(command, StartSession):
            self.add("sessions", entry.date, command.title, id=entry.session)
        elif isinstance(command, Scene) and not has_lapsed(entry):
            self.scene = self.add("scenes", session, command.title)
        place = (self.counts["entries"] + 1, session, self.scene if entry.scene else None, entry.date, entry.time)
        action_time = (entry.encounter or None, entry.round or None)
        self.add("entries", *place, *action_time, command.__struct_config__.tag, entry.text, entry.secret, day, id=n)
        for id in entry.people:
            if id in self.people:
                self.rows["appearances"].append((None, n, self.people[id]))
        for check in entry.checks:
            self._roll(n, check)
        for each in (change for change in entry.changes if not change.item):
            self.add("changes", n, self.people.get(each.who), each.track, each.before, each.after, each.lost)

    def _facts(self, entry: EntryView, facts: list[Fact]) -> None:
        n = entry.entry
        if isinstance(entry.command, Note) and not has_lapsed(entry):
            self.add("notes", n, entry.command.text)
        if not facts:
            return
        # Facts go by the names of that moment, which may have changed since.
        ids = (*entry.people, *subjects_of(entry.command))
        named = {entry.name(id): self.people[id] for id in ids if id in self.people}
        for fact in facts:
            if fact.kind == "item":
                self.add("item_moves", n, fact.who, named.get(fact.who or ""), fact.what, fact.amount, fact.other)
            elif fact.kind == "day":
                self.add("days", n, fact.amount, fact.what)
            elif fact.kind == "definition":
                self.add("definitions", n, fact.other, fact.what, fact.result)
            elif fact.other:
                self.add("subjects", n, fact.other, named.get(fact.other))
            if fact.kind == "thread" and fact.result == "opened":
                self.threads[n] = None, fact.what or ""
            elif fact.kind == "thread" and fact.amount in self.threads:
                self.threads[fact.amount] = n, self.threads[fact.amount][1]

    def _roll(self, entry: int, check: Check) -> None:
        people = self.people.get(check.who or ""), self.people.get(check.target or "")
        origin = check.origin if check.faces or check.origin == "called" else None
        result = (check.total, check.tn, check.success, check.result or None)
        roll = self.add("rolls", entry, *people, check.kind, check.what, origin, *result)
        sides, drama, dice = check.sides or None, len(check.faces) if check.drama else 0, self.rows["dice"]
        for place, face in enumerate(check.faces, 1):
            dice.append((None, roll, sides, face, 1, 1 if place == drama else 0))  # sqlite3 is slow to bind a bool
        for face in check.dropped:
            dice.append((None, roll, sides, face, 0, 0))
        for each in check.modifiers:
            self.rows["modifiers"].append((None, roll, each.source, each.amount))
