"""ARC's events: what can happen at the table."""

from typing import Literal

from ..base import Event, Who

Health = Literal["blood", "guts"]
Approach = Literal["creative", "careful", "concerted"]
Track = Literal[Health, Approach]
Grade = Literal["failure", "tie", "success", "flawless"]
Choice = Literal["consequence", "opportunity"]  # what settles a tie
Deed = Literal["inconvenience", "harm", "sacrifice"]
PowerKind = Literal["spell", "technique"]
Category = Literal["stand", "act", "attack", "spell", "move", ""]  # of a plan in a conflict: empty until it is declared


class Checked(Event, frozen=True, tag="checked"):
    """A check was made. A tie has no `choice` until it is settled."""

    public = True

    who: Who
    entry: int
    grade: Grade
    choice: Literal[Choice, ""] = ""


class AdvantageMade(Event, frozen=True, tag="advantage-made"):
    who: Who
    target: Who
    amount: int
    entry: int


class BondGrew(Event, frozen=True, tag="bond-grew"):
    """A Bond grew. `amount` is in minor levels. The deed sets how far they can take the Bond."""

    who: Who
    target: Who
    amount: int
    deed: Deed


class BondSet(Event, frozen=True, tag="bond-set"):
    """The table said what a Bond is, in minor levels."""

    who: Who
    target: Who
    amount: int


class BondSpent(Event, frozen=True, tag="bond-spent"):
    who: Who
    target: Who
    amount: int


class Damaged(Event, frozen=True, tag="damaged"):
    """Someone took damage. `split` is how the table shares it out, should it reach the Approaches."""

    who: Who
    to: Health
    amount: int
    by: Who | None = None
    split: dict[Approach, int] = {}


class Sacrificed(Event, frozen=True, tag="sacrificed"):
    who: Who
    to: Health
    amount: int


class Healed(Event, frozen=True, tag="healed"):
    who: Who
    to: Track
    amount: int


class Renewed(Event, frozen=True, tag="renewed"):
    """A track was rolled afresh: `amount` is its value and its maximum."""

    who: Who
    to: Health
    amount: int


class Survived(Event, frozen=True, tag="survived"):
    track = "state"

    who: Who
    consequence: int


class Died(Event, frozen=True, tag="died"):
    track = "state"
    public = True

    who: Who


class XpGained(Event, frozen=True, tag="xp-gained"):
    track = "xp"

    who: Who
    amount: int


class Improved(Event, frozen=True, tag="improved"):
    """An Approach, a skill or a modifier rose by one."""

    track = "xp"

    who: Who
    what: str
    cost: int


class PowerLearnt(Event, frozen=True, tag="power-learnt"):
    who: Who
    id: str
    name: str
    kind: PowerKind
    uses: int

    def introduces(self) -> tuple[str, str]:
        return self.id, self.name


class PowerUsed(Event, frozen=True, tag="power-used"):
    who: Who
    id: str


class PowerRestored(Event, frozen=True, tag="power-restored"):
    """Uses of a spell or technique came back: without `uses`, all of them."""

    who: Who
    id: str
    uses: int | None = None


class ConflictStarted(Event, frozen=True, tag="conflict-started"):
    id: str


class Declared(Event, frozen=True, tag="declared"):
    """Someone is in the conflict, with this plan or none yet."""

    public = True

    who: Who
    category: Category = ""


class ConflictLeft(Event, frozen=True, tag="conflict-left"):
    public = True

    who: Who


class ConflictEnded(Event, frozen=True, tag="conflict-ended"):
    pass


class TurnBegan(Event, frozen=True, tag="turn-began"):
    """A turn began. Without `of`, the round began, and the turn is with whoever's plan comes first."""

    round: int
    of: Who | None = None
    first: Who | None = None  # whose plan came first: all that players have of one who joined in secret

    def consequences(self) -> "TurnBegan":
        return TurnBegan(self.round, self.of)


class SittingBegan(Event, frozen=True, tag="sitting-began"):
    time: str


class ClockSet(Event, frozen=True, tag="clock-set"):
    """The Doomsday Clock was set.

    It advances after `every` minutes, or with 0 at the end of each sitting. None leaves the pace as it was.
    """

    aloud = True

    moments: int
    time: str
    every: int | None = None


class ClockAdvanced(Event, frozen=True, tag="clock-advanced"):
    """The Doomsday Clock advanced. Without a `time`, this was no regular advance, and the next is due as before."""

    aloud = True

    amount: int
    time: str = ""


class OmenAppeared(Event, frozen=True, tag="omen-appeared"):
    id: str
    text: str

    def introduces(self) -> tuple[str, str]:
        return self.id, self.text


class OmenResolved(Event, frozen=True, tag="omen-resolved"):
    id: str
