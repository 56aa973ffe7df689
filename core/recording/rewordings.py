"""The earlier entries that a correction or a follow-up makes read otherwise, cut down to what differs."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import Event
from ...events.common.causes import Lapsed, NobodyConcerned
from ..history.story import Story
from ..wording.entry_view import EntryView
from ..wording.layout import Layout, lay_out
from .receipt import Receipt


class Rewording(Struct, frozen=True):
    """An entry in words, before and after. Each has only the rows and keys that the other lacks."""

    entry: int
    was: Layout | None  # nothing, for the slot that an insertion makes
    now: Layout


def revisions(receipt: Receipt) -> Iterator[Rewording]:
    """The slots decided anew."""
    for entry in receipt.revised:
        if entry.entry == receipt.told.entry:
            yield Rewording(entry.entry, None, lay_out(_bare(entry)))
        elif (was := as_before(receipt, entry.entry)).happened != _without_effects(entry).happened:
            yield _contrasted(was, entry)


def rewordings(receipt: Receipt) -> Iterator[Rewording]:
    """The slots decided anew, and those that fall back on a version they had."""
    yield from revisions(receipt)
    story, switched = receipt.story, {*receipt.undone, *receipt.redone}
    targets = {story.changes(n).amends or story.follows(n) for n in switched}
    for n in sorted(targets - switched - {0, *(entry.entry for entry in receipt.revised)}):
        if story.stands(n) and (was := as_before(receipt, n)).happened != (now := as_now(receipt, n)).happened:
            yield _contrasted(was, now)


def as_before(receipt: Receipt, n: int) -> EntryView:
    """An earlier entry as it stood before the receipt's."""
    story = receipt.story
    return _told(receipt, Story(story.log, story.codec, min(story.head, receipt.told.entry - 1)), n)


def as_now(receipt: Receipt, n: int) -> EntryView:
    """An earlier entry as the correction leaves it."""
    story = receipt.story
    if not story.has_slot(n):
        return as_before(receipt, n)
    if story.slot(n).by == receipt.told.entry:  # a dry run has not stored this version
        return next((_bare(entry) for entry in receipt.revised if entry.entry == n), None) or as_before(receipt, n)
    return _told(receipt, story, n)


def _told(receipt: Receipt, story: Story, n: int) -> EntryView:
    entry = EntryView(game=receipt.told.game, name=receipt.told.name, entry=n, time="", command=story.command(n))
    if story.has_slot(n):
        slot = story.slot(n)
        workings = story.workings(n, slot.by)
        entry.command, entry.checks, entry.events = workings.command, workings.checks, _lapses(slot.events)
    return entry


def _without_effects(entry: EntryView) -> EntryView:
    """An entry with only those events that say that nothing came of it."""
    return replace(entry, events=_lapses(entry.events))


def _lapses(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if isinstance(event, Lapsed | NobodyConcerned)]


def _bare(entry: EntryView) -> EntryView:
    """An entry without its changes to sheets and its remarks, which a receipt tells apart."""
    return EntryView(
        game=entry.game, name=entry.name, entry=entry.entry, time="",
        command=entry.command, checks=entry.checks, events=entry.events,
    )  # fmt: skip


def _contrasted(before: EntryView, after: EntryView) -> Rewording:
    was, now = lay_out(_own_keys(before, after)), lay_out(_own_keys(_bare(after), before))
    return Rewording(after.entry, _own_rows(was, now), _own_rows(now, was))


def _own_keys(entry: EntryView, other: EntryView) -> EntryView:
    """An entry that writes a sheet, without the keys that its other version has alike."""
    ours, theirs = getattr(entry.command, "keys", None), getattr(other.command, "keys", None)
    if not (ours and theirs) or type(entry.command) is not type(other.command):
        return entry
    differing: dict[str, Any] = {"keys": {key: value for key, value in ours.items() if theirs.get(key) != value}}
    return replace(entry, command=replace(entry.command, **differing))


def _own_rows(layout: Layout, other: Layout) -> Layout:
    """A layout without the rows that the other has alike. A row that is left alone takes its target's label."""
    if layout.simple:
        return layout
    theirs = {(row.label, row.result, row.detail) for row in other.labelled()}
    return replace(layout, rows=[row for row in layout.labelled() if (row.label, row.result, row.detail) not in theirs])
