"""The earlier entries that a correction makes read otherwise."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from .receipt import Receipt


class Rewording(NamedTuple):
    """An entry in words, before and after a correction."""

    entry: int
    was: str  # nothing, for the slot that an insertion makes
    now: str


def rewordings(receipt: Receipt) -> Iterator[Rewording]:
    """The slots decided anew, and those that fall back on a version they had."""
    for entry in receipt.revised:
        was = "" if entry.entry == receipt.told.entry else receipt.recall(entry.entry)
        if was != replace(entry, events=()).happened:
            yield Rewording(entry.entry, was, entry.happened)
    story, switched = receipt.story, {*receipt.undone, *receipt.redone}
    targets = {story.changes(n).amends or story.follows(n) for n in switched}
    for n in sorted(targets - switched - {0, *(entry.entry for entry in receipt.revised)}):
        if story.stands(n) and (was := receipt.recall(n)) != (now := as_now(receipt, n)):
            yield Rewording(n, was, now)


def as_now(receipt: Receipt, n: int) -> str:
    """An earlier entry in words, as the correction leaves it."""
    story = receipt.story
    if not story.has_slot(n):
        return receipt.recall(n)
    by = story.slot(n).by
    if by == receipt.told.entry:  # a dry run has not stored this version
        return next((entry.happened for entry in receipt.revised if entry.entry == n), receipt.recall(n))
    workings = story.workings(n, by)
    return replace(receipt.told, command=workings.command, checks=workings.checks, events=()).happened
