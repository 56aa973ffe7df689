"""Who has what, and every hand that an item has passed through."""

from collections.abc import Iterator
from typing import Any

from ...events.base import PARTY
from ...events.common import ItemEvent, ItemGained
from ...projections.item_names import item_key
from ...projections.state import AnyState
from ..errors import Refusal
from ..history import notebook, positions
from ..history.story import Slot
from ..prose import listed
from ..rules import names
from ..wording.entry_view import EntryView
from .viewpoint import Viewpoint

PURSE = "party"


def visible_holders(view: Viewpoint) -> dict[str, str]:
    """By name, the id of each holder whose belongings this view may show."""
    named = {each.name: id for id, each in view.state.characters.items() if view.sees(each)}
    return {PURSE: PARTY} | named


def _holdings(view: Viewpoint) -> dict[str, dict[str, int]]:
    """The purse, then the player characters, then the others."""
    state = view.state
    people = (state.characters[id] for id in state.records.items if id != PARTY)
    seen = sorted(filter(view.sees, people), key=lambda each: each.kind != "pc")
    held = {PURSE: state.records.items.get(PARTY, {})} | {each.name: state.records.items[each.id] for each in seen}
    return {name: dict(items) for name, items in held.items() if items}


def items(view: Viewpoint, typed: str | None) -> dict[str, Any]:
    holdings = _holdings(view)
    if typed is None:
        return {"holders": holdings}
    known = {item_key(item): item for held in reversed(holdings.values()) for item in held}
    everyone = {PURSE, *(each.name for each in view.state.characters.values())}
    found = [PURSE] if names.plain(typed) == "the party" else _meant(typed, everyone, known)
    if not any(item_key(name) == item_key(typed) for name in found) and not everyone.issuperset(found or [""]):
        known = {item_key(item): item for item in ever_held(view)} | known
        found = _meant(typed, everyone, known)
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.", "Type more of the name.")
    name = found[0] if found else names.match(typed, sorted({*everyone, *known.values()}), "holder or item")
    if name in everyone:
        return {"holder": name, "holders": {name: holdings[name]} if name in holdings else {}}
    key = item_key(name)
    holders = {who: {item: held[item]} for who, held in holdings.items() for item in held if item_key(item) == key}
    steps = (entry for entry in item_entries(view, name) if any(each.item for each in entry.changes))
    history = [
        {"entry": entry.entry, "session": entry.session or None, "date": entry.date, "text": entry.text}
        for entry in steps
    ]
    return {"item": name, "holders": holders, "history": history}


def _meant(typed: str, holders: set[str], items: dict[str, str]) -> list[str]:
    whole = items.get(item_key(typed)) if typed not in holders else None
    return [whole] if whole else names.candidates(typed, sorted({*holders, *items.values()}))


def ever_held(view: Viewpoint, holder: str | None = None) -> set[str]:
    """The items that one holder, or any whom this view may see, has had."""
    holders = {holder} if holder else set(visible_holders(view).values())
    parts = (b'"item-gained"', *([notebook.stored(holder)] if holder else []))
    events = (
        event
        for slot in notebook.slots_holding(view.story, *parts)
        if slot.position < view.end
        for event in slot.events
    )
    return {event.item for event in events if isinstance(event, ItemGained) and event.who in holders}


def item_entries(view: Viewpoint, item: str, undone: bool = False) -> Iterator[EntryView]:
    """The entries that move an item. With `undone`, also those that may once have."""

    key = item_key(item)

    def moves(state: AnyState, slot: Slot) -> bool:
        if undone and (not slot.standing or slot.by != slot.n):
            return True
        return any(isinstance(event, ItemEvent) and item_key(event.item) == key for event in slot.events)

    if view.as_played:
        played = view.replayer().played(*view.recorded(*view.span(None)))
        return (entry for entry in played if any(each.item and item_key(each.track) == key for each in entry.changes))
    return view.replayer().corrected(positions.START, view.end, undone=undone, only=moves)
