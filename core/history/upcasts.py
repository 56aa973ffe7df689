"""Upcasts: what format 1 stored, read as today's structs. Rows themselves are never rewritten."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ...events.base import Command
from ...events.entry import Aside, Check, Rolled, Workings
from ..rules.game import Game


def upcast_checks(checks: tuple[Check, ...]) -> tuple[Check, ...]:
    """Checks with their results in parts. Format 1 kept the whole result of a roll as prose in `says`."""
    for check in checks:
        if _parts(check.says):
            return tuple(replace(each, **parts) if (parts := _parts(each.says)) else each for each in checks)
    return checks


@lru_cache(maxsize=4096)
def _parts(says: str) -> dict[str, Any]:
    first, *rest = says.split(", ")
    if any(map(str.isdigit, first)):
        first, rest = "", [first, *rest]
    if not rest:
        return {}
    return {
        "says": first,
        "asides": tuple(Aside(part, "margin" if _is_margin(part) else "own") for part in rest),
        "edge": ("with advantage" in rest) - ("with disadvantage" in rest),
        "hopeless": any(part.startswith("for want of ") for part in rest),
        "done": "done" in rest,
    }


def _is_margin(part: str) -> bool:
    return part.startswith("Outcome ") or part == "on a tie"


def upcast_dice(game: Game, workings: Workings[Command]) -> dict[str, Rolled]:
    """The dice to judge again with. Format 1 kept some by their place in a list, which a correction can change."""
    if workings.dice.keys().isdisjoint(game.positional_roles):
        return workings.dice
    roles = game.rollers(workings)
    return {_renamed(role, roles.get(role.partition(",")[0])): dice for role, dice in workings.dice.items()}


def _renamed(role: str, stem: str | None) -> str:
    """A role with a new stem. What follows a comma, as in `rest, more`, stays."""
    return stem + "".join(role.partition(",")[1:]) if stem else role
