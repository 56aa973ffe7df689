"""The fold for encounters and their turns."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events.blue_rose import events as e
from ..fold import Fold
from .character import BlueRoseCharacter
from .effects import BY_TURNS, end_effects, lapse, may_wield
from .state import BlueRoseState as State
from .world import Encounter

FOLD = Fold()


@FOLD.on(e.WeaponFired, e.WeaponReloaded)
def _weapon(state: State, event: e.WeaponFired | e.WeaponReloaded) -> None:
    if encounter := state.world.encounter:
        weapon = (event.who, event.weapon)
        if weapon in encounter.unloaded:
            encounter.unloaded.remove(weapon)
        if type(event) is e.WeaponFired and may_wield(state, *weapon):
            encounter.unloaded.append(weapon)


def _characters(state: State, ids: Iterable[str]) -> list[BlueRoseCharacter]:
    return [state.characters[id] for id in ids if id in state.characters]


def _shift_clocks(state: State, ids: Iterable[str], rounds: int) -> None:
    """Move the start of dying clocks, which run only in action time and outside it count from a round 0."""
    for character in _characters(state, ids):
        if character.state == "dying":
            character.fell += rounds


@FOLD.on(e.EncounterStarted)
def _encounter_started(state: State, event: e.EncounterStarted) -> None:
    if state.world.encounter:
        _encounter_ended(state, event)
    lapse(state.world)
    encounter = state.world.encounter = Encounter(event.id, list(event.order), surprised=list(event.surprised))
    state.encounters += 1
    state.round = 1
    alert = (index for index, turn in enumerate(event.order) if not set(turn.members) <= set(event.surprised))
    encounter.turn = next(alert, 0)
    _begin_turn(state, encounter)


@FOLD.on(e.EncounterEnded)
def _encounter_ended(state: State, event: e.EncounterEnded | e.EncounterStarted) -> None:
    world = state.world
    if encounter := world.encounter:
        present = [id for turn in encounter.order for id in turn.members if id not in encounter.left]
        _shift_clocks(state, present, -state.round)
        for character in _characters(state, present):
            if character.posture == "prone":
                character.posture = "foot"
        lapse(world)
        end_effects(world, (*BY_TURNS, "encounter"))
        world.breathers.clear()
        world.encounter, state.round = None, 0


@FOLD.on(e.EncounterJoined)
def _joined(state: State, event: e.EncounterJoined) -> None:
    if not (encounter := state.world.encounter):
        return
    joining = event.seat.members
    _shift_clocks(state, (id for id in joining if not encounter.includes(id)), state.round - 1)
    encounter.left = [id for id in encounter.left if id not in joining]
    encounter.order = [replace(s, members=tuple(id for id in s.members if id not in joining)) for s in encounter.order]
    if (at := encounter.place_of(event.beside or "")) is not None:
        encounter.order[at] = replace(encounter.order[at], members=encounter.order[at].members + joining)
        return
    at = encounter.place_of(event.before or "")
    at = len(encounter.order) if at is None else at
    encounter.order.insert(at, event.seat)
    if at <= encounter.turn:
        encounter.turn += 1


@FOLD.on(e.EncounterLeft)
def _left(state: State, event: e.EncounterLeft) -> None:
    encounter = state.world.encounter
    if encounter and encounter.includes(event.who):
        encounter.left.append(event.who)
        _shift_clocks(state, [event.who], -state.round)


@FOLD.on(e.TurnMoved)
def _turn_moved(state: State, event: e.TurnMoved) -> None:
    """Whoever has the turn keeps it, unless they have done nothing yet and another now stands in their place."""
    if not (encounter := state.world.encounter):
        return
    order, source, target = encounter.order, encounter.place_of(event.of), encounter.place_of(event.before)
    if source is None or target is None or target in (source, source + 1):
        return
    now = encounter.turn
    moved = replace(order[source], rank=order[target].rank)  # so that latecomers still find their place
    yields = not (encounter.this_turn or encounter.outsider) and now == min(source, target)
    del order[source]
    target -= source < target
    order.insert(target, moved)
    if yields:
        lapse(state.world)
        _begin_turn(state, encounter)
    elif now == source:
        encounter.turn = target
    else:
        now -= source < now
        encounter.turn = now + (target <= now)


@FOLD.on(e.TaskAbandoned)
def _task_abandoned(state: State, event: e.TaskAbandoned) -> None:
    state.world.tasks.pop(event.name, None)


@FOLD.on(e.InitiativeSeized)
def _seized(state: State, event: e.InitiativeSeized) -> None:
    if state.world.encounter:
        state.world.encounter.seized = event.who


@FOLD.on(e.TurnBegan)
def _turn_began(state: State, event: e.TurnBegan) -> None:
    """Pass every turn on the way, those of the dead too, so that what is timed by them ends."""
    world = state.world
    if not (encounter := world.encounter):
        return
    lapse(world)
    encounter.this_turn, encounter.struck, encounter.expired = [], [], []
    encounter.outsider = event.of if encounter.place_of(event.of) is None else ""
    if encounter.outsider:
        _interrupt(state, encounter, event.round)
        return
    while True:
        _end_turn(state, encounter)
        if state.round == event.round and event.of in encounter.order[encounter.turn].members:
            break
        place = encounter.place_of(event.of) or 0
        if (state.round, encounter.turn) > (event.round, place):
            state.round, encounter.turn = event.round, place
            break
        _begin_turn(state, encounter)
    _begin_turn(state, encounter)


def _interrupt(state: State, encounter: Encounter, round: int) -> None:
    """End the turn before an outsider's, without beginning the next in the order."""
    while state.round < round:
        _end_turn(state, encounter)
        if state.round == round:
            encounter.turn = -1
        else:
            _begin_turn(state, encounter)
    for effect in state.world.effects:
        if effect.until == "this-turn":
            _expire(state, encounter, effect)


def _expire(state: State, encounter: Encounter, effect: e.EffectBegan) -> None:
    state.world.end(effect)
    encounter.expired.append((effect.who, effect.source))


def _end_turn(state: State, encounter: Encounter) -> None:
    encounter.turn += 1
    round_over = encounter.turn == len(encounter.order)
    for effect in state.world.effects:
        if effect.until == "this-turn" or (round_over and effect.until == "round"):
            _expire(state, encounter, effect)
    if round_over:
        if encounter.seized:
            encounter.order, encounter.seized = encounter.next_order(), ""
        encounter.turn, encounter.this_round, encounter.surprised = 0, [], []
        state.round += 1


def _begin_turn(state: State, encounter: Encounter) -> None:
    members, world = encounter.order[encounter.turn].members, state.world
    for effect in world.effects:
        if effect.clock not in members:
            continue
        if effect.until == "next-turn":
            world.end(effect, replace(effect, until="this-turn", waits=False))
        elif effect.until == "turn" and effect.turns > 1:
            world.end(effect, replace(effect, turns=effect.turns - 1))
        elif effect.until == "turn":
            _expire(state, encounter, effect)
    for id in members:
        character = state.characters.get(id)
        if (
            character is not None
            and character.state == "dying"
            and state.ticking(character)
            and state.round >= state.last_round(character)
        ):
            character.state = "dead"
