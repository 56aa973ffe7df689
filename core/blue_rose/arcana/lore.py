"""What an arcanum is for one cast: its definition, what its caster remembers, and what was typed."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from ....events.blue_rose.commands import Effect, Lore
from ....events.blue_rose.definitions import ArcanumDefined
from ....events.entry import Modifier
from ....projections.blue_rose import definitions
from ....projections.blue_rose.character import ABILITIES, BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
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


def castable(state: BlueRoseState, caster: BlueRoseCharacter) -> list[str]:
    """A character's arcana, by the names that they are cast under."""
    own = map(definitions.without_degree, caster.all_arcana())
    return list(dict.fromkeys(_spelled(state, caster, name) for name in own))


def _spelled(state: BlueRoseState, caster: BlueRoseCharacter, name: str) -> str:
    """The name as it was first cast, or else as it was defined."""
    key = definitions.folded(name)
    defined = state.definitions.arcana.get(key)
    cast = (each for each in caster.arcana if definitions.folded(each) == key)
    return next(cast, defined.name if defined else name)


def known_names(state: BlueRoseState, caster: BlueRoseCharacter) -> list[str]:
    """The caster's own arcana, and then the others that the table has defined."""
    own = castable(state, caster)
    keys = set(map(definitions.folded, own))
    return own + [each.name for key, each in state.definitions.arcana.items() if key not in keys]


def _named(word: str) -> str:
    """The ability, or `outcome`, that a word in an amount means."""
    hint = "An amount may name an ability of the caster, or outcome: 2d6+wil."
    return ABILITY_ALIASES.get(word) or names.match(word, (*ABILITIES, "outcome"), "ability", hint)


def values(caster: BlueRoseCharacter, outcome: int | None, of: str) -> Callable[[str], Modifier]:
    """What the words in an amount stand for. The Outcome is that against the character `of`, if they resisted."""

    def value(word: str) -> Modifier:
        if (name := _named(word)) != "outcome":
            return Modifier(caster.score(name), name.capitalize())
        if outcome is None:
            raise Refusal(
                "That arcanum has no Outcome without a TN or resistance.", Hint("Add --tn N or --vs WHAT.", field="tn")
            )
        return Modifier(outcome, "Outcome", of=of)

    return value


def checked_amount(typed: str) -> str:
    for term in dice_notation.parse(typed, named=True):
        if term.name:
            _named(term.name)
    return typed
