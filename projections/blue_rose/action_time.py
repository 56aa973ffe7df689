"""The fold for everything that lapses: stunt points, effects, turns and encounters."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from ...events.blue_rose import events as e
from ...events.common import SceneStarted, SessionEnded, SessionStarted
from ..fold import Fold
from .hero import Hero
from .state import BlueRoseState as State
from .world import Encounter, Opening, World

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


def _end(world: World, over: Callable[[e.EffectBegan], bool]) -> list[e.EffectBegan]:
    ended = [effect for effect in world.effects if over(effect)]
    if ended:
        world.effects = [effect for effect in world.effects if not over(effect)]
    return ended


def _lapse(world: World) -> None:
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
    if event.success and event.kind == "attack" and world.encounter:
        world.encounter.this_turn.append((who, f"hit {event.target}"))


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
    if world.effects:
        used = "prepared" if event.cost == "prepared" else None
        _end(world, lambda effect: effect.who == who and (effect.once == "action" or used in effect.bonuses))
    if world.encounter:
        world.encounter.this_turn += ((who, event.cost), (who, event.action))


@FOLD.about(e.EffectBegan)
def _effect_began(state: State, hero: Hero, event: e.EffectBegan) -> None:
    """The same effect from the same character is renewed, not doubled. One that is used up may be."""
    effects = state.world.effects
    if effects and event.once != "test" and "major" not in event.bonuses:
        same = (event.who, event.source, event.clock, event.target, event.text, event.bonuses.keys())
        effects[:] = [x for x in effects if (x.who, x.source, x.clock, x.target, x.text, x.bonuses.keys()) != same]
    effects.append(event)


@FOLD.on(e.EffectEnded)
def _effect_ended(state: State, event: e.EffectEnded) -> None:
    _end(state.world, lambda effect: (effect.who, effect.source) == (event.who, event.source))


@FOLD.on(SceneStarted, SessionStarted, SessionEnded)
def _time_passed(state: State, event: SceneStarted | SessionStarted | SessionEnded) -> None:
    world = state.world
    _lapse(world)
    if world.effects:
        over = ("scene",) if type(event) is SceneStarted else ("scene", "session")
        ended = over if world.encounter else (*over, *BY_TURNS, "encounter")
        _end(world, lambda effect: effect.until in ended)


@FOLD.about(e.Moved)
def _moved(state: State, hero: Hero, event: e.Moved) -> None:
    hero.posture, hero.mount = event.posture, event.mount


@FOLD.on(e.WeaponFired, e.WeaponReloaded)
def _weapon(state: State, event: e.WeaponFired | e.WeaponReloaded) -> None:
    if encounter := state.world.encounter:
        weapon = (event.who, event.weapon)
        encounter.unloaded = [each for each in encounter.unloaded if each != weapon]
        encounter.unloaded += [weapon] * (type(event) is e.WeaponFired)


def _heroes(state: State, ids: Iterable[str]) -> list[Hero]:
    return [state.characters[id] for id in ids if id in state.characters]


def _shift_clocks(state: State, ids: Iterable[str], rounds: int) -> None:
    """A dying clock runs only in action time: outside it, it counts from a round 0."""
    for hero in _heroes(state, ids):
        if hero.state == "dying":
            hero.fell += rounds


@FOLD.on(e.EncounterStarted)
def _encounter_started(state: State, event: e.EncounterStarted) -> None:
    if state.world.encounter:
        _encounter_ended(state, event)
    _lapse(state.world)
    encounter = state.world.encounter = Encounter(event.id, list(event.order), surprised=list(event.surprised))
    state.encounters += 1
    state.round = 1
    alert = (index for index, seat in enumerate(event.order) if not set(seat.members) <= set(event.surprised))
    encounter.turn = next(alert, 0)
    _begin_turn(state, encounter)


@FOLD.on(e.EncounterEnded)
def _encounter_ended(state: State, event: object) -> None:
    world = state.world
    if encounter := world.encounter:
        present = [id for seat in encounter.order for id in seat.members if id not in encounter.left]
        _shift_clocks(state, present, -state.round)
        for hero in _heroes(state, present):
            if hero.posture == "prone":
                hero.posture = "foot"
        _lapse(world)
        _end(world, lambda effect: effect.until in (*BY_TURNS, "encounter"))
        world.breathed.clear()
        world.encounter, state.round = None, 0


@FOLD.on(e.EncounterJoined)
def _joined(state: State, event: e.EncounterJoined) -> None:
    if not (encounter := state.world.encounter):
        return
    joining = event.seat.members
    _shift_clocks(state, (id for id in joining if not encounter.includes(id)), state.round - 1)
    encounter.left = [id for id in encounter.left if id not in joining]
    encounter.order = [replace(s, members=tuple(id for id in s.members if id not in joining)) for s in encounter.order]
    at = encounter.seat_of(event.before or "")
    at = len(encounter.order) if at is None else at
    encounter.order.insert(at, event.seat)
    encounter.turn += at <= encounter.turn


@FOLD.on(e.EncounterLeft)
def _left(state: State, event: e.EncounterLeft) -> None:
    encounter = state.world.encounter
    if encounter and encounter.includes(event.who):
        encounter.left.append(event.who)
        _shift_clocks(state, [event.who], -state.round)


@FOLD.on(e.InitiativeSeized)
def _seized(state: State, event: e.InitiativeSeized) -> None:
    if state.world.encounter:
        state.world.encounter.seized = event.who


@FOLD.on(e.TurnBegan)
def _turn_began(state: State, event: e.TurnBegan) -> None:
    """Passes every turn on the way, those of the dead too, so that what is timed by them ends."""
    if not (encounter := state.world.encounter):
        return
    _lapse(state.world)
    encounter.expired = []
    while True:
        _end_turn(state, encounter)
        seat = encounter.seat_of(event.of)
        if seat is None or (state.round, encounter.turn) >= (event.round, seat):
            break
        _begin_turn(state, encounter)
    state.round, encounter.turn = event.round, encounter.turn if seat is None else seat
    _begin_turn(state, encounter)


def _expire(state: State, encounter: Encounter, over: Callable[[e.EffectBegan], bool]) -> None:
    encounter.expired += [(effect.who, effect.source) for effect in _end(state.world, over)]


def _end_turn(state: State, encounter: Encounter) -> None:
    encounter.this_turn = []
    encounter.turn += 1
    round_over = encounter.turn == len(encounter.order)
    if state.world.effects:
        _expire(
            state, encounter, lambda effect: effect.until == "this-turn" or (round_over and effect.until == "round")
        )
    if round_over:
        if encounter.seized:
            encounter.order, encounter.seized = encounter.next_order(), ""
        encounter.turn, encounter.this_round, encounter.surprised = 0, [], []
        state.round += 1


def _begin_turn(state: State, encounter: Encounter) -> None:
    members, world = encounter.order[encounter.turn].members, state.world
    if world.effects:
        _expire(state, encounter, lambda x: x.until == "turn" and x.turns <= 1 and x.clock in members)
        for index, effect in enumerate(world.effects):
            if effect.clock in members and effect.until == "turn":
                world.effects[index] = replace(effect, turns=effect.turns - 1)
            elif effect.clock in members and effect.until == "next-turn":
                world.effects[index] = replace(effect, until="this-turn", waits=False)
    for id in members:
        hero = state.characters.get(id)
        ticking = hero and hero.state == "dying" and not hero.stable and id not in encounter.left
        if hero and ticking and state.round >= state.last_round(hero):
            hero.state = "dead"
