"""The keys of a Blue Rose sheet: how each is read, and which do not fit together."""

import re
from collections.abc import Mapping
from typing import cast, get_args

from ...events.base import LONGEST_TEXT, Value
from ...events.blue_rose.kinds import Condition
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import ABILITIES, SPENT, UNSTATED_HEALTH, BlueRoseCharacter
from ...projections.blue_rose.weapon_names import kind_of
from ...projections.state import Kind
from ..errors import Refusal
from ..rules import names, sheet_keys
from ..rules.sheet_keys import Key
from . import weapon_keys
from .ruling import BlueRoseRuling
from .tables import focuses


def read_focuses(typed: str) -> tuple[str, ...]:
    """Focuses for a sheet. One that is written under another ability than its usual one stays there."""
    first, bracket, inside = typed.strip().removesuffix(")").partition("(")
    ability = focuses.ABILITY_ALIASES.get(names.plain(first), names.plain(first))
    if not (bracket and inside.strip() and ability in ABILITIES):
        return focuses.read_listed(typed)
    elsewhere = {names.plain(focus): focus for listed in focuses.FOCUSES.values() for focus in listed.split(", ")}
    found: list[str] = []
    for focus in sheet_keys.split_list(inside):
        if known := elsewhere.get(names.plain(focus)):
            found.append(focuses.parse(focuses.spelled(ability, known)).listed)
        else:
            found += focuses.read_listed(f"{ability} ({focus})")
    return tuple(found)


def _stunt(typed: str) -> str:
    """A stunt with its cost, or a favoured one, which has only its name."""
    from .tables.stunt_table import STUNTS

    words = typed.replace(":", " ").strip()
    priced = re.fullmatch(r"(.*\S)\s+\(?(\d+)(?: ?SP)?\)?", words, re.IGNORECASE)
    name = priced[1] if priced else words
    name = next((stunt for stunt in STUNTS if names.plain(stunt) == names.plain(name)), "") or names.new_name(name)
    return f"{name} {sheet_keys.whole(priced[2], 1, 99)}" if priced else name


def _with_degree(typed: str) -> str:
    """A talent or an arcanum, with any brackets written as in `Scouting (Novice)`."""
    found = re.fullmatch(r"([^(\[]+)[(\[]([^()\[\]]+)[)\]]", names.new_name(typed))
    return f"{found[1].strip()} ({found[2].strip()})" if found else names.new_name(typed)


def _training(typed: str) -> str:
    kinds = {kind: kind for kind in (*gear.GROUPS, "light armor", "medium armor", "heavy armor", "shield")}
    typed = typed.lower().replace("armour", "armor").replace("shields", "shield")
    weapon = gear.WEAPONS.get(kind_of(typed))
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


def _penalty(typed: str) -> Value:
    """An armour penalty, which books print with a minus or without."""
    return _finished(typed.lstrip("-−–—"))


KEYS = {
    **sheet_keys.COMMON,
    "level": sheet_keys.number(1, 100),
    "class": sheet_keys.text(),
    **dict.fromkeys(ABILITIES, sheet_keys.number(-100, 100)),
    "health": sheet_keys.number(0),
    "max_health": sheet_keys.number(1),
    "focuses": sheet_keys.items(read_focuses),
    "improved_focuses": sheet_keys.items(read_focuses),
    "weapons": Key(weapon_keys.read_all, relative=True),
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
    "arcana": sheet_keys.recent(sheet_keys.items(_with_degree)),
    "talents": sheet_keys.recent(sheet_keys.items(_with_degree)),
    "rhy_bond": sheet_keys.recent(sheet_keys.person()),
    "armor_penalty": sheet_keys.recent(Key(_penalty, relative=True)),
}
ALIASES = {
    **focuses.ABILITY_ALIASES, "armour": "armor", "defence": "defense", "hp": "health", "foci": "focuses",
    "armor rating": "armor", "armour rating": "armor", "armour penalty": "armor_penalty", "favored stunts": "stunts",
    "favoured stunts": "stunts", "weapon groups": "trained", "arcanum": "arcana",
}  # fmt: skip


def check(ruling: BlueRoseRuling, character: BlueRoseCharacter | None, values: Mapping[str, Value]) -> None:
    def number(key: str, default: int) -> int:
        value = values.get(key)
        return value if isinstance(value, int) else default

    if character and values.get("rhy_bond") == character.id:
        raise Refusal(f"{character.name} cannot be rhy-bonded to themself.", "Name the other side of the bond.")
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
