"""The story as a SQLite database of linked tables, with full-text search."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
from sqlite_utils import Database

from ...events.common import Scene, StartSession
from ...events.entry import Check
from ..history.codec import encode
from ..progress import STEP
from ..queries.view import View
from ..wording.entry_view import EntryView
from . import Record

# A column's type, or the table that it refers to. Every table starts with `id`.
TABLES: dict[str, dict[str, type | str]] = {
    "characters": {"name": str, "kind": str, "player": str, "sheet": str},
    "sessions": {"date": str, "title": str},
    "scenes": {"session": "sessions", "title": str},
    "entries": {
        "position": int, "session": "sessions", "scene": "scenes", "date": str, "recorded": str, "encounter": int,
        "round": int, "command": str, "text": str, "secret": int,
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
}  # fmt: skip
_PLAYERS_ID = int.from_bytes(b"RosP")  # the application_id of the players' export


def write_sqlite(view: View, story: Iterable[EntryView], path: str) -> int:
    try:
        with closing(sqlite3.connect(path)) as connection:
            db = Database(connection, execute_plugins=False)
            db.execute("PRAGMA journal_mode = OFF")  # the file is a draft until it is whole
            db.execute("PRAGMA synchronous = OFF")
            db.execute(f"PRAGMA application_id = {_PLAYERS_ID if view.players else 0}")
            _create(db)
            count = _Filler(connection, view).fill(story)
            db.index_foreign_keys()
            db.table("entries").enable_fts(["text"], tokenize="unicode61 remove_diacritics 2")
            connection.commit()
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from None
    return count


def read_sqlite(path: str, no_sums_from: int) -> Iterator[Record]:
    """Every row, and then the name of every table, index, view and trigger."""
    with closing(_reading(path)) as connection:
        vague = connection.execute("SELECT id, entry FROM rolls WHERE entry >= ?", (no_sums_from,)).fetchall()
        rolls, entries = {roll for roll, _ in vague}, {entry for _, entry in vague}
        for name in sorted(TABLES, key=lambda name: name != "entries"):
            rows = connection.execute(f"SELECT * FROM {name} ORDER BY id")
            if [column[0] for column in rows.description] != ["id", *TABLES[name]]:
                raise ValueError("other columns")
            for row in (dict(zip(("id", *TABLES[name]), values, strict=True)) for values in rows):
                if name == "characters":
                    row["sheet"] = msgspec.json.decode(row["sheet"])
                elif name == "entries" and row["id"] in entries:
                    row["text"] = None
                elif name == "rolls" and row["id"] in rolls:
                    row |= dict.fromkeys(("total", "tn", "result"))
                elif name == "modifiers":
                    if row["roll"] in rolls:
                        continue
                    row["id"] = None
                yield row["id"] if name == "entries" else 0, row
        yield (
            0,
            connection.execute("SELECT name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*' ORDER BY 1").fetchall(),
        )


def marked_for_players(path: str) -> bool:
    with closing(_reading(path)) as connection:
        return bool(connection.execute("PRAGMA application_id").fetchone()[0] == _PLAYERS_ID)


def _reading(path: str) -> sqlite3.Connection:
    """Leaves the file, which may be anyone's, as it is. Changes that wait beside it would be missed."""
    if any(Path(path + ending).exists() and Path(path + ending).stat().st_size for ending in ("-wal", "-journal")):
        raise ValueError("another program is writing to it")
    return sqlite3.connect(f"file:{quote(os.fsencode(path), safe='')}?immutable=1", uri=True)


def _create(db: Database) -> None:
    for name, columns in TABLES.items():
        types: dict[str, Any] = {column: int if isinstance(kind, str) else kind for column, kind in columns.items()}
        links = [(column, kind, "id") for column, kind in columns.items() if isinstance(kind, str)]
        db.table(name).create({"id": int} | types, pk="id", foreign_keys=links)


class _Filler:
    """Holds only a page of rows at a time."""

    def __init__(self, connection: sqlite3.Connection, view: View) -> None:
        self.connection = connection
        self.rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in TABLES}
        self.counts = dict.fromkeys(TABLES, 0)
        self.scene: int | None = None
        sheets = view.status()["characters"]
        self.people = {id: self._character(sheets[each.name]) for id, each in view.state.characters.items()}

    def _add(self, table: str, *values: Any, id: int | None = None) -> int:
        count = self.counts[table] = self.counts[table] + 1
        self.rows[table].append((id or count, *values))
        return count

    def _character(self, sheet: dict[str, Any]) -> int:
        return self._add(
            "characters", sheet["name"], sheet["kind"], sheet.get("player") or None, encode(sheet).decode()
        )

    def fill(self, story: Iterable[EntryView]) -> int:
        for entry in story:
            self._entry(entry)
            if self.counts["entries"] % STEP == 0:
                self._flush()
        self._flush()
        return self.counts["entries"]

    def _flush(self) -> None:
        for name, rows in self.rows.items():
            self.connection.executemany(f"INSERT INTO {name} VALUES (?{', ?' * len(TABLES[name])})", rows)
            rows.clear()
        self.connection.commit()

    def _entry(self, entry: EntryView) -> None:
        n, command, session = entry.entry, entry.command, entry.session or None
        if isinstance(command, StartSession):
            self._add("sessions", entry.date, command.title, id=entry.session)
        elif isinstance(command, Scene):
            self.scene = self._add("scenes", session, command.title)
        place = (self.counts["entries"] + 1, session, self.scene if entry.scene else None, entry.date, entry.time)
        action_time = (entry.encounter or None, entry.round or None)
        self._add("entries", *place, *action_time, command.__struct_config__.tag, entry.text, entry.secret, id=n)
        for id in entry.people:
            if id in self.people:
                self._add("appearances", n, self.people[id])
        for check in entry.checks:
            self._roll(n, check)
        for each in entry.changes:
            self._add("changes", n, self.people.get(each.who), each.track, each.before, each.after, each.lost)

    def _roll(self, entry: int, check: Check) -> None:
        people = self.people.get(check.who or ""), self.people.get(check.target or "")
        origin = check.origin if check.faces or check.origin == "called" else None
        result = (check.total, check.tn, check.success, check.result or None)
        roll = self._add("rolls", entry, *people, check.kind, check.what, origin, *result)
        for index, face in enumerate(check.faces, 1):
            self._add("dice", roll, check.sides or None, face, True, check.drama and index == len(check.faces))
        for face in check.dropped:
            self._add("dice", roll, check.sides or None, face, False, False)
        for each in check.modifiers:
            self._add("modifiers", roll, each.source, each.amount)
