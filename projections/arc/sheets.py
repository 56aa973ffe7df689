"""An ARC sheet, the conflict and the clock, as plain data."""

from collections.abc import Callable
from typing import TypedDict

from ...events.arc.events import Approach, Category, PowerKind
from ..common.texts import SheetTexts
from ..state import Kind, Presence
from .character import APPROACHES, SKILLS, ArcCharacter, ArcCharacterState
from .world import Conflict, World


class BondLevels(TypedDict):
    major: int
    minor: int


class Uses(TypedDict):
    uses: int
    max_uses: int


class ArcSheet(SheetTexts):
    """One character, as `sheet` shows them."""

    name: str
    kind: Kind
    player: str
    presence: Presence
    blood: int
    max_blood: int
    guts: int
    max_guts: int
    xp: int
    approaches: dict[Approach, int]
    full: dict[Approach, int]  # the Approaches before any damage
    skills: dict[str, int]
    blood_mod: int
    guts_mod: int
    damage_bonus: int
    defense_bonus: int
    state: ArcCharacterState
    consequences: list[int]
    bonds: dict[str, BondLevels]
    spells: dict[str, Uses]
    techniques: dict[str, Uses]
    open_tie: bool
    advantages: int


class ArcTable(TypedDict):
    """The part of `status` that is on no sheet."""

    turn: str | None
    order: list[str]
    plans: dict[str, Category | None]
    moments: int | None
    max_moments: int | None
    advance_minutes: int | None
    doom: bool
    omens: list[str]


def sheet(world: World, character: ArcCharacter, bonds: dict[str, BondLevels], texts: SheetTexts) -> ArcSheet:
    blood, guts = character.gauges["blood"], character.gauges["guts"]
    return {
        "name": character.name,
        "kind": character.kind,
        "player": character.player,
        "presence": character.presence,
        "blood": blood.now,
        "max_blood": blood.most,
        "guts": guts.now,
        "max_guts": guts.most,
        "xp": character.xp,
        "approaches": {approach: character.gauges[approach].now for approach in APPROACHES},
        "full": {approach: character.gauges[approach].most for approach in APPROACHES},
        "skills": {skill: character.skills[skill] for skill in SKILLS if character.skills.get(skill)},
        "blood_mod": character.blood_mod,
        "guts_mod": character.guts_mod,
        "damage_bonus": character.damage_bonus,
        "defense_bonus": character.defense_bonus,
        "state": character.state,
        "consequences": list(character.consequences),
        "bonds": bonds,
        "spells": _powers(character, "spell"),
        "techniques": _powers(character, "technique"),
        "open_tie": character.id in world.open_ties,
        "advantages": sum(each.target == character.id for each in world.advantages),
        **texts,
    }


def _powers(character: ArcCharacter, kind: PowerKind) -> dict[str, Uses]:
    powers = (power for power in character.powers.values() if power.kind == kind)
    return {power.name: {"uses": power.uses.now, "max_uses": power.uses.most} for power in powers}


def _turns(conflict: Conflict, turn: str | None) -> tuple[str | None, list[str]]:
    """Whose turn it is, and the order. In the players' story, one whom they do not know of is in it for their turn."""
    order, outsider = conflict.order(), conflict.outsider
    if turn and not (outsider or conflict.turn or conflict.done) and conflict.stranger_precedes(turn):
        outsider = next(iter(conflict.strangers))
    if outsider and outsider not in order:
        order.insert(order.index(conflict.turn) + 1 if conflict.turn in order else len(conflict.done), outsider)
    return outsider or turn, order


def table(world: World, next_to_act: str | None, name: Callable[[str], str]) -> ArcTable:
    conflict, clock = world.conflict, world.clock
    turn, order = _turns(conflict, next_to_act) if conflict else (None, [])
    plans: dict[str, Category | None] = {name(id): conflict.plans.get(id) or None for id in order} if conflict else {}
    return {
        "turn": name(turn) if turn else None,
        "order": list(plans),
        "plans": plans,
        "moments": clock.moments.now if clock else None,
        "max_moments": clock.moments.most if clock else None,
        "advance_minutes": clock.every or None if clock else None,
        "doom": bool(clock and not clock.moments.now),
        "omens": list(world.looming().values()),
    }
