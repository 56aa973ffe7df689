"""The fold for everything that lapses: stunt points, effects and advanced tests."""

from ...events.blue_rose import events as e
from ...events.common import SceneStarted, SessionEnded, SessionStarted
from ..fold import Fold
from .character import BlueRoseCharacter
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


def end_effects(world: World, over: tuple[str, ...]) -> None:
    world.effects = tuple([effect for effect in world.effects if effect.until not in over])


def lapse(world: World) -> None:
    world.openings.clear()
    world.last_tests.clear()
    world.secret_openings.clear()
    world.secret_tests.clear()


@FOLD.on(e.Tested)
def _tested(state: State, event: e.Tested) -> None:
    who, world = event.who, state.world
    if who not in state.characters:
        return
    world.secret_tests.pop(who, None)
    (world.secret_tests if event.secret else world.last_tests)[who] = event.entry
    if not event.extra:
        world.secret_openings.pop(who, None)
        (world.secret_openings if event.secret else world.openings)[who] = Opening(event, event.points)
    for effect in world.effects:
        if effect.who == who and effect.once == "test" and _used_by(world, effect, event):
            world.end(effect)
    if event.kind == "attack" and event.success and world.encounter and "ranged" not in event.traits:
        world.encounter.struck.append((who, event.target or ""))


def _used_by(world: World, effect: e.EffectBegan, test: e.Tested) -> bool:
    applies = effect.source not in test.held and not effect.bonuses.keys().isdisjoint(TAGS[test.kind])
    return applies and effect in world.in_force(test.who, test.target)


@FOLD.on(e.TaskAdvanced)
def _task_advanced(state: State, event: e.TaskAdvanced) -> None:
    done, threshold = state.world.tasks.pop(event.name, (0, 0))
    done, threshold = done + event.amount, event.threshold or threshold
    if done < threshold:
        state.world.tasks[event.name] = (done, threshold)


@FOLD.on(e.StuntBought)
def _stunt_bought(state: State, event: e.StuntBought) -> None:
    world = state.world
    if opening := (world.secret_openings if event.secret else world.openings).get(event.who):
        opening.points = max(0, opening.points - event.rolled) + event.refund
        opening.bought += ((event.stunt, event.points),)
        if event.grants:
            opening.grants += (event.grants,)
    if event.combat and world.encounter:
        world.encounter.this_round.append((event.who, event.stunt))


@FOLD.on(e.Acted)
def _acted(state: State, event: e.Acted) -> None:
    who, world = event.who, state.world
    if who not in state.characters:
        return
    if event.cost in TAGS:
        if (opening := world.opening(who, event.secret)) and event.cost in opening.grants:
            at = opening.grants.index(event.cost)
            opening.grants = opening.grants[:at] + opening.grants[at + 1 :]
        return
    world.secret_openings.pop(who, None)
    if not event.secret:
        world.openings.pop(who, None)
    for effect in world.effects:
        if effect.who == who and event.cost != "free" and effect.once in ("action", event.cost):
            world.end(effect)
    if world.encounter:
        world.encounter.this_turn.append(event)


@FOLD.about(e.EffectBegan)
def _effect_began(state: State, character: BlueRoseCharacter, event: e.EffectBegan) -> None:
    """The same effect from the same character is renewed, not doubled. One that is used up may be."""
    world = state.world
    for effect in world.effects:
        if effect.source == event.source and _renews(event, effect):
            world.end(effect)
    world.effects += (event,)


def _renews(new: e.EffectBegan, old: e.EffectBegan) -> bool:
    return new.once != "test" and "major" not in new.bonuses and _identity(new) == _identity(old)


def _identity(effect: e.EffectBegan) -> tuple[object, ...]:
    return effect.who, effect.clock, effect.target, effect.text, effect.bonuses.keys()


@FOLD.on(e.EffectEnded)
def _effect_ended(state: State, event: e.EffectEnded) -> None:
    for effect in state.world.effects:
        if (effect.who, effect.source) == (event.who, event.source):
            state.world.end(effect)


@FOLD.on(SceneStarted, SessionStarted, SessionEnded)
def _time_passed(state: State, event: SceneStarted | SessionStarted | SessionEnded) -> None:
    world = state.world
    lapse(world)
    if world.effects:
        over = ("scene",) if type(event) is SceneStarted else ("scene", "session")
        end_effects(world, over if world.encounter else (*over, *BY_TURNS, "encounter"))


@FOLD.about(e.Moved)
def _moved(state: State, character: BlueRoseCharacter, event: e.Moved) -> None:
    character.posture, character.mount = event.posture, event.mount
