"""What an arcanum is for one cast: its definition, what its caster remembers, and what was typed."""

import re
from typing import Any

from msgspec.structs import asdict, replace

from ....events.blue_rose.commands import Effect, Lore
from ....events.blue_rose.definitions import ArcanumDefined
from ....projections.blue_rose import definitions
from ....projections.blue_rose.character import ABILITIES, BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...rules import dice_notation, names, sheet_keys
from ..tables.focuses import ABILITY_ALIASES

DURATIONS = ("encounter", "scene", "session")
_NOTHING_TYPED = Lore()


def duration(typed: str) -> str:
    rounds = typed.lower().removesuffix("s").removesuffix("round").strip()
    if rounds.isdecimal():
        return str(sheet_keys.whole(rounds, 1))
    return names.match(typed, DURATIONS, "duration", "Or give a number of rounds.")


def definition(state: BlueRoseState, arcanum: str) -> ArcanumDefined | None:
    return definitions.find(state.definitions.arcana, arcanum)


def of(state: BlueRoseState, caster: BlueRoseCharacter, arcanum: str, typed: Lore = _NOTHING_TYPED) -> Lore:
    """The arcanum as it is cast now.

    A definition that says how it is tested is whole. One that does not leaves its other keys to the caster's memory.
    """
    defined = definition(state, arcanum)
    if defined is None:
        return caster.recall(arcanum, typed)
    known = Lore() if defined.test else caster.recall(arcanum, typed)
    keys = {key: value or None for key, value in asdict(defined).items() if value is not None}
    keys |= {key: value for key, value in asdict(typed).items() if value is not None}
    details = {key: keys[key] for key in Lore.__struct_fields__ if key in keys}
    return replace(known, **details | {"effect": _effect(known.effect or Effect(), defined, typed.effect or Effect())})


def _effect(known: Effect, defined: ArcanumDefined, typed: Effect) -> Effect:
    if typed.forget:
        return typed
    keys: dict[str, Any] = {key: value for key, value in asdict(defined).items() if value is not None}
    keys |= {key: value for key, value in asdict(typed).items() if value}
    return replace(known, **{key: keys[key] for key in Effect.__struct_fields__ if key in keys})


def worked_out(amount: str, caster: BlueRoseCharacter, outcome: int = 0) -> str:
    """An amount with a labelled number in the place of each ability, and of `outcome`."""

    def figure(found: re.Match[str]) -> str:
        word = (found["word"] or "").lower()
        ability = ABILITY_ALIASES.get(word) or next((each for each in ABILITIES if each.startswith(word)), "")
        if not word or not (ability or word == "outcome"):
            return found[0]
        value = caster.score(ability) if ability else outcome
        sign = "-" if (found["sign"] == "-") != (value < 0) else "+" if found["sign"] else ""
        return f"{sign}{abs(value)}[{(ability or word).capitalize()}]"

    words = r"\[[^\]]*\]|(?:(?P<sign>[+-])\s*)?\b(?P<word>[A-Za-z]{3,})\b"
    return re.sub(words, figure, amount.translate(dice_notation.MINUS))


def plain_dice(amount: str) -> str:
    """An amount's dice and plain numbers, whoever casts it."""
    return worked_out(amount, BlueRoseCharacter("", ""))


def checked_amount(typed: str) -> str:
    dice_notation.parse(plain_dice(typed))
    return typed
