"""Dates as people write them."""

import datetime
import re

from dateutil import parser

from ..errors import Refusal

YEARS = range(1900, 2100)
_HINT = "Write it as YEAR-MONTH-DAY, like 2026-03-14."
_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 20)


def read_date(text: str, today: datetime.date) -> datetime.date:
    """The one day that a text can mean. Any doubt is refused."""
    text = text.strip()
    days_ago = {"today": 0, "yesterday": 1}.get(text.lower())
    if days_ago is not None:
        return today - datetime.timedelta(days=days_ago)
    # Two unlike defaults bring out any part that was left out.
    date = _read(text)
    if date != _read(text, _DEFAULTS[1]):
        raise Refusal(f"'{text}' lacks its day, month or year.", _HINT)
    if date.year not in YEARS or f"{date.year % 100:02}" not in text or text.startswith("-"):
        raise Refusal(f"'{text}' has no year from {YEARS[0]} to {YEARS[-1]}.", _HINT)
    words, calendar = re.findall(r"[A-Za-z]+", text), parser.parserinfo()
    _check_order(text, date, month_is_named=any(map(calendar.month, words)))
    if any(calendar.weekday(word) not in (None, date.weekday()) for word in words):
        raise Refusal(f"'{text}' names the wrong weekday: {date} is a {date:%A}.", _HINT)
    return date


def _check_order(text: str, date: datetime.date, month_is_named: bool) -> None:
    if month_is_named:
        return
    if text.startswith(str(date.year)) and not re.fullmatch(r"\d{6}", text):
        if (month := re.match(r"\d{4}\D+(\d+)", text)) and int(month[1]) != date.month:
            raise Refusal(f"'{text}' has no month {month[1]}.", _HINT)
        return
    for other in (_read(text, day_first=True), _read(text, year_first=True)):
        if other != date:
            raise Refusal(f"'{text}' could be {date} or {other}.", _HINT)


def _read(
    text: str, default: datetime.datetime = _DEFAULTS[0], day_first: bool = False, year_first: bool = False
) -> datetime.date:
    try:
        return parser.parse(text, default=default, dayfirst=day_first, yearfirst=year_first, ignoretz=True).date()
    except (ValueError, ArithmeticError):
        raise Refusal(f"Cannot read '{text}' as a date.", _HINT) from None
