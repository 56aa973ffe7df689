"""The fold for Redwood's own events."""

from ...events import common
from ...events.redwood import events as e
from ..fold import Fold
from .hero import Hero
from .state import USAGE_DICE, Usage
from .state import RedwoodState as State

FOLD = Fold()


@FOLD.about(e.Tested)
def _tested(state: State, hero: Hero, event: e.Tested) -> None:
    state.world.last_tests[hero.id] = event


@FOLD.on(common.SceneStarted, common.SessionStarted, common.SessionEnded)
def _scene_changed(state: State, event: object) -> None:
    state.world.last_tests = {}


@FOLD.on(e.Contested)
def _contested(state: State, event: e.Contested) -> None:
    """Who won is part of a verdict, and moves no number."""


@FOLD.about(e.Marked)
def _marked(state: State, hero: Hero, event: e.Marked) -> None:
    if event.skill in hero.skills:
        hero.marks[event.skill] = hero.marks.get(event.skill, 0) + 1


@FOLD.about(e.Improved)
def _improved(state: State, hero: Hero, event: e.Improved) -> None:
    hero.skills[event.skill] = hero.skills.get(event.skill, 0) + event.amount
    hero.marks.pop(event.skill, None)


@FOLD.about(e.Exerted)
def _exerted(state: State, hero: Hero, event: e.Exerted) -> None:
    taken = 0 if hero.broken else min(event.amount, hero.stress.most - hero.stress.now)
    hero.stress.now += taken
    hero.broken |= event.amount > taken
    state.hurt(hero, event.amount - taken)


@FOLD.about(e.Damaged)
def _damaged(state: State, hero: Hero, event: e.Damaged) -> None:
    state.hurt(hero, event.amount)


@FOLD.about(e.Healed)
def _healed(state: State, hero: Hero, event: e.Healed) -> None:
    if event.amount > 0 and hero.state != "dead":
        hero.hp.move(event.amount)
        hero.state = "standing"


@FOLD.about(e.Died)
def _died(state: State, hero: Hero, event: e.Died) -> None:
    hero.hp.now, hero.state = 0, "dead"


@FOLD.about(e.Rested)
def _rested(state: State, hero: Hero, event: e.Rested) -> None:
    hero.stress.now, hero.broken = 0, False


@FOLD.about(e.ConditionBegan)
def _condition_began(state: State, hero: Hero, event: e.ConditionBegan) -> None:
    if event.condition == "dying":
        state.fall(hero)
    elif event.condition not in hero.conditions:
        hero.conditions += (event.condition,)


@FOLD.about(e.ConditionEnded)
def _condition_ended(state: State, hero: Hero, event: e.ConditionEnded) -> None:
    if event.condition == "dying" == hero.state:
        state.assign(hero, {"state": "standing"})
    hero.conditions = tuple(each for each in hero.conditions if each != event.condition)


@FOLD.on(e.UsageAdded)
def _usage_added(state: State, event: e.UsageAdded) -> None:
    """A new one takes the place of any of its name."""
    others = {id: die for id, die in state.world.usage.items() if die.name != event.name}
    state.world.usage = others | {event.id: Usage(event.name, event.sides)}


@FOLD.on(e.UsageRolled)
def _usage_rolled(state: State, event: e.UsageRolled) -> None:
    die = state.world.usage.get(event.id)
    if die and die.sides and event.shrinks:
        die.sides = USAGE_DICE[USAGE_DICE.index(die.sides) - 1]


@FOLD.on(e.UsageRemoved)
def _usage_removed(state: State, event: e.UsageRemoved) -> None:
    if die := state.world.usage.get(event.id):
        die.removed = True
