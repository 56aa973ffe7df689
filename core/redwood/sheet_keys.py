"""The keys of a Redwood sheet, and the house rules."""

import re
from collections.abc import Mapping

from ...events.base import LONGEST_NAME, Value
from ...projections.redwood.character import ATTRIBUTES, RedwoodCharacter
from ...projections.redwood.conditions import CONDITIONS, written
from ...projections.redwood.state import RedwoodState
from ..errors import Refusal
from ..prose import listed
from ..rules import common, dice_notation, names, roll_under, sheet_keys
from ..rules.game import HouseRule
from ..rules.ruling import Ruling
from ..rules.sheet_keys import Key

RedwoodRuling = Ruling[RedwoodState, RedwoodCharacter]

HOUSE_RULES = {
    **common.HOUSE_RULES,
    "npc-death": roll_under.NPC_DEATH,
    "sure-above": HouseRule(20, "above this TN a test succeeds without a roll"),
    "hopeless-below": HouseRule(1, "below this TN a test fails without a roll"),
    "most-dice": HouseRule(2, "the most dice rolled for advantage or disadvantage", least=1, most=10),
    "drained-from": HouseRule(18, "the lowest face that is a critical failure when drained", least=1, most=20),
    "npc-tn": HouseRule(7, "an NPC's TN, before their Difficulty"),
    "npc-skill": HouseRule(2, "an NPC's bonus for being skilled"),
    "exertion-die": HouseRule(10, "sides of the die for stress", least=1),
    "damage-die": HouseRule(6, "sides of the damage die of someone with no weapon listed", least=1),
    "usage-shrinks": HouseRule(2, "the highest face that shrinks a usage die"),
    "speed": HouseRule(10, "metres that a character moves in one action"),
}


def _skill(typed: str) -> str:
    """`Sneaking 2`, also written `Sneaking: 2`, `Sneaking +2` or `Sneaking (2)`."""
    text = names.new_name(typed)
    found = re.fullmatch(r"(.*?[^\d\s:=(+−-])[\s:=(]*([+−-]?\d+)\)?", text)
    if not any(letter.isalpha() for letter in text):
        raise Refusal(f"'{text}' names no skill.", 'Write them like skills="Sneaking 2, Lore 1".')
    return f"{found[1]} {sheet_keys.whole(found[2], 0, 100)}" if found else text


def read_weapon(typed: str) -> str:
    """Damage, in dice notation."""
    if len(typed) > LONGEST_NAME or (typed and all(term.sign < 0 for term in dice_notation.parse(typed))):
        raise Refusal("That will not do as damage.", "Write it like d8 or 2d6+1.")
    return typed


def read_condition(typed: str, on: str, complete: bool = True) -> tuple[str, str]:
    """A condition's name and what it is on, spelt out. One that is to be removed need not be `complete`."""
    name = names.match(typed, CONDITIONS, "condition")
    on, takes = re.sub(r"^(to|on) ", "", names.plain(on)), CONDITIONS[name].on
    if on and not takes:
        raise Refusal(f"Nothing follows {name}.", "Leave the rest out, or keep it with --why TEXT.")
    if takes == "attribute" and complete and not on:
        raise Refusal(f"Which attribute is {name}?", f"Add {listed(ATTRIBUTES, 'or')}.")
    return name, on and (names.match(on, ATTRIBUTES, "attribute") if takes == "attribute" else names.new_name(on))


def _condition(typed: str) -> str:
    name, _, on = " ".join(re.sub(r"[:()]", " ", typed).split()).partition(" ")
    name, on = read_condition(name, on)
    if name == "dying":
        raise Refusal("Dying is a state.", "Give state=dying.")
    return written(name, on)


KEYS = {
    **sheet_keys.COMMON,
    **dict.fromkeys(ATTRIBUTES, sheet_keys.number(0, 100)),
    "skills": sheet_keys.items(_skill),
    **dict.fromkeys(("hp", "max_hp", "stress", "stress_limit", "armor"), sheet_keys.number(0)),
    "weapon": Key(read_weapon),
    "difficulty": sheet_keys.number(-100, 100),
    "conditions": sheet_keys.items(_condition),
    "broken": sheet_keys.flag(),
    "state": sheet_keys.choice("state", "standing", "dying", "dead"),
}
ALIASES = {"armour": "armor", "health": "hp", "damage": "weapon"}


def check(character: RedwoodCharacter | None, values: Mapping[str, Value]) -> None:
    sheet_keys.check_maxima(values, "hp")
    stress, limit = values.get("stress", 0), values.get("stress_limit", character.stress.most if character else 0)
    if isinstance(stress, int) and isinstance(limit, int) and stress > limit:
        raise Refusal(f"Stress stops at the limit, which is {limit}.", "Give less, or a higher stress_limit as well.")
    if character and character.state == "dead" and values.get("hp") and "state" not in values:
        raise Refusal(f"{character.name} is dead.", "To bring them back, give state=standing as well.")
