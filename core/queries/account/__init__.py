"""The one account of what happened. Recaps, "Previously", days and the pages of subjects all select from it."""

from itertools import islice

from ....events.common import SessionStarted, StartSession
from ....events.entry import Position
from ....projections.review.account import Account, Session
from ....projections.state import AnyState
from ...history import positions
from ...wording.entry_view import EntryView
from ..replay import Replayer
from ..stage import backwards
from ..viewpoint import Viewpoint
from .session import SessionFold


class AccountFold:
    """The account of the standing entries seen so far, for a caller that walks the story anyway."""

    def __init__(self, view: Viewpoint) -> None:
        self._view, self._sessions = view, list[Session]()
        self._fold: SessionFold | None = None

    def see(self, entry: EntryView, state: AnyState) -> None:
        if self._fold is None or type(entry.command) is StartSession:
            self._close(entry.entry)
            self._fold = SessionFold(self._view, entry, state)
        self._fold.see(entry)

    def _close(self, end: int) -> None:
        if self._fold:
            self._sessions.append(self._fold.finish(end))

    def finish(self, end: Position = positions.END) -> Account:
        self._close(min(end, self._view.end)[0])
        return Account(self._sessions)


def account(view: Viewpoint, start: Position = positions.START, end: Position = positions.END) -> Account:
    """The account of a view's whole story, or of a stretch of it."""
    fold, replayer = AccountFold(view), view.replayer()
    for entry in replayer.corrected(start, min(end, view.end)):
        fold.see(entry, replayer.state)
    return fold.finish(end)


def stretch(view: Viewpoint, session: int) -> tuple[Position, Position]:
    """Where a session starts, and where the next does. Session 0 is all before the first."""
    start = view.span(session)[0] if session else positions.START
    return start, view.span(session + 1)[0] if session < view.state.session else view.end


def start_before(view: Viewpoint, end: Position, most: int) -> Position:
    """Where the last session before a position starts, or else the place that is so many entries back."""
    for slot in islice(backwards(view.story, end), most):
        end = slot.position
        if any(type(event) is SessionStarted for event in slot.events):
            break
    return end


def session_from(
    view: Viewpoint, start: Position, end: Position = positions.END, replayer: Replayer | None = None
) -> Session:
    """The account from a position until the next session starts. From a session's start, it is as in the whole one."""
    replayer = replayer or view.replayer()
    entries = replayer.corrected(start, end := min(end, view.end))
    fold = SessionFold(view, first := next(entries), replayer.state)
    fold.see(first)
    for entry in entries:
        if type(entry.command) is StartSession:
            return fold.finish(entry.entry)
        fold.see(entry)
    return fold.finish(end[0])
