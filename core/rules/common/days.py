"""The rules for the days of the story and their calendar."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from ....events import common as c
from ....events.base import LONGEST_NAME, LONGEST_TEXT, MOST, Value
from ....projections.records import CALENDAR, date_of
from ....projections.state import AnyState
from ...errors import Hint, Refusal
from ...prose import counted
from .. import names, party, sheet_keys
from ..definition_kinds import DefinitionKind
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()
NOT_COUNTED = ("Days are not counted yet.", Hint("Start the count with {}.", "day 1"))
_YEAR = r"(?P<year>-?\d{1,6})(?: ?(?P<era>[^\W\d]\D{0,40}))?"
_DATE = rf"(?P<day>\d{{1,5}})(?:st|nd|rd|th)? (?:of )?(?P<month>.+?)(?:,? {_YEAR})?"
_KEYS = 'months="Thaw 30, Seed 31" start="12 Thaw 320"'
_EXAMPLE = f"Type it like `rosebook define calendar {_KEYS}`."
_NO_CALENDAR = Hint("Type it like {}.", "define calendar", blank=_KEYS)
_MONTHS, _START = (Hint(_EXAMPLE, field=f"keys:{key}") for key in ("months", "start"))


def pass_nights(ruling: AnyRuling, rest: Any, sleepers: Collection[str]) -> None:
    """Let a rest's nights pass, if it is a night's and these are all of those present who are up to resting."""
    state, day = ruling.state, ruling.state.records.day if ruling.reports else None
    if not rest.is_a_night:
        if rest.nights > 1:
            hint = Hint("For several nights, type {}.", f"sleep --nights {rest.nights}", field="nights")
            raise Refusal("That rest does not last a night.", hint)
        return
    if rest.nights > 1:  # the days that pass are part of its verdict
        ruling.reads_all()
    if awake := party.awake(state, sleepers):
        if day is not None and rest.nights > 1:
            ruling.result["awake"] = [each.name for each in awake]
    elif any(each.id in sleepers for each in state.party()):
        ruling.emit(*([c.DaysPassed(rest.nights - 1)] if rest.nights > 1 else ()), c.NightPassed())
        if day is not None:
            morning = replace(state.records, day=day + rest.nights)
            ruling.result.update(day=morning.day, date=morning.date)


def read_day(state: AnyState, typed: str) -> int:
    """The day that is meant by its number, by `+7` from today, or by a date. Without a year, that is its next time."""
    text, today, calendar = " ".join(typed.split()), state.records.day, state.records.calendar
    if text.startswith("+"):
        if today is None:
            raise Refusal(*NOT_COUNTED)
        return today + sheet_keys.whole(text[1:], 0)
    if " " not in text and not any(map(str.isalpha, text)):
        return sheet_keys.whole(text, 0)
    if calendar is None:
        raise Refusal(f"'{text[:40]}' is no number, and there is no calendar.", _NO_CALENDAR)
    example = f'Type it like "{date_of(calendar, today or 1)}".'
    date, start, year = _date(text, calendar.months, example), calendar.start or c.Date(), _days_in(calendar.months)
    day = 1 + _day_of_year(calendar.months, date) - _day_of_year(calendar.months, start)
    if date.year is None:
        return _next_time(calendar, day, 1 if today is None else today)
    if start.year is None or names.plain(date.era) not in ("", names.plain(start.era)):
        raise Refusal(f"The calendar has no year {date.year} {date.era}".rstrip() + ".", example)
    if not 0 <= (day := day + (date.year - start.year) * year) <= MOST:
        raise Refusal(f"The days are counted from {date_of(calendar, 1)}, and up to day {MOST:,}.", example)
    return day


def _next_time(calendar: c.CalendarDefined, day: int, today: int) -> int:
    """The first day from today on that has the date of this one, unless its last time is nearer."""
    year = _days_in(calendar.months)
    ahead = (day - today) % year
    if (coming := today + ahead) > year and ahead > year - ahead:
        gone = coming - year
        raise Refusal(
            f"That could be day {gone}, {date_of(calendar, gone)}, or day {coming}, {date_of(calendar, coming)}.",
            "Type the number of the one that you mean.",
        )
    return coming


@RULES.resolves(c.MoveDay)
def _resolve_day(state: AnyState, command: c.MoveDay) -> c.MoveDay:
    if (command.to is None) == (command.by is None):
        raise Refusal("Give either a day, or how many pass.", "Type it like `rosebook day 12` or `rosebook day +3`.")
    if command.by and state.records.day is None:
        raise Refusal(*NOT_COUNTED)
    return replace(command, to=read_day(state, command.to)) if isinstance(command.to, str) else command


@RULES.spells_out(c.MoveDay, when=lambda typed: isinstance(typed.to, str))
def _numbered(state: AnyState, command: c.MoveDay) -> c.MoveDay:
    """Resolving has made a number of the date, by a calendar and a day that may be secret."""
    return command


@RULES.decides(c.MoveDay)
def _move_day(ruling: AnyRuling, command: c.MoveDay) -> None:
    records = ruling.state.records
    day = (records.day or 0) + command.by if command.by else int(command.to or 0)
    ruling.emit(c.DaysPassed(command.by) if command.by else c.DaySet(day))
    ruling.result.update(day=day, date=replace(records, day=day).date)


def _define_calendar(ruling: AnyRuling, command: c.Define) -> None:
    typed_months, typed_start = (str(command.keys.get(key, "")) for key in ("months", "start"))
    if not (typed_months and typed_start):
        ruling.reads.append(CALENDAR)
    old = ruling.state.records.calendar or c.CalendarDefined()
    months = _months(typed_months) if typed_months else old.months
    if not months or not (typed_months or typed_start):
        raise Refusal("The calendar needs its months.", _MONTHS)
    start = _date(typed_start, months, _START) if typed_start else old.start or c.Date()
    if start.month > len(months) or start.day > months[start.month - 1].days:
        hint = Hint("Give it a day that its month has.", field="keys:start")
        raise Refusal("The calendar has no such date as its start.", hint)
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


def _days_in(months: Iterable[c.Month]) -> int:
    return sum(month.days for month in months)


def _day_of_year(months: tuple[c.Month, ...], date: c.Date) -> int:
    return _days_in(months[: date.month - 1]) + date.day


def _months(text: str) -> tuple[c.Month, ...]:
    months: dict[str, c.Month] = {}
    for part in filter(None, map(str.strip, re.split("[,;\n]", text))):
        name, _, days = " ".join(part.split()).rpartition(" ")
        if not (name and days.isdecimal() and len(days) < 6 and int(days)):
            raise Refusal(f"'{part[:40]}' is not a month and its number of days.", _MONTHS)
        name = names.new_name(name.rstrip(":"), "month")
        if names.plain(name) in months:
            raise Refusal(f"There are two months called {name}.", Hint("Give each its own name.", field="keys:months"))
        months[names.plain(name)] = c.Month(name, int(days))
    if len(months) > c.MOST_MONTHS:
        raise Refusal(f"A calendar has at most {c.MOST_MONTHS} months.", Hint("Give fewer.", field="keys:months"))
    return tuple(months.values())


def _date(text: str, months: tuple[c.Month, ...], example: str) -> c.Date:
    found = re.fullmatch(_DATE, " ".join(text.split()))
    if not (found and int(found["day"])):
        raise Refusal(f"'{text[:LONGEST_NAME]}' is not a day, a month and perhaps a year.", example)
    place = names.pick(found["month"], {month.name: place for place, month in enumerate(months, 1)}, "month")
    if int(found["day"]) > (month := months[place - 1]).days:
        raise Refusal(f"The calendar has no such date: {month.name} has {counted(month.days, 'day')}.", example)
    return c.Date(int(found["day"]), place, int(found["year"]) if found["year"] else None, found["era"] or "")
