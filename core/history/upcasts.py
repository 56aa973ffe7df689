"""Upcasts: what earlier formats stored, read as today's structs. Rows themselves are never rewritten.

Formats 1 and 2 kept in words what a check now has codes for. Those words are fixed for good, and only read here.
"""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ...events.base import Command
from ...events.entry import Aside, Check, Modifier, Rolled, Workings
from ..rules.game import Game

_MODIFIER_KINDS: dict[tuple[str, str], Any] = {
    ("test", "difficulty"): "difficulty",
    ("test", "reroll"): "reroll",
    ("damage", "untrained"): "halving",
    ("damage", "pierced armour"): "pierced",
}


def upcast_checks(checks: tuple[Check, ...]) -> tuple[Check, ...]:
    """Checks with today's codes. One that has them stays as it is."""
    return tuple([each if each.outcome else _upcast(each) for each in checks])


def _upcast(check: Check) -> Check:
    codes = _codes(check.kind, check.what, check.says, check.asides, check.modifiers)
    return replace(check, **codes) if codes else check


@lru_cache(maxsize=4096)
def _codes(
    kind: str, what: str, says: str, asides: tuple[Aside, ...], modifiers: tuple[Modifier, ...]
) -> dict[str, Any]:
    codes: dict[str, Any] = {}
    first, *rest = says.split(", ")  # format 1 kept the whole result there
    if any(map(str.isdigit, first)):
        first, rest = "", [first, *rest]
    if rest:
        asides = tuple(Aside(part, "margin" if part.startswith(("Outcome ", "on a tie")) else "own") for part in rest)
        codes["edge"] = ("with advantage" in rest) - ("with disadvantage" in rest)
        codes["hopeless"], codes["done"] = any(part.startswith("for want of ") for part in rest), "done" in rest
    if says or asides:
        codes |= {"says": first, "outcome": first.lower().replace(" ", "-"), "asides": tuple(map(_aside, asides))}
    if (coded := tuple(_modifier(kind, what, each) for each in modifiers)) != modifiers:
        codes["modifiers"] = coded
    return codes


def _aside(aside: Aside) -> Aside:
    if aside.text.endswith((" stunt point", " stunt points")):
        return Aside(aside.text, "gain")
    return Aside(aside.text, "rider") if aside.text in ("with a consequence", "with an opportunity") else aside


def _modifier(kind: str, what: str, modifier: Modifier) -> Modifier:
    if kind == "test" and what.startswith(f"{modifier.source} and "):
        return replace(modifier, kind="skill")
    return replace(modifier, kind=_MODIFIER_KINDS.get((kind, modifier.source), modifier.kind))


def upcast_dice(game: Game, workings: Workings[Command]) -> dict[str, Rolled]:
    """The dice to judge again with. Format 1 kept some by their place in a list, which a correction can change."""
    if workings.dice.keys().isdisjoint(game.positional_roles):
        return workings.dice
    roles = game.rollers(workings)
    return {_renamed(role, roles.get(role.partition(",")[0])): dice for role, dice in workings.dice.items()}


def _renamed(role: str, stem: str | None) -> str:
    """A role with a new stem. What follows a comma, as in `rest, more`, stays."""
    return stem + "".join(role.partition(",")[1:]) if stem else role
