"""Items in the account: who got, gave and spent what."""

import re
from typing import NamedTuple

from ....events import common as c
from ....events.base import PARTY
from ....projections.item_names import is_plural_item, item_key
from ....projections.review.account import Line
from ...wording.common.items import is_money, lots_text
from ...wording.entry_view import EntryView
from ...wording.telling import because, plural, they, together
from .writer import LineWriter

_NEEDS_NO_ARTICLE = re.compile(r"(?i:an?|the|some|one|his|her|their) |[A-Z]\S*['’]s? |[^A-Za-zÀ-ÿ]")


class Deal(NamedTuple):
    """A way in which items move. With several givers or takers, each gives or takes as much."""

    givers: tuple[str, ...]
    takers: tuple[str, ...]
    taken: bool
    why: str
    secret: bool
    day: int | None


class Loot:
    """The deals of one session. Like ones share a line, unless another has moved the same item in between."""

    def __init__(self, writer: LineWriter) -> None:
        self.writer = writer
        self._deals: list[tuple[Deal, Line, list[str], dict[str, c.Lot]]] = []  # with the looted, and lots by key
        self._latest: dict[object, int] = {}  # the place among them, by deal and by item

    def see(self, entry: EntryView, command: c.Give | c.Spend) -> None:
        moves = [each for each in entry.events if isinstance(each, c.ItemEvent) and each.amount]
        if not (moves := [each for each in moves if isinstance(each, c.ItemGained)] or moves):
            return
        ends = [(each.other, each.who) if isinstance(each, c.ItemGained) else (each.who, each.other) for each in moves]
        givers, takers = (tuple(dict.fromkeys(filter(None, side))) for side in zip(*ends, strict=True))
        lots = [each for each, pair in zip(moves, ends, strict=True) if pair == ends[0]]
        taken, day = getattr(command, "taken", False), self.writer.state.records.day
        deal = Deal(() if taken else givers, takers, taken, entry.remarks.why, entry.secret, day)
        keys, place = [item_key(each.item) for each in lots], self._latest.get(deal, -1)
        if place < 0 or any(self._latest.get(key, -1) > place for key in keys):
            ours = any(id == PARTY or self.writer.is_hero(id) for id in (*givers, *takers))
            place = len(self._deals)
            self._deals.append((deal, self.writer.add(entry, "loot" if ours else "dealing"), [], {}))
        self._latest |= dict.fromkeys((deal, *keys), place)
        _, _, looted, items = self._deals[place]
        looted += givers if taken else ()
        typed = {item_key(lot.item): lot.item for lot in c.lots_of(command)}  # `2 torches`, though they had a `torch`
        for key, each in zip(keys, lots, strict=True):
            name, earlier = typed.get(key, each.item), items.get(key)
            if earlier:
                name = plural(name) if earlier.count == each.amount == 1 and not is_money(name) else earlier.item
            items[key] = c.Lot(name, each.amount + (earlier.count or 0 if earlier else 0))

    def finish(self) -> None:
        state = self.writer.state
        for deal, line, looted, items in self._deals:
            lots = list(items.values())
            each = "each " if deal.givers[1:] or deal.takers[1:] else ""
            what = lots_text(_with_article(lot, bool(each)) for lot in lots)
            if deal.givers and deal.takers:
                text = f"{they(state, deal.givers, 'give{s}')} {what} {each}to {together(state, deal.takers)}"
            else:
                spends = "spend{s}" if any(is_money(lot.item) or lot.count != 1 for lot in lots) else "use{s} up"
                verb = spends if deal.givers else "take{s}" if deal.taken else "get{s}"
                text = f"{they(state, deal.givers or deal.takers, each + verb)} {what}"
                text += f" from {together(state, looted)}" if looted else ""
            line.text, line.items = because(text, deal.why), tuple(lot.item for lot in lots)
            line.subjects = self.writer.known((*deal.givers, *deal.takers, *looted))


def _with_article(lot: c.Lot, for_each: bool) -> c.Lot:
    """`the Thorn amulet` and `one potion`, but `Oda's key` and `1 silver`."""
    if lot.count != 1 or is_money(lot.item) or is_plural_item(lot.item) or _NEEDS_NO_ARTICLE.match(lot.item):
        return lot
    return c.Lot(f"{'one' if for_each or lot.item[0].islower() else 'the'} {lot.item}", 1)
