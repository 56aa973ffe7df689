"""The wording for notes and threads."""

from collections.abc import Iterable

from ....events import common as c
from ....events.base import Data
from ...prose import listed
from ...rules.game import Namer, Wording
from ..phrasing import aside, thing


def subject_names(subjects: Iterable[str], name: Namer) -> list[str]:
    """The names of subjects, without any character who is secret or undone."""
    return list(filter(None, (thing(name, each, "") if each.startswith("@") else each for each in subjects)))


def _about(subjects: Iterable[str], name: Namer) -> str:
    named = subject_names(subjects, name)
    return f" about {listed(named)}" if named else ""


WORDS: dict[type[Data], Wording] = {
    c.Note: lambda x, name: f"Note{_about(x.about, name)}: {x.text}",
    c.OpenThread: lambda x, name: f"Thread opened{_about(x.about, name)}: {x.text}",
    c.CloseThread: lambda x, name: f"Thread closed{aside(thing(name, x.thread, ''))}",
    c.Noted: lambda x, name: f"a note is made{_about(x.about, name)}",
    c.ThreadOpened: lambda x, name: f"a thread opens{_about(x.about, name)}",
    c.ThreadClosed: "the thread of #{entry} closes",
}
