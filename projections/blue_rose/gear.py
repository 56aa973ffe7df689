"""Armour, shields and weapons."""

import re
from functools import lru_cache, reduce
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from ...events.blue_rose.kinds import Cost
from .weapon_names import kind_of

ARMOR = {"none": (0, 0), "light": (3, 0), "medium": (5, 2), "heavy": (8, 4)}  # rating, penalty
SHIELDS = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
UNTRAINED = -2  # on an attack

# The ability that each group attacks with.
GROUPS = {
    "Axes": "fighting",
    "Bludgeons": "fighting",
    "Bows": "accuracy",
    "Brawling": "accuracy",
    "Heavy Blades": "fighting",
    "Lances": "fighting",
    "Light Blades": "accuracy",
    "Polearms": "fighting",
    "Staves": "accuracy",
}


class Weapon(Struct, frozen=True):
    """One row of the weapon table. Ranges are in yards."""

    name: str
    group: str
    damage: str
    short: int = 0
    long: int = 0
    reload: Cost = "free"
    penetrating: bool = False
    # Each of these names the house rule that gives its figure.
    past_shield: str = ""
    on_foot: str = ""
    mounted: str = ""
    attack: int | None = None  # a stat block's finished bonus; its damage is then finished too
    test: str = ""  # what a natural attack tests

    @property
    def tested(self) -> str:
        """The ability and focus that an attack with it tests."""
        return self.test or (f"{GROUPS[self.group].capitalize()} ({self.group})" if self.group else "Fighting")

    @property
    def damage_ability(self) -> str:
        """The ability that is added to its damage, if any is."""
        if self.attack is not None:
            return ""
        return "perception" if self.group == "Bows" else "strength"


WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon("axe", "Axes", "2d6"),
        Weapon("throwing axe", "Axes", "1d6+2", 4, 8, "minor"),
        Weapon("two-handed axe", "Axes", "3d6"),
        Weapon("bludgeon", "Bludgeons", "2d6"),
        Weapon("flail", "Bludgeons", "1d6+3", past_shield="flail-shield"),
        Weapon("two-handed bludgeon", "Bludgeons", "2d6+3"),
        Weapon("bow", "Bows", "1d6+1", 16, 32, "minor"),
        Weapon("sling", "Bows", "1d6+1", 16, 32, "minor"),
        Weapon("longbow", "Bows", "1d6+3", 30, 60, "minor"),
        Weapon("crossbow", "Bows", "2d6", 30, 60, "major"),
        Weapon("unarmed", "Brawling", "1d3"),
        Weapon("improvised", "Brawling", "1d6"),
        Weapon("heavy blade", "Heavy Blades", "2d6"),
        Weapon("two-handed blade", "Heavy Blades", "3d6"),
        Weapon("lance", "Lances", "2d6+1", on_foot="lance-on-foot"),
        Weapon("light lance", "Lances", "1d6+3"),
        Weapon("light blade", "Light Blades", "1d6+1"),
        Weapon("thrown blade", "Light Blades", "1d6", 6, 12, "minor"),
        Weapon("polearm", "Polearms", "1d6+1", 8, 16),
        Weapon("two-handed polearm", "Polearms", "2d6+2", mounted="polearm-mounted"),
        Weapon("staff", "Staves", "1d6+1"),
        Weapon("two-handed staff", "Staves", "1d6+3"),
    )
}
_NO_KIND = Weapon("", "", "")

_FEATURE = r"(?<![\w(])(?:[(\d]*d[\d%][\d+dkhl%*/()-]*|\d{1,6}/\d{1,6}|major|minor|free|penetrating)(?=\s|$)"


def features(description: str) -> tuple[str, list[str]]:
    """Split `heavy blade 2d6+2 penetrating` into the weapon that it is like, and how it differs."""
    return " ".join(re.sub(_FEATURE, "", description).split()), re.findall(_FEATURE, description)


@lru_cache(maxsize=1024)
def weapon(listed: str) -> Weapon:
    """A weapon as a sheet lists it.

    That is a name, `Moonblade: heavy blade 2d6+2`, `Long Sword: +5 2d6+2` or `Bite: Fighting (Bite) 1d6+3`.
    """
    name, own, description = listed.rpartition(": ")
    if not own:
        return WEAPONS.get(listed) or replace(WEAPONS[kind_of(listed)], name=listed)
    if description[0] in "+-":
        attack, damage, *differences = description.split()
        kind = kind_of(name) or kind_of(name.partition(" (")[0]) or kind_of(name.rpartition(" ")[2])
        own_weapon = replace(WEAPONS.get(kind, _NO_KIND), name=name, damage=damage, attack=int(attack))
    elif natural := re.fullmatch(r"([A-Z]\w+(?: \((.*)\))?) (.*)", description):
        damage, *differences = natural[3].split()
        own_weapon = Weapon(name, natural[2] if natural[2] in GROUPS else "", damage, test=natural[1])
    else:
        like, differences = features(description)
        own_weapon = replace(WEAPONS[like], name=name)
    return reduce(_with_feature, differences, own_weapon)


def _with_feature(weapon: Weapon, word: str) -> Weapon:
    if word == "penetrating":
        return replace(weapon, penetrating=True)
    if word.isalpha():
        return replace(weapon, reload=cast(Cost, word))
    if "/" in word and "d" not in word:
        short, long = map(int, word.split("/"))
        return replace(weapon, short=short, long=long)
    return replace(weapon, damage=word)
