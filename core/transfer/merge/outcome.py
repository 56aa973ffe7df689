"""What a merge did, in words. They are made at once, since a dry run's entries are gone afterwards."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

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
