"""The fold for Redwood's own events."""

from ...events import common
from ...events.redwood import events as e
from ..fold import Fold
from .character import RedwoodCharacter
from .state import USAGE_DICE, Usage
from .state import RedwoodState as State

FOLD = Fold()


@FOLD.about(e.Tested)
def _tested(state: State, character: RedwoodCharacter, event: e.Tested) -> None:
    state.world.last_tests[character.id] = event


@FOLD.on(common.SceneStarted, common.SessionStarted, common.SessionEnded)
def _scene_changed(state: State, event: object) -> None:
    state.world.last_tests = {}


@FOLD.on(e.Contested)
def _contested(state: State, event: e.Contested) -> None:
    """Do nothing: who won is part of a verdict, and moves no number."""


@FOLD.about(e.Marked)
def _marked(state: State, character: RedwoodCharacter, event: e.Marked) -> None:
    if event.skill in character.skills:
        character.marks[event.skill] = character.marks.get(event.skill, 0) + 1


@FOLD.about(e.Improved)
def _improved(state: State, character: RedwoodCharacter, event: e.Improved) -> None:
    character.skills[event.skill] = character.skills.get(event.skill, 0) + event.amount
    character.marks.pop(event.skill, None)


@FOLD.about(e.Exerted)
def _exerted(state: State, character: RedwoodCharacter, event: e.Exerted) -> None:
    taken = 0 if character.broken else min(event.amount, character.stress.most - character.stress.now)
    character.stress.now += taken
    character.broken |= event.amount > taken
    state.hurt(character, event.amount - taken)


@FOLD.about(e.Damaged)
def _damaged(state: State, character: RedwoodCharacter, event: e.Damaged) -> None:
    state.hurt(character, event.amount)


@FOLD.about(e.Healed)
def _healed(state: State, character: RedwoodCharacter, event: e.Healed) -> None:
    if event.amount > 0 and character.state != "dead":
        character.hp.move(event.amount)
        character.state = "standing"


@FOLD.about(e.Died)
def _died(state: State, character: RedwoodCharacter, event: e.Died) -> None:
    character.hp.now, character.state = 0, "dead"


@FOLD.about(e.Rested)
def _rested(state: State, character: RedwoodCharacter, event: e.Rested) -> None:
    character.stress.now, character.broken = 0, False


@FOLD.about(e.ConditionBegan)
def _condition_began(state: State, character: RedwoodCharacter, event: e.ConditionBegan) -> None:
    if event.condition == "dying":
        state.fall(character)
    elif event.condition not in character.conditions:
        character.conditions += (event.condition,)


@FOLD.about(e.ConditionEnded)
def _condition_ended(state: State, character: RedwoodCharacter, event: e.ConditionEnded) -> None:
    if event.condition == "dying" == character.state:
        state.assign(character, {"state": "standing"})
    character.conditions = tuple(each for each in character.conditions if each != event.condition)


@FOLD.on(e.UsageAdded)
def _usage_added(state: State, event: e.UsageAdded) -> None:
    """Add a usage die, in place of any of its name."""
    others = {id: die for id, die in state.world.usage.items() if die.name != event.name}
    state.world.usage = others | {event.id: Usage(event.name, event.sides)}


@FOLD.on(e.UsageRolled)
def _usage_rolled(state: State, event: e.UsageRolled) -> None:
    die = state.world.usage.get(event.id)
    if die and die.sides and event.shrinks:
        die.sides = USAGE_DICE[USAGE_DICE.index(die.sides) - 1]


@FOLD.on(e.UsageRemoved)
def _usage_removed(state: State, event: e.UsageRemoved) -> None:
    if die := state.world.usage.get(event.id):
        die.removed = True
