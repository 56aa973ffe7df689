"""The report on a correction: what it removed, what changed, and what would now be judged otherwise."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ...core import Receipt
from ...core.prose import counted, numbered
from ...core.recording.rewordings import as_before, as_now, rewordings
from ...core.wording import phrasing
from ...core.wording.differences import Difference
from ...core.wording.entry_view import EntryView
from ...core.wording.layout import lay_out
from ...events import corrections as k
from ...events.common import Add, UsePrepared
from .app import Answer

MOST_SHOWN = 6
_FALLS = {
    "unconscious": "falls unconscious", "fallen": "falls", "dying": "falls dying", "dead": "dies",
    "consumed": "gives in to corruption",
}  # fmt: skip


def correction(receipt: Receipt, played: Iterable[str], everything: bool) -> Answer:
    """The answer to a correction, or to a command of play that left ripples, whose own lines are `played`."""

    def data() -> dict[str, Any]:
        return {
            "entry": receipt.entry,
            "result": receipt.result,
            "text": receipt.told.text,
            "dry_run": receipt.entry is None,
            "undone": sorted(receipt.undone),
            "redone": sorted(receipt.redone),
            "changes": receipt.named_changes,
            "falls": [
                {"entry": each.entry, "character": receipt.told.name(each.who), "state": each.state, "new": each.new}
                for each in receipt.falls
            ],
            "hidden_by": sorted(receipt.hidden_by),
            "ripples": receipt.ripples,
        }

    return Answer(data, lambda: _report(receipt, played, sys.maxsize if everything else MOST_SHOWN))


def _report(receipt: Receipt, played: Iterable[str], most: int) -> Iterator[str]:
    if isinstance(receipt.told.command, k.Correction):
        yield from _what_changed(receipt, most)
    else:
        yield from played
    if receipt.settled:
        yield f"Judged again on the same dice, {counted(len(receipt.settled), 'entry', 'entries')}:"
        yield from _differences(receipt, receipt.settled, most, remedies=False)
    if receipt.kept:
        kept = counted(len(receipt.kept), "entry is", "entries are")
        yield f"{kept} accepted as played, so that the same characters live and die:"
        yield from _differences(receipt, receipt.kept, most, remedies=False)
    if receipt.open:
        staying = counted(len(receipt.open), "entry stays", "entries stay")
        yield f"{staying} as played, but would now go otherwise:"
        yield from _differences(receipt, receipt.open, most, remedies=receipt.entry is not None)
        if receipt.entry is None:
            yield "Add --rejudge to settle them on the same dice."
        elif len(receipt.open) > 1:
            yield f"`rosebook audit` lists them all; `rosebook accept --caused-by {receipt.entry}` lets them all stand."
    if receipt.entry is None:
        guess = " Dice that nobody has rolled were taken as middling." if receipt.guessed else ""
        yield f"Dry run: nothing was recorded.{guess}"


def _in_brief(entry: EntryView) -> str:
    """An entry's headline, with its one roll if it has no more."""
    first, more, _ = lay_out(entry).lines(sys.maxsize)[0].partition("\n")
    return f"{first} …" if more else first


def _switched(label: str, entries: Sequence[int], view: Callable[[int], EntryView], most: int) -> Iterator[str]:
    ordered = sorted(entries)
    if ordered[1:] and isinstance(view(ordered[-1]).command, k.Whole):
        ordered = [n for n in ordered[:-1] if n > ordered[:most][-1] or not isinstance(view(n).command, UsePrepared)]
    yield from (f"  {label}: #{n} {_in_brief(view(n))}" for n in ordered[:most])
    if len(ordered) > most:
        yield f"  {label}, too: {numbered(ordered[most:])}."


def _what_changed(receipt: Receipt, most: int) -> Iterator[str]:
    entry_view = receipt.told
    yield f"#{receipt.entry} {entry_view.text}" if receipt.entry else f"(dry run) {entry_view.text}"
    yield from _switched("Undone", receipt.undone, lambda n: as_before(receipt, n), most)
    yield from _switched("Back", receipt.redone, lambda n: as_now(receipt, n), most)
    if isinstance(entry_view.command, k.Reveal):
        shown = as_now(receipt, entry_view.command.entry)
        if not isinstance(shown.command, Add):  # whom the first line has named
            yield f"  Shown: #{shown.entry} {_in_brief(shown)}"
    for each in rewordings(receipt):
        if each.was:
            yield each.was.text(f"  Was: #{each.entry} ")
        yield each.now.text(f"  Now: #{each.entry} ")
    if not isinstance(entry_view.command, k.Accept | k.Reveal):
        changes = phrasing.changes_text(entry_view.game, receipt.changes, entry_view.name)
        yield from (f"  {change}" for change in changes or ["No sheet is different now."])
    yield from _falls(receipt, most)
    for n in receipt.hidden_by:
        yield f"  A later `set` hides some of the effect: #{n} {receipt.recall(n)}"


def _falls(receipt: Receipt, most: int) -> Iterator[str]:
    entries: defaultdict[tuple[str, bool, str], list[int]] = defaultdict(list)
    for each in receipt.falls:
        entries[each.who, each.new, _FALLS[each.state]].append(each.entry)
    for (who, new, falls), at in list(entries.items())[: 2 * most]:
        yield f"  {receipt.told.name(who)} {'now' if new else 'no longer'} {falls} at {numbered(at)}."
    if len(entries) > 2 * most:
        yield f"  And {len(entries) - 2 * most} more who fall otherwise: --all gives each."


def ripple_lines(ripple: dict[str, Any], remedy: bool) -> Iterator[str]:
    yield f"  #{ripple['entry']} {phrasing.sentence(ripple['what'])}"
    yield f"      Was: {ripple['was']}. Now: {ripple['now']}."
    yield f"      Because: {ripple['why']}."
    if remedy:
        yield f"      {ripple['remedy']}"


def _differences(receipt: Receipt, differences: Sequence[Difference], most: int, remedies: bool) -> Iterator[str]:
    shown = differences if len(differences) <= most else differences[: most // 2]
    for each in receipt.describe(shown):
        yield from ripple_lines(each, remedies)
    by_character: defaultdict[str, list[int]] = defaultdict(list)
    for difference in differences[len(shown) :]:
        by_character[difference.who].append(difference.entry)
    for who, entries in by_character.items():
        whose = receipt.told.name(who) if who else "the table"
        yield f"  {len(entries)} more for {whose}: {numbered(sorted(entries))}."
    if by_character:
        yield "  With --all, a correction (or its --dry-run) gives each in full."
