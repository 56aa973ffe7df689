"""The inputs of a review's folds: a record of each entry, and what the reader may see."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from ...events.base import Command, Event
from ...events.entry import Check, Rolled
from ..ledger import Change
from ..state import AnyState, Character, Tracks


class EntryRecord(Struct):
    """A standing entry as plain data, already redacted for its reader. Making one words nothing."""

    entry: int
    command: Command
    checks: Sequence[Check] = ()
    dice: Sequence[Rolled] = ()  # each throw, where a roll was made again
    events: Sequence[Event] = ()
    changes: Sequence[Change] = ()  # without items, whose names could pass for tracks
    session: int = 0  # 0 between sessions


class Visibility(Protocol):
    """The characters and numbers that a reader may see."""

    def sees(self, character: Character) -> bool: ...

    def heroes(self, state: AnyState) -> list[Character]: ...

    def figures(self, state: AnyState, id: str) -> Tracks: ...
