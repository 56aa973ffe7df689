"""Faces as people type them, fitted to the dice that they are for."""

from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from ...events.base import Faces
from ...events.entry import Rolled
from .dice_notation import Term

T = TypeVar("T")


def spelled_out(typed: Faces, sides: Sequence[int]) -> Faces:
    """One face for each of the dice with these sides: `335` is three, and a d10's `0` or a d100's `00` is its highest.

    Faces that fit the dice in neither way come back as typed, for the roll to refuse.
    """
    if 0 < len(typed) < len(sides) and max(sides) <= 9 and min(typed) >= 0:
        digits = "".join(map(str, typed))
        return tuple(map(int, digits)) if len(digits) == len(sides) else typed
    if 0 in typed and len(typed) == len(sides):
        return tuple(face or (most if most in (10, 100) else 0) for face, most in zip(typed, sides, strict=True))
    return typed


def sides_of(terms: Sequence[Term]) -> list[int]:
    """The sides of each die that these terms roll."""
    return [term.sides for term in terms if term.sides for _ in range(term.count)]


def as_recorded(terms: tuple[Term, ...], role: str, typed: Faces, dice: Mapping[str, Rolled]) -> tuple[Term, ...]:
    """The terms as a stored roll had them. Format 1's d66 stays one die, unless tens and units are typed for it."""
    if len(typed) == len(sides_of(terms)):
        return terms
    own = (rolled for name, rolled in dice.items() if name == role or name.startswith(f"{role}, "))
    return tuple(term.unpaired() for term in terms) if any(rolled.sides == 66 for rolled in own) else terms


def respelled(value: T, spellings: Sequence[tuple[Faces, Faces]]) -> T:
    """A command with its faces spelled out. They are known by identity: `12` may be both a d20's face and 2d6's."""
    if isinstance(value, Struct):
        return replace(value, **{name: respelled(held, spellings) for name, held in asdict(value).items()})
    if isinstance(value, tuple):
        full = next((faces for typed, faces in spellings if typed is value), None)
        return cast(T, full or tuple(respelled(each, spellings) for each in value))
    return value
