"""The wording for subjects."""

from ....events import common as c
from ....events.base import Data
from ...prose import listed
from ...rules.game import Namer, Wording
from ..phrasing import agreeing


def _joined(event: c.SubjectsJoined, name: Namer) -> str:
    whose = "theirs" if event.former == event.name else f"about {event.name}"
    return f"what was noted about {event.former} is now {whose}"


WORDS: dict[type[Data], Wording] = {
    c.ShowSubject: "The party hears of {name}",
    c.Enter: lambda x, name: f"{listed(map(name, x.cast))} {agreeing('{is}', len(x.cast) > 1)} here",
    c.SubjectAdded: "{name} is in the story",
    c.Disguised: lambda x, name: f"{name(x.who)} also goes by {listed(x.aliases)}",
    c.SubjectsJoined: _joined,
    c.KeptApart: "this is another {name} than that of the notes",
}
