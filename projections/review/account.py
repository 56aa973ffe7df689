"""The account of what happened, as it is handed to a reader. Recaps, days and subjects' pages are selections of it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ..state import Tracks

# How a line is set: as a heading, as a paragraph, or as a turn of the story in a list.
Kind = Literal["session", "scene", "note", "turn"]
# What a line is about. A `dealing` is too small for a recap: a haggle, say, or a gift among NPCs.
# `time` is days that pass, and a `journey` those that have a reason. A `reading` is a note from a file.
Topic = Literal[
    "session", "scene", "note", "party", "meeting", "fight", "fall", "death", "time", "journey", "task", "bond", "deed",
    "level", "growth", "loot", "thread", "dealing", "reading", "reveal",
]  # fmt: skip


class Line(Struct, gc=False):
    """One thing that happened. Where it took several entries, `entry` is one of them. A note may have paragraphs."""

    entry: int
    kind: Kind
    text: str
    secret: bool = False
    times: int = 1
    topic: Topic = "note"
    subjects: tuple[str, ...] = ()  # the ids, as they are today, of those whom it concerns
    items: tuple[str, ...] = ()  # the names of those that it moves
    thread: int = 0  # the entry that opened the one that it opens or closes
    session: int | None = None  # None between sessions
    scene: str = ""
    day: int | None = None

    @property
    def words(self) -> str:
        """Its text, and how often."""
        often = "twice" if self.times == 2 else f"{self.times} times"
        return self.text if self.times == 1 else f"{self.text.removesuffix('.')} ({often})."


class Meeting(Struct, gc=False):
    """A scene in which a subject had a part, and their first entry in it."""

    entry: int
    session: int | None
    scene: str
    day: int | None


class Session(Struct):
    """A session, with what follows it until the next. Number 0 is all that comes before the first."""

    number: int
    entry: int
    title: str
    date: str
    first_day: int | None
    last_day: int | None = None
    ended_at: int = 0
    lines: list[Line] = []
    meetings: dict[str, list[Meeting]] = {}  # by subject
    came: dict[str, str] = {}  # the heroes' names, by id
    away: dict[str, str] = {}
    figures: dict[str, tuple[Tracks, Tracks]] = {}  # by hero: their tracks as it starts, and as it leaves them


class Account(Struct):
    """What happened in a run of sessions."""

    sessions: list[Session]

    def lines(self) -> Iterator[Line]:
        return (line for session in self.sessions for line in session.lines)

    def by_day(self) -> dict[int, list[Line]]:
        """The story of each day that has one. What was written up about a subject between sessions is no day's."""
        days: dict[int, list[Line]] = {}
        for session in self.sessions:
            for line in session.lines:
                written_up = line.kind == "note" and line.subjects and session.number and not line.session
                if line.day is not None and line.topic not in ("dealing", "reading", "time") and not written_up:
                    days.setdefault(line.day, []).append(line)
        days = {day: _without_empty_scenes(lines) for day, lines in sorted(days.items())}
        return {day: lines for day, lines in days.items() if lines}


def _without_empty_scenes(lines: list[Line]) -> list[Line]:
    pairs = zip(lines, [*(line.kind for line in lines[1:]), "scene"], strict=True)
    return [line for line, following in pairs if line.kind != "scene" or following in ("note", "turn")]
