"""The wording for the days of the story."""

from ....events import common as c
from ....events.base import Data
from ...rules.game import Wording


def today(day: int | None, date: str | None) -> str:
    """`Day 5, 2 Seed 320`, or nothing while days are not counted."""
    return "" if day is None else f"Day {day}, {date}" if date else f"Day {day}"


def days_pass(days: int) -> str:
    return "1 day passes" if days == 1 else f"{days} days pass"


WORDS: dict[type[Data], Wording] = {
    c.MoveDay: lambda x, name: days_pass(x.by) if x.by else f"It is day {x.to}",
    c.DaySet: "it is day {day}",
    c.DaysPassed: lambda x, name: days_pass(x.amount),
    c.NightPassed: "a night passes",
    c.CalendarDefined: "the days get their dates",
}
