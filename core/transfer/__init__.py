"""What comes into a campaign from a file, and what goes out to one."""

from msgspec import Struct


class Exported(Struct, frozen=True):
    """The result of an export."""

    entries: int
    seal: str | None = None  # only of a complete log
    damage: str | None = None  # why it stops early
