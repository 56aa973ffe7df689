"""The fold for items and money."""

from ...events import common as c
from ...events.base import PARTY
from ..fold import Fold
from ..item_names import item_key
from ..state import AnyState

FOLD = Fold()


@FOLD.on(c.ItemGained)
def _gained(state: AnyState, event: c.ItemGained) -> None:
    if event.amount > 0 and (event.who == PARTY or event.who in state.characters):
        records = state.records
        held, item = records.items.get(event.who, {}), records.spelling(event.who, event.item)
        records.items[event.who] = held | {item: held.get(item, 0) + event.amount}
        records.known_items.setdefault(item_key(item), item)


@FOLD.on(c.ItemLost)
def _lost(state: AnyState, event: c.ItemLost) -> None:
    held, item = dict(state.records.items.get(event.who, {})), state.records.spelling(event.who, event.item)
    if held.get(item, 0) > event.amount:
        held[item] -= event.amount
    else:
        held.pop(item, None)
    if held:
        state.records.items[event.who] = held
    else:
        state.records.items.pop(event.who, None)
