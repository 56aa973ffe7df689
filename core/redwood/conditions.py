"""Conditions: gaining and losing them."""

from msgspec.structs import replace

from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.conditions import parts, written
from ...projections.redwood.state import RedwoodState
from ..rules import roll_under
from ..rules.game import Rules
from .ruling import RedwoodRuling
from .sheet_keys import read_condition

RULES = Rules()


@RULES.resolves(c.AddCondition, c.RemoveCondition)
def _resolve_condition(state: RedwoodState, command: c.AddCondition) -> c.AddCondition:
    name, on = read_condition(command.condition, command.on, complete=not isinstance(command, c.RemoveCondition))
    return replace(command, condition=name, on=on)


@RULES.decides(c.AddCondition)
def _add(ruling: RedwoodRuling, command: c.AddCondition) -> None:
    character, condition = ruling.who(command.who), written(command.condition, command.on)
    roll_under.alive(ruling, character.id)
    if condition in character.listed_conditions():
        ruling.object("condition", f"{character.name} is {condition} already.", "Conditions do not stack.")
    ruling.emit(e.ConditionBegan(character.id, condition))


@RULES.decides(c.RemoveCondition)
def _remove(ruling: RedwoodRuling, command: c.RemoveCondition) -> None:
    """End a condition: without what it is on, every one of that name."""
    character = ruling.who(command.who)
    borne = map(parts, character.listed_conditions())
    ending = [written(name, on) for name, on in borne if name == command.condition and command.on in ("", on)]
    if not ending:
        message = f"{character.name} is not {written(command.condition, command.on)}."
        ruling.object("condition", message, "`rosebook status` shows everyone's conditions.")
    ruling.emit(*(e.ConditionEnded(character.id, condition) for condition in ending))
