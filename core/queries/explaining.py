"""An open entry judged again without the secrets, which shows how much of it the players' story explains."""

from collections.abc import Sequence

from msgspec import Struct

from ...events.base import Command, Event
from ...events.common import COMMANDS
from ...events.entry import Check, Workings
from ...projections.state import AnyState
from ..history.blanks import blanked
from ..history.story import Slot, Story
from ..history.verdicts import Case
from ..rules import people

COMMON = frozenset(COMMANDS)


class Explained(Struct):
    """An open entry's rolls as they would be without any secret, and those of its events that are about none."""

    workings: Workings[Command]  # as they were stored
    checks: Sequence[Check]
    events: Sequence[Event]
    refused: bool  # without its secrets, the rules would have objected to it


def explain(story: Story, slot: Slot, state: AnyState) -> Explained:
    """Judge a slot on the players' state just before it. A command of every game needs no explaining."""
    case = Case(story, slot)
    if type(case.command) in COMMON:
        return Explained(case.workings, case.workings.checks, slot.events, False)
    strangers = [id for id in people.named(case.command) if not state.holds(id)]
    if case.follow_ups:
        case.follow_ups = [(n, follow_up) for n, follow_up in case.follow_ups if not story.secret(n)]
    ruling = case.judge(blanked(state, strangers) if strangers else state)
    if not strangers and tuple(ruling.events) == slot.events:
        return Explained(case.workings, ruling.checks, slot.events, bool(ruling.objections))
    unexplained = [event for event in slot.events if strangers or event not in ruling.events]
    idle = _idle(story, state, slot.events) if unexplained else ()
    events = [event for event in slot.events if not (event in unexplained and event in idle)]
    return Explained(case.workings, ruling.checks, events, bool(ruling.objections))


def _idle(story: Story, state: AnyState, events: Sequence[Event]) -> list[Event]:
    """The events that do nothing to the players' state, such as the end of a condition that began in secret."""
    idle, now = [], state.copy()
    for event in events:
        before = now.copy()
        story.codec.game.fold.evolve(now, (event,))
        if now == before:
            idle.append(event)
    return idle
