"""What comes into a campaign from a file, and what goes out to one."""

from typing import Any

from msgspec import Struct

# A part of an export as it is read back, with the entry that it is about, or 0.
Record = tuple[int, Any]


class Reading(Struct, frozen=True):
    """How much of an export to read back, to compare it with another."""

    # Only what the first release wrote too, and of its sentences only the users' own words.
    first_release: bool = False
    no_sums_from: int | None = None  # from this entry on, leave out the rolls' sums

    def has_sums(self, entry: int) -> bool:
        return self.no_sums_from is None or entry < self.no_sums_from


class Sentences(Struct, frozen=True):
    """An entry's text, which each release words in its own way."""

    text: str

    def kept_in(self, later: "Sentences") -> bool:
        """Whether a later wording still has the words of a note, as the first release gave them."""
        note = self.text.removeprefix("Note: ").partition(" Why: ")[0].removesuffix(".")
        return not self.text.startswith("Note: ") or note in later.text


class Exported(Struct, frozen=True):
    """The result of an export."""

    entries: int
    seal: str | None = None  # only of a complete log
    damage: str | None = None  # why it stops early
