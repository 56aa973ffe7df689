"""The wording for items and money."""

from collections.abc import Iterable

from ....events import common as c
from ....events.base import AND, PARTY, Data, is_plural
from ....events.common.items import MOST_LOTS
from ....projections.item_names import is_plural_item, item_key
from ...prose import listed
from ...rules.game import Namer, Wording
from ..phrasing import capital

_MONEY = ("gold", "silver", "copper", "gp", "sp", "cp", "coin", "piece", "penny")


def so_many(count: int | None, item: str) -> str:
    """`20 gold` and `1 silver`, or for just one `Thorn amulet`."""
    if count == 1 and is_plural_item(item):
        return f"{item} (1)"
    return f"{count} {item}" if count and (count > 1 or is_money(item)) else item


def is_money(item: str) -> bool:
    return item_key(item).rpartition(" ")[2] in _MONEY


def _lot(lot: c.Lot) -> str:
    if lot.count == 1 and is_plural_item(lot.item):
        return f"one of the {lot.item}"
    return f"{lot.roll} {lot.item}" if lot.roll else so_many(lot.count, lot.item)


def lots_text(lots: Iterable[c.Lot]) -> str:
    return listed(map(_lot, lots), most=MOST_LOTS)


def _holders(holder: str, name: Namer) -> str:
    return f"each {'of ' * (AND in holder)}{name(holder)}" if holder != PARTY and is_plural(holder) else name(holder)


def _given(command: c.Give, name: Namer) -> str:
    what, who = lots_text(c.lots_of(command)), _holders(command.holder, name)
    if command.taken:
        return capital(f"{who} takes {what}") + (f" from {name(command.giver)}" if command.giver else "")
    return capital(f"{name(command.giver)} gives {what} to {who}" if command.giver else f"{who} gets {what}")


WORDS: dict[type[Data], Wording] = {
    c.Give: _given,
    c.Spend: lambda x, name: capital(f"{_holders(x.holder, name)} spends {lots_text(c.lots_of(x))}"),
    c.ItemGained: lambda x, name: f"{name(x.who)} gains {x.amount} {x.item}",
    c.ItemLost: lambda x, name: f"{name(x.who)} parts with {x.amount} {x.item}",
}
