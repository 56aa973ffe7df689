"""The fold for ARC's own events, by subject as in `core/arc`."""

from ...events import common
from ...events.arc import events as e
from ..fold import Fold
from ..state import Gauge
from .character import APPROACHES, HIGHEST_SCORE, ArcCharacter, Power
from .state import ArcState as State
from .world import Clock, Conflict, Omen, Tie

FOLD = Fold()
MOST_TIES = 24  # that are remembered, so that the state stays small in a scene that never ends


# Checks


@FOLD.about(e.Checked)
def _checked(state: State, character: ArcCharacter, event: e.Checked) -> None:
    world = state.world
    world.last_checks[character.id] = event.entry
    if character.id in world.open_ties:
        world.open_ties.remove(character.id)
    if event.grade == "tie":
        world.recent_ties = [*world.recent_ties, Tie(character.id, event.entry, bool(event.choice))][-MOST_TIES:]
    if event.grade == "tie" and not event.choice:
        world.open_ties.append(character.id)
    if world.advantages:
        world.advantages = [each for each in world.advantages if each.target != character.id]


@FOLD.on(e.AdvantageMade)
def _advantage_made(state: State, event: e.AdvantageMade) -> None:
    state.world.advantages.append(event)


@FOLD.on(e.Checked, e.AdvantageMade, e.PowerUsed)
def _acted(state: State, event: e.Checked | e.AdvantageMade | e.PowerUsed) -> None:
    if (conflict := state.world.conflict) and (character := state.characters.get(event.who)) and character.group:
        acted = conflict.cast if isinstance(event, e.PowerUsed) else conflict.checked
        if character.id not in acted:
            acted.append(character.id)


@FOLD.on(common.SceneStarted, common.SessionStarted, common.SessionEnded)
def _scene_changed(state: State, event: object) -> None:
    """Close the scene's checks. A conflict may be left for the next sitting, and its advantages with it."""
    world = state.world
    world.lapsed_ties = world.ties()
    world.last_checks, world.open_ties, world.recent_ties = {}, [], []
    if not world.conflict:
        world.advantages = []


# Health


@FOLD.about(e.Damaged)
def _damaged(state: State, character: ArcCharacter, event: e.Damaged) -> None:
    if event.amount <= 0 or character.state == "dead":
        return
    if character.gauges[event.to].now:
        character.gauges[event.to].move(-event.amount)
        return
    _wear_down(character, event.amount, event.split)
    if not any(approach.now for approach in character.approaches()):
        character.state = "dead" if state.dies_at_once(character) else "fallen"


def _wear_down(character: ArcCharacter, amount: int, split: dict[e.Approach, int]) -> None:
    """Take damage off the Approaches.

    What the table did not place, or placed where there is nothing left, goes point by point to the highest.
    """
    for approach, points in split.items():
        taken = min(points, amount, character.gauges[approach].now)
        character.gauges[approach].now -= taken
        amount -= taken
    approaches = character.approaches()
    for _ in range(min(amount, sum(approach.now for approach in approaches))):
        max(approaches, key=lambda approach: approach.now).now -= 1


@FOLD.about(e.Sacrificed)
def _sacrificed(state: State, character: ArcCharacter, event: e.Sacrificed) -> None:
    character.gauges[event.to].move(-event.amount)


@FOLD.about(e.Healed)
def _healed(state: State, character: ArcCharacter, event: e.Healed) -> None:
    if character.state != "dead":
        character.gauges[event.to].move(event.amount)


@FOLD.about(e.Renewed)
def _renewed(state: State, character: ArcCharacter, event: e.Renewed) -> None:
    if character.state != "dead":
        character.gauges[event.to] = Gauge(event.amount, event.amount)


@FOLD.about(e.Survived)
def _survived(state: State, character: ArcCharacter, event: e.Survived) -> None:
    character.state = "standing"
    character.consequences = tuple(sorted({*character.consequences, event.consequence}))
    for approach in character.approaches():
        approach.now = approach.most


@FOLD.about(e.Died)
def _died(state: State, character: ArcCharacter, event: e.Died) -> None:
    character.state = "dead"


# Growth


@FOLD.about(e.BondGrew)
def _bond_grew(state: State, character: ArcCharacter, event: e.BondGrew) -> None:
    reach = min(state.number(f"{event.deed}-reaches"), state.number("bond-most")) * state.number("bond-minors")
    levels = character.bonds.get(event.target, 0)
    character.bonds[event.target] = max(levels, min(levels + event.amount, reach))


@FOLD.about(e.BondSet)
def _bond_set(state: State, character: ArcCharacter, event: e.BondSet) -> None:
    character.bonds[event.target] = min(event.amount, state.number("bond-most") * state.number("bond-minors"))


@FOLD.about(e.BondSpent)
def _bond_spent(state: State, character: ArcCharacter, event: e.BondSpent) -> None:
    if event.target in character.bonds:
        character.bonds[event.target] = max(0, character.bonds[event.target] - event.amount)


@FOLD.about(e.XpGained)
def _xp_gained(state: State, character: ArcCharacter, event: e.XpGained) -> None:
    character.xp += event.amount


@FOLD.about(e.Improved)
def _improved(state: State, character: ArcCharacter, event: e.Improved) -> None:
    character.xp = max(0, character.xp - event.cost)
    raised = character.score(event.what) + 1
    if event.what in APPROACHES:
        character.gauges[event.what].set(None, min(raised, HIGHEST_SCORE))
    else:
        state.assign(character, {event.what: raised})


@FOLD.about(e.PowerLearnt)
def _power_learnt(state: State, character: ArcCharacter, event: e.PowerLearnt) -> None:
    """Add a spell or technique, in place of any that they knew by its name."""
    character.powers = {id: power for id, power in character.powers.items() if power.name != event.name}
    character.powers[event.id] = Power(event.name, event.kind, Gauge(event.uses, event.uses))


@FOLD.about(e.PowerUsed)
def _power_used(state: State, character: ArcCharacter, event: e.PowerUsed) -> None:
    if power := character.powers.get(event.id):
        power.uses.move(-1)


@FOLD.about(e.PowerRestored)
def _power_restored(state: State, character: ArcCharacter, event: e.PowerRestored) -> None:
    if power := character.powers.get(event.id):
        power.uses.move(event.uses or power.uses.most)


# Conflicts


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
    conflict.checked, conflict.cast = [], []
    who = event.of or event.first or ""
    conflict.outsider = "" if who in conflict.plans else who
    if event.of in conflict.plans:
        order = conflict.order()
        passed = {*conflict.done, conflict.turn, *order[: order.index(event.of)]}
        conflict.done, conflict.turn = [id for id in order if id in passed and id != event.of], event.of


@FOLD.on(e.ConflictEnded)
def _conflict_ended(state: State, event: e.ConflictEnded) -> None:
    state.world.conflict, state.world.advantages, state.round = None, [], 0


# Doom


@FOLD.on(e.ClockSet)
def _clock_set(state: State, event: e.ClockSet) -> None:
    clock = Clock(Gauge(event.moments, event.moments), since=event.time if state.in_session else "")
    clock.every = (state.world.clock or clock).every if event.every is None else event.every
    state.world.clock = clock


@FOLD.on(e.ClockAdvanced)
def _clock_advanced(state: State, event: e.ClockAdvanced) -> None:
    if clock := state.world.clock:
        clock.moments.move(-event.amount)
        if event.time:
            clock.since = event.time if state.in_session else ""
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
