"""The statistics of a view."""

from ...projections.review.stats import StatsFold
from ...projections.review.summaries import Statistics
from ..errors import Refusal
from ..queries.view import View
from .fold_inputs import profile_for, record_of


def stats(view: View, session: int | None = None, who: str | None = None) -> Statistics:
    """The statistics of the story as it stands in a view."""
    character = view.character(who) if who is not None else None
    if character and not view.sees(character):
        raise Refusal(f"Players do not see {character.name}'s numbers.", "Leave --players out.")
    fold, replayer = StatsFold(profile_for(view.game), view, character.id if character else None), view.replayer()
    for entry in replayer.corrected(*view.span(session)):
        fold.see(record_of(entry), replayer.state)
    return fold.finish(replayer.state)
