"""The fold for items and money."""

from ...events import common as c
from ...events.base import PARTY
from ..fold import Fold
from ..item_names import item_key
from ..records import Records
from ..state import AnyState

FOLD = Fold()


def gain(records: Records, holder: str, name: str, amount: int) -> None:
    held, item = records.items.get(holder, {}), records.spelling(holder, name)
    records.items[holder] = held | {item: held.get(item, 0) + amount}
    records.known_items.setdefault(item_key(item), item)


@FOLD.on(c.ItemGained)
def _gained(state: AnyState, event: c.ItemGained) -> None:
    if event.amount > 0 and (event.who == PARTY or state.exists(event.who)):
        gain(state.records, state.records.subjects.today(event.who), event.item, event.amount)


@FOLD.on(c.ItemLost)
def _lost(state: AnyState, event: c.ItemLost) -> None:
    holder = state.records.subjects.today(event.who)
    held, item = dict(state.records.items.get(holder, {})), state.records.spelling(holder, event.item)
    if held.get(item, 0) > event.amount:
        held[item] -= event.amount
    else:
        held.pop(item, None)
    if held:
        state.records.items[holder] = held
    else:
        state.records.items.pop(holder, None)
