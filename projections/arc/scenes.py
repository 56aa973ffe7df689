"""The fold for what is on no sheet: open checks, advantages, conflicts, the clock and Omens."""

from ...events import common
from ...events.arc import events as e
from ..fold import Fold
from ..state import Gauge
from .character import ArcCharacter
from .state import ArcState as State
from .world import Clock, Conflict, Omen

FOLD = Fold()


@FOLD.about(e.Checked)
def _checked(state: State, character: ArcCharacter, event: e.Checked) -> None:
    world = state.world
    world.last_checks[character.id] = event.entry
    if character.id in world.open_ties:
        world.open_ties.remove(character.id)
    if event.grade == "tie" and not event.choice:
        world.open_ties.append(character.id)
    if world.advantages:
        world.advantages = [each for each in world.advantages if each.target != character.id]


@FOLD.on(e.AdvantageMade)
def _advantage_made(state: State, event: e.AdvantageMade) -> None:
    state.world.advantages.append(event)


@FOLD.on(common.SceneStarted, common.SessionStarted, common.SessionEnded)
def _scene_changed(state: State, event: object) -> None:
    """A conflict may be left for the next sitting, and its advantages with it."""
    state.world.last_checks, state.world.open_ties = {}, []
    if not state.world.conflict:
        state.world.advantages = []


@FOLD.on(e.ConflictStarted)
def _conflict_started(state: State, event: e.ConflictStarted) -> None:
    state.world.conflict = Conflict(event.id)
    state.encounters += 1
    state.round = 1


@FOLD.on(e.Declared)
def _declared(state: State, event: e.Declared) -> None:
    if conflict := state.world.conflict:
        plans = conflict.plans if event.who in state.characters else conflict.strangers
        plans[event.who] = event.category


@FOLD.on(e.ConflictLeft, e.Died)
def _stranger_gone(state: State, event: e.ConflictLeft | e.Died) -> None:
    if conflict := state.world.conflict:
        conflict.strangers.pop(event.who, None)
        if conflict.outsider == event.who:
            conflict.outsider = ""


@FOLD.on(e.ConflictLeft)
def _conflict_left(state: State, event: e.ConflictLeft) -> None:
    if conflict := state.world.conflict:
        conflict.plans.pop(event.who, None)
        if conflict.turn == event.who:
            conflict.turn = None


@FOLD.on(e.TurnBegan)
def _turn_began(state: State, event: e.TurnBegan) -> None:
    conflict = state.world.conflict
    if conflict is None:
        return
    if event.round != state.round:
        state.round, conflict.done, conflict.turn = event.round, [], None
    who = event.of or event.first or ""
    conflict.outsider = "" if who in conflict.plans else who
    if event.of in conflict.plans:
        order = conflict.order()
        passed = {*conflict.done, conflict.turn, *order[: order.index(event.of)]}
        conflict.done, conflict.turn = [id for id in order if id in passed and id != event.of], event.of


@FOLD.on(e.ConflictEnded)
def _conflict_ended(state: State, event: e.ConflictEnded) -> None:
    state.world.conflict, state.world.advantages, state.round = None, [], 0


@FOLD.on(e.ClockSet)
def _clock_set(state: State, event: e.ClockSet) -> None:
    clock = Clock(Gauge(event.moments, event.moments), since=event.time * state.in_session)
    clock.every = (state.world.clock or clock).every if event.every is None else event.every
    state.world.clock = clock


@FOLD.on(e.ClockAdvanced)
def _clock_advanced(state: State, event: e.ClockAdvanced) -> None:
    if clock := state.world.clock:
        clock.moments.move(-event.amount)
        if event.time:
            clock.since = event.time * state.in_session
            clock.advanced, clock.owed = state.in_session and not clock.owed, False


@FOLD.on(e.SittingBegan)
def _sitting_began(state: State, event: e.SittingBegan) -> None:
    if clock := state.world.clock:
        clock.since, clock.advanced = event.time, False


@FOLD.on(common.SessionEnded)
def _sitting_ended(state: State, event: common.SessionEnded) -> None:
    if clock := state.world.clock:
        clock.since, clock.owed = "", not (clock.every or clock.advanced)


@FOLD.on(e.OmenAppeared)
def _omen_appeared(state: State, event: e.OmenAppeared) -> None:
    state.world.omens[event.id] = Omen(event.text)


@FOLD.on(e.OmenResolved)
def _omen_resolved(state: State, event: e.OmenResolved) -> None:
    if omen := state.world.omens.get(event.id):
        omen.resolved = True
