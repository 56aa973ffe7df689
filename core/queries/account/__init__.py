"""The one account of what happened. Recaps, "Previously", days and the pages of subjects all select from it."""

from ....events.common import StartSession
from ....events.entry import Position
from ....projections.review.account import Account, Session
from ....projections.state import AnyState
from ...history import positions
from ...wording.entry_view import EntryView
from ..viewpoint import Viewpoint
from .session import SessionFold


class AccountFold:
    """The account of the standing entries seen so far, for a caller that walks the story anyway."""

    def __init__(self, view: Viewpoint) -> None:
        self._view, self._sessions = view, list[Session]()
        self._fold: SessionFold | None = None

    def see(self, entry: EntryView, state: AnyState) -> None:
        if self._fold is None or type(entry.command) is StartSession:
            self._close()
            self._fold = SessionFold(self._view, entry, state)
        self._fold.see(entry)

    def _close(self) -> None:
        if self._fold:
            self._sessions.append(self._fold.finish())

    def finish(self) -> Account:
        self._close()
        return Account(self._sessions)


def account(view: Viewpoint, start: Position = positions.START, end: Position = positions.END) -> Account:
    """The account of a view's whole story, or of a stretch of it."""
    fold, replayer = AccountFold(view), view.replayer()
    for entry in replayer.corrected(start, min(end, view.end)):
        fold.see(entry, replayer.state)
    return fold.finish()


def stretch(view: Viewpoint, session: int) -> tuple[Position, Position]:
    """Where a session starts, and where the next does. Session 0 is all before the first."""
    start = view.span(session)[0] if session else positions.START
    return start, view.span(session + 1)[0] if session < view.state.session else view.end


def session_account(view: Viewpoint, session: int) -> Session:
    """The account of one session, which is the same as in that of the whole story."""
    return account(view, *stretch(view, session)).sessions[0]
