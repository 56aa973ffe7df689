"""Reading a weapon for a sheet: by its name, as one like another, in finished figures, or as a natural attack."""

import re

from ...events.base import LONGEST_NAME
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import ABILITIES
from ...projections.blue_rose.weapon_names import kind_of
from ..errors import Refusal
from ..rules import dice_notation, names, sheet_keys
from .tables import focuses

_HINT = 'Write your own like "Moonblade: heavy blade 2d6+2", "Sword: +5 2d6+2" or "Bite: Fighting (Bite) 1d6+3".'
_FINISHED = r"(?P<attack>[+-]\s*\d+|\d+(?=\s+\d))(?![\d/d])(?P<rest>.*)"
_NATURAL = r"(?P<ability>[A-Za-z]+)\s*(?:\((?P<focus>[^()\d]*)\))?(?P<rest>.*)"
_MOST_ATTACK = 100
_DICE = r"\(?\d*+d\d"
# Where the figures start if no colon says so: at an attack bonus, at an ability, or else at the damage.
_FIGURES_START = (
    r"[+−–-] ?\d++\s++\(?d?\d",
    rf"(?<! of )(?:{'|'.join((*ABILITIES, *(each[:3] for each in ABILITIES)))})\b\s*+(?:\([^()\d]*+\)\s*+)?{_DICE}",
    _DICE,
)


def read_all(typed: str) -> tuple[str, ...]:
    return sheet_keys.read_items("\n".join(parted(typed)), _weapon)


def parted(typed: str) -> list[str]:
    """The weapons of a list, each with its colon. A book's comma between attack and damage parts nothing."""
    joined = re.sub(r"((?<=[\s:])[+−–-] ?\d++) *+, *+(?=\d*+d\d|\d++\b)", r"\1 ", typed)
    return [_with_colon(each) for each in sheet_keys.split_list(joined)]


def _with_colon(typed: str) -> str:
    """A weapon with a colon before its figures, unless a number beside its damage could be meant as the attack."""
    if ":" in typed or len(typed) > 2 * LONGEST_NAME:
        return typed
    bare = re.sub(r"\(([+−–-]\d++),? ([^()]++)\)$", r"\1 \2", typed)
    for figures in _FIGURES_START:
        if found := re.search(rf"(?i)(?<=\S)\s++(?={figures})", bare):
            name, rest = bare[: found.start()], bare[found.end() :]
            if figures == _DICE and (name[-1].isdecimal() or re.search(r"\d [+−–-]\d", rest)):
                raise Refusal(f"Which number is the attack in '{typed[:40]}'?", _HINT)
            return f"{name}: {rest}"
    return typed


def _weapon(typed: str) -> str:
    name, own, description = typed.rpartition(":")
    if not own:
        if kind_of(typed) and not names.by_start(typed, gear.WEAPONS):
            return names.new_name(typed)
        return names.match(typed, gear.WEAPONS, "weapon", _HINT)
    name, description = names.new_name(name), description.translate(dice_notation.MINUS).strip()
    listed = " ".join((f"{name}:", *_described(name, description)))
    dice_notation.parse(gear.weapon(listed).damage)
    return listed


def _described(name: str, description: str) -> list[str]:
    if found := re.fullmatch(_FINISHED, description, re.DOTALL):
        return [f"{sheet_keys.whole(found['attack'], -_MOST_ATTACK, _MOST_ATTACK):+}", *_figures(found["rest"])]
    if (found := re.fullmatch(_NATURAL, description, re.DOTALL)) and (ability := _ability(found["ability"])):
        focus = names.new_name(found["focus"], "focus").title() if found["focus"] else ""
        return [focuses.spelled(ability, focus), *_figures(found["rest"])]
    like, differences = _features(description)
    if not like:
        endings = (kind_of(" ".join(name.split()[start:])) for start in range(len(name.split())))
        return [next(filter(None, endings), "improvised"), *differences]
    first_of_group = {weapon.group: weapon.name for weapon in reversed(gear.WEAPONS.values())}
    kind = first_of_group.get(like.title()) or kind_of(like)
    return [kind or names.match(like, gear.WEAPONS, "weapon", _HINT), *differences]


def _ability(word: str) -> str:
    return word.lower() if word.lower() in ABILITIES else focuses.ABILITY_ALIASES.get(word.lower(), "")


def _features(description: str) -> tuple[str, list[str]]:
    closed_up = re.sub(r"\s*([-+*/])\s*(?=-?\s*d?\d)", r"\1", description.lower())
    return gear.features(closed_up.replace("+-", "-"))


def _figures(typed: str) -> list[str]:
    """The damage of an attack that is like none in the table, and then its ranges and other features."""
    bare = re.sub(r"\b(?:yards?|yds?|range|reload)\b", " ", typed.lower())
    rest, features = _features(re.sub(r"\(([^()d]*)\)", r" \1 ", bare))
    damage = [word for word in features if "d" in word]
    if rest.isdecimal() and not damage:
        rest, damage = "", [str(sheet_keys.whole(rest, 0))]
    if rest:
        raise Refusal(f"Cannot read '{rest[:40]}' among a weapon's figures.", _HINT)
    if len(damage) != 1:
        raise Refusal("That weapon needs one figure for its damage.", _HINT)
    return [*damage, *(word for word in features if word not in damage)]
