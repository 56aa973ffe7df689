"""The statistics of a view."""

from ...events.entry import Position
from ...projections.review.inputs import EntryRecord
from ...projections.review.stats import StatsFold
from ...projections.review.stats_profile import StatsProfile
from ...projections.review.summaries import Statistics
from ...projections.state import AnyState
from ..errors import Refusal
from ..history.story import Slot, Story
from ..queries.replay import Filter
from ..queries.view import View
from ..store.log import PAGE
from .fold_inputs import profile_for


def stats(view: View, session: int | None = None, who: str | None = None) -> Statistics:
    """The statistics of the story as it stands in a view."""
    character = view.character(who) if who is not None else None
    if character and not view.sees(character):
        raise Refusal(f"Players do not see {character.name}'s numbers.", "Leave --players out.")
    fold = StatsFold(profile_for(view.game), view, character.id if character else None)
    start, end = view.span(session)
    count = _count_redacted if view.players else _count_stored
    return fold.finish(count(view, fold, start, end, _countable(view.story, fold.profile, end)))


def _countable(story: Story, profile: StatsProfile, end: Position) -> Filter:
    """A filter that turns down a slot which shows as recorded, with no roll and no event that is counted."""
    read = 0

    def may_count(state: AnyState, slot: Slot) -> bool:
        nonlocal read
        if (root := slot.position[0]) > read:
            read = max(root, min(root + PAGE, end[0], story.head))
            story.preload(root, read)
        revised = slot.by != slot.n or len(slot.position) > 1
        return revised or story.row(slot.n).checks is not None or profile.counts_any(slot.events)

    return may_count


def _count_redacted(view: View, fold: StatsFold, start: Position, end: Position, only: Filter) -> AnyState:
    """Count the entries as players are shown them, and give the state after the last."""
    replayer = view.replayer()
    for each in replayer.corrected(start, end, only=only):
        record = EntryRecord(each.entry, each.command, str, each.checks, each.dice, each.events, session=each.session)
        fold.see(record, replayer.state)
    return replayer.state


def _count_stored(view: View, fold: StatsFold, start: Position, end: Position, only: Filter) -> AnyState:
    """The same for the Narrator. Nothing is hidden, so the slots and their rolls are counted as they are stored."""
    walk = view.timeline.walk(start, end)
    state = walk.state
    for slot in walk:
        if slot.standing and only(state, slot):
            workings, was_in_session = view.story.workings(slot.n, slot.by), state.in_session
            walk.apply()
            session = state.session if state.in_session or was_in_session else 0
            checks = workings.checks
            dice = list(workings.dice.values()) if any(check.dropped for check in checks) else ()
            fold.see(EntryRecord(slot.n, workings.command, str, checks, dice, slot.events, session=session), state)
    return state
