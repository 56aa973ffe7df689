"""The keys of `define arcanum` and `define talent`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...events.base import LONGEST_TEXT, Value
from ...events.blue_rose.definitions import ArcanumDefined, TalentDefined
from ...events.common.definitions import Define, Defined
from ...projections.blue_rose import gear
from ...projections.blue_rose.definitions import keys_of
from ..errors import Refusal
from ..rules import dice_notation, names, sheet_keys
from ..rules.definition_kinds import DefinitionKind
from ..rules.ruling import AnyRuling
from ..rules.sheet_keys import Key
from .arcana import lore
from .house_rules import DIFFICULTIES
from .sheet_keys import read_focuses
from .tables import focuses
from .tables.action_table import COSTS

_NOTHING = ("", "none", "no", "-", "–", "—")
_MOST_BONUS = 100


def _optional(read: Callable[[str], Value], nothing: Value = "") -> Key:
    """A key that an empty value takes away."""
    return Key(lambda typed: nothing if typed.lower() in _NOTHING else read(typed))


def _target_number(typed: str) -> Value:
    if any(map(str.isdigit, typed)):
        return sheet_keys.whole(typed, 1)
    return names.match(typed, DIFFICULTIES, "difficulty", "Or give a number.")


def _tested(typed: str) -> str:
    """What a test is of. Under its ability, a focus may be any that a sheet can have."""
    if "(" in typed and "required" not in typed.lower() and len(listed := read_focuses(typed)) == 1:
        return listed[0] if "(" in listed[0] else focuses.read(listed[0])
    return focuses.read(typed)


def _tests(typed: str) -> tuple[str, ...]:
    return tuple(map(_tested, read_focuses(typed))) if "(" in typed else (focuses.read(typed),)


def _extra_amount(typed: str) -> str:
    amount = typed.translate(dice_notation.MINUS).removeprefix("+").strip()
    dice_notation.parse(amount)
    return amount


def _attack_bonus(typed: str) -> Value:
    return _extra_amount(typed) if "d" in typed.lower() else _BONUS.read(typed)


def _group(typed: str) -> str:
    return names.match(typed, gear.GROUPS, "weapon group")


_FLAG = _optional(sheet_keys.flag().read, False)
_BONUS = _optional(lambda typed: sheet_keys.whole(typed, -_MOST_BONUS, _MOST_BONUS), 0)
_ARCANUM = {
    "test": _optional(_tested),
    "tn": _optional(_target_number),
    "fatigue_tn": _optional(_target_number),
    "fatigue_test": _optional(_tested),
    "action": _optional(lambda typed: names.match(typed.lower().removesuffix(" action"), COSTS, "kind of action")),
    "sorcery": _FLAG,
    "vs": _optional(_tested),
    "damage": _optional(lore.checked_amount),
    "heal": _optional(lore.checked_amount),
    "penetrating": _FLAG,
    "lasts": _optional(lore.duration),
    "text": sheet_keys.text(LONGEST_TEXT),
}
_TALENT = {
    "test": _BONUS,
    "on": sheet_keys.items(_tests),
    "attack": _optional(_attack_bonus, 0),
    "damage": _optional(_extra_amount),
    "with": sheet_keys.items(_group),
    "defense": _BONUS,
    "armor": _BONUS,
    "speed": _BONUS,
    "stunt_points": _BONUS,
    "offered": _FLAG,
    "text": sheet_keys.text(LONGEST_TEXT),
}


def _emitting(event: type[Defined]) -> Callable[[AnyRuling, Define], None]:
    def decide(ruling: AnyRuling, command: Define) -> None:
        if len(sheet_keys.split_list(command.name)) > 1:
            raise Refusal(f"A sheet's list would part '{command.name}' in two.", "Leave out the comma or semicolon.")
        values: dict[str, Any] = {"groups" if key == "with" else key: value for key, value in command.keys.items()}
        ruling.emit(event(command.name, ruling.entry, **values))

    return decide


def _by_name(definitions: Iterable[Defined]) -> Mapping[str, Mapping[str, Value]]:
    return {each.name: keys_of(each) for each in definitions}


KINDS = {
    "arcanum": DefinitionKind(
        _ARCANUM,
        _emitting(ArcanumDefined),
        lambda state: _by_name(state.definitions.arcana.values()),
        "Cure test=healing tn=11 heal=2d6+wil",
        aliases={"healing": "heal", "target number": "tn", "duration": "lasts", "description": "text"},
        synonyms=("arcana", "spell", "spells"),
    ),
    "talent": DefinitionKind(
        _TALENT,
        _emitting(TalentDefined),
        lambda state: _by_name(state.definitions.talents.values()),
        "Scouting test=1 on=Stealth",
        aliases={"armour": "armor", "defence": "defense", "sp": "stunt_points", "description": "text"},
        synonyms=("power", "powers", "class power", "trait", "traits", "racial trait"),
    ),
}
