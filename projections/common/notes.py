"""The fold for notes and threads."""

from ...events import common as c
from ..fold import Fold
from ..state import AnyState
from .subjects import name_noted

FOLD = Fold()


@FOLD.on(c.Noted, c.ThreadOpened)
def _subjects_named(state: AnyState, event: c.Noted | c.ThreadOpened) -> None:
    for subject in event.about if state.records.for_players else event.about + event.hidden:
        if not subject.startswith("@"):
            name_noted(state, subject)


@FOLD.on(c.ThreadOpened)
def _thread_opened(state: AnyState, event: c.ThreadOpened) -> None:
    state.records.threads[event.entry] = event.due


@FOLD.on(c.ThreadClosed)
def _thread_closed(state: AnyState, event: c.ThreadClosed) -> None:
    state.records.threads.pop(event.entry, None)
