"""What ARC's commands can be completed with."""

from ...core.arc.growth import PRICES
from ...projections.arc.hero import APPROACHES, HEALTH, SKILLS
from ..prompt.completion import Place, Sources, assignments, characters


def _powers(place: Place) -> list[str]:
    known = place.character.powers.values()
    return [] if place.index else [power.name for power in known if power.kind == place.wants.lower()]


SOURCES: Sources = {
    "SKILL": lambda place: SKILLS,
    "APPROACH": lambda place: APPROACHES,
    "ALLY": characters,
    "bond OTHER": characters,
    "reroll OTHER": characters,
    "NAME=PLAN": assignments,
    "heal TRACK": lambda place: (*HEALTH, *APPROACHES),
    "spend WHAT": lambda place: PRICES,
    "resolve TEXT": lambda place: () if place.index else place.state.world.looming().values(),
    "SPELL": _powers,
    "TECHNIQUE": _powers,
}
