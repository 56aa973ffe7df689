"""What comes into a campaign from a file, and what goes out to one."""

from typing import Any

from msgspec import Struct

# A part of an export as it is read back, with the entry that it is about, or 0.
Record = tuple[int, Any]


class Exported(Struct, frozen=True):
    """The result of an export."""

    entries: int
    seal: str | None = None  # only of a complete log
    damage: str | None = None  # why it stops early
