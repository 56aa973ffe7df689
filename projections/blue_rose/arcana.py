"""The fold for definitions, rhy-bonds, and what casters remember of their arcana."""

from ...events.blue_rose import events as e
from ...events.blue_rose.definitions import ArcanumDefined, TalentDefined
from ...events.common import CharacterAdded
from ..fold import Fold
from . import definitions
from .character import BlueRoseCharacter
from .state import BlueRoseState as State

FOLD = Fold()


@FOLD.on(ArcanumDefined)
def _arcanum_defined(state: State, event: ArcanumDefined) -> None:
    definitions.store(state.definitions.arcana, event)


@FOLD.on(TalentDefined)
def _talent_defined(state: State, event: TalentDefined) -> None:
    definitions.store(state.definitions.talents, event)


@FOLD.on(CharacterAdded)
def _bondmate_added(state: State, event: CharacterAdded) -> None:
    if not state.world.awaited_bonds:
        return
    name = definitions.folded(event.name)
    for id in state.world.awaited_bonds.pop(name, ()):
        if id in state.characters and definitions.folded(state.characters[id].rhy_bond) == name:
            state.characters[id].rhy_bond = event.who


@FOLD.on(e.Tested)
def _tested(state: State, event: e.Tested) -> None:
    state.world.idle_cast = event.kind == "arcana" and event.success is not False


@FOLD.on(e.Damaged, e.Healed, e.EffectBegan)
def _took_effect(state: State, event: e.Damaged | e.Healed | e.EffectBegan) -> None:
    state.world.idle_cast = False


@FOLD.about(e.ArcanumLearned)
def _arcanum_learned(state: State, character: BlueRoseCharacter, event: e.ArcanumLearned) -> None:
    character.arcana[event.arcanum] = character.recall(event.arcanum, event.lore)


@FOLD.about(e.ArcanumCast)
def _arcanum_cast(state: State, character: BlueRoseCharacter, event: e.ArcanumCast) -> None:
    name, idle = event.arcanum, state.world.idle_cast
    state.world.idle_cast = False
    character.tiring_casts += event.tiring
    remembered = character.arcana[name] = character.recall(name, event.lore)
    if remembered.effect is None:
        character.effectless[name] = idle and character.effectless.get(name, True)
