"""A Redwood character."""

from msgspec import field

from ..state import Character, Gauge

ATTRIBUTES = ("grit", "quick", "wits", "spirit", "shine")


class RedwoodCharacter(Character, omit_defaults=True, gc=False):
    grit: int = 0
    quick: int = 0
    wits: int = 0
    spirit: int = 0
    shine: int = 0
    difficulty: int | None = None  # of an NPC
    hp: Gauge = field(default_factory=Gauge)
    stress: Gauge = field(default_factory=Gauge)
    broken: bool = False
    armor: int = 0
    weapon: str = ""
    skills: dict[str, int] = {}
    marks: dict[str, int] = {}
    conditions: tuple[str, ...] = ()  # without dying, which is a state

    def listed_conditions(self) -> list[str]:
        return [*self.conditions, *["dying"] * (self.state == "dying")]


def skill_parts(listed: str) -> tuple[str, int]:
    """`Sneaking 2` as a name and a rank. One listed without a rank has 1."""
    name, _, rank = listed.rpartition(" ")
    return (name, int(rank)) if name and rank.isascii() and rank.isdigit() else (listed, 1)
