"""Reporting the progress of a long job."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")

# Is given how much more a long job has done.
Progress = Callable[[int], Any]
STEP = 1000


def silent(done: int) -> None:
    """Progress that nobody watches."""


def metered(items: Iterable[T], progress: Progress) -> Iterator[T]:
    for count, item in enumerate(items, 1):
        yield item
        if count % STEP == 0:
            progress(STEP)
