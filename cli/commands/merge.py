"""Merging another copy of the campaign."""

import os
import sys
from collections.abc import Iterator
from typing import Any

from ...core.prose import counted, listed, numbered
from ...core.transfer.merge import Merged
from ..framework.app import Answer, App
from ..framework.command_types import command
from ..framework.correction_report import MOST_SHOWN, ripple_lines
from ..framework.params import FILE, argument, flag, option
from .start import with_suffix

MOST_SHEETS = 20


@command(
    "merge",
    "merge laptop.bak\nmerge --dry-run laptop.bak",
    argument("copy", FILE.called("COPY")),
    flag("--rejudge", "Judge its ripples again, on the same dice."),
    flag("--keep-deaths", "With --rejudge: leave as played whatever would change who lives or dies."),
    flag("--dry-run", "Show what would change, and record nothing."),
    flag("--all everything", "Give every sheet and ripple in full."),
    option("--why", "TEXT", "A reason to keep with the entry.", "Reason"),
)
def merge(
    app: App, copy: str, rejudge: bool, keep_deaths: bool, dry_run: bool, everything: bool, why: str | None
) -> Answer:
    """Add what was recorded in another copy since the two parted.

    Its entries come after this copy's own, as they were played. COPY is only read, and one `undo` takes it all back."""
    path = copy if os.path.exists(copy) or not os.path.exists(with_suffix(copy)) else with_suffix(copy)
    merged = app.campaign.merge(path, rejudge=rejudge, keep_deaths=keep_deaths, why=why or "", dry_run=dry_run)

    def data() -> dict[str, Any]:
        shown = ("entry", "entries", "numbers", "undone", "changes", "ripples", "unlike")
        return {field: getattr(merged, field) for field in shown} | {"dry_run": dry_run}

    if not merged.entries:
        own = os.path.samefile(path, app.campaign.path)
        nothing = f"{path} is this campaign's own file." if own else f"{path} has nothing new."
        return Answer(data, lambda: [f"{nothing} Nothing was recorded.", *_unlike(merged, path)])
    return Answer(data, lambda: _report(merged, path, sys.maxsize if everything else MOST_SHOWN))


def _report(merged: Merged, path: str, most: int) -> Iterator[str]:
    numbers, lead = merged.numbers, f"#{merged.entry}" if merged.entry else "(dry run)"
    run = len(numbers) > 2 and numbers[-1] - numbers[0] < len(numbers)
    which = f"#{numbers[0]} to #{numbers[-1]}" if run else numbered(numbers)
    yield f"{lead} Merged {counted(merged.entries, 'entry', 'entries')} from {path}: {which}."
    if merged.undone:
        yield f"  Undone there, and so here: {numbered(merged.undone)}."
    shown = merged.effects[: max(most, MOST_SHEETS)]
    yield from (f"  {effect}" for effect in shown)
    if more := len(merged.effects) - len(shown):
        yield f"  {counted(more, 'more sheet')} changed, which --all gives too."
    yield from _ripples(merged, most)
    if merged.entry:
        yield from _unlike(merged, path)
        yield "`rosebook undo` takes it all back."
    else:
        guess = " Dice that nobody has rolled were taken as middling." if merged.guessed else ""
        yield f"Dry run: nothing was recorded.{guess}"


def _unlike(merged: Merged, path: str) -> Iterator[str]:
    if merged.unlike:
        yield f"Both copies have the same entries, but in another order, so they differ in: {listed(merged.unlike)}."
        yield f"To make them one, copy this campaign's file over {path}. No entry is lost by that."


def _ripples(merged: Merged, most: int) -> Iterator[str]:
    conflicts = [each for each in merged.ripples if each.get("conflict")]
    kept = [each for each in merged.ripples if each.get("kept")]
    settled = [each for each in merged.ripples if each["settled"] and not (each.get("conflict") or each.get("kept"))]
    still_open = [each for each in merged.ripples if not each["settled"]]
    for ripples, heading in (
        (conflicts, "The copies disagree on {}:"),
        (settled, "Judged again on the same dice, {}:"),
        (kept, "Accepted as played, so that the same characters live and die, {}:"),
        (still_open, "As played, {} would now go otherwise:"),
    ):
        if ripples:
            yield heading.format(counted(len(ripples), "entry", "entries"))
        for each in ripples[:most]:
            yield from ripple_lines(each, remedy=bool(merged.entry and each["remedy"]))
        if rest := [each["entry"] for each in ripples[most:]]:
            yield f"  {len(rest)} more, which --all gives in full: {numbered(rest)}."
    if merged.entry and len(still_open) > 1:
        yield f"`rosebook audit` lists them all; `rosebook accept --caused-by {merged.entry}` lets them all stand."
