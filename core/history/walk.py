"""The one walk over the story, which the audit, replay, positions and corrections share."""

from collections.abc import Callable, Iterable, Iterator

from ...events.base import Event
from ...events.entry import Position
from ...projections.fold import Fold
from ...projections.state import AnyState
from ..store.snapshots import FOREVER
from .story import Slot

START: Position = (1,)
END: Position = (FOREVER,)

# Is asked about a slot, with the state just before it.
Filter = Callable[[AnyState, Slot], bool]


class Walk:
    """Slots in story order up to `end`, with a state that keeps pace.

    When a slot is yielded, `state` is that just before it. It moves past the slot at the next step, or on `apply`.
    """

    def __init__(self, fold: Fold, state: AnyState, slots: Iterable[Slot], end: Position = END) -> None:
        self.state, self._evolve, self._slots, self._end = state, fold.evolve, slots, end
        self._pending: tuple[Event, ...] = ()

    def __iter__(self) -> Iterator[Slot]:
        return self.passing(None)

    def passing(self, only: Filter | None) -> Iterator[Slot]:
        """The slots that pass a filter. The others only move the state."""
        state, evolve, end = self.state, self._evolve, self._end
        for slot in self._slots:
            if slot.position >= end:
                return
            if only is None or only(state, slot):
                self._pending = slot.events
                yield slot
                if self._pending:
                    self.apply()
            else:
                evolve(state, slot.events)

    def apply(self) -> AnyState:
        """Move the state past the slot last yielded, unless it is there already."""
        if self._pending:
            self._evolve(self.state, self._pending)
            self._pending = ()
        return self.state
