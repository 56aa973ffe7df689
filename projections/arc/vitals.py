"""The fold for what is on a sheet: Blood, Guts, Approaches, Bonds, XP, spells and techniques."""

from ...events.arc import events as e
from ..fold import Fold
from ..state import Gauge
from .hero import APPROACHES, HIGHEST_SCORE, Hero, Power
from .state import ArcState as State

FOLD = Fold()


@FOLD.about(e.Damaged)
def _damaged(state: State, hero: Hero, event: e.Damaged) -> None:
    if event.amount <= 0 or hero.state == "dead":
        return
    if hero.gauges[event.to].now:
        hero.gauges[event.to].move(-event.amount)
        return
    _wear_down(hero, event.amount, event.split)
    if not any(approach.now for approach in hero.approaches()):
        hero.state = "dead" if state.dies_at_once(hero) else "fallen"


def _wear_down(hero: Hero, amount: int, split: dict[str, int]) -> None:
    """What the table did not place, or placed where there is nothing left, goes point by point to the highest."""
    for approach, points in split.items():
        taken = min(points, amount, hero.gauges[approach].now)
        hero.gauges[approach].now -= taken
        amount -= taken
    approaches = hero.approaches()
    for _ in range(min(amount, sum(approach.now for approach in approaches))):
        max(approaches, key=lambda approach: approach.now).now -= 1


@FOLD.about(e.Sacrificed)
def _sacrificed(state: State, hero: Hero, event: e.Sacrificed) -> None:
    hero.gauges[event.to].move(-event.amount)


@FOLD.about(e.Healed)
def _healed(state: State, hero: Hero, event: e.Healed) -> None:
    if hero.state != "dead":
        hero.gauges[event.to].move(event.amount)


@FOLD.about(e.Renewed)
def _renewed(state: State, hero: Hero, event: e.Renewed) -> None:
    if hero.state != "dead":
        hero.gauges[event.to] = Gauge(event.amount, event.amount)


@FOLD.about(e.Survived)
def _survived(state: State, hero: Hero, event: e.Survived) -> None:
    hero.state = "standing"
    hero.consequences = tuple(sorted({*hero.consequences, event.consequence}))
    for approach in hero.approaches():
        approach.now = approach.most


@FOLD.about(e.Died)
def _died(state: State, hero: Hero, event: e.Died) -> None:
    hero.state = "dead"


@FOLD.about(e.BondGrew)
def _bond_grew(state: State, hero: Hero, event: e.BondGrew) -> None:
    reach = min(state.number(f"{event.deed}-reaches"), state.number("bond-most")) * state.number("bond-minors")
    levels = hero.bonds.get(event.target, 0)
    hero.bonds[event.target] = max(levels, min(levels + event.amount, reach))


@FOLD.about(e.BondSpent)
def _bond_spent(state: State, hero: Hero, event: e.BondSpent) -> None:
    if event.target in hero.bonds:
        hero.bonds[event.target] = max(0, hero.bonds[event.target] - event.amount)


@FOLD.about(e.XpGained)
def _xp_gained(state: State, hero: Hero, event: e.XpGained) -> None:
    hero.xp += event.amount


@FOLD.about(e.Improved)
def _improved(state: State, hero: Hero, event: e.Improved) -> None:
    hero.xp = max(0, hero.xp - event.cost)
    raised = hero.score(event.what) + 1
    if event.what in APPROACHES:
        hero.gauges[event.what].set(None, min(raised, HIGHEST_SCORE))
    else:
        state.assign(hero, {event.what: raised})


@FOLD.about(e.PowerLearnt)
def _power_learnt(state: State, hero: Hero, event: e.PowerLearnt) -> None:
    """Learning it again takes the place of what they knew."""
    hero.powers = {id: power for id, power in hero.powers.items() if power.name != event.name}
    hero.powers[event.id] = Power(event.name, event.kind, Gauge(event.uses, event.uses))


@FOLD.about(e.PowerUsed)
def _power_used(state: State, hero: Hero, event: e.PowerUsed) -> None:
    if power := hero.powers.get(event.id):
        power.uses.move(-1)


@FOLD.about(e.PowerRestored)
def _power_restored(state: State, hero: Hero, event: e.PowerRestored) -> None:
    if power := hero.powers.get(event.id):
        power.uses.move(event.uses or power.uses.most)
