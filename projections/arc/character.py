"""An ARC character."""

from msgspec import Struct

from ..state import Character, Gauge

APPROACHES = ("creative", "careful", "concerted")
SKILLS = (
    "academic", "culture", "observe", "tactics", "charisma", "guile", "impose", "insight", "acrobatics",
    "coordination", "physique", "weaponry", "artistry", "survival", "tinker", "trade", "arcana", "focus",
)  # fmt: skip
HEALTH = ("blood", "guts")
MODIFIERS = ("blood_mod", "guts_mod")
HIGHEST_SCORE = 3


class Power(Struct, gc=False):
    """A spell or a technique."""

    name: str
    kind: str
    uses: Gauge


class ArcCharacter(Character, omit_defaults=True, gc=False):
    gauges: dict[str, Gauge] = {}  # Blood, Guts and the Approaches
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
        """What XP can raise, at its full value."""
        if what in APPROACHES:
            return self.gauges[what].most
        return int(getattr(self, what)) if what in MODIFIERS else self.skills.get(what, 0)

    def approaches(self) -> list[Gauge]:
        return [self.gauges[approach] for approach in APPROACHES]
