"""The commands and events for sessions, scenes and notes."""

from ..base import Command, Event, Name, Text


class StartSession(Command, frozen=True, tag="session-start"):
    title: Name = ""
    date: Name = ""
    time: Name = ""  # filled in by a game whose rules go by the time at the table


class EndSession(Command, frozen=True, tag="session-end"):
    pass


class Scene(Command, frozen=True, tag="scene"):
    title: Name


class Note(Command, frozen=True, tag="note"):
    text: Text


class SessionStarted(Event, frozen=True, tag="session-started"):
    date: str
    title: str = ""


class SessionEnded(Event, frozen=True, tag="session-ended"):
    pass


class SceneStarted(Event, frozen=True, tag="scene-started"):
    title: str
