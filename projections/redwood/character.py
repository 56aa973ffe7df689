"""A Redwood character."""

from typing import Literal, get_args

from msgspec import field

from ..state import Character, Gauge

Attribute = Literal["grit", "quick", "wits", "spirit", "shine"]
RedwoodCharacterState = Literal["standing", "dying", "dead"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STATES: tuple[RedwoodCharacterState, ...] = get_args(RedwoodCharacterState)


class RedwoodCharacter(Character, omit_defaults=True, gc=False):
    """A player character or an NPC, as play has left them."""

    state: RedwoodCharacterState = "standing"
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

    def attributes(self) -> dict[Attribute, int]:
        return {"grit": self.grit, "quick": self.quick, "wits": self.wits, "spirit": self.spirit, "shine": self.shine}

    def listed_conditions(self) -> list[str]:
        return [*self.conditions, "dying"] if self.state == "dying" else list(self.conditions)

    def marked(self) -> dict[str, int]:
        """The skills that have marks, with how many."""
        return {skill: count for skill, count in self.marks.items() if count}


def skill_parts(listed: str) -> tuple[str, int]:
    """The name and rank of a skill listed as `Sneaking 2`. One listed without a rank has 1."""
    name, _, rank = listed.rpartition(" ")
    return (name, int(rank)) if name and rank.isascii() and rank.isdigit() else (listed, 1)
