"""What Redwood's commands can be completed with."""

from collections.abc import Iterable

from ...projections.redwood.character import ATTRIBUTES
from ...projections.redwood.conditions import CONDITIONS
from ..prompt.completion import Place, Sources


def _skills(place: Place) -> Iterable[str]:
    """Of the one who tests, or of the opponent; for a group, anyone's."""
    if place.index:
        return ()
    if place.command.name == "group":
        return [skill for each in place.state.characters.values() if each.kind == "pc" for skill in each.skills]
    whose = "vs" if place.parameter and place.parameter.name == "vs_skill" else "who"
    return list(place.named(whose).skills)


def _usage(place: Place) -> list[str]:
    return [] if place.index else list(place.state.table()["usage"])


SOURCES: Sources = {
    "ATTRIBUTE": lambda place: ATTRIBUTES,
    "SKILL": _skills,
    "CONDITION": lambda place: CONDITIONS,
    "ON": lambda place: () if place.index else ATTRIBUTES,
    "DIE": lambda place: ("d4", "d6", "d8", "d10", "d12", "d20"),
    "usage": _usage,
}
