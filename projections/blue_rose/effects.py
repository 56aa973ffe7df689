"""The fold for everything that lapses: stunt points, effects and advanced tests."""

from msgspec.structs import replace

from ...events.blue_rose import events as e
from ...events.blue_rose.kinds import Tag, TestKind, Until
from ...events.common import SceneStarted, SessionEnded, SessionStarted
from ..fold import Fold
from . import gear
from .character import BlueRoseCharacter
from .state import BlueRoseState as State
from .world import StuntWindow, World

FOLD = Fold()

BY_TURNS: tuple[Until, ...] = ("turn", "next-turn", "this-turn", "round")
# The bonuses that each kind of test takes.
TAGS: dict[TestKind, tuple[Tag, ...]] = {
    "test": ("test", "action"),
    "attack": ("test", "action", "attack"),
    "arcana": ("test", "action", "arcana"),
    "resist": ("test",),
    "initiative": ("test", "initiative"),
}


WITHOUT = "no "  # before the weapon's name, in the text of being disarmed


def may_wield(state: State, who: str, weapon: str) -> bool:
    """Whether a weapon is in the table or on their sheet. In the players' story, any other is a secret one."""
    character = state.characters.get(who)
    return weapon in gear.WEAPONS or bool(
        character and weapon in (gear.weapon(each).name for each in character.weapons)
    )


def end_effects(world: World, over: tuple[Until, ...]) -> None:
    world.effects = tuple([effect for effect in world.effects if effect.until not in over])


def lapse(world: World) -> None:
    world.stunt_windows.clear()
    world.last_tests.clear()
    world.secret_windows.clear()
    world.secret_tests.clear()


@FOLD.on(e.Tested)
def _tested(state: State, event: e.Tested) -> None:
    who, world = event.who, state.world
    if who not in state.characters:
        return
    if event.kind == "attack" and not may_wield(state, who, event.what):
        event = replace(event, what="")
    world.secret_tests.pop(who, None)
    (world.secret_tests if event.secret else world.last_tests)[who] = event.entry
    if not event.extra:
        world.secret_windows.pop(who, None)
        (world.secret_windows if event.secret else world.stunt_windows)[who] = StuntWindow(event, event.points)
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
    if window := (world.secret_windows if event.secret else world.stunt_windows).get(event.who):
        window.points = max(0, window.points - event.rolled) + event.refund
        window.bought += ((event.stunt, event.points),)
        if event.grants:
            window.grants += (event.grants,)
    if event.combat and world.encounter:
        world.encounter.this_round.append((event.who, event.stunt))


@FOLD.on(e.Acted)
def _acted(state: State, event: e.Acted) -> None:
    who, world = event.who, state.world
    if who not in state.characters:
        return
    if event.cost in TAGS:
        if (window := world.stunt_window(who, event.secret)) and event.cost in window.grants:
            at = window.grants.index(event.cost)
            window.grants = window.grants[:at] + window.grants[at + 1 :]
        return
    world.secret_windows.pop(who, None)
    if not event.secret:
        world.stunt_windows.pop(who, None)
    for effect in world.effects:
        if effect.who == who and event.cost != "free" and effect.once in ("action", event.cost):
            world.end(effect)
    if world.encounter:
        world.encounter.this_turn.append(event)


@FOLD.about(e.EffectBegan)
def _effect_began(state: State, character: BlueRoseCharacter, event: e.EffectBegan) -> None:
    """Add an effect, or renew the same one from the same character. Only one that is used up is doubled."""
    world = state.world
    if "disarmed" in event.bonuses and not may_wield(state, event.who, event.text.removeprefix(WITHOUT)):
        event = replace(event, text=f"{WITHOUT}weapon")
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
        over: tuple[Until, ...] = ("scene",) if type(event) is SceneStarted else ("scene", "session")
        end_effects(world, over if world.encounter else (*over, *BY_TURNS, "encounter"))


@FOLD.about(e.Moved)
def _moved(state: State, character: BlueRoseCharacter, event: e.Moved) -> None:
    character.posture, character.mount = event.posture, event.mount
