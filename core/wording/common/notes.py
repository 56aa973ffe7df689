"""The wording for notes and threads."""

import re
from collections.abc import Iterable

from ....events import common as c
from ....events.base import Data
from ...prose import listed
from ...rules import links
from ...rules.game import Namer, Wording
from ..phrasing import aside, sentence, thing


def subject_names(subjects: Iterable[str], name: Namer) -> list[str]:
    """The names of subjects, without any character who is secret or undone."""
    return list(filter(None, (thing(name, each, "") if each.startswith("@") else each for each in subjects)))


def _about(subjects: Iterable[str], name: Namer) -> str:
    named = subject_names(subjects, name)
    return f" about {listed(named)}" if named else ""


def text_of(writing: c.Writing) -> str:
    """A text as it is shown. The players' has no `source`, and so no comments."""
    return links.as_read(writing.source, comments=True) if writing.source else writing.text


def unnamed_subjects(writing: c.Writing, name: Namer) -> list[str]:
    """Those subjects of a text that it does not name itself, in whole or by one word of their name."""
    text, subjects = text_of(writing), subject_names(writing.about, name)
    words = set(re.findall(r"\w{3,}", text)) - {"The", "the", "and"} if subjects else set()
    return [each for each in subjects if each.casefold() not in text.casefold() and words.isdisjoint(each.split())]


def _due(day: object) -> str:
    return "" if day is None else f", due on day {day}"


def _closed(command: c.CloseThread, name: Namer) -> str:
    closed = f"Thread closed{aside(thing(name, command.thread, ''))}"
    return f"{sentence(closed)} {command.ending}" if command.ending else closed


WORDS: dict[type[Data], Wording] = {
    c.Note: lambda x, name: f"Note{_about(x.about, name)}{aside(text_of(x))}",
    c.OpenThread: lambda x, name: f"Thread opened{_about(x.about, name)}{_due(x.due)}: {text_of(x)}",
    c.CloseThread: _closed,
    c.Noted: lambda x, name: f"a note is made{_about(x.about, name)}",
    c.ThreadOpened: lambda x, name: f"a thread opens{_about(x.about, name)}",
    c.ThreadClosed: "the thread of #{entry} closes",
}
