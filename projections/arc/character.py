"""An ARC character."""

from typing import Literal, get_args

from msgspec import Struct, field

from ...events.arc.events import Approach, Health, PowerKind, Track
from ..state import Character, Gauge

ArcCharacterState = Literal["standing", "fallen", "dead"]

STATES: tuple[ArcCharacterState, ...] = get_args(ArcCharacterState)
APPROACHES: tuple[Approach, ...] = get_args(Approach)
SKILLS = (
    "academic", "culture", "observe", "tactics", "charisma", "guile", "impose", "insight", "acrobatics",
    "coordination", "physique", "weaponry", "artistry", "survival", "tinker", "trade", "arcana", "focus",
)  # fmt: skip
HEALTH: tuple[Health, ...] = get_args(Health)
TRACKS: tuple[Track, ...] = get_args(Track)
MODIFIERS = ("blood_mod", "guts_mod")
HIGHEST_SCORE = 3


class Power(Struct, gc=False):
    """A spell or a technique."""

    name: str
    kind: PowerKind
    uses: Gauge


class ArcCharacter(Character, omit_defaults=True, gc=False):
    """A hero or an NPC, as play has left them."""

    state: ArcCharacterState = "standing"
    gauges: dict[Track, Gauge] = field(default_factory=lambda: {track: Gauge() for track in TRACKS})
    skills: dict[str, int] = {}
    blood_mod: int = 0
    guts_mod: int = 0
    damage_bonus: int = 0
    defense_bonus: int = 0
    xp: int = 0
    bonds: dict[str, int] = {}  # all the minor levels, by the other's id
    powers: dict[str, Power] = {}
    consequences: tuple[int, ...] = ()

    def score(self, what: str) -> int:
        """The full value of an Approach, a skill or a modifier: what XP can raise."""
        if what in APPROACHES:
            return self.gauges[what].most
        if what in MODIFIERS:
            return self.blood_mod if what == "blood_mod" else self.guts_mod
        return self.skills.get(what, 0)

    def named_gauges(self) -> dict[Health, Gauge]:
        return {track: self.gauges[track] for track in HEALTH}

    def approaches(self) -> list[Gauge]:
        return [self.gauges[approach] for approach in APPROACHES]
