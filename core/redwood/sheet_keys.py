"""The keys of a Redwood sheet, as `add` and `set` read them."""

import re
from collections.abc import Mapping

from ...events.base import LONGEST_NAME, Value
from ...projections.redwood.character import ATTRIBUTES, STATES, RedwoodCharacter
from ...projections.redwood.conditions import CONDITIONS, written
from ..errors import Hint, Refusal
from ..prose import listed
from ..rules import dice_notation, names, sheet_keys
from ..rules.sheet_keys import Key
from .ruling import RedwoodRuling


def _skill(typed: str) -> str:
    """A skill and its rank: `Sneaking 2`, also written `Sneaking: 2`, `Sneaking +2` or `Sneaking (2)`."""
    text = names.new_name(typed)
    found = re.fullmatch(r"(.*?[^\d\s:=(+−-])[\s:=(]*([+−-]?\d+)\)?", text)
    if not any(letter.isalpha() for letter in text):
        raise Refusal(f"'{text}' names no skill.", 'Write them like skills="Sneaking 2, Lore 1".')
    return f"{found[1]} {sheet_keys.whole(found[2], 0, 100)}" if found else text


def read_weapon(typed: str) -> str:
    """A weapon's damage, in dice notation."""
    if len(typed) > LONGEST_NAME or (typed and all(term.sign < 0 for term in dice_notation.parse(typed))):
        raise Refusal("That will not do as damage.", "Write it like d8 or 2d6+1.")
    return typed


def read_condition(typed: str, on: str, complete: bool = True) -> tuple[str, str]:
    """A condition's name and what it is on, spelt out. One that is to be removed need not be `complete`."""
    name = names.match(typed, CONDITIONS, "condition")
    on, takes = re.sub(r"^(to|on) ", "", names.plain(on)), CONDITIONS[name].on
    if on and not takes:
        raise Refusal(f"Nothing follows {name}.", Hint("Leave the rest out, or keep it with --why TEXT.", field="why"))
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
    "state": sheet_keys.choice("state", *STATES),
}
ALIASES = {"armour": "armor", "health": "hp", "damage": "weapon"}


def check(ruling: RedwoodRuling, character: RedwoodCharacter | None, values: Mapping[str, Value]) -> None:
    """Refuse keys that do not fit together, or do not fit the character."""
    sheet_keys.check_maxima(values, "hp")
    stress, limit = values.get("stress", 0), values.get("stress_limit", character.stress.most if character else 0)
    if isinstance(stress, int) and isinstance(limit, int) and stress > limit:
        raise Refusal(f"Stress stops at the limit, which is {limit}.", "Give less, or a higher stress_limit as well.")
    if character and character.state == "dead" and values.get("hp") and "state" not in values:
        raise Refusal(f"{character.name} is dead.", "To bring them back, give state=standing as well.")
