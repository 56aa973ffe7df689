"""Dates as people write them."""

import datetime

from dateutil import parser

from . import clock
from .errors import Refusal

_HINT = "Write it as YEAR-MONTH-DAY, like 2026-03-14."


def read_date(text: str) -> datetime.date:
    days_ago = {"today": 0, "yesterday": 1}.get(text.strip().lower())
    if days_ago is not None:
        return clock.today() - datetime.timedelta(days=days_ago)
    year_first = text.strip()[:4].isdigit()
    # Two unlike defaults bring out any part that was left out, and two orders any doubt about day and month.
    readings = [_read(text, datetime.datetime(2000, 1, 1), day_first=False)]
    if readings[0] != _read(text, datetime.datetime(2004, 3, 3), day_first=False):
        raise Refusal(f"'{text}' lacks its day, month or year.", _HINT)
    readings.append(_read(text, datetime.datetime(2000, 1, 1), day_first=not year_first))
    if readings[0] != readings[1]:
        raise Refusal(f"'{text}' could be {readings[0]} or {readings[1]}.", _HINT)
    return readings[0]


def _read(text: str, default: datetime.datetime, day_first: bool) -> datetime.date:
    try:
        return parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
    except (ValueError, ArithmeticError):
        raise Refusal(f"Cannot read '{text}' as a date.", _HINT) from None
