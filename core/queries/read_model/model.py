"""Keeping the read model true to the log, and asking it."""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import json

from ....events.entry import Position
from ...history import positions
from ...history.story import Story
from ...history.timeline import Timeline
from ...progress import STEP, Progress, silent
from ...rules.names import creator
from ...store.cache_file import CacheFile
from ...store.tables import TableWriter
from ...wording.entry_view import EntryView
from ..redaction import Redactor
from ..replay import Replayer
from .rows import INDEXES, TABLES, write_entry

T = TypeVar("T")


def cache_for(location: str, view: str) -> CacheFile:
    return CacheFile(location, view, TABLES, INDEXES)


class ReadModel:
    """The tables of one view's story, up to a position `end`."""

    def __init__(self, cache: CacheFile, timeline: Timeline, redactor: Redactor | None, end: Position) -> None:
        self.cache, self.timeline, self.story, self.redactor, self.end = cache, timeline, timeline.story, redactor, end
        self._filled = False  # with entries that its caller chose

    @classmethod
    def of(cls, replayer: Replayer, entries: Iterable[EntryView]) -> "ReadModel":
        """A model in memory that holds just the entries that a replayer gives."""
        model = cls(cache_for("", ""), replayer.timeline, replayer.redactor, positions.END)
        model.cache.use(lambda connection: model._write(connection, replayer, entries, silent))
        model._filled = True
        return model

    def select(
        self, columns: str, joins: str = "", where: str = "1", *values: object, session: int | None = None
    ) -> list[Any]:
        """Rows about the entries, called `e`, in story order. With a `session`, only those of it."""
        start, end = (positions.START, self.end) if session is None else positions.session_span(self.timeline, session)

        def ask(connection: sqlite3.Connection) -> list[Any]:
            ids = self._first_at(connection, start), self._first_at(connection, min(end, self.end))
            sql = f"SELECT {columns} FROM {joins}{' CROSS JOIN ' if joins else ''}entries e WHERE ({where})"
            return connection.execute(f"{sql} AND +e.id >= ? AND +e.id < ? ORDER BY e.id", (*values, *ids)).fetchall()

        return self._use(ask, silent)

    def distinct(self, table: str, column: str, where: str, *values: object) -> list[str]:
        """The values of a column, whatever the position of their entries."""
        sql = f"SELECT DISTINCT {column} FROM {table} WHERE {where}"
        return self._use(lambda connection: [row[0] for row in connection.execute(sql, values)], silent)

    def unread(self) -> int:
        """How many entries the next question will have to walk."""
        return 0 if self._filled else self.story.head + 1 - self.cache.use(self._first_stale)

    def catch_up(self, progress: Progress) -> None:
        self._use(lambda connection: None, progress)

    def _use(self, job: Callable[[sqlite3.Connection], T], progress: Progress) -> T:
        def caught_up(connection: sqlite3.Connection) -> list[T]:
            if not self._filled:
                if self._is_ahead(connection):
                    return []
                self._catch_up(connection, progress)
            return [job(connection)]

        if not (done := self.cache.use(caught_up)):  # others have written since this view was taken
            self.cache = cache_for("", "")
            done = self.cache.use(caught_up)
        return done[0]

    def _walked(self, connection: sqlite3.Connection) -> tuple[int, dict[str, bool]]:
        """The entry of this log that the tables are true to, or 0; and whom they took for NPCs."""
        head, hash, npcs = connection.execute("SELECT head, hash, npcs FROM walked").fetchone() or (0, b"", b"{}")
        tip = self.story.log.tip(head)
        return (head, json.decode(npcs)) if (tip.n, tip.hash) == (head, hash) else (0, {})

    def _is_ahead(self, connection: sqlite3.Connection) -> bool:
        return self._walked(connection)[0] > self.story.head

    def _first_stale(self, connection: sqlite3.Connection) -> int:
        """The first root whose rows are missing, or may no longer be true."""
        story, (head, npcs) = self.story, self._walked(connection)
        if not 0 < head < story.head:
            return min(head, story.head) + 1
        root = min([head + 1, *(alters for _, alters in story.log.changes.reaches(head + 1, head, story.head))])
        if self.redactor:
            # An entry of plain play can change what players see of earlier ones: `set Spy kind=npc` hides his numbers.
            changed = (key for key, was in npcs.items() if self.redactor and self.redactor.is_npc_today(key) != was)
            root = min([root, *(story.at(n).position(n)[0] if (n := creator(key)) else 1 for key in changed)])
            root = _with_shared_undos(story, root)
        return root

    def _catch_up(self, connection: sqlite3.Connection, progress: Progress) -> None:
        story, root = self.story, self._first_stale(connection)
        if root > story.head:
            return
        first, npcs = self._first_at(connection, (root,)), self._walked(connection)[1] if root > 1 else {}
        for table, columns in TABLES.items():  # each one's rows are in the order of their entries
            if "entry" in columns:
                kept = f"SELECT id FROM {table} WHERE entry < ? ORDER BY id DESC LIMIT 1"
                connection.execute(f"DELETE FROM {table} WHERE id > ifnull(({kept}), 0)", (first,))
            else:
                connection.execute(f"DELETE FROM {table} WHERE id >= ?", (0 if table == "walked" else first,))
        replayer = Replayer(self.timeline, self.redactor)
        self._write(connection, replayer, replayer.corrected((root,), positions.END, undone=True), progress)
        if redactor := self.redactor:
            npcs = {key: redactor.is_npc_today(key) for key in (*npcs, *redactor.asked_about)}
        walked = story.head, story.log.tip(story.head).hash, json.encode(npcs)
        connection.execute("INSERT INTO walked (head, hash, npcs) VALUES (?, ?, ?)", walked)

    def _write(
        self, connection: sqlite3.Connection, replayer: Replayer, entries: Iterable[EntryView], progress: Progress
    ) -> None:
        tables = TableWriter(connection, TABLES)
        for count, entry in enumerate(entries, 1):
            write_entry(tables, self.story, entry, replayer.state)
            if count % STEP == 0:
                tables.flush()
                progress(STEP)
        tables.flush()

    def _first_at(self, connection: sqlite3.Connection, position: Position) -> int:
        """The id of the first entry at or after a position, or one beyond them all."""
        rows = connection.execute("SELECT id, n FROM entries WHERE root >= ? ORDER BY root, id", position[:1])
        later = (id for id, n in rows if len(position) == 1 or self.story.at(n).position(n) >= position)
        return next(later, positions.END[0])


def _with_shared_undos(story: Story, root: int) -> int:
    """The root, or an earlier one that was undone together with a later. Either's secrecy bears on the other."""
    undos = (each.undoes for each in story.cover(root - 1, story.head).changes.values() if each.undoes[1:])
    first = min([root, *(story.at(n).position(n)[0] for named in undos if max(named) >= root for n in named)])
    return root if first == root else _with_shared_undos(story, first)
