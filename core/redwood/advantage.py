"""Advantage and disadvantage, on any roll. An edge is what is left once they have cancelled out."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ...events.base import Faces
from ...events.entry import Origin
from ...projections.redwood.character import Attribute, RedwoodCharacter
from ...projections.redwood.conditions import CONDITIONS, parts
from ..rules import roll_under
from .ruling import RedwoodRuling

WORDS = {1: "with advantage", 0: "", -1: "with disadvantage"}


class Kept(Struct, frozen=True):
    """The face that counts, and those that do not."""

    face: int
    dropped: Faces
    origin: Origin


def count(ruling: RedwoodRuling, edge: int) -> int:
    """How many times to roll."""
    return min(1 + abs(edge), ruling.state.number("most-dice"))


def words(edge: int) -> str:
    return f", {WORDS[1 if edge > 0 else -1]}" if edge else ""


def on_tests(character: RedwoodCharacter, attribute: Attribute) -> int:
    """The edge that a character's conditions give their own tests."""
    if not character.conditions:
        return 0
    return sum(
        CONDITIONS[name].own
        for name, on in map(parts, character.conditions)
        if attribute == on or attribute in CONDITIONS[name].attributes
    )


def against(victim: RedwoodCharacter, harm: str) -> int:
    """An attacker's edge, on the test and on the damage. `harm` may name several kinds."""
    return sum(CONDITIONS[name].attacker for name, on in map(parts, victim.conditions) if not on or on in _kinds(harm))


def _kinds(harm: str) -> Iterator[str]:
    return (kind.strip() for kind in harm.split(","))


def keep(shown: roll_under.Shown, edge: int, merit: Callable[[int], int | tuple[int, int]]) -> Kept:
    """The face of most merit to whoever rolls, or with disadvantage of least."""
    if len(shown.faces) == 1:
        return Kept(shown.faces[0], (), shown.origin)
    faces = list(shown.faces)
    faces.remove(face := (min if edge < 0 else max)(faces, key=merit))
    return Kept(face, tuple(faces), shown.origin)
