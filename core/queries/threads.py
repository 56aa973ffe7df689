"""Threads, and those that have come due."""

from msgspec import Struct

from ...events.common import Writing
from ..wording.common.notes import text_of
from .viewpoint import Viewpoint


class Written(Struct, omit_defaults=True):
    """The text of a note or thread."""

    entry: int
    text: str
    secret: bool = False
    of: list[str] = []  # on the page of a subject that it only links to or names: those whom it is filed under


class Thread(Written, kw_only=True):
    """A thread, and the day that it is due."""

    due: int | None


def written(view: Viewpoint, n: int) -> Written:
    """A note or thread as this view may read it: the players get neither comments nor the targets of links."""
    writing = view.story.asked(n)
    assert isinstance(writing, Writing)
    return Written(n, writing.text) if view.players else Written(n, text_of(writing), view.story.secret(n))


def thread(view: Viewpoint, n: int) -> Thread:
    opening = written(view, n)
    return Thread(n, opening.text, opening.secret, due=view.state.records.threads.get(n))


def open_threads(view: Viewpoint, last: int | None = None) -> list[Thread]:
    return [thread(view, n) for n in list(view.state.records.threads)[-(last or 0) :]]


def come_due(view: Viewpoint) -> list[Thread]:
    """The open threads that are due today, or were before."""
    records = view.state.records
    dated = () if records.day is None else records.threads.items()
    return [thread(view, n) for n, due in dated if due is not None and due <= (records.day or 0)]
