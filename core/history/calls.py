"""The answers to a call for a roll, which are tests in the slots after it."""

from collections.abc import Collection, Iterator

from ...events.base import Event
from ...events.common import SceneStarted, SessionEnded, SessionStarted
from ...events.common.calls import CallAnswered, CalledOff, RollCalled
from ...events.entry import Position
from ...projections.state import AnyState
from ..errors import Refusal
from ..prose import listed
from .story import Slot, Story

LOOK_AHEAD = 50  # roots, at a time


class Gathering:
    """What has come of a call before a position: each character's answer, and whether it was cut short."""

    def __init__(self, story: Story, call: RollCalled, end: Position) -> None:
        self.call, self.cut_short = call, False
        self.answers: dict[str, int] = {}  # entries, by character
        for slot in _forwards(story, story.at(call.entry).position(call.entry), end):
            for event in slot.events:
                if isinstance(event, CallAnswered) and event.call == call.entry:
                    self.answers[event.who] = slot.n
            if len(self.answers) >= len(call.cast):
                break
            if self._ends(slot.events[0]):
                self.cut_short = True
                break

    def _ends(self, event: Event) -> bool:
        return isinstance(event, SceneStarted | SessionStarted | SessionEnded) or event == CalledOff(self.call.entry)


def _forwards(story: Story, start: Position, end: Position) -> Iterator[Slot]:
    top = min(end[0], story.head)
    for first in range(start[0] - 1, top, LOOK_AHEAD):
        story.cover(first, last := min(first + LOOK_AHEAD, top))
        yield from (slot for slot in story.slots(first, last) if slot.events and start < slot.position < end)


def gathering(story: Story, n: int, end: Position) -> Gathering | None:
    """What has come of an entry, if it is a call."""
    events = story.slot(n).events
    return Gathering(story, events[0], end) if events and isinstance(events[0], RollCalled) else None


def awaited(story: Story, n: int, end: Position) -> bool:
    """Whether an entry is a call that is open, and that nobody has answered yet."""
    found = gathering(story, n, end)
    return bool(found and not found.answers and not found.cut_short)


def require_answers(state: AnyState, n: int) -> None:
    """Refuse to go by the results of a call while some are missing: a late roll would escape what follows from it."""
    call = state.records.calls.get(n)
    cast = (state.characters.get(id) for id in call.cast) if call else ()
    if waiting := [each.name for each in cast if each and not each.gone]:
        message = f"The call in #{n} still waits for {listed(waiting, most=8)}."
        raise Refusal(message, "Roll for them, or go on without them: `rosebook call-off`.")


def tests_of(story: Story, n: int, end: Position) -> list[int]:
    """The tests that an entry stands for: itself, or a call's answers."""
    if not (found := gathering(story, n, end)):
        return [n]
    if not found.answers:
        raise Refusal(f"Nobody has answered the call in #{n}.", "Name the characters instead.")
    return sorted(set(found.answers.values()))


def bearing_on(story: Story, n: int, end: Position, ids: Collection[str]) -> int:
    """The one test that a line about these characters rests on: the entry itself, or their answer to its call."""
    if not (found := gathering(story, n, end)):
        return n
    tests = {found.answers[id] for id in ids if id in found.answers} or tests_of(story, n, end)
    if len(tests) > 1:
        choices = listed((str(test) for test in sorted(tests)), "or", most=8)
        raise Refusal(f"The call in #{n} has several answers.", f"Say failed or passed, or give --because {choices}.")
    return min(tests)
