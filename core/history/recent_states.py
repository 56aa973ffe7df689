"""The state at the point of writing, with enough of the recent past to step back for a follow-up."""

from collections.abc import Iterable

from ...events.entry import Position
from ...projections.state import AnyState
from .codec import Codec, encode
from .story import Slot

KEPT = 12  # slots that can always be stepped back over, once so many have been pushed


class RecentStates:
    """A state, and the last slots that led to it."""

    def __init__(self, codec: Codec, state: AnyState) -> None:
        self.codec, self.state = codec, state
        self._evolve = codec.game.fold.evolve
        self._base = b""  # the state before the trail
        self._trail: list[Slot] = []

    def reset(self, state: AnyState) -> None:
        self.state, self._trail = state, []

    def push(self, slot: Slot) -> None:
        if not self._trail:
            self._base = encode(self.state)
        elif len(self._trail) >= 3 * KEPT:
            self._base = encode(self._replayed(self._trail[:-KEPT]))
            del self._trail[:-KEPT]
        self._trail.append(slot)
        self._evolve(self.state, slot.events)

    def rewind(self, position: Position) -> tuple[AnyState, list[Slot]] | None:
        """As `Timeline.seek`, if the position is recent enough."""
        if not self._trail or position < self._trail[0].position:
            return None
        passed = sum(slot.position < position for slot in self._trail)
        return self._replayed(self._trail[:passed]), self._trail[passed:]

    def rewrite(self, slots: list[Slot], state: AnyState) -> None:
        """Take these as the story's last slots, and `state` as the state after them."""
        kept = [slot for slot in self._trail if slot.position < slots[0].position]
        reaches_back = self._trail and self._trail[0].position <= slots[0].position
        self._trail = kept + slots if reaches_back else []
        self.state = state

    def _replayed(self, slots: Iterable[Slot]) -> AnyState:
        state = self.codec.state.decode(self._base)
        self._evolve(state, [event for slot in slots for event in slot.events])
        return state
