"""The recap of a session in a view."""

from itertools import takewhile

from ...events.common import StartSession
from ...projections.review.inputs import EntryRecord
from ...projections.review.recap import Recap, RecapFold
from ...projections.state import AnyState
from ..queries.view import View
from .fold_inputs import RecapWording, profile_for, record_of


def recap(view: View, session: int | None = None) -> Recap:
    """The recap of one session, by default the latest."""
    replayer = view.replayer()
    start, _ = view.span((view.state.session or None) if session is None else session)
    entries = replayer.corrected(start, view.end)
    fold = start_recap(view, record_of(next(entries)), replayer.state)
    for entry in takewhile(lambda each: not isinstance(each.command, StartSession), entries):
        fold.see(record_of(entry), replayer.state)
    return finish_recap(view, fold, replayer.state)


def start_recap(view: View, first: EntryRecord, state: AnyState) -> RecapFold:
    return RecapFold(profile_for(view.game), view, RecapWording(view.game), view.game.tracks, first, state)


def finish_recap(view: View, fold: RecapFold, state: AnyState) -> Recap:
    return fold.finish(state, view.state.name, view.story.log.tip(fold.ended_at or view.head).seal)
