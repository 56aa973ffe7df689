"""The story as CSV: a row for each roll, each change to a sheet, and each thing that the campaign remembers."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...events.entry import Check
from ..queries.view import View
from ..wording import phrasing
from ..wording.entry_view import EntryView
from .export_facts import DatedFacts, Fact

COLUMNS = (
    "entry", "session", "date", "scene", "character", "kind", "what", "target", "dice", "dropped", "origin",
    "modifiers", "total", "tn", "result", "track", "before", "after", "why", "secret", "day", "stamp",
)  # fmt: skip
# A spreadsheet that splits at semicolons or tabs starts a cell after those, too.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[^\S\t\r\n]*+"*+[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=[\t\r\n])""")


def write_csv(view: View, story: Iterable[DatedFacts], path: str) -> int:
    """The file ends in an empty cell, for its stamp: without any row, that is one more heading."""
    count, has_rows = 0, False
    # Without the byte order mark, Excel would not take it as UTF-8.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        file.write(",".join(COLUMNS))
        for entry, day, facts in story:
            count += 1
            if (entry.checks or entry.changes or facts) and (rows := list(_rows(entry, day, facts))):
                if not has_rows:
                    file.write("\r\n")
                writer.writerows(rows)
                has_rows = True
        if not has_rows:
            file.write(",\r\n")
    return count


def _rows(entry: EntryView, day: int | None, facts: list[Fact]) -> Iterator[list[object]]:
    place = (entry.entry, entry.session or None, entry.date, inert(entry.scene))
    remarks = (inert(entry.remarks.why), "yes" if entry.secret else "", day, None)
    for check in entry.checks:
        yield [*place, *map(inert, _roll(entry, check)), None, None, None, *remarks]
    for fact in facts:
        cells = (fact.who, fact.kind, fact.what, fact.other, *[None] * 4, fact.amount, None, fact.result)
        yield [*place, *map(inert, cells), None, None, None, *remarks]
    changes = [change for change in entry.changes if change.before is not None and not change.item]
    cause = entry.headline if changes else ""
    for change in changes:
        about = (entry.name(change.who), "change", cause, *[None] * 7, phrasing.change_text(entry.game, change))
        yield [*place, *map(inert, (*about, change.track, change.before, change.after)), *remarks]


def _roll(entry: EntryView, check: Check) -> tuple[object, ...]:
    who, target = (entry.name(id) if id else None for id in (check.who, check.target))
    dice, dropped = (" ".join(map(str, faces)) for faces in (check.faces, check.dropped))
    origin = check.origin if check.faces or check.origin == "called" else None
    modifiers = ", ".join(f"{each.source or 'modifier'} {each.amount:+}" for each in check.modifiers)
    return who, check.kind, check.what, target, dice, dropped, origin, modifiers, check.total, check.tn, check.result


def inert(cell: object) -> object:
    """An apostrophe makes a spreadsheet take what follows as text."""
    return _inert_text(cell) if cell and isinstance(cell, str) else cell


@lru_cache(maxsize=4096)  # most cells hold a name or a word that has come before
def _inert_text(text: str) -> str:
    return _FORMULA.sub("'", text)
