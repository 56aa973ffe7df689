"""Everyday names for the weapons of the table.

A sheet stores the name as typed, so a name here never changes its kind.
"""

from functools import cache

_NAMES = {
    "axe": "battle axe, hand axe, war axe, hatchet, broad axe, bearded axe, woodcutter's axe, pick, war pick, ax",
    "throwing axe": "thrown axe, tomahawk, francisca",
    "two-handed axe": "great axe, long axe, dane axe",
    "bludgeon": "mace, club, cudgel, hammer, war hammer, morning star, truncheon, baton, mallet, war club",
    "flail": "war flail, ball and chain",
    "two-handed bludgeon": "maul, great club, great hammer, sledge hammer, two-handed maul, two-handed hammer, "
    "two-handed club, two-handed mace",
    "bow": "short bow, hunting bow, horse bow, recurve bow, composite bow",
    "sling": "slingshot",
    "longbow": "war bow, great bow",
    "crossbow": "light crossbow, heavy crossbow, arbalest",
    "unarmed": "fist, punch, kick, bare hands, unarmed strike, unarmed attack",
    "improvised": "improvised weapon, gauntlet, brass knuckles",
    "heavy blade": "sword, long sword, broad sword, bastard sword, arming sword, scimitar, sabre, saber, falchion, "
    "cutlass, katana",
    "two-handed blade": "great sword, two-handed sword, claymore, zweihander",
    "lance": "heavy lance, war lance, jousting lance",
    "light lance": "",
    "light blade": "dagger, knife, knives, dirk, stiletto, short sword, small sword, rapier, main gauche, sickle, "
    "poniard, hunting knife",
    "thrown blade": "throwing knife, throwing knives, throwing dagger, throwing blade, thrown knife, thrown dagger, "
    "dart, shuriken",
    "polearm": "spear, short spear, throwing spear, javelin, trident, harpoon",
    "two-handed polearm": "halberd, pike, glaive, poleaxe, long spear, two-handed spear, boar spear, scythe",
    "staff": "walking stick, walking staff, stave, cane, rod",
    "two-handed staff": "quarterstaff, long staff",
}


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold())).removesuffix("s")


@cache
def _kinds() -> dict[str, str]:
    return {_letters(name): kind for kind, names in _NAMES.items() for name in (kind, *names.split(", ")) if name}


def kind_of(name: str) -> str:
    """The table's weapon that a name means, whatever its case, spacing and number, or ""."""
    return "" if any(map(str.isdigit, name)) else _kinds().get(_letters(name), "")
