"""A Redwood sheet, and the usage dice, as plain data."""

from typing import TypedDict

from ..common.texts import SheetTexts
from ..state import Kind, Presence
from .character import Attribute, RedwoodCharacter, RedwoodCharacterState
from .conditions import CONDITIONS, parts


class RedwoodSheet(SheetTexts):
    """One character, as `sheet` shows them."""

    name: str
    kind: Kind
    player: str
    presence: Presence
    hp: int
    max_hp: int
    stress: int
    stress_limit: int
    broken: bool
    state: RedwoodCharacterState
    attributes: dict[Attribute, int]
    difficulty: int | None
    armor: int
    weapon: str
    speed: int
    skills: dict[str, int]
    marks: dict[str, int]
    conditions: list[str]


class RedwoodTable(TypedDict):
    """The part of `status` that is on no sheet. Redwood keeps no order of turns."""

    turn: None
    order: list[str]
    usage: dict[str, int]  # each die's sides


def sheet(character: RedwoodCharacter, full_speed: int, texts: SheetTexts) -> RedwoodSheet:
    slowed = any(CONDITIONS[parts(each)[0]].slows for each in character.conditions)
    return {
        "name": character.name,
        "kind": character.kind,
        "player": character.player,
        "presence": character.presence,
        "hp": character.hp.now,
        "max_hp": character.hp.most,
        "stress": character.stress.now,
        "stress_limit": character.stress.most,
        "broken": character.broken,
        "state": character.state,
        "attributes": character.attributes(),
        "difficulty": character.difficulty,
        "armor": character.armor,
        "weapon": character.weapon,
        "speed": full_speed // 2 if slowed else full_speed,
        "skills": dict(character.skills),
        "marks": character.marked(),
        "conditions": character.listed_conditions(),
        **texts,
    }
