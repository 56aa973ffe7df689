"""A test that has been rolled, and how it is judged."""

from collections.abc import Sequence

from msgspec import Struct

from ....events.base import Faces
from ....events.blue_rose.kinds import TestKind
from ....events.entry import Modifier, Origin
from ....projections.blue_rose.character import BlueRoseCharacter
from ..tables.focuses import AbilityFocus

DEGREE_LEVEL = 6  # from here on a focus raises the degree of success


class Attempt(Struct, gc=False):
    """One character's roll of one test. `success` and `against` are filled in once it is judged."""

    roller: BlueRoseCharacter
    tested: AbilityFocus
    kind: TestKind
    total: int
    drama: int | None
    doubles: bool
    faces: Faces
    origin: Origin
    modifiers: Sequence[Modifier]
    focus: int = 0
    dropped: Faces = ()
    held: tuple[str, ...] = ()
    target: str | None = None
    success: bool | None = None
    against: int | None = None
    points: int = 0
    boost: int = 0  # to the Outcome
    more_points: Sequence[Modifier] = ()  # what talents add to any stunt points
    tied: bool = False  # with the best of the other sides, in an opposed test
    hopeless: bool = False  # the test requires a focus that the roller lacks

    @property
    def degree(self) -> int | None:
        if self.success is False or self.drama is None:
            return None
        return self.drama + (self.focus if self.roller.level >= DEGREE_LEVEL else 0)

    @property
    def outcome(self) -> int | None:
        return None if self.against is None else self.total - self.against + self.boost

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.total, self.drama or 0, self.roller.score(self.tested.ability)

    def win_points(self) -> None:
        """Take the Drama Die in stunt points, with what talents add."""
        self.points = max(0, (self.drama or 0) + sum([each.amount for each in self.more_points]))

    def judge(self, tn: int | None) -> "Attempt":
        self.against = tn
        if self.hopeless:
            self.success = False
        elif tn is not None:
            self.success = self.total >= tn
        return self

    def beats(self, other: "Attempt") -> bool:
        """Whether this side wins.

        A tie goes to the higher Drama Die and then the higher ability. It stands if a die is not known.
        """
        if self.hopeless or other.hopeless:
            return not self.hopeless
        if self.total != other.total:
            return self.total > other.total
        return self.drama is not None and other.drama is not None and self.rank > other.rank


def compete(sides: Sequence[Attempt], tn: int | None = None) -> Attempt | None:
    """Judge an opposed test, and return its winner."""
    for side in sides:
        others = [other for other in sides if other is not side]
        best = max(other.total for other in others)
        side.against = best if tn is None else max(best, tn)
        side.tied = side.total == best
        side.success = all(side.beats(other) for other in others) and (tn is None or side.total >= tn)
    return next((side for side in sides if side.success), None)
