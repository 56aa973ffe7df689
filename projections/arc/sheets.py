"""An ARC sheet, the conflict and the clock, as plain data."""

from typing import TYPE_CHECKING, Any

from ..state import Sheet
from .character import APPROACHES, SKILLS, ArcCharacter

if TYPE_CHECKING:
    from .state import ArcState


def sheet(state: "ArcState", character: ArcCharacter) -> Sheet:
    blood, guts = character.gauges["blood"], character.gauges["guts"]
    return {
        "name": character.name,
        "kind": character.kind,
        "player": character.player,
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
        "bonds": {
            state.other(id): dict(zip(("major", "minor"), state.bond(character, id), strict=True))
            for id in character.bonds
        },
        "spells": _powers(character, "spell"),
        "techniques": _powers(character, "technique"),
        "open_tie": character.id in state.world.open_ties,
        "advantages": sum(each.target == character.id for each in state.world.advantages),
    }


def _powers(character: ArcCharacter, kind: str) -> dict[str, dict[str, int]]:
    powers = (power for power in character.powers.values() if power.kind == kind)
    return {power.name: {"uses": power.uses.now, "max_uses": power.uses.most} for power in powers}


def _turns(state: "ArcState") -> tuple[str | None, list[str]]:
    """Whose turn it is, and the order. In the players' story, one whom they do not know of is in it for their turn."""
    conflict, turn = state.world.conflict, next(state.waiting(), None)
    if not conflict:
        return None, []
    order, outsider = conflict.order(), conflict.outsider
    if turn and not (outsider or conflict.turn or conflict.done) and conflict.stranger_precedes(turn):
        outsider = next(iter(conflict.strangers))
    if outsider and outsider not in order:
        order.insert(order.index(conflict.turn) + 1 if conflict.turn in order else len(conflict.done), outsider)
    return outsider or turn, order


def table(state: "ArcState") -> dict[str, Any]:
    conflict, clock = state.world.conflict, state.world.clock
    turn, order = _turns(state)
    plans = {state.other(id): conflict.plans.get(id) or None for id in order} if conflict else {}
    return {
        "turn": state.other(turn) if turn else None,
        "order": list(plans),
        "plans": plans,
        "moments": clock.moments.now if clock else None,
        "max_moments": clock.moments.most if clock else None,
        "advance_minutes": clock.every or None if clock else None,
        "doom": bool(clock and not clock.moments.now),
        "omens": list(state.world.looming().values()),
    }
