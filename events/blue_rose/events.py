"""What can happen in Blue Rose."""

from typing import ClassVar

from msgspec.structs import replace

from ..base import Data, Event, Who
from .commands import Lore


class Tested(Event, frozen=True, tag="tested"):
    """`kind` is test, attack, arcana, resist or initiative. An `extra` one leaves stunt points as they are."""

    __test__: ClassVar[bool] = False  # for pytest, which would collect it

    who: Who
    entry: int
    kind: str = "test"
    success: bool | None = None
    points: int = 0
    extra: bool = False
    target: Who | None = None
    what: str = ""  # the ability, or the weapon of an attack
    held: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # of the action, where some stunts need them: ranged, damage or fatigue
    secret: bool = False  # it leaves the character's open roll as it is

    def consequences(self) -> "Tested":
        detailed = self.what or self.held or self.traits or self.secret
        return replace(self, what="", held=(), traits=(), secret=False) if detailed else self


class TaskAdvanced(Event, frozen=True, tag="task-advanced"):
    name: str
    amount: int
    threshold: int | None = None


class StuntBought(Event, frozen=True, tag="stunt-bought"):
    """`rolled` of its points came from the dice. A `combat` stunt counts against the round."""

    who: Who
    stunt: str
    points: int
    rolled: int
    combat: bool = False
    refund: int = 0
    grants: str = ""  # a further attack, arcana or test
    secret: bool = False  # it is bought with the character's secret roll

    def consequences(self) -> "StuntBought":
        return replace(self, secret=False) if self.secret else self


class EffectBegan(Event, frozen=True, tag="effect-began"):
    """Anything that lasts: a bonus, a penalty, a prepared action, a reminder.

    `until` is turn (the start of `clock`'s next, or `turns`th), next-turn (its end), this-turn, round,
    scene, encounter or session. One that `waits` holds only during that next turn.
    """

    aloud = True

    who: Who
    source: str
    entry: int
    until: str
    bonuses: dict[str, int] = {}
    clock: Who | None = None
    turns: int = 1
    waits: bool = False
    once: str = ""  # what uses it up: the next `test` that it applies to, any `action`, or the `prepared` one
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
    """`amount` is after armour."""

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
    """Heals `amount`, and clears fatigue if it is at most `clears`."""

    track = "health"

    who: Who
    kind: str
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
    benefit: str


class ConvictionGained(Event, frozen=True, tag="conviction-gained"):
    track = "conviction"

    who: Who
    reason: str


class ConvictionForgone(Event, frozen=True, tag="conviction-forgone"):
    track = "redemption"

    who: Who


class RelationshipFormed(Event, frozen=True, tag="relationship-formed"):
    """`scope` is person, group or self. The other side is the character `target`, or else is called `other`."""

    who: Who
    id: str
    other: str
    amount: int
    bond: str = ""
    scope: str = "person"
    target: Who | None = None


class IntensityChanged(Event, frozen=True, tag="intensity-changed"):
    who: Who
    id: str
    amount: int


class IntensitySpent(Event, frozen=True, tag="intensity-spent"):
    aloud = True

    who: Who
    id: str
    points: int


class BondRewritten(Event, frozen=True, tag="bond-rewritten"):
    who: Who
    id: str
    bond: str


class RelationshipEnded(Event, frozen=True, tag="relationship-ended"):
    """Its Intensity is saved, or passes to the self-centered relationship `into`."""

    who: Who
    id: str
    into: str = ""
    bond: str = ""


class SavedIntensityUsed(Event, frozen=True, tag="saved-intensity-used"):
    who: Who
    points: int


class LevelGainTaken(Event, frozen=True, tag="level-gain-taken"):
    """Deepening the relationship `id` takes half a gain; forming one takes it whole."""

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
        return replace(self, order=tuple(Turn(seat.members) for seat in self.order))


class EncounterJoined(Event, frozen=True, tag="encounter-joined"):
    """The seat goes in ahead of that of `before`, or last; or its members share that of `beside`."""

    seat: Turn
    before: Who | None = None
    beside: Who | None = None

    def consequences(self) -> "EncounterJoined":
        return replace(self, seat=Turn(self.seat.members))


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
    """`cost` is major, minor, free, prepared, or the kind of action that a stunt granted."""

    public = True

    who: Who
    action: str
    cost: str
    secret: bool = False  # it leaves the character's open roll as it is

    def consequences(self) -> "Acted":
        return replace(self, secret=False) if self.secret else self


class Moved(Event, frozen=True, tag="moved"):
    """`posture` is foot, prone, mounted, driving, passenger, flying, circling or high."""

    public = True

    who: Who
    posture: str
    mount: Who | None = None


class WeaponFired(Event, frozen=True, tag="weapon-fired"):
    who: Who
    weapon: str


class WeaponReloaded(Event, frozen=True, tag="weapon-reloaded"):
    who: Who
    weapon: str


class ArcanumCast(Event, frozen=True, tag="arcanum-cast"):
    """`lore` holds only what was typed. A `tiring` one called for a fatigue test."""

    who: Who
    arcanum: str
    lore: Lore = Lore()
    tiring: bool = False


EVENTS = (
    Tested, TaskAdvanced, StuntBought, EffectBegan, EffectEnded, Damaged, Healed, Slain, Woken, Stabilized,
    Rested, FatigueGained, CorruptionGained, CorruptionEmbraced, CorruptionRenounced, ConvictionSpent,
    ConvictionGained, ConvictionForgone, RelationshipFormed, IntensityChanged, IntensitySpent, BondRewritten,
    RelationshipEnded, SavedIntensityUsed, LevelGainTaken, EncounterStarted, EncounterJoined, EncounterLeft,
    EncounterEnded, TurnBegan, InitiativeSeized, Acted, Moved, WeaponFired, WeaponReloaded, ArcanumCast,
)  # fmt: skip
