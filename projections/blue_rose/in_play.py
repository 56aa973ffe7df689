"""A character's attacks, arcana and talents, with the figures that it takes to play them from paper."""

from typing import TypedDict

from msgspec.structs import asdict

from ...events.base import Value
from ...events.blue_rose.commands import Lore
from . import gear
from .character import BlueRoseCharacter
from .definitions import find, folded, keys_of, without_degree
from .mechanics import Mechanics


class AttackRow(TypedDict):
    """A weapon in a character's hands, without fatigue, talents or circumstances. Untrained damage is halved."""

    name: str
    test: str
    attack: int
    damage: str
    range: str
    reload: str
    penetrating: bool
    trained: bool


class PowerRow(TypedDict):
    """An arcanum or a talent as the sheet names it, with the keys that `define` takes."""

    name: str
    keys: dict[str, Value]


class InPlay(TypedDict):
    """What follows from the rest of a sheet and from the definitions."""

    attacks: list[AttackRow]
    arcana: list[PowerRow]
    talents: list[PowerRow]


def in_play(state: Mechanics, character: BlueRoseCharacter) -> InPlay:
    talents = ((name, find(state.definitions.talents, name)) for name in character.talents)
    return {
        "attacks": [_attack(character, gear.weapon(listed)) for listed in character.weapons],
        "arcana": [{"name": name, "keys": _arcanum(state, character, name)} for name in character.all_arcana()],
        "talents": [{"name": name, "keys": keys_of(talent) if talent else {}} for name, talent in talents],
    }


def _attack(character: BlueRoseCharacter, weapon: gear.Weapon) -> AttackRow:
    trained, attack = character.is_trained_in(weapon), weapon.attack
    if attack is None:
        ability, _, focus = weapon.tested.removesuffix(")").partition(" (")
        usual = character.focus_bonus(focus) if gear.GROUPS.get(focus, ability.lower()) == ability.lower() else 0
        attack = character.score(ability.lower()) + (character.focus_bonus(weapon.tested) or usual)
    extra = character.score(weapon.damage_ability) if weapon.damage_ability else 0
    return {
        "name": weapon.name,
        "test": weapon.tested,
        "attack": attack if trained else attack + gear.UNTRAINED,
        "damage": _plus(weapon.damage, extra),
        "range": f"{weapon.short}/{weapon.long}" if weapon.long else "",
        "reload": "" if weapon.reload == "free" else weapon.reload,
        "penetrating": weapon.penetrating,
        "trained": trained,
    }


def _plus(dice: str, amount: int) -> str:
    """Dice with an amount added: `1d6+1` and 2 are `1d6+3`."""
    start, plus, number = dice.rpartition("+")
    if plus and number.isdecimal():
        dice, amount = start, amount + int(number)
    return f"{dice}{amount:+}" if amount else dice


def _arcanum(state: Mechanics, character: BlueRoseCharacter, listed: str) -> dict[str, Value]:
    defined, key = find(state.definitions.arcana, listed), folded(without_degree(listed))
    if defined and defined.test:
        return keys_of(defined)
    lore = next((lore for name, lore in character.arcana.items() if folded(name) == key), Lore())
    remembered = asdict(lore) | (asdict(lore.effect) if lore.effect else {})
    known = {key: value for key, value in remembered.items() if value and key not in ("effect", "forget")}
    return known | (keys_of(defined) if defined else {})
