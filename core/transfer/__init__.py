"""What comes into a campaign from a file, and what goes out to one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")

# Told how much more a long job has done.
Progress = Callable[[int], Any]
STEP = 1000

# A part of an export as it is read back, with the entry that it is about, or 0.
Record = tuple[int, Any]


class Exported(Struct, frozen=True):
    """The result of an export."""

    entries: int
    seal: str | None = None  # only of a complete log
    damage: str | None = None  # why it stops early


def metered(items: Iterable[T], progress: Progress) -> Iterator[T]:
    for count, item in enumerate(items, 1):
        yield item
        if count % STEP == 0:
            progress(STEP)
