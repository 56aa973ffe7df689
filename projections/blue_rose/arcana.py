"""The fold for what casters remember of their arcana."""

from ...events.blue_rose import events as e
from ..fold import Fold
from .character import BlueRoseCharacter
from .state import BlueRoseState as State

FOLD = Fold()


@FOLD.on(e.Tested)
def _tested(state: State, event: e.Tested) -> None:
    state.world.idle_cast = event.kind == "arcana" and event.success is not False


@FOLD.on(e.Damaged, e.Healed, e.EffectBegan)
def _took_effect(state: State, event: e.Damaged | e.Healed | e.EffectBegan) -> None:
    state.world.idle_cast = False


@FOLD.about(e.ArcanumCast)
def _arcanum_cast(state: State, character: BlueRoseCharacter, event: e.ArcanumCast) -> None:
    name, idle = event.arcanum, state.world.idle_cast
    state.world.idle_cast = False
    character.tiring_casts += event.tiring
    remembered = character.arcana[name] = character.recall(name, event.lore)
    if remembered.effect is None:
        character.effectless[name] = idle and character.effectless.get(name, True)
