"""The statistics of a view."""

from ...events.entry import Position
from ...projections.review.inputs import EntryRecord
from ...projections.review.stats import StatsFold
from ...projections.review.stats_profile import StatsProfile
from ...projections.review.summaries import Statistics
from ...projections.state import AnyState
from ..errors import Refusal
from ..history.story import Slot, Story
from ..queries.view import View
from ..store.log import PAGE
from .fold_inputs import profile_for, record_of


def stats(view: View, session: int | None = None, who: str | None = None) -> Statistics:
    """The statistics of the story as it stands in a view."""
    character = view.character(who) if who is not None else None
    if character and not view.sees(character):
        raise Refusal(f"Players do not see {character.name}'s numbers.", "Leave --players out.")
    fold = StatsFold(profile_for(view.game), view, character.id if character else None)
    count = _count_redacted if view.players else _count_stored
    return fold.finish(count(view, fold, *view.span(session)))


def _count_redacted(view: View, fold: StatsFold, start: Position, end: Position) -> AnyState:
    """Count the entries as players are shown them, and give the state after the last."""
    replayer = view.replayer()
    for entry in replayer.corrected(start, end):
        fold.see(record_of(entry), replayer.state)
    return replayer.state


def _count_stored(view: View, fold: StatsFold, start: Position, end: Position) -> AnyState:
    """The same for the Narrator. Nothing is hidden, so the slots and their rolls are counted as they are stored."""
    story, walk, read = view.story, view.timeline.walk(start, end), 0
    state = walk.state
    for slot in walk:
        if (root := slot.position[0]) > read:
            read = max(root, min(root + PAGE, end[0], story.head))
            story.preload(root, read)
        if not (slot.standing and _may_count(story, slot, fold.profile)):
            continue
        workings, was_in_session = story.workings(slot.n, slot.by), state.in_session
        walk.apply()
        session = state.session if state.in_session or was_in_session else 0
        dice = list(workings.dice.values()) if any(check.dropped for check in workings.checks) else ()
        fold.see(EntryRecord(slot.n, workings.command, str, workings.checks, dice, slot.events, session=session), state)
    return state


def _may_count(story: Story, slot: Slot, profile: StatsProfile) -> bool:
    """Not if it shows as recorded, with no roll and no event that is counted."""
    revised = slot.by != slot.n or len(slot.position) > 1
    return revised or story.row(slot.n).checks is not None or profile.counts_any(slot.events)
