"""The one place that reads the time."""

import datetime


def now() -> str:
    """Local time with its offset, so that an evening's entries bear that evening's date."""
    return datetime.datetime.now().astimezone().isoformat(timespec="seconds")


def today() -> datetime.date:
    return datetime.date.fromisoformat(now()[:10])
