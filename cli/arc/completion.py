"""What ARC's commands can be completed with."""

from ...core.arc.growth import PRICES
from ...projections.arc.character import APPROACHES, HEALTH, SKILLS
from ...projections.arc.world import CATEGORIES
from ..prompt.completion import Place, Sources, assignments, characters


def _powers(place: Place) -> list[str]:
    known = place.character.powers.values()
    return [] if place.index else [power.name for power in known if power.kind == place.wants.lower()]


def _plans(place: Place) -> list[str]:
    names = assignments(place)
    return [name + plan for name in names for plan in CATEGORIES] if "=" in place.begun else names


SOURCES: Sources = {
    "SKILL": lambda place: SKILLS,
    "APPROACH": lambda place: APPROACHES,
    "ALLY": characters,
    "bond OTHER": characters,
    "reroll OTHER": characters,
    "NAME=PLAN": _plans,
    "heal TRACK": lambda place: (*HEALTH, *APPROACHES),
    "spend WHAT": lambda place: PRICES,
    "resolve TEXT": lambda place: () if place.index else place.state.world.looming().values(),
    "SPELL": _powers,
    "TECHNIQUE": _powers,
}
