"""An entry laid out to be read aloud: a headline that says what happened, then a row for each roll or target.

It is made only from the entry's view, so players are shown nothing that the view withholds.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import GROUP
from ...events.common import Add
from ...events.entry import Aside, Check
from . import columns, outcomes, phrasing
from .entry_view import EntryView
from .headlines import Telling
from .phrasing import AMOUNTS, capital, sentence

ROOM = 80  # cells: what fits in them stays on one line
_LABEL_AND_RESULT = attrgetter("label", "result")


class Row(Struct, frozen=True, gc=False):
    """One roll. Its label is what it was for, or whose it was."""

    label: str
    result: str
    check: Check  # without what the headline and the result have said of it
    effect: str = ""  # on the sheet of its target, where there are several

    @property
    def detail(self) -> str:
        working = phrasing.working(self.check)
        for aside in self.check.asides:
            working = f"{working}, {aside.text}" if working and aside.text else working or aside.text
        return f"{working}. {self.effect}" if working and self.effect else working or self.effect


class Layout(Struct, gc=False):
    """A `simple` entry has one roll, which its headline names and judges: the working needs no label."""

    headline: str
    rows: Sequence[Row] = ()
    notes: Sequence[str] = ()  # what else happened
    effects: Sequence[str] = ()  # on sheets
    remarks: Sequence[str] = ()
    simple: bool = False

    def labelled(self) -> list[Row]:
        """The rows, each with its label. A target's later rows otherwise go without."""
        return list(accumulate(self.rows, lambda above, row: row if row.label else replace(row, label=above.label)))

    def text(self, start: str) -> str:
        """Its lines after `start`. Whoever prints them indents all but the first."""
        return start + "\n".join(self.lines(ROOM - len(start)))

    def lines(self, room: int) -> list[str]:
        """The headline and what stands under it. A simple entry that fits in `room` cells is one line."""
        rest = [*self.notes, *self.effects, *self.remarks]
        if self.rows and not self.simple:
            return [sentence(self.headline), *_table(self.rows), *rest]
        if self.rows and (detail := self.rows[0].detail):
            first = sentence(f"{self.headline}: {detail}")
            if columns.width(first) > room:
                return [sentence(self.headline), sentence(detail), *rest]
        else:
            first = sentence(self.headline)
        if rest and columns.width(whole := f"{first} {' '.join(rest)}") <= room:
            return [whole]
        return [first, *rest]


def _table(rows: Sequence[Row]) -> list[str]:
    starts = _starts(*map(_LABEL_AND_RESULT, rows))
    return [(starts[at] + row.detail).rstrip() for at, row in enumerate(rows)]


@lru_cache(maxsize=1024)  # the details seldom come again, but the labels and results do
def _starts(*rows: tuple[str, str]) -> Sequence[str]:
    """Each row as far as its detail."""
    return columns.aligned([(*row, "") for row in rows])


def line(entry: EntryView) -> str:
    """An entry as the log shows it. Printing indents each line after the first."""
    start = f"#{entry.entry} "
    if entry.secret or entry.inserted or not entry.standing:
        applies = {"secret": entry.secret, "undone": not entry.standing, "inserted": entry.inserted}
        start += f"({', '.join(mark for mark, holds in applies.items() if holds)}) "
    return lay_out(entry).text(start)


def lay_out(entry: EntryView) -> Layout:
    notes = []
    for event in entry.events:
        if event.aloud:
            notes.append(sentence(capital(phrasing.say(entry.game, event, entry.name))))
    if not entry.checks:
        return Layout(_aloud(entry), (), notes, entry.effects, entry.remarked)
    telling = Telling(entry)
    if simple := telling.simple():
        headline, check = simple
        return Layout(headline, [Row("", "", check)] if check else (), notes, entry.effects, entry.remarked, True)
    if telling.amounts and telling.reaches_several:
        rows, effects = _by_target(telling), _beside_targets(telling)
    else:
        rows, effects = _in_order(telling), entry.effects
    shown = [row for row in rows if row.result or row.detail]
    return Layout(telling.headline(), shown, notes, effects, entry.remarked)


def _aloud(entry: EntryView) -> str:
    """The headline of an entry without rolls. Exports keep theirs as it is, since they are known by it."""
    command = entry.command
    if isinstance(command, Add) and command.count == 2:
        first = f"{command.name} {command.first or 1}"
        return entry.headline.replace(f"{first} to ", f"{first} and ", 1)
    return entry.headline


def _in_order(telling: Telling) -> list[Row]:
    """A row for each roll, as they were made."""
    rows = []
    for check in telling.checks:
        rows.append(_amount_row(telling, check) if check.kind in AMOUNTS else _roll_row(telling, check))
    return _by_turn(telling.entry, rows) if telling.checks[0].what.endswith("(Initiative)") else rows


def _by_turn(entry: EntryView, rows: list[Row]) -> list[Row]:
    """Rows of initiative under the names of their turns: one member rolls for a whole group."""
    turns = (turn for each in entry.events for turn in getattr(each, "order", [getattr(each, "seat", None)]))
    sharing = {id for turn in turns if turn and len(turn.members) > 1 for id in turn.members}
    return [
        replace(row, label=entry.name(who + GROUP)) if (who := row.check.who or "") in sharing else row for row in rows
    ]


def _by_target(telling: Telling) -> list[Row]:
    """Each target's rows together. The last of them tells what changed on their sheet."""
    entry = telling.entry
    last = {each.target: each for each in telling.amounts}
    changes = {id: list(theirs) for id, theirs in groupby(entry.changes, lambda each: each.who)}
    groups: dict[str | int, list[Row]] = {}
    for index, check in enumerate(entry.checks):
        if check.kind in AMOUNTS:
            subject, row = check.target or "", _amount_row(telling, check, named=True)
            if last[check.target] is check:
                row = replace(row, effect=capital(phrasing.moved_text(entry.game, changes.get(subject, ()))))
        else:
            subject, row = "" if check.who == telling.actor else check.who or "", _roll_row(telling, check)
        group = groups.setdefault(subject or index, [])
        group.append(replace(row, label="") if group and row.label == group[0].label else row)
    return [row for group in groups.values() for row in group]


def _beside_targets(telling: Telling) -> list[str]:
    """What changed on the sheets of those who have no row to tell of it."""
    entry, targets = telling.entry, {each.target or "" for each in telling.amounts}
    return replace(entry, changes=[each for each in entry.changes if each.who not in targets]).effects


def _amount_row(telling: Telling, check: Check, named: bool = False) -> Row:
    total = "" if check.total is None else str(check.total)
    if named:
        result = f"{total} {check.what}" if total else capital(check.what)
        return Row(telling.name(check.target or ""), result, outcomes.unsummed(check))
    return Row(capital(check.what), total, outcomes.unsummed(check))


def _roll_row(telling: Telling, check: Check) -> Row:
    ended = outcomes.outcome(check)
    if check.who and (check.who != telling.actor or check.says in outcomes.CONTESTED):
        label = telling.name(check.who) + (f", {check.what}" if check.kind == "rest" else "")
    elif check is telling.main:
        label = "Attack" if telling.attack else getattr(telling.entry.command, "arcanum", check.what)
    else:
        label = ended.purpose or capital(check.what)
    if check.says or check.total is None:
        rest = telling.unsaid(check)
        if check is telling.untold_tests.get(check.what):
            rest = replace(rest, asides=(*rest.asides, Aside(f"testing {check.what}")))
        return Row(label, ended.brief or check.says, rest)
    return Row(label, str(check.total), outcomes.unsummed(check))
