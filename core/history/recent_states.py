"""The state at the point of writing, with enough of the recent past to step back for a follow-up."""

from ...events.entry import Position
from ...projections.state import AnyState
from .codec import Codec
from .story import Slot

KEPT = 12  # slots that can always be stepped back over, once so many have been pushed


class RecentStates:
    """A state, and the last slots that led to it, in runs that each start from a copy of the state as it was."""

    def __init__(self, codec: Codec, state: AnyState) -> None:
        self.state, self._evolve = state, codec.game.fold.evolve
        self._runs: list[tuple[AnyState, list[Slot]]] = []

    def reset(self, state: AnyState) -> None:
        self.state, self._runs = state, []

    def push(self, slot: Slot) -> None:
        if not self._runs or len(self._runs[-1][1]) >= KEPT:
            self._runs = [*self._runs[-2:], (self.state.copy(), [])]
        self._runs[-1][1].append(slot)
        self._evolve(self.state, slot.events)

    def rewind(self, position: Position) -> tuple[AnyState, list[Slot]] | None:
        """As `Timeline.seek`, if the position is recent enough."""
        if not (begun := self._begun_by(position)):
            return None
        base, slots = self._runs[begun - 1]
        state = base.copy()
        self._evolve(state, [event for slot in slots if slot.position < position for event in slot.events])
        return state, [slot for _, run in self._runs[begun - 1 :] for slot in run if slot.position >= position]

    def rewrite(self, slots: list[Slot], state: AnyState) -> None:
        """Take these as the story's last slots, and `state` as the state after them."""
        start = slots[0].position
        del self._runs[self._begun_by(start) :]
        if self._runs:
            run = self._runs[-1][1]
            run[:] = [*(slot for slot in run if slot.position < start), *slots]
        self.state = state

    def _begun_by(self, position: Position) -> int:
        """How many runs start at or before a position."""
        return sum(run[0].position <= position for _, run in self._runs)
