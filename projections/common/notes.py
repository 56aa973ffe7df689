"""The fold for notes and threads."""

from ...events import common as c
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(c.Noted, c.ThreadOpened)
def _subjects_named(state: AnyState, event: c.Noted | c.ThreadOpened) -> None:
    for subject in event.about:
        if not subject.startswith("@"):
            state.records.subjects[subject] = None


@FOLD.on(c.ThreadOpened)
def _thread_opened(state: AnyState, event: c.ThreadOpened) -> None:
    state.records.threads[event.entry] = None


@FOLD.on(c.ThreadClosed)
def _thread_closed(state: AnyState, event: c.ThreadClosed) -> None:
    state.records.threads.pop(event.entry, None)
