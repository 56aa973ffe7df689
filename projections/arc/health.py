"""The fold for what is on a sheet: Blood, Guts, Approaches, Bonds, XP, spells and techniques."""

from ...events.arc import events as e
from ..fold import Fold
from ..state import Gauge
from .character import APPROACHES, HIGHEST_SCORE, ArcCharacter, Power
from .state import ArcState as State

FOLD = Fold()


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


def _wear_down(character: ArcCharacter, amount: int, split: dict[str, int]) -> None:
    """What the table did not place, or placed where there is nothing left, goes point by point to the highest."""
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


@FOLD.about(e.BondGrew)
def _bond_grew(state: State, character: ArcCharacter, event: e.BondGrew) -> None:
    reach = min(state.number(f"{event.deed}-reaches"), state.number("bond-most")) * state.number("bond-minors")
    levels = character.bonds.get(event.target, 0)
    character.bonds[event.target] = max(levels, min(levels + event.amount, reach))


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
    """Learning it again takes the place of what they knew."""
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
