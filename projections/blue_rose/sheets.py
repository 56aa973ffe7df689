"""A Blue Rose sheet, and the turn order, as plain data."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...events.blue_rose.events import EffectBegan
from ..state import Sheet
from .hero import ABILITIES, Hero

if TYPE_CHECKING:
    from .state import BlueRoseState

# What a bonus applies to. A tag that is not here is a mark with no amount, such as `firm`.
BONUSES = {
    "test": "on tests",
    "action": "on an action",
    "attack": "on attacks",
    "arcana": "on arcana",
    "opposed": "on opposed tests",
    "initiative": "on initiative",
    "damage": "damage",
    "defense": "Defense",
    "flying": "Flying Speed",
    "major": "action",
    "minor": "minor action",
}
_UNTIL = {
    "turn": "until {clock}'s next turn",
    "next-turn": "until the end of {clock}'s next turn",
    "this-turn": "for this turn",
    "round": "for this round",
    "scene": "for the scene",
    "encounter": "for the encounter",
    "session": "for the session",
}
POSTURES = {"foot": "on foot", "passenger": "a passenger", "high": "flying high"}


def effect_text(effect: EffectBegan, name: Callable[[str], str | None]) -> str:
    """`Defensive Stance: +2 Defense until Aria's next turn`"""
    clock, target = (name(id) if id else None for id in (effect.clock, effect.target))
    amounts = [f"{amount:+} {BONUSES[tag]}" for tag, amount in effect.bonuses.items() if tag in BONUSES]
    what = ", ".join(amounts).replace("on tests", "on one test" if effect.once else "on tests") or effect.text
    until = "on {clock}'s next turn" if effect.waits else _UNTIL[effect.until]
    until = f"for {effect.turns} rounds" if effect.turns > 1 else until.format(clock=clock or "someone")
    against = f"against {target or 'someone'}" if effect.target else ""
    aside = "; ".join(filter(None, ("on offer" * effect.offered, effect.text * bool(amounts))))
    return " ".join(filter(None, (f"{effect.source}:", what, against, until, aside and f"({aside})")))


def sheet(state: "BlueRoseState", hero: Hero) -> Sheet:
    world = state.world
    opening, encounter = world.openings.get(hero.id), world.encounter
    ticking = hero.state == "dying" and not hero.stable and encounter and encounter.includes(hero.id)
    return {
        "name": hero.name,
        "kind": hero.kind,
        "player": hero.player,
        "level": hero.level,
        "class": hero.profession,
        "health": hero.health,
        "max_health": hero.max_health,
        "fatigue": hero.fatigue,
        "corruption": hero.corruption,
        "redemption": hero.redemption,
        "embraced": hero.embraced,
        "conviction": hero.conviction,
        "max_conviction": state.max_conviction(hero),
        "stunt_points": opening.points if opening else 0,
        "defense": state.own_defense(hero) + world.bonus(hero.id, "defense"),
        "speed": state.speed(hero),
        "flying": state.flying_speed(hero),
        "armor": hero.armor,
        "armor_rating": hero.armor_rating(),
        "shield": hero.shield,
        "abilities": {ability: hero.score(ability) for ability in ABILITIES},
        "focuses": list(hero.focuses),
        "improved_focuses": list(hero.improved_focuses),
        "weapons": list(hero.weapons),
        "trained": list(hero.training()),
        "stunts": list(hero.stunts),
        "arcana": list(hero.arcana),
        "state": hero.state,
        "stable": hero.stable,
        "dies_in_round": state.last_round(hero) if ticking else None,
        "posture": POSTURES.get(hero.posture, hero.posture),
        "unloaded": [weapon for who, weapon in encounter.unloaded if who == hero.id] if encounter else [],
        "effects": [effect_text(effect, state.name_of) for effect in world.effects if effect.who == hero.id],
        "relationships": {
            each.other: {
                "intensity": each.intensity,
                "points": state.intensity_left(id, each),
                "bond": each.bond,
                **({} if each.scope == "person" else {"scope": each.scope}),
            }
            for id, each in hero.living_relationships().items()
        },
        "saved_intensity": hero.saved_intensity,
        "relationship_gains": (max(0, hero.half_gains_left()) + 1) // 2,
        "calling": hero.calling,
        "destiny": hero.destiny,
        "fate": hero.fate,
    }


def table(state: "BlueRoseState") -> dict[str, Any]:
    encounter = state.world.encounter
    tasks = {name: {"progress": done, "threshold": needed} for name, (done, needed) in state.world.tasks.items()}
    if not encounter:
        return {"turn": None, "order": [], "acting": [], "tasks": tasks}
    present = [seat for seat in encounter.order if not set(seat.members) <= set(encounter.left)]
    now = encounter.order[encounter.turn]
    return {
        "turn": state.seat_name(now),
        "order": [state.seat_name(seat) for seat in present],
        "acting": [
            state.characters[id].name for id in now.members if id in state.characters and id not in encounter.left
        ],
        "tasks": tasks,
    }
