"""The keys of a Blue Rose sheet: how each is read, and which do not fit together."""

import re
from collections.abc import Mapping
from typing import cast, get_args

from ...events.base import LONGEST_TEXT, Value
from ...events.blue_rose.kinds import Condition
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import ABILITIES, SPENT, UNSTATED_HEALTH, BlueRoseCharacter
from ...projections.state import Kind
from ..errors import Refusal
from ..rules import dice_notation, names, sheet_keys
from ..rules.sheet_keys import Key
from .ruling import BlueRoseRuling
from .tables import focuses


def _weapon(typed: str) -> str:
    name, own, description = typed.rpartition(":")
    hint = 'Define your own like "Moonblade: heavy blade 2d6+2".'
    if not own:
        return names.match(typed, gear.WEAPONS, "weapon", hint)
    closed_up = re.sub(r"\s*([+-])\s*(?=-?\s*d?\d)", r"\1", description.lower().translate(dice_notation.MINUS))
    like, differences = gear.features(closed_up.replace("+-", "-"))
    first_of_group = {weapon.group: weapon.name for weapon in reversed(gear.WEAPONS.values())}
    like = first_of_group.get(like.title()) or names.match(like or "improvised", gear.WEAPONS, "weapon", hint)
    listed = " ".join((f"{names.new_name(name)}:", like, *differences))
    dice_notation.parse(gear.weapon(listed).damage)
    return listed


def _stunt(typed: str) -> str:
    from .tables.stunt_table import STUNTS

    name, _, cost = typed.replace(":", " ").rpartition(" ")
    if not (name and cost.isdecimal()):
        raise Refusal(f"'{typed[:40]}' has no cost.", 'Write it like "Mighty Blow 1".')
    known = [stunt for stunt in STUNTS if names.plain(stunt) == names.plain(name)]
    return f"{known[0] if known else names.new_name(name)} {sheet_keys.whole(cost, 1, 99)}"


def _training(typed: str) -> str:
    kinds = {kind: kind for kind in (*gear.GROUPS, "light armor", "medium armor", "heavy armor", "shield")}
    typed = typed.lower().replace("armour", "armor").replace("shields", "shield")
    weapon = gear.WEAPONS.get(typed)
    return weapon.group if weapon else names.pick(typed, kinds, "training")


def _protection(what: str) -> Key:
    def read(typed: str) -> Value:
        if any(letter.isdigit() for letter in typed):
            return sheet_keys.whole(typed, 0)
        kind = typed.lower().replace("armour", "armor").removesuffix(what).strip()
        return names.match(kind or "none", gear.SHIELDS, f"kind of {what}", "Or give a number.")

    return Key(read)


def _finished(typed: str) -> Value:
    """A figure from a stat block; `auto` goes back to working it out."""
    return "" if typed.lower() in ("", "auto") else sheet_keys.whole(typed, 0)


KEYS = {
    **sheet_keys.COMMON,
    "level": sheet_keys.number(1, 100),
    "class": sheet_keys.text(),
    **dict.fromkeys(ABILITIES, sheet_keys.number(-100, 100)),
    "health": sheet_keys.number(0),
    "max_health": sheet_keys.number(1),
    "focuses": sheet_keys.items(focuses.read_listed),
    "improved_focuses": sheet_keys.items(focuses.read_listed),
    "weapons": sheet_keys.items(_weapon),
    "stunts": sheet_keys.items(_stunt),
    "trained": sheet_keys.items(_training),
    "armor": _protection("armor"),
    "shield": _protection("shield"),
    "defense": Key(_finished, relative=True),
    "speed": Key(_finished, relative=True),
    "flying": sheet_keys.number(0),
    "conviction": sheet_keys.number(0),
    "fatigue": sheet_keys.number(0, SPENT),
    "corruption": sheet_keys.number(0),
    "redemption": sheet_keys.number(0, 9),
    "embraced": sheet_keys.flag(),
    "state": sheet_keys.choice("state", *get_args(Condition)),
    **dict.fromkeys(("calling", "destiny", "fate"), sheet_keys.text(LONGEST_TEXT)),
}
ALIASES = {**focuses.ABILITY_ALIASES, "armour": "armor", "defence": "defense", "hp": "health", "foci": "focuses"}


def check(ruling: BlueRoseRuling, character: BlueRoseCharacter | None, values: Mapping[str, Value]) -> None:
    def number(key: str, default: int) -> int:
        value = values.get(key)
        return value if isinstance(value, int) else default

    health = number("health", 0)
    if health > (most := number("max_health", character.max_health if character else health or UNSTATED_HEALTH)):
        raise Refusal(f"Health cannot be {health} while its maximum is {most}.", f"Give max_health={health} as well.")
    if character and character.state == "dead" and health and "state" not in values:
        raise Refusal(f"{character.name} is dead.", "To bring them back, give state=standing as well.")
    if "conviction" in values:
        like = BlueRoseCharacter("", "", cast(Kind, values.get("kind", character.kind if character else "pc")))
        like.level = number("level", character.level if character else 1)
        if number("conviction", 0) > (pool := ruling.state.max_conviction(like)):
            why = f"At level {like.level} the pool holds {pool}." if like.kind == "pc" else "NPCs have none."
            raise Refusal(f"That is too much Conviction. {why}", f"Give conviction={pool} or less.")
