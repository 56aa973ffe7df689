"""What can happen in Blue Rose."""

from typing import Literal

from msgspec.structs import replace

from ..base import Data, Event, Who
from .commands import Lore
from .kinds import ActionKind, Benefit, Once, Payment, Posture, Reason, RestKind, Scope, Tag, TestKind, Trait, Until


class Tested(Event, frozen=True, tag="tested"):
    """A character rolled an ability test. An `extra` one leaves stunt points as they are."""

    __test__ = False  # for pytest, which would collect it

    who: Who
    entry: int
    kind: TestKind = "test"
    success: bool | None = None
    points: int = 0
    extra: bool = False
    target: Who | None = None
    what: str = ""  # the ability, or the weapon of an attack
    held: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    secret: bool = False  # it leaves the character's open roll as it is

    def consequences(self) -> "Tested":
        detailed = self.what or self.held or self.traits or self.secret
        return replace(self, what="", held=(), traits=(), secret=False) if detailed else self


class TaskAdvanced(Event, frozen=True, tag="task-advanced"):
    """An advanced test made progress."""

    name: str
    amount: int
    threshold: int | None = None

    @property
    def task(self) -> str:
        """What this keeps on the stage."""
        return self.name


class TaskAbandoned(Event, frozen=True, tag="task-abandoned"):
    name: str


class StuntBought(Event, frozen=True, tag="stunt-bought"):
    """A character bought a stunt.

    `rolled` of its points came from the dice. A `combat` stunt counts against the round.
    """

    who: Who
    stunt: str
    points: int
    rolled: int
    combat: bool = False
    refund: int = 0
    grants: Literal[ActionKind, ""] = ""  # a further action
    secret: bool = False  # it is bought with the character's secret roll

    def consequences(self) -> "StuntBought":
        return replace(self, secret=False) if self.secret else self


class EffectBegan(Event, frozen=True, tag="effect-began"):
    """Anything that lasts: a bonus, a penalty, a prepared action, a reminder.

    One timed by turns counts those of `clock`, and lasts `turns` of them.
    One that `waits` holds only during that next turn.
    """

    aloud = True

    who: Who
    source: str
    entry: int
    until: Until
    bonuses: dict[Tag, int] = {}
    clock: Who | None = None
    turns: int = 1
    waits: bool = False
    once: Once = ""
    offered: bool = False
    alone: bool = False  # it does not stack with other bonuses
    target: Who | None = None  # it holds only against this character
    text: str = ""
    total: int | None = None  # of the arcanum that made it

    def consequences(self) -> "EffectBegan":
        return self if self.total is None else replace(self, total=None)


class EffectEnded(Event, frozen=True, tag="effect-ended"):
    aloud = public = True

    who: Who
    source: str


class Damaged(Event, frozen=True, tag="damaged"):
    """A character took damage. `amount` is after armour."""

    track = "health"

    who: Who
    amount: int
    by: Who | None = None
    subdue: bool = False


class Healed(Event, frozen=True, tag="healed"):
    track = "health"

    who: Who
    amount: int
    first_aid: bool = False
    raises: bool = False  # the Narrator let it work on the dead

    def consequences(self) -> "Healed":
        return replace(self, raises=False) if self.raises else self


class Slain(Event, frozen=True, tag="slain"):
    track = "health"
    public = True

    who: Who


class Woken(Event, frozen=True, tag="woken"):
    public = True

    who: Who


class Stabilized(Event, frozen=True, tag="stabilized"):
    aloud = public = True

    who: Who


class Rested(Event, frozen=True, tag="rested"):
    """A character rested. It heals `amount`, and clears fatigue if it is at most `clears`."""

    track = "health"

    who: Who
    kind: RestKind
    amount: int
    clears: int


class FatigueGained(Event, frozen=True, tag="fatigue-gained"):
    track = "fatigue"

    who: Who
    amount: int = 1


class CorruptionGained(Event, frozen=True, tag="corruption-gained"):
    track = "corruption"

    who: Who
    amount: int = 1


class CorruptionEmbraced(Event, frozen=True, tag="corruption-embraced"):
    who: Who


class CorruptionRenounced(Event, frozen=True, tag="corruption-renounced"):
    who: Who


class ConvictionSpent(Event, frozen=True, tag="conviction-spent"):
    track = "conviction"

    who: Who
    benefit: Benefit


class ConvictionGained(Event, frozen=True, tag="conviction-gained"):
    track = "conviction"

    who: Who
    reason: Reason


class ConvictionForgone(Event, frozen=True, tag="conviction-forgone"):
    """A character gave a point of Conviction to redemption."""

    track = "redemption"

    who: Who


class RelationshipFormed(Event, frozen=True, tag="relationship-formed"):
    """A character formed a relationship. The other side is the character `target`, or else is called `other`."""

    who: Who
    id: str
    other: str
    amount: int
    bond: str = ""
    scope: Scope = "person"
    target: Who | None = None

    def introduces(self) -> tuple[str, str]:
        return self.id, self.other or self.target or ""


class IntensityChanged(Event, frozen=True, tag="intensity-changed"):
    who: Who
    id: str
    amount: int


class IntensitySpent(Event, frozen=True, tag="intensity-spent"):
    """A character spent some of a relationship's points for this session."""

    aloud = True

    who: Who
    id: str
    points: int


class BondRewritten(Event, frozen=True, tag="bond-rewritten"):
    who: Who
    id: str
    bond: str


class RelationshipEnded(Event, frozen=True, tag="relationship-ended"):
    """A relationship ended. Its Intensity is saved, or passes to the self-centered relationship `into`."""

    who: Who
    id: str
    into: str = ""
    bond: str = ""


class SavedIntensityUsed(Event, frozen=True, tag="saved-intensity-used"):
    who: Who
    points: int


class LevelGainTaken(Event, frozen=True, tag="level-gain-taken"):
    """A character took the relationship gain of a level.

    Deepening the relationship `id` takes half a gain; forming one takes it whole.
    """

    who: Who
    id: str = ""


class Turn(Data, frozen=True):
    """One turn of the round. `rank` is the total, the Drama Die and the ability."""

    members: tuple[Who, ...]
    rank: tuple[int, ...] = ()


class EncounterStarted(Event, frozen=True, tag="encounter-started"):
    id: str
    order: tuple[Turn, ...]
    surprised: tuple[Who, ...] = ()

    def consequences(self) -> "EncounterStarted":
        return replace(self, order=tuple(Turn(turn.members) for turn in self.order))


class EncounterJoined(Event, frozen=True, tag="encounter-joined"):
    """Characters joined the encounter.

    Their turn, `seat`, goes ahead of that of `before`, or last; or they share that of `beside`.
    """

    seat: Turn
    before: Who | None = None
    beside: Who | None = None

    def consequences(self) -> "EncounterJoined":
        return replace(self, seat=Turn(self.seat.members))


class TurnMoved(Event, frozen=True, tag="turn-moved"):
    """The turn of `of` went to just ahead of that of `before`."""

    of: Who
    before: Who


class EncounterLeft(Event, frozen=True, tag="encounter-left"):
    public = True

    who: Who


class EncounterEnded(Event, frozen=True, tag="encounter-ended"):
    pass


class TurnBegan(Event, frozen=True, tag="turn-began"):
    round: int
    of: Who


class InitiativeSeized(Event, frozen=True, tag="initiative-seized"):
    aloud = public = True

    who: Who


class Acted(Event, frozen=True, tag="acted"):
    """A character took an action."""

    public = True

    who: Who
    action: str
    cost: Payment
    secret: bool = False  # it leaves the character's open roll as it is

    def consequences(self) -> "Acted":
        return replace(self, secret=False) if self.secret else self


class Moved(Event, frozen=True, tag="moved"):
    """A character changed posture, perhaps onto or off a mount."""

    public = True

    who: Who
    posture: Posture
    mount: Who | None = None


class WeaponFired(Event, frozen=True, tag="weapon-fired"):
    who: Who
    weapon: str


class WeaponReloaded(Event, frozen=True, tag="weapon-reloaded"):
    who: Who
    weapon: str


class ArcanumLearned(Event, frozen=True, tag="arcanum-learned"):
    """A character came with an arcanum, and remembers it as if they had cast it."""

    who: Who
    arcanum: str
    lore: Lore = Lore()


class ArcanumCast(Event, frozen=True, tag="arcanum-cast"):
    """A character used an arcanum. `lore` holds only what was typed. A `tiring` one called for a fatigue test."""

    who: Who
    arcanum: str
    lore: Lore = Lore()
    tiring: bool = False
