"""The clock: the one place that reads the time. It is handed to a campaign, as the dice are."""

from collections.abc import Callable
from datetime import datetime

# Gives the local time with its offset, so that an evening's entries bear that evening's date.
Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
