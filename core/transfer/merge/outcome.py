"""What a merge did, in words. They are made at once, since a dry run's entries are gone afterwards."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from ....events.base import PARTY
from ....projections.item_names import item_key
from ....projections.ledger import WORKED_OUT
from ....projections.state import AnyState, Sheet
from ...recording.receipt import Receipt
from ...recording.rewordings import as_now
from ...wording import phrasing
from .conflicts import Conflict


class Merged(Struct, kw_only=True):
    """The result of a merge. `entry` closes it, and is None after a dry run or if nothing was new."""

    entry: int | None = None
    entries: int = 0  # how many came from the copy
    numbers: list[int] = []  # the numbers that they have here
    ripples: list[dict[str, Any]] = []
    changes: list[dict[str, Any]] = []  # every sheet before and after
    effects: list[str] = []  # the same, as a sentence for each sheet
    undone: list[int] = []  # this copy's entries that the other had undone
    unlike: list[str] = []  # once both have the same entries: the sheets that still differ, by the entries' order
    guessed: bool = False  # a dry run needed dice that nobody has rolled


def outcome(receipt: Receipt, numbers: list[int], undone: list[int], conflicts: Iterable[Conflict]) -> Merged:
    ripples = receipt.ripples
    for conflict in conflicts:
        entry = as_now(receipt, conflict.entry)
        who = getattr(entry.command, "who", None)
        ripples.append(
            conflict._asdict()
            | {
                "character": entry.name(who) if who else None,
                "what": entry.headline,
                "message": f"{entry.headline}. Was: {conflict.was}. Now: {conflict.now}. Because: {conflict.why}.",
                "settled": True,
                "conflict": True,
            }
        )
    return Merged(
        entry=receipt.entry,
        entries=len(numbers),
        numbers=numbers,
        ripples=sorted(ripples, key=lambda each: each["entry"]),
        changes=receipt.named_changes,
        effects=phrasing.changes_text(receipt.told.game, receipt.changes, receipt.told.name),
        undone=undone,
        guessed=receipt.guessed,
    )


def unlike_sheets(ours: AnyState, theirs: AnyState) -> list[str]:
    """The names of the sheets that differ between two copies, whose ids do not compare."""
    here, there = _sheets(ours), _sheets(theirs)
    return [name for name in here | there if here.get(name) != there.get(name)]


def _sheets(state: AnyState) -> dict[str, Any]:
    def held(holder: str) -> dict[str, int]:
        return {item_key(item): count for item, count in state.records.items.get(holder, {}).items()}

    sheets = {each.name: (_unordered(state.sheet(each)), held(each.id)) for each in state.characters.values()}
    return sheets | {"the party's purse": held(PARTY), "the day": state.records.day, "the house rules": state.rules}


def _unordered(sheet: Sheet) -> dict[str, Any]:
    return {
        key: sorted(map(str, value)) if isinstance(value, list) else value
        for key, value in sheet.items()
        if key != WORKED_OUT
    }
