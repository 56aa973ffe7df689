"""The inputs of a review's folds: a record of each entry, what the reader may see, and wording on demand."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from ...events.base import Command, Event
from ...events.common import Lapsed, NobodyConcerned
from ...events.entry import Check, Rolled
from ..ledger import Change
from ..state import AnyState, Character, Tracks


class EntryRecord(Struct):
    """A standing entry as plain data, already redacted for its reader. Making one words nothing."""

    entry: int
    command: Command
    name: Callable[[str], str]  # from an id
    checks: Sequence[Check] = ()
    dice: Sequence[Rolled] = ()  # each throw, where a roll was made again
    events: Sequence[Event] = ()
    changes: Sequence[Change] = ()  # without items, whose names could pass for tracks
    why: str = ""
    secret: bool = False
    session: int = 0  # 0 between sessions
    round: int = 0  # 0 outside action time
    people: Sequence[str] = ()  # the ids of the characters that it concerns

    @property
    def lapsed(self) -> bool:
        """Whether it stands and yet did not happen, since the test that it rests on went otherwise."""
        return len(self.events) == 1 and isinstance(self.events[0], Lapsed | NobodyConcerned)


class Deal(Struct, frozen=True):
    """A way in which items came or went, by name. `other` is whoever was at the other end, if anyone."""

    who: str
    gained: bool
    other: str


class Visibility(Protocol):
    """The characters and numbers that a reader may see."""

    def sees(self, character: Character) -> bool: ...

    def heroes(self, state: AnyState) -> list[Character]: ...

    def figures(self, state: AnyState, id: str) -> Tracks: ...


class Wording(Protocol):
    """The words of a recap, asked for only of the entries that it mentions."""

    def command(self, entry: EntryRecord) -> str: ...

    def event(self, entry: EntryRecord, event: Event, *, capital: bool = False) -> str: ...

    def critical(self, entry: EntryRecord, event: Event) -> str: ...

    def fight(self, title: str, foes: Collection[str], allies: Collection[str], rounds: int) -> str: ...

    def outcome(self, fates: Mapping[str, Collection[str]], rounds: int, *, over: bool) -> str: ...

    def level(self, names: Collection[str], level: int, *, everyone: bool) -> str: ...

    def deal(self, deal: Deal, items: Mapping[str, int]) -> str: ...

    def about(self, entry: EntryRecord, text: str) -> str: ...

    def thread(self, entry: EntryRecord, opened_by: int) -> str: ...

    def sentence(self, text: str) -> str: ...
