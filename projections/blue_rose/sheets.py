"""A Blue Rose sheet, and the turn order, as plain data."""

from typing import NotRequired, TypedDict

from ...events.blue_rose.events import Turn
from ...events.blue_rose.kinds import Condition, Scope
from ..common.texts import texts_of
from ..state import Kind, Presence
from .character import ABILITIES, BlueRoseCharacter, Relationship
from .effect_words import POSTURES, effect_text
from .in_play import InPlay, in_play
from .mechanics import Mechanics


class RelationshipRow(TypedDict):
    """A relationship as a sheet lists it. One with a person states no scope."""

    intensity: int
    points: int
    bond: str
    scope: NotRequired[Scope]


# A sheet as `sheet --json` gives it. The call form is needed because `class` is a keyword.
BlueRoseSheet = TypedDict("BlueRoseSheet", {
    "name": str, "kind": Kind, "player": str, "presence": Presence,
    "level": int, "class": str, "health": int, "max_health": int,
    "fatigue": int, "corruption": int, "redemption": int, "embraced": bool, "conviction": int, "max_conviction": int,
    "stunt_points": int, "defense": int, "speed": int, "flying": int, "armor": int | str, "armor_rating": int,
    "shield": int | str, "abilities": dict[str, int], "focuses": list[str], "improved_focuses": list[str],
    "weapons": list[str], "trained": list[str], "stunts": list[str], "arcana": list[str], "state": Condition,
    "stable": bool, "dies_in_round": int | None, "posture": str, "unloaded": list[str], "effects": list[str],
    "relationships": dict[str, RelationshipRow], "saved_intensity": int, "relationship_gains": int, "calling": str,
    "destiny": str, "fate": str, "talents": list[str], "rhy_bond": str, "armor_penalty": int, "in_play": InPlay,
    "race": str, "background": str, "goals": str, "languages": str, "description": str, "notes": str,
})  # fmt: skip


class TaskRow(TypedDict):
    """An advanced test under way."""

    progress: int
    threshold: int


class BlueRoseTable(TypedDict):
    """The keys of `status` that are about no one character."""

    turn: str | None
    order: list[str]
    acting: list[str]
    tasks: dict[str, TaskRow]


def sheet(state: Mechanics, character: BlueRoseCharacter) -> BlueRoseSheet:
    world = state.world
    bond, defense = character.rhy_bond, state.own_defense(character) + state.talent_bonus(character, "defense")
    window, encounter, playing = world.stunt_window(character.id), world.encounter, in_play(state, character)
    return {
        "name": character.name,
        "kind": character.kind,
        "player": character.player,
        "presence": character.presence,
        "level": character.level,
        "class": character.profession,
        "health": character.health,
        "max_health": character.max_health,
        "fatigue": character.fatigue,
        "corruption": character.corruption,
        "redemption": character.redemption,
        "embraced": character.embraced,
        "conviction": character.conviction,
        "max_conviction": state.max_conviction(character),
        "stunt_points": window.points if window else 0,
        "defense": defense + world.bonus(character.id, "defense"),
        "speed": state.speed(character),
        "flying": state.flying_speed(character),
        "armor": character.armor,
        "armor_rating": max(0, character.armor_rating() + state.talent_bonus(character, "armor")),
        "armor_penalty": character.armor_penalty(),
        "shield": character.shield,
        "abilities": {ability: character.score(ability) for ability in ABILITIES},
        "focuses": list(character.focuses),
        "improved_focuses": list(character.improved_focuses),
        "weapons": list(character.weapons),
        "trained": list(character.training()),
        "stunts": list(character.stunts),
        "arcana": [row["name"] for row in playing["arcana"]],
        "talents": list(character.talents),
        "rhy_bond": (state.name_of(bond) or "") if bond.startswith("@") else bond,
        "state": character.state,
        "stable": character.stable,
        "dies_in_round": state.last_round(character) if state.ticking(character) else None,
        "posture": POSTURES.get(character.posture, character.posture),
        "unloaded": encounter.unloaded_by(character.id) if encounter else [],
        "effects": [effect_text(effect, state.name_of) for effect in world.effects if effect.who == character.id],
        "relationships": {
            each.other: _relationship_row(state, id, each) for id, each in character.living_relationships().items()
        },
        "saved_intensity": character.saved_intensity,
        "relationship_gains": (max(0, character.half_gains_left()) + 1) // 2,
        "calling": character.calling,
        "destiny": character.destiny,
        "fate": character.fate,
        **texts_of(state, character.id),
        "in_play": playing,
    }


def _relationship_row(state: Mechanics, id: str, relationship: Relationship) -> RelationshipRow:
    points = state.intensity_left(id, relationship)
    row: RelationshipRow = {"intensity": relationship.intensity, "points": points, "bond": relationship.bond}
    if relationship.scope != "person":
        row["scope"] = relationship.scope
    return row


def table(state: Mechanics) -> BlueRoseTable:
    encounter = state.world.encounter
    tasks: dict[str, TaskRow] = {
        name: {"progress": done, "threshold": needed} for name, (done, needed) in state.world.tasks.items()
    }
    if not encounter:
        return {"turn": None, "order": [], "acting": [], "tasks": tasks}
    order, place = list(encounter.order), encounter.turn
    if encounter.outsider:
        place += 1
        order.insert(place, Turn((encounter.outsider,)))
    left, now = set(encounter.left), order[place]
    return {
        "turn": state.turn_name(now),
        "order": [state.turn_name(turn) for turn in order if not left.issuperset(turn.members)],
        "acting": [state.characters[id].name for id in now.members if id in state.characters and id not in left],
        "tasks": tasks,
    }
