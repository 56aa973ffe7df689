"""The statistics of a view."""

from ...events.entry import Position
from ...projections.review.inputs import EntryRecord
from ...projections.review.stats import StatsFold
from ...projections.review.stats_profile import StatsProfile
from ...projections.review.summaries import Statistics
from ...projections.state import AnyState
from ..errors import Refusal
from ..history.story import Slot, Story
from ..history.walk import Filter
from ..queries.view import View
from ..store.log import PAGE
from .fold_inputs import profile_for


def stats(view: View, session: int | None = None, who: str | None = None) -> Statistics:
    """The statistics of the story as it stands in a view."""
    character = view.character(who) if who is not None else None
    if character and not view.sees(character):
        raise Refusal(f"Players do not see {character.name}'s numbers.", "Leave --players out.")
    fold = StatsFold(profile_for(view.game), view, character.id if character else None)
    count = _count_redacted if view.players else _count_stored
    return fold.finish(count(view, fold, *view.span(session)))


def _countable(story: Story, profile: StatsProfile, end: Position) -> Filter:
    """A filter that turns down a slot which is undone, or shows as recorded with no roll and no counted event."""
    read, rows = 0, story.rows

    def may_count(state: AnyState, slot: Slot) -> bool:
        nonlocal read
        if (root := slot.position[0]) > read:
            read = max(root, min(root + PAGE - 1, end[0], story.head))
            story.preload(root, read)
        if slot.as_recorded is not None:
            return slot.standing
        return bool(rows[slot.n].checks) or profile.counts_any(slot.events)

    return may_count


def _count_redacted(view: View, fold: StatsFold, start: Position, end: Position) -> AnyState:
    """Count the entries as players are shown them, and give the state after the last."""
    replayer = view.replayer()
    for each in replayer.corrected(start, end, only=_countable(view.story, fold.profile, end)):
        record = EntryRecord(each.entry, each.command, each.checks, each.dice, each.events, session=each.session)
        fold.see(record, replayer.state)
    return replayer.state


def _count_stored(view: View, fold: StatsFold, start: Position, end: Position) -> AnyState:
    """The same for the Narrator. Nothing is hidden, so the slots and their rolls are counted as they are stored."""
    walk, rows = view.timeline.walk(start, end), view.story.rows
    state = walk.state
    for slot in walk.passing(_countable(view.story, fold.profile, end)):
        (command, checks, dice), was_in_session = rows.told(slot.n, slot.by), state.in_session
        walk.apply()
        record = EntryRecord(slot.n, command, checks, dice, slot.events)
        if state.in_session or was_in_session:
            record.session = state.session
        fold.see(record, state)
    return state
