"""The wording for sessions, scenes and notes."""

from ....events import common as c
from ....events.base import Data
from ...rules.game import Wording
from ..phrasing import aside

WORDS: dict[type[Data], Wording] = {
    c.StartSession: lambda x, name: f"A session starts on {x.date}{aside(x.title)}",
    c.EndSession: "The session ends",
    c.Scene: "Scene: {title}",
    c.Note: "Note: {text}",
    c.SessionStarted: "a session starts",
    c.SessionEnded: "the session ends",
    c.SceneStarted: "a scene starts",
}
