"""The fold for Health, fatigue, corruption and Conviction."""

from ...events.blue_rose import events as e
from ...events.common import RuleChanged
from ..fold import Fold
from .hero import REDEMPTION_POINTS, Hero
from .state import BlueRoseState as State

FOLD = Fold()


@FOLD.about(e.Damaged)
def _damaged(state: State, hero: Hero, event: e.Damaged) -> None:
    if event.amount <= 0 or hero.state == "dead":
        return
    hero.treated = False
    if event.amount < hero.health:
        hero.health -= event.amount
    elif event.subdue and hero.health and not hero.gone:
        hero.health, hero.state = 1, "unconscious"
    else:
        state.fall(hero)


def _heal(hero: Hero, amount: int) -> None:
    if amount > 0 and hero.state != "dead":
        hero.health = min(hero.max_health, hero.health + amount)
        if hero.state != "standing" and not hero.gone:
            hero.rise()


@FOLD.about(e.Healed)
def _healed(state: State, hero: Hero, event: e.Healed) -> None:
    if event.raises and event.amount > 0 and hero.state == "dead":
        hero.rise()
    _heal(hero, event.amount)
    hero.treated |= event.first_aid


@FOLD.about(e.Slain)
def _slain(state: State, hero: Hero, event: e.Slain) -> None:
    hero.health, hero.state = 0, "dead"


@FOLD.about(e.Woken)
def _woken(state: State, hero: Hero, event: e.Woken | e.Rested) -> None:
    if hero.state == "unconscious":
        hero.state = "standing"


@FOLD.about(e.Stabilized)
def _stabilized(state: State, hero: Hero, event: e.Stabilized) -> None:
    hero.stable = hero.state == "dying"


@FOLD.about(e.Rested)
def _rested(state: State, hero: Hero, event: e.Rested) -> None:
    if hero.state == "dead":
        return
    if hero.fatigue <= event.clears:
        hero.fatigue = 0
    hero.tiring_casts = 0
    _heal(hero, event.amount)
    _woken(state, hero, event)
    breathers = state.world.breathers
    if event.kind == "breather":
        breathers[hero.id] = breathers.get(hero.id, 0) + 1
    elif event.kind == "sleep":
        breathers.pop(hero.id, None)


@FOLD.about(e.FatigueGained)
def _fatigue_gained(state: State, hero: Hero, event: e.FatigueGained) -> None:
    state.tire(hero, event.amount)


@FOLD.about(e.CorruptionGained)
def _corruption_gained(state: State, hero: Hero, event: e.CorruptionGained) -> None:
    hero.corruption += event.amount
    state.wither(hero)


@FOLD.about(e.CorruptionEmbraced)
def _embraced(state: State, hero: Hero, event: e.CorruptionEmbraced) -> None:
    hero.embraced = True


@FOLD.about(e.CorruptionRenounced)
def _renounced(state: State, hero: Hero, event: e.CorruptionRenounced) -> None:
    hero.embraced = False
    state.wither(hero)


@FOLD.about(e.ConvictionSpent)
def _conviction_spent(state: State, hero: Hero, event: e.ConvictionSpent) -> None:
    hero.conviction = max(0, hero.conviction - 1)
    if state.world.encounter:
        state.world.encounter.this_round.append((hero.id, event.benefit))


@FOLD.about(e.ConvictionGained)
def _conviction_gained(state: State, hero: Hero, event: e.ConvictionGained) -> None:
    hero.conviction = min(hero.conviction + 1, state.max_conviction(hero))


@FOLD.about(e.ConvictionForgone)
def _conviction_forgone(state: State, hero: Hero, event: e.ConvictionForgone) -> None:
    if hero.corruption:
        redeemed, hero.redemption = divmod(hero.redemption + 1, REDEMPTION_POINTS)
        hero.corruption -= redeemed


@FOLD.on(RuleChanged)
def _rule_changed(state: State, event: RuleChanged) -> None:
    for hero in state.characters.values():
        hero.conviction = min(hero.conviction, state.max_conviction(hero))
