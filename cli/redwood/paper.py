"""What a printed Redwood sheet holds besides the sheet's own keys."""

from typing import Any

from ...core.redwood import advantage
from ...projections.redwood.character import ATTRIBUTES, Attribute, RedwoodCharacter
from ...projections.redwood.conditions import CONDITIONS, parts
from ...projections.redwood.state import USAGE_DICE, RedwoodState


def extras(state: RedwoodState, character: RedwoodCharacter) -> dict[str, Any]:
    borne = character.listed_conditions()
    conditions = [
        (name, condition.about, [each for each in borne if parts(each)[0] == name])
        for name, condition in CONDITIONS.items()
    ]
    return {
        "attributes": {attribute: _tested(state, character, attribute) for attribute in ATTRIBUTES},
        "conditions": conditions,
        "usage_dice": USAGE_DICE,
        "rules": state.rules,
    }


def _tested(state: RedwoodState, character: RedwoodCharacter, attribute: Attribute) -> tuple[int, str]:
    """The TN of a plain test, and what else bears on it. An NPC may go by their Difficulty instead of their sheet."""
    tn, notes = character.attributes()[attribute], [advantage.words(advantage.on_tests(character, attribute))]
    if character.kind != "pc" and (character.difficulty is not None or not tn):
        tn = state.number("npc-tn") + (character.difficulty or 0)
        notes.insert(0, f"any skill adds {state.number('npc-skill')}")
    return tn, "".join(notes).removeprefix(", ")
