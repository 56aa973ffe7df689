"""The rules for the days of the story and their calendar."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ....events import common as c
from ....events.base import LONGEST_NAME, LONGEST_TEXT, PARTY, Value
from ....projections.records import CALENDAR, date_of
from ....projections.state import AnyState
from ...errors import Refusal
from .. import names, sheet_keys
from ..definition_kinds import DefinitionKind
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()
NOT_COUNTED = ("Days are not counted yet.", "Start the count with `rosebook day 1`.")
_KEYS = 'months="Thaw 30, Seed 31" start="12 Thaw 320"'
_EXAMPLE = f"Type it like `rosebook define calendar {_KEYS}`."


def pass_night(ruling: AnyRuling, sleepers: Iterable[str]) -> None:
    """Let a night pass, if these are all of the party who are up to resting."""
    state, asleep = ruling.state, set(sleepers)
    party = state.members(PARTY)
    awake = [id for id in party if id not in asleep and state.characters[id].state == "standing"]
    if not awake and not asleep.isdisjoint(party):
        ruling.emit(c.NightPassed())
        if state.records.day is not None and ruling.reports:
            morning = replace(state.records, day=state.records.day + 1)
            ruling.result.update(day=morning.day, date=morning.date)


@RULES.resolves(c.MoveDay)
def _resolve_day(state: AnyState, command: c.MoveDay) -> c.MoveDay:
    if (command.to is None) == (command.by is None):
        raise Refusal("Give either a day, or how many pass.", "Type it like `rosebook day 12` or `rosebook day +3`.")
    if command.by and state.records.day is None:
        raise Refusal(*NOT_COUNTED)
    return command


@RULES.decides(c.MoveDay)
def _move_day(ruling: AnyRuling, command: c.MoveDay) -> None:
    ruling.emit(c.DaysPassed(command.by) if command.by else c.DaySet(command.to or 0))
    records = ruling.state.records
    then = replace(records, day=(records.day or 0) + command.by if command.by else command.to)
    ruling.result.update(day=then.day, date=then.date)


def _define_calendar(ruling: AnyRuling, command: c.Define) -> None:
    typed_months, typed_start = (str(command.keys.get(key, "")) for key in ("months", "start"))
    if not (typed_months and typed_start):
        ruling.reads.append(CALENDAR)
    old = ruling.state.records.calendar or c.CalendarDefined()
    months = _months(typed_months) if typed_months else old.months
    if not months or not (typed_months or typed_start):
        raise Refusal("The calendar needs its months.", _EXAMPLE)
    start = _date(typed_start, months) if typed_start else old.start or c.Date()
    if start.month > len(months) or start.day > months[start.month - 1].days:
        raise Refusal("The calendar has no such date as its start.", "Give start= a day that its month has.")
    ruling.emit(c.CalendarDefined(months if typed_months else (), start if typed_start else None))


def _defined(state: AnyState) -> dict[str, dict[str, Value]]:
    calendar = state.records.calendar
    if calendar is None:
        return {}
    months = ", ".join(f"{month.name} {month.days}" for month in calendar.months)
    return {"": {"months": months, "start": date_of(calendar, 1)}}


CALENDAR_KIND = DefinitionKind(
    {"months": sheet_keys.text(LONGEST_TEXT), "start": sheet_keys.text()},
    _define_calendar,
    _defined,
    _KEYS,
    named=False,
)


def _months(text: str) -> tuple[c.Month, ...]:
    months: dict[str, c.Month] = {}
    for part in filter(None, map(str.strip, re.split("[,;\n]", text))):
        name, _, days = " ".join(part.split()).rpartition(" ")
        if not (name and days.isdecimal() and len(days) < 6 and int(days)):
            raise Refusal(f"'{part[:40]}' is not a month and its number of days.", _EXAMPLE)
        name = names.new_name(name.rstrip(":"), "month")
        if names.plain(name) in months:
            raise Refusal(f"There are two months called {name}.", "Give each its own name.")
        months[names.plain(name)] = c.Month(name, int(days))
    if len(months) > c.MOST_MONTHS:
        raise Refusal(f"A calendar has at most {c.MOST_MONTHS} months.", "Give fewer.")
    return tuple(months.values())


def _date(text: str, months: tuple[c.Month, ...]) -> c.Date:
    places = {month.name: place for place, month in enumerate(months, 1)}
    found = re.fullmatch(r"(\d{1,5})(?:st|nd|rd|th)? (?:of )?(.+?)(?:,? (-?\d{1,6}))?", " ".join(text.split()))
    if not (found and int(found[1])):
        raise Refusal(f"'{text[:LONGEST_NAME]}' is not a day, a month and perhaps a year.", _EXAMPLE)
    return c.Date(int(found[1]), names.pick(found[2], places, "month"), int(found[3]) if found[3] else None)
