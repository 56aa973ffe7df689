"""The fold for items and money."""

from ...events import common as c
from ...events.base import PARTY
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(c.ItemGained)
def _gained(state: AnyState, event: c.ItemGained) -> None:
    if event.amount > 0 and (event.who == PARTY or event.who in state.characters):
        held = state.records.items.get(event.who, {})
        state.records.items[event.who] = held | {event.item: held.get(event.item, 0) + event.amount}


@FOLD.on(c.ItemLost)
def _lost(state: AnyState, event: c.ItemLost) -> None:
    held = dict(state.records.items.get(event.who, {}))
    if held.get(event.item, 0) > event.amount:
        held[event.item] -= event.amount
    else:
        held.pop(event.item, None)
    if held:
        state.records.items[event.who] = held
    else:
        state.records.items.pop(event.who, None)
