"""What an entry adds to the campaign's memory, in one flat shape for every export."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from ...events import common as c
from ...events.base import PARTY
from ...events.common.definitions import Define, DefineMany
from ...projections.state import AnyState
from ..history.codec import encode
from ..queries.view import View
from ..wording import phrasing
from ..wording.common.notes import subject_names
from ..wording.entry_view import EntryView

# All that `_facts` looks for. Most entries have none of it.
_FACT_COMMANDS = frozenset((c.Note, c.OpenThread, Define, DefineMany))
_FACT_EVENTS = frozenset((c.ItemGained, c.ItemLost, c.ThreadClosed))


class Fact(Struct, frozen=True, omit_defaults=True):
    """One thing to remember. docs/export.md says what each field holds for each kind."""

    kind: Literal["item", "day", "note", "thread", "definition"]
    who: str | None = None
    what: str | None = None
    other: str | None = None
    amount: int | None = None
    result: str | None = None


class DatedFacts(NamedTuple):
    """An entry, the day of the story just after it, and its facts."""

    entry: EntryView
    day: int | None
    facts: list[Fact]


def told(view: View) -> Iterator[DatedFacts]:
    """The story as corrected."""
    replayer, day = view.replayer(), None
    for entry in replayer.corrected(*view.span(None)):
        records = replayer.state.records
        has_facts = type(entry.command) in _FACT_COMMANDS or not _FACT_EVENTS.isdisjoint(map(type, entry.events))
        facts = list(_facts(entry, replayer.state)) if has_facts else []
        if records.day != day:
            facts.append(Fact("day", what=records.date, amount=records.day))
        day = records.day
        yield DatedFacts(entry, day, facts)


def has_lapsed(entry: EntryView) -> bool:
    """Whether it does not happen, since the test that it rests on went otherwise."""
    return any(isinstance(event, c.Lapsed) for event in entry.events)


def holder_name(state: AnyState, id: str | None) -> str | None:
    return "party" if id == PARTY else state.name_of(id) if id else None


def _facts(entry: EntryView, state: AnyState) -> Iterator[Fact]:
    if has_lapsed(entry):
        return
    match entry.command:
        case c.Note(text):
            yield from (
                Fact("note", what=text, other=name) for name in subject_names(c.subjects_of(entry.command), entry.name)
            )
        case c.OpenThread(text):
            subjects: list[str | None] = [*subject_names(c.subjects_of(entry.command), entry.name)]
            for name in subjects or [None]:
                yield Fact("thread", what=text, other=name, amount=entry.entry, result="opened")
        case Define() | DefineMany():
            for each in entry.command.definitions if isinstance(entry.command, DefineMany) else (entry.command,):
                yield Fact("definition", what=each.name or None, other=each.kind, result=encode(each.keys).decode())
    for event in entry.events:
        if isinstance(event, c.ItemEvent) and (who := holder_name(state, event.who)):
            amount = event.amount if isinstance(event, c.ItemGained) else -event.amount
            yield Fact("item", who, event.item, holder_name(state, event.other), amount)
        elif isinstance(event, c.ThreadClosed) and (text := phrasing.thing(entry.name, f"{c.THREAD}{event.entry}", "")):
            yield Fact("thread", what=text, amount=event.entry, result="closed")
