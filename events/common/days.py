"""The commands and events for the days of the story and their calendar."""

from typing import Annotated

from msgspec import Meta

from ..base import Count, Data, Event, Name, Number, Positive, Spoken

MOST_MONTHS = 100
Nights = Annotated[int, Meta(ge=1, le=1_000)]


class Month(Data, frozen=True):
    name: Name
    days: Positive


class Date(Data, frozen=True):
    day: Positive = 1
    month: Positive = 1  # its place in the year
    year: Number | None = None  # None in a calendar that counts no years
    era: Name = ""  # what follows the year: `AR`


class MoveDay(Spoken, frozen=True, tag="day"):
    """Either `to` a day, or on `by` so many. A day may be given as its date, and is stored as its number."""

    rivals = {"to": ("by",), "by": ("to",)}

    to: Count | Name | None = None
    by: Positive | None = None


class DaySet(Event, frozen=True, tag="day-set"):
    day: int


class DaysPassed(Event, frozen=True, tag="days-passed"):
    amount: int


class NightPassed(Event, frozen=True, tag="night-passed"):
    """All who are present slept, which adds a day once days are counted."""

    def consequences(self) -> None:
        """It is no part of a rest's verdict, so a rest that was recorded without it is not judged otherwise."""


class CalendarDefined(Event, frozen=True, tag="calendar-defined"):
    """The calendar's months, or the date of day 1, or both. What is not given stays as it was."""

    months: Annotated[tuple[Month, ...], Meta(max_length=MOST_MONTHS)] = ()
    start: Date | None = None
