"""The base of each game's profile for statistics and charts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from ...events.base import Event, Faces
from ...events.common import CharacterAdded, SessionStarted, SheetSet
from ...events.entry import Check
from ..state import AnyState, Sheet
from .inputs import EntryRecord

# The events that tell who came to a session.
ARRIVALS = frozenset((SessionStarted, CharacterAdded, SheetSet))


class StatsProfile:
    """What one game counts and charts. `projections/<game>/stats.py` may have an instance, `PROFILE`."""

    dice: ClassVar[tuple[int, int]] = 0, 0  # one throw for a test: how many dice, of how many sides. 0 tells no luck.
    high_is_good: ClassVar[bool] = True
    # The tracks to chart and to sum up, with their titles. `Bond` also stands for each `Bond with ...`.
    charts: ClassVar[Mapping[str, str]] = {}
    counters: ClassVar[Mapping[str, str]] = {}  # what `count` counts, with a short heading for each
    counted: ClassVar[frozenset[type[Event]]] = frozenset()  # the events that `count` and `favoured` look for
    favourites: ClassVar[str] = ""  # what `favoured` names

    def rules_of(self, state: AnyState) -> object:
        """What every sheet is worked out by. None of the game's own commands changes it."""
        return state.rules

    def sheet_inputs(self, state: AnyState, cast: Sequence[Any]) -> list[object]:
        """For each character, all that their sheet shows besides themselves, their items and texts, and `rules_of`."""
        return [None] * len(cast)

    def counts_any(self, events: Iterable[Event]) -> bool:
        """Whether an entry with these events has anything to count, even without a roll."""
        return any(type(event) in self.counted or type(event) in ARRIVALS for event in events)

    def throws(self, check: Check) -> list[Faces]:
        """Every throw made for a test. Leaving out those that were not kept would flatter the dice."""
        faces, count = check.faces + check.dropped, self.dice[0]
        if len(check.faces) == len(faces) == count > 0:
            return [faces]
        return [faces[at : at + count] for at in range(0, len(faces), count)] if check.faces and count else []

    def trials(self, entry: EntryRecord, check: Check, state: AnyState) -> Iterable[tuple[float, bool]]:
        """For each try at a test whose TN is known: its exact chance, and whether it passed."""
        return ()

    def count(self, entry: EntryRecord) -> Iterable[tuple[str, str, int]]:
        """Whose counters an entry raises, which, and by how much."""
        return ()

    def favoured(self, entry: EntryRecord) -> Iterable[tuple[str, str]]:
        """Who chose what, of the things that one can have a favourite of."""
        return ()

    def bond(self, sheet: Sheet, other: str) -> str:
        """What there is to say of a bond, besides its strength."""
        return ""

    def chart_of(self, track: str) -> str | None:
        name = track.partition(" with ")[0]
        return name if name in self.charts else None


def damage_dealt(entry: EntryRecord) -> list[tuple[str, str, int]]:
    """The damage that an entry's rolls dealt. Players get no total against an NPC, so theirs is before armour."""
    dealt = []
    for check in entry.checks:
        if check.kind == "damage" and check.who:
            if (total := check.total) is None:
                total = max(0, sum(check.faces) + sum(each.amount for each in check.modifiers))
            dealt.append((check.who, "damage_dealt", total))
    return dealt
