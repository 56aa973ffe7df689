"""The fold for the days of the story."""

from ...events import common as c
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(c.DaySet)
def _day_set(state: AnyState, event: c.DaySet) -> None:
    state.records.day = event.day


@FOLD.on(c.DaysPassed, c.NightPassed)
def _days_passed(state: AnyState, event: c.DaysPassed | c.NightPassed) -> None:
    if state.records.day is not None:
        state.records.day += event.amount if isinstance(event, c.DaysPassed) else 1


@FOLD.on(c.CalendarDefined)
def _calendar_defined(state: AnyState, event: c.CalendarDefined) -> None:
    old = state.records.calendar or event
    if months := event.months or old.months:
        state.records.calendar = c.CalendarDefined(months, event.start or old.start)
