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
from ...events.entry import Aside, Check
from . import clauses, columns, phrasing
from .entry_facts import EntryFacts
from .headlines import SortedRolls
from .phrasing import AMOUNTS, capital, sentence

ROOM = 80  # cells: what fits in them stays on one line
_LABEL_AND_RESULT = attrgetter("label", "result")


class RollRow(Struct, frozen=True, gc=False):
    """One roll. Its label is what it was for, or whose it was."""

    label: str
    result: str
    check: Check  # without what the headline and the result have said of it
    effect: str = ""  # where there are several targets: what it did to the sheet of its own

    @property
    def detail(self) -> str:
        """That check in words, and its effect."""
        return self.in_words(faces=True)

    def in_words(self, faces: bool) -> str:
        """Without its `faces`, for a page that draws them."""
        detail = phrasing.working(self.check, faces)
        for aside in self.check.asides:
            detail = _and(detail, ", ", aside.text)
        return _and(detail, ". ", self.effect)


class Layout(Struct, gc=False):
    """A `simple` entry has one roll, which its headline names and judges: the working needs no label."""

    headline: str
    rows: Sequence[RollRow] = ()
    notes: Sequence[str] = ()  # what else happened
    effects: Sequence[str] = ()  # on sheets
    remarks: Sequence[str] = ()
    simple: bool = False

    def labelled(self) -> list[RollRow]:
        """The rows, each with its label. A target's later rows otherwise go without."""
        return list(accumulate(self.rows, lambda above, row: row if row.label else replace(row, label=above.label)))

    def text(self, start: str) -> str:
        """Its lines after `start`. Whoever prints them indents all but the first."""
        return start + "\n".join(self.lines(ROOM - len(start)))

    def one_line(self) -> str:
        """All of it as sentences, with one for each row: `Attack, Hit: 15 called out against 10.`"""
        if self.simple:
            said = [_and(self.headline, ": ", self.rows[0].detail)]
        else:
            said = [self.headline, *[_and(_and(row.label, ", ", row.result), ": ", row.detail) for row in self.rows]]
        return " ".join([*map(sentence, said), *self.notes, *self.effects, *self.remarks])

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


def _and(first: str, link: str, second: str) -> str:
    return f"{first}{link}{second}" if first and second else first or second


def _table(rows: Sequence[RollRow]) -> list[str]:
    starts = _starts(*map(_LABEL_AND_RESULT, rows))
    return [(starts[at] + row.detail).rstrip() for at, row in enumerate(rows)]


@lru_cache(maxsize=1024)  # the details seldom come again, but the labels and results do
def _starts(*rows: tuple[str, str]) -> Sequence[str]:
    """Each row as far as its detail."""
    return columns.aligned([(*row, "") for row in rows])


def line(entry: EntryFacts) -> str:
    """An entry as the log shows it. Printing indents each line after the first."""
    start = f"#{entry.entry} "
    if entry.secret or entry.inserted or not entry.standing:
        applies = {"secret": entry.secret, "undone": not entry.standing, "inserted": entry.inserted}
        start += f"({', '.join(mark for mark, holds in applies.items() if holds)}) "
    return lay_out(entry).text(start)


def lay_out(entry: EntryFacts) -> Layout:
    """The one wording of an entry, which is kept with it."""
    kept: dict[str, Layout] = entry.__dict__
    if "layout" not in kept:
        kept["layout"] = _laid_out(entry)
    return kept["layout"]


def _laid_out(entry: EntryFacts) -> Layout:
    notes: list[str] = []
    for event in entry.events:
        if event.aloud and (note := sentence(capital(phrasing.say(entry.game, event, entry.name)))) not in notes[-1:]:
            notes.append(note)
    if not entry.checks:
        return Layout(phrasing.say(entry.game, entry.command, entry.name), (), notes, entry.effects, entry.remarked)
    rolls = SortedRolls(entry)
    if simple := rolls.simple():
        return Layout(simple[0], [RollRow("", "", simple[1])], notes, entry.effects, entry.remarked, True)
    if rolls.amounts and rolls.reaches_several:
        rows, effects = _by_target(rolls), _beside_targets(rolls)
    else:
        rows, effects = _in_order(rolls), entry.effects
    return Layout(
        rolls.headline(),
        [row for row in rows if row.result or row.check.faces or row.detail],
        notes,
        effects,
        entry.remarked,
    )


def _in_order(rolls: SortedRolls) -> list[RollRow]:
    """A row for each roll, as they were made. One that is made for a whole group has its name."""
    entry, rows = rolls.entry, []
    for_groups = entry.game.rolling_as_groups(entry.events)
    for check in rolls.checks:
        row = _amount_row(rolls, check) if check.kind in AMOUNTS else _roll_row(rolls, check)
        rows.append(replace(row, label=entry.name(f"{check.who}{GROUP}")) if check.who in for_groups else row)
    return rows


def _by_target(rolls: SortedRolls) -> list[RollRow]:
    """Each target's rows together. The last of them tells what changed on their sheet."""
    entry = rolls.entry
    last = {each.target: each for each in rolls.amounts}
    changes = {id: list(theirs) for id, theirs in groupby(entry.changes, lambda each: each.who)}
    groups: dict[str | int, list[RollRow]] = {}
    for index, check in enumerate(entry.checks):
        if check.kind in AMOUNTS:
            subject, row = check.target or "", _amount_row(rolls, check, named=True)
            if last[check.target] is check:
                effect = capital(phrasing.moved_text(entry.game, changes.get(subject, ())))
                row = replace(row, effect=effect)
        else:
            subject, row = "" if check.who == rolls.actor else check.who or "", _roll_row(rolls, check)
        group = groups.setdefault(subject or index, [])
        group.append(replace(row, label="") if group and row.label == group[0].label else row)
    return [row for group in groups.values() for row in group]


def _beside_targets(rolls: SortedRolls) -> list[str]:
    """What changed on the sheets of those who have no row to tell of it."""
    entry, targets = rolls.entry, {each.target or "" for each in rolls.amounts}
    return replace(entry, changes=[each for each in entry.changes if each.who not in targets]).effects


def _amount_row(rolls: SortedRolls, check: Check, named: bool = False) -> RollRow:
    total = "" if check.total is None else str(check.total)
    if named:
        result = f"{total} {check.what}" if total else capital(check.what)
        return RollRow(rolls.name(check.target or ""), result, clauses.unsummed(check))
    return RollRow(capital(check.what), total, clauses.unsummed(check))


def _roll_row(rolls: SortedRolls, check: Check) -> RollRow:
    ended = rolls.outcome(check)
    if check.who and (check.who != rolls.actor or ended.to_rivals or rolls.settled):
        label = rolls.name(check.who) + (f", {check.what}" if check.kind == "rest" else "")
    elif check is rolls.main:
        label = "Attack" if rolls.lead.attack else rolls.lead.label or check.what
    else:
        label = ended.purpose or capital(check.what)
    if check.outcome or check.total is None:
        rest = rolls.unsaid(check)
        if check is rolls.untold_tests.get(check.what):
            rest = replace(rest, asides=(*rest.asides, Aside(f"testing {check.what}")))
        return RollRow(label, ended.brief or check.says, rest)
    return RollRow(label, str(check.total), clauses.unsummed(check))
