"""The fold for what casters remember of their arcana."""

from ...events.blue_rose import events as e
from ..fold import Fold
from .hero import Hero
from .state import BlueRoseState as State

FOLD = Fold()


@FOLD.on(e.Tested)
def _tested(state: State, event: e.Tested) -> None:
    state.world.idle_cast = event.kind == "arcana" and event.success is not False


@FOLD.on(e.Damaged, e.Healed, e.EffectBegan)
def _took_effect(state: State, event: e.Damaged | e.Healed | e.EffectBegan) -> None:
    state.world.idle_cast = False


@FOLD.about(e.ArcanumCast)
def _arcanum_cast(state: State, hero: Hero, event: e.ArcanumCast) -> None:
    name, idle = event.arcanum, state.world.idle_cast
    state.world.idle_cast = False
    hero.tiring_casts += event.tiring
    lore = hero.arcana[name] = hero.lore(name, event.lore)
    if lore.effect is None:
        hero.effectless[name] = idle and hero.effectless.get(name, True)
