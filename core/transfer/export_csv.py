"""The story as CSV: a row for each roll, each change to a sheet, and each thing that the campaign remembers."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...events.entry import Check
from ..queries.view import View
from ..wording import phrasing
from ..wording.entry_view import EntryView
from . import Reading, Record
from .export_facts import Fact, Told

COLUMNS = (
    "entry", "session", "date", "scene", "character", "kind", "what", "target", "dice", "dropped", "origin",
    "modifiers", "total", "tn", "result", "track", "before", "after", "why", "secret", "day",
)  # fmt: skip
_FIRST_RELEASE = list(COLUMNS[: COLUMNS.index("day")])
_KIND, _WHAT, _RESULT = map(COLUMNS.index, ("kind", "what", "result"))
_SUMS = slice(COLUMNS.index("modifiers"), COLUMNS.index("result") + 1)
# A spreadsheet that splits at semicolons or tabs starts a cell after those, too.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[^\S\t\r\n]*+"*+[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=[\t\r\n])""")
# The players' file quotes its first heading. A CSV reader sees no difference, and the file is known for theirs
# even while it has the same rows as the Narrator's.
_PLAYERS_HEADING = f'"{COLUMNS[0]}"'


def write_csv(view: View, story: Iterable[Told], path: str) -> int:
    count = 0
    # Without the byte order mark, Excel would not take it as UTF-8.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        file.write(f"{_PLAYERS_HEADING if view.players else COLUMNS[0]},")
        writer.writerow(COLUMNS[1:])
        for entry, day, facts in story:
            count += 1
            if entry.checks or entry.changes or facts:
                writer.writerows(_rows(entry, day, facts))
    return count


def read_csv(path: str, reading: Reading) -> Iterator[Record]:
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = filter(None, csv.reader(file))
        columns = next(rows, None)
        if columns not in (list(COLUMNS), _FIRST_RELEASE):
            raise ValueError("other columns")
        for row in rows:
            if reading.first_release:
                del row[len(_FIRST_RELEASE) : len(columns)]
                row[_RESULT], row[_WHAT] = "", "" if row[_KIND] == "change" else row[_WHAT]
            if not reading.has_sums(int(row[0])):
                del row[_SUMS]
            yield int(row[0]), row


def from_first_release(path: str) -> bool:
    with open(path, encoding="utf-8-sig", newline="") as file:
        return next(csv.reader(file), None) == _FIRST_RELEASE


def marked_for_players(path: str) -> bool:
    with open(path, encoding="utf-8-sig") as file:
        return file.readline().startswith(f"{_PLAYERS_HEADING},{COLUMNS[1]},")


def _rows(entry: EntryView, day: int | None, facts: list[Fact]) -> Iterator[list[object]]:
    place = (entry.entry, entry.session or None, entry.date, inert(entry.scene))
    remarks = (inert(entry.remarks.why), "yes" if entry.secret else "", day)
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
