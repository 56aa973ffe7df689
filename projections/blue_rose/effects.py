"""The fold for everything that lapses: stunt points, effects and advanced tests."""

from collections.abc import Callable

from ...events.blue_rose import events as e
from ...events.common import SceneStarted, SessionEnded, SessionStarted
from ..fold import Fold
from .hero import Hero
from .state import BlueRoseState as State
from .world import Opening, World

FOLD = Fold()

BY_TURNS = ("turn", "next-turn", "this-turn", "round")
# The bonuses that each kind of test takes.
TAGS = {
    "test": ("test", "action"),
    "attack": ("test", "action", "attack"),
    "arcana": ("test", "action", "arcana"),
    "resist": ("test",),
    "initiative": ("test", "initiative"),
}


def end_effects(world: World, over: Callable[[e.EffectBegan], bool]) -> list[e.EffectBegan]:
    ended = [effect for effect in world.effects if over(effect)]
    if ended:
        world.effects = [effect for effect in world.effects if not over(effect)]
    return ended


def lapse(world: World) -> None:
    world.openings.clear()
    world.last_tests.clear()


@FOLD.on(e.Tested)
def _tested(state: State, event: e.Tested) -> None:
    who, world = event.who, state.world
    if who not in state.characters:
        return
    world.last_tests[who] = event.entry
    if not event.extra:
        world.openings[who] = Opening(event, event.points)
    if world.effects:
        tags = TAGS[event.kind]
        for effect in world.in_force(who, event.target):
            if effect.once == "test" and effect.source not in event.held and any(t in effect.bonuses for t in tags):
                world.effects.remove(effect)
    if event.kind == "attack" and event.success and world.encounter and "ranged" not in event.traits:
        world.encounter.struck.append((who, event.target or ""))


@FOLD.on(e.TaskAdvanced)
def _task_advanced(state: State, event: e.TaskAdvanced) -> None:
    done, threshold = state.world.tasks.pop(event.name, (0, 0))
    done, threshold = done + event.amount, event.threshold or threshold
    if done < threshold:
        state.world.tasks[event.name] = (done, threshold)


@FOLD.on(e.StuntBought)
def _stunt_bought(state: State, event: e.StuntBought) -> None:
    world = state.world
    if opening := world.openings.get(event.who):
        opening.points = max(0, opening.points - event.rolled) + event.refund
        opening.bought += ((event.stunt, event.points),)
        if event.grants:
            opening.grants += (event.grants,)
    if event.combat and world.encounter:
        world.encounter.this_round.append((event.who, event.stunt))


@FOLD.about(e.Acted)
def _acted(state: State, hero: Hero, event: e.Acted) -> None:
    who, world = event.who, state.world
    if event.cost in TAGS:
        if (opening := world.openings.get(who)) and event.cost in opening.grants:
            at = opening.grants.index(event.cost)
            opening.grants = opening.grants[:at] + opening.grants[at + 1 :]
        return
    world.openings.pop(who, None)
    if world.effects and event.cost != "free":
        end_effects(world, lambda effect: effect.who == who and effect.once in ("action", event.cost))
    if world.encounter:
        world.encounter.this_turn.append(event)


@FOLD.about(e.EffectBegan)
def _effect_began(state: State, hero: Hero, event: e.EffectBegan) -> None:
    """The same effect from the same character is renewed, not doubled. One that is used up may be."""
    world = state.world
    if world.effects and event.once != "test" and "major" not in event.bonuses:
        end_effects(world, lambda effect: effect.source == event.source and _identity(effect) == _identity(event))
    world.effects.append(event)


def _identity(effect: e.EffectBegan) -> tuple[object, ...]:
    return effect.who, effect.clock, effect.target, effect.text, effect.bonuses.keys()


@FOLD.on(e.EffectEnded)
def _effect_ended(state: State, event: e.EffectEnded) -> None:
    end_effects(state.world, lambda effect: (effect.who, effect.source) == (event.who, event.source))


@FOLD.on(SceneStarted, SessionStarted, SessionEnded)
def _time_passed(state: State, event: SceneStarted | SessionStarted | SessionEnded) -> None:
    world = state.world
    lapse(world)
    if world.effects:
        over = ("scene",) if type(event) is SceneStarted else ("scene", "session")
        ended = over if world.encounter else (*over, *BY_TURNS, "encounter")
        end_effects(world, lambda effect: effect.until in ended)


@FOLD.about(e.Moved)
def _moved(state: State, hero: Hero, event: e.Moved) -> None:
    hero.posture, hero.mount = event.posture, event.mount
