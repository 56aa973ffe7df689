"""What the Narrator is told once, after an entry: what can be done next, and what must not be forgotten."""

from collections.abc import Iterator
from itertools import groupby

from ...events.base import Command
from ...events.blue_rose import commands as c
from ...events.common import Add, Set
from ...projections.blue_rose.hero import UNSTATED_HEALTH, Hero
from ...projections.blue_rose.sheets import effect_text
from ...projections.blue_rose.state import BlueRoseState
from ...projections.blue_rose.world import Encounter
from ...projections.state import AnyState
from .. import names
from ..errors import counted, listed, quoted
from .action_table import AIR
from .stunt_table import StuntRow
from .stunts import affordable

_GRANTS = {"attack": "attack {} TARGET", "arcana": "cast {} ARCANUM", "test": "test {} WHAT"}


def priced(rows: list[StuntRow]) -> str:
    """Rows in order of cost: `(1) Skirmish+, Stay Aware; (2) Mighty Blow`."""
    by_cost = groupby(rows, lambda row: row.cost)
    return "; ".join(
        f"({cost}) " + ", ".join(row.name + "+" * bool(row.step) for row in same) for cost, same in by_cost
    )


def within_reach(state: AnyState, who: str) -> tuple[int, list[StuntRow], dict[str, list[StuntRow]]]:
    """A character's stunt points, what they can buy, and what more each relationship brings within reach."""
    assert isinstance(state, BlueRoseState)
    hero, opening = state.characters[who], state.world.openings.get(who)
    rows, further = affordable(state, hero), {}
    for id, relationship in hero.living_relationships().items():
        if more := [row for row in affordable(state, hero, state.intensity_left(id, relationship)) if row not in rows]:
            further[relationship.other] = more
    return opening.points if opening else 0, rows, further


def prospects(state: BlueRoseState, command: Command) -> Iterator[str]:
    encounter = state.world.encounter
    if encounter and isinstance(command, c.Next | c.Joining):
        yield from _turn(state, encounter, command)
    elif isinstance(command, c.Rolling):
        for id in names.named(command):
            yield from _after_a_roll(state, state.characters[id], command)
    elif isinstance(command, Add) and not {"health", "max_health"} & command.keys.keys():
        yield f"Health is {UNSTATED_HEALTH} until you set max_health."
    elif isinstance(command, Set) and "level" in command.keys and state.characters[command.who].half_gains_left() > 0:
        yield "A relationship gain is due: form one, or deepen two, with --using level."


def _after_a_roll(state: BlueRoseState, hero: Hero, command: c.Rolling) -> Iterator[str]:
    opening = state.world.openings.get(hero.id)
    acted = hero.id == getattr(command, "who", None)
    if opening and (acted or isinstance(command, c.Test)) and not isinstance(command, c.FatigueTest | c.CorruptionTest):
        if opening.grants:
            yield f"{hero.name} may now `{_GRANTS[opening.grants[0]].format(quoted(hero.name))}` once more, for free."
        if opening.points and (rows := affordable(state, hero)):
            yield f"{hero.name} has {counted(opening.points, 'stunt point')} for: {priced(rows)}."
    if acted and isinstance(command, c.Test | c.Attack | c.Cast) and not command.use:
        for effect in state.world.in_force(hero.id):
            if effect.offered and ("test" in effect.bonuses or getattr(command, "vs", None)):
                entry = state.world.last_tests.get(hero.id)
                yield f"If {effect.source} applies: `rosebook amend {entry} --use {quoted(effect.source)}`."


def _turn(state: BlueRoseState, encounter: Encounter, command: Command) -> Iterator[str]:
    seat = encounter.order[encounter.turn]
    heroes = [state.characters[id] for id in seat.members if id in state.characters and id not in encounter.left]
    if isinstance(command, c.Joining):
        yield f"Order: {', '.join(state.table()['order'])}. It is {state.seat_name(seat)}'s turn."
    if len(seat.members) > 1:
        yield f"To act: {listed(hero.name for hero in heroes if hero.state == 'standing') or 'nobody'}."
    if encounter.expired and isinstance(command, c.Next):
        ended = (f"{source} ({state.name_of(who)})" for who, source in encounter.expired)
        yield f"Ended: {listed(dict.fromkeys(ended))}."
    for hero in heroes:
        for effect in state.world.effects:
            if effect.who == hero.id:
                yield f"{hero.name} has {effect_text(effect, state.name_of)}."
        if hero.state == "unconscious" or (hero.state == "standing" and hero.posture == "prone"):
            yield f"{hero.name} is {'prone' if hero.state == 'standing' else hero.state}."
        if hero.posture in AIR and hero.state == "standing":
            yield f"{hero.name} must Fly, Circle, Dive or Fly High this turn, or fall."
    yield from _dying(state, encounter)


def _dying(state: BlueRoseState, encounter: Encounter) -> Iterator[str]:
    for index, seat in enumerate(encounter.order):
        for hero in (state.characters[id] for id in seat.members if id in state.characters and encounter.includes(id)):
            if hero.state == "dying" and hero.stable:
                yield f"{hero.name} is down, but stable."
            elif hero.state == "dying":
                round = max(state.last_round(hero), state.round + (index <= encounter.turn))
                when = "later this round" if round == state.round else f"in {counted(round - state.round, 'round')}"
                yield f"{hero.name} is dying, and dies {when} (on their turn in round {round}) unless healed."
