"""An ARC sheet, the conflict and the clock, as plain data."""

from typing import TYPE_CHECKING, Any

from ..state import Sheet
from .hero import APPROACHES, SKILLS, Hero

if TYPE_CHECKING:
    from .state import ArcState


def sheet(state: "ArcState", hero: Hero) -> Sheet:
    blood, guts = hero.gauges["blood"], hero.gauges["guts"]
    return {
        "name": hero.name,
        "kind": hero.kind,
        "player": hero.player,
        "blood": blood.now,
        "max_blood": blood.most,
        "guts": guts.now,
        "max_guts": guts.most,
        "xp": hero.xp,
        "approaches": {approach: hero.gauges[approach].now for approach in APPROACHES},
        "full": {approach: hero.gauges[approach].most for approach in APPROACHES},
        "skills": {skill: hero.skills[skill] for skill in SKILLS if hero.skills.get(skill)},
        "blood_mod": hero.blood_mod,
        "guts_mod": hero.guts_mod,
        "damage_bonus": hero.damage_bonus,
        "defense_bonus": hero.defense_bonus,
        "state": hero.state,
        "consequences": list(hero.consequences),
        "bonds": {
            state.other(id): dict(zip(("major", "minor"), state.bond(hero, id), strict=True)) for id in hero.bonds
        },
        "spells": _powers(hero, "spell"),
        "techniques": _powers(hero, "technique"),
        "open_tie": hero.id in state.world.open_ties,
        "advantages": sum(each.target == hero.id for each in state.world.advantages),
    }


def _powers(hero: Hero, kind: str) -> dict[str, dict[str, int]]:
    powers = (power for power in hero.powers.values() if power.kind == kind)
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
