"""The wording for sessions, scenes and the stage."""

from ....events import common as c
from ....events.base import Data
from ...rules.game import Wording
from ..phrasing import aside, do

WORDS: dict[type[Data], Wording] = {
    c.StartSession: lambda x, name: f"A session starts on {x.date}{aside(x.title)}",
    c.EndSession: "The session ends",
    c.Scene: "Scene: {title}",
    c.Dismiss: lambda x, name: f"{do(x.cast, name, 'leave')} the stage",
    c.Dismissed: "{who} leaves the stage",
    c.EncounterTitled: "the fight is called {title}",
    c.SessionStarted: "a session starts",
    c.SessionEnded: "the session ends",
    c.SceneStarted: "a scene starts",
}
