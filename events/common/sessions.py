"""The commands and events for sessions, scenes and the stage."""

from ..base import Event, Name, Spoken, Who


class StartSession(Spoken, frozen=True, tag="session-start"):
    title: Name = ""
    date: Name = ""
    time: Name = ""  # filled in by a game whose rules go by the time at the table


class EndSession(Spoken, frozen=True, tag="session-end"):
    pass


class Scene(Spoken, frozen=True, tag="scene"):
    title: Name


class Dismiss(Spoken, frozen=True, tag="dismiss"):
    cast: tuple[Who, ...]


class SessionStarted(Event, frozen=True, tag="session-started"):
    date: str
    title: str = ""


class SessionEnded(Event, frozen=True, tag="session-ended"):
    pass


class SceneStarted(Event, frozen=True, tag="scene-started"):
    title: str


class Dismissed(Event, frozen=True, tag="dismissed"):
    """An NPC left the stage. The next entry that names them brings them back."""

    public = True

    who: Who


class EncounterTitled(Event, frozen=True, tag="encounter-titled"):
    """The encounter or conflict that has just started has a name."""

    title: str
