"""Who falls or dies along the way with a correction and not without it, or the other way round."""

from collections.abc import Iterable
from typing import NamedTuple

from ..events.base import Event
from .ledger import concerned
from .state import AnyState, LifeState


class Fall(NamedTuple):
    """A character who goes down at an entry in only one of two stories: in the corrected one, if it is `new`."""

    entry: int
    who: str
    state: LifeState
    new: bool


class FallWatch:
    """The falls that differ, found slot by slot. A final sheet does not show them once the character is up again."""

    def __init__(self, old: AnyState, new: AnyState) -> None:
        self.old, self.new = old, new
        self.falls: list[Fall] = []

    def before(self, events: Iterable[Event]) -> dict[str, tuple[LifeState, LifeState]]:
        """How those whom a slot concerns stand in both stories."""
        pairs = ((self.old.characters.get(id), self.new.characters.get(id)) for id in concerned(self.old, events))
        return {was.id: (was.state, now.state) for was, now in pairs if was and now}

    def after(self, entry: int, before: dict[str, tuple[LifeState, LifeState]]) -> None:
        for id, earlier in before.items():
            states = self.old.characters[id].state, self.new.characters[id].state
            if states[0] != states[1] and states != earlier:
                moved = zip((False, True), earlier, states, strict=True)
                self.falls += (Fall(entry, id, now, new) for new, was, now in moved if now not in (was, "standing"))
