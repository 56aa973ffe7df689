"""Who has what, and every hand that an item has passed through."""

from collections.abc import Iterable

from msgspec import Struct

from ...events.base import PARTY
from ...projections.item_names import item_key
from ..errors import Refusal
from ..prose import listed
from ..rules import names, subjects
from ..store.tables import marks
from .viewpoint import Viewpoint

PURSE = "party"

Holdings = dict[str, dict[str, int]]  # by the holder's name


class Handling(Struct):
    """An entry that moved an item."""

    entry: int
    session: int | None
    date: str
    text: str


class Belongings(Struct, omit_defaults=True):
    """What everyone has, what one `holder` has, or who has one `item`, with its `history`."""

    holders: Holdings
    holder: str | None = None
    item: str | None = None
    history: list[Handling] | None = None


def holdings(view: Viewpoint) -> Holdings:
    """The purse, then the player characters, then the others."""
    state, heroes = view.state, view.state.characters.hero_ids
    seen = sorted(filter(view.sees_belongings, state.records.items), key=lambda id: (id != PARTY, id not in heroes))
    held = {PURSE if id == PARTY else state.name_of(id) or "": state.records.items[id] for id in seen}
    return {name: dict(items) for name, items in held.items() if items}


def meant(typed: str, items: Iterable[str]) -> list[str]:
    """The items that were perhaps meant. A question changes nothing, so the start of a word will do."""
    by_key = {item_key(item): item for item in items}
    return [by_key[key]] if (key := item_key(typed)) in by_key else names.candidates(typed, by_key.values())


def items(view: Viewpoint, typed: str | None) -> Belongings:
    held = holdings(view)
    if typed is None:
        return Belongings(held)
    name, is_holder = _holder_or_item(view, typed, [item for theirs in reversed(held.values()) for item in theirs])
    if is_holder:
        return Belongings({name: held[name]} if name in held else {}, holder=name)
    key = item_key(name)
    holders = {who: {item: theirs[item]} for who, theirs in held.items() for item in theirs if item_key(item) == key}
    where = "c.track = ? AND c.item != '' AND c.moved != '' AND e.id = c.entry"
    rows = view.history_of("").select("DISTINCT e.n, nullif(e.session, 0), e.date, e.text", "changes c", where, key)
    return Belongings(holders, item=name, history=[Handling(*row) for row in rows])


def _holder_or_item(view: Viewpoint, typed: str, items: list[str]) -> tuple[str, bool]:
    """The name meant, and whether it is a holder's. An item that nobody has now is looked for last."""
    if names.plain(typed) in (PURSE, "the party"):
        return PURSE, True
    people = names.called(wide := subjects.among(view.state, typed), typed)
    if (
        names.is_name(wide, typed)
        and (names.is_name(view.state, typed) or not meant(typed, items))
        and len(people) == 1
    ):
        return people[0], True
    if item_key(typed) not in map(item_key, items) and not (people and not meant(typed, items)):
        items = [*ever_held(view), *items]
    things = meant(typed, items)
    if things:  # an item may be a subject as well
        people = names.called(view.state, typed)
    whole = [item for item in things if item_key(item) == item_key(typed)]
    found = whole or names.candidates(typed, sorted({PURSE, *people, *things}))
    found = found or people  # by an alias
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.", "Type more of the name.")
    name = (
        found[0]
        if found
        else names.match(typed, sorted({PURSE, *view.state.characters.names(), *items}), "holder or item")
    )
    return name, name not in things


def ever_held(view: Viewpoint, holder: str | None = None) -> list[str]:
    """The items that one holder, or any whom this view may see, has had."""
    holders = view.state.records.subjects.joined_to(holder) if holder else []
    where = f"c.item != '' AND c.moved != '' AND e.id = c.entry{f' AND c.who IN ({marks(holders)})' if holders else ''}"
    return [row[0] for row in view.history_of(holder or "").select("DISTINCT c.item", "changes c", where, *holders)]
