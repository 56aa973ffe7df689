"""What can happen in ARC. `to` is blood or guts, or for healing also an Approach."""

from ..base import Event, Who


class Checked(Event, frozen=True, tag="checked"):
    """`choice` settles a tie: consequence or opportunity."""

    public = True

    who: Who
    entry: int
    grade: str
    choice: str = ""


class AdvantageMade(Event, frozen=True, tag="advantage-made"):
    who: Who
    target: Who
    amount: int
    entry: int


class BondGrew(Event, frozen=True, tag="bond-grew"):
    """`amount` is in minor levels. The deed sets how far they can take the Bond."""

    who: Who
    target: Who
    amount: int
    deed: str


class BondSpent(Event, frozen=True, tag="bond-spent"):
    who: Who
    target: Who
    amount: int


class Damaged(Event, frozen=True, tag="damaged"):
    """`split` is how the table shares it out, should it reach the Approaches."""

    who: Who
    to: str
    amount: int
    by: Who | None = None
    split: dict[str, int] = {}


class Sacrificed(Event, frozen=True, tag="sacrificed"):
    who: Who
    to: str
    amount: int


class Healed(Event, frozen=True, tag="healed"):
    who: Who
    to: str
    amount: int


class Renewed(Event, frozen=True, tag="renewed"):
    """A track was rolled afresh: `amount` is its value and its maximum."""

    who: Who
    to: str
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
    kind: str
    uses: int


class PowerUsed(Event, frozen=True, tag="power-used"):
    who: Who
    id: str


class PowerRestored(Event, frozen=True, tag="power-restored"):
    """Without `uses`, in full."""

    who: Who
    id: str
    uses: int | None = None


class ConflictStarted(Event, frozen=True, tag="conflict-started"):
    id: str


class Declared(Event, frozen=True, tag="declared"):
    """They are in the conflict, with this plan or none yet."""

    public = True

    who: Who
    category: str = ""


class ConflictLeft(Event, frozen=True, tag="conflict-left"):
    public = True

    who: Who


class ConflictEnded(Event, frozen=True, tag="conflict-ended"):
    pass


class TurnBegan(Event, frozen=True, tag="turn-began"):
    """Without `of`, the round began, and the turn is with whoever's plan comes first."""

    round: int
    of: Who | None = None
    first: Who | None = None  # whose plan came first: all that players have of one who joined in secret

    def consequences(self) -> "TurnBegan":
        return TurnBegan(self.round, self.of)


class SittingBegan(Event, frozen=True, tag="sitting-began"):
    time: str


class ClockSet(Event, frozen=True, tag="clock-set"):
    """It advances after `every` minutes, or with 0 at the end of each sitting. None leaves the pace as it was."""

    aloud = True

    moments: int
    time: str
    every: int | None = None


class ClockAdvanced(Event, frozen=True, tag="clock-advanced"):
    """Without a `time`, this was no regular advance, and the next is due as before."""

    aloud = True

    amount: int
    time: str = ""


class OmenAppeared(Event, frozen=True, tag="omen-appeared"):
    id: str
    text: str


class OmenResolved(Event, frozen=True, tag="omen-resolved"):
    id: str


EVENTS = (
    Checked, AdvantageMade, BondGrew, BondSpent, Damaged, Sacrificed, Healed, Renewed, Survived, Died, XpGained,
    Improved, PowerLearnt, PowerUsed, PowerRestored, ConflictStarted, Declared, ConflictLeft, ConflictEnded, TurnBegan,
    SittingBegan, ClockSet, ClockAdvanced, OmenAppeared, OmenResolved,
)  # fmt: skip
