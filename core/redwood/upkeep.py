"""Conditions, and skills that improve as a session ends."""

from msgspec.structs import replace

from ...events.common import EndSession
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.conditions import parts, written
from ...projections.redwood.state import RedwoodState
from ..rules import common, roll_under
from ..rules.game import Rules
from .attribute_tests import read_skill
from .sheet_keys import RedwoodRuling, read_condition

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
    """Without what it is on, every condition of that name ends."""
    character = ruling.who(command.who)
    borne = map(parts, character.listed_conditions())
    ending = [written(name, on) for name, on in borne if name == command.condition and command.on in ("", on)]
    if not ending:
        message = f"{character.name} is not {written(command.condition, command.on)}."
        ruling.object("condition", message, "`rosebook status` shows everyone's conditions.")
    ruling.emit(*(e.ConditionEnded(character.id, condition) for condition in ending))


@RULES.decides(EndSession)
def _end_session(ruling: RedwoodRuling, command: EndSession) -> None:
    common.end_session(ruling, command)
    marks = {
        character.name: ruling.state.sheet(character)["marks"] for character in ruling.everyone() if character.marks
    }
    ruling.result["marks"] = {name: marked for name, marked in marks.items() if marked}


@RULES.resolves(c.Improve)
def _resolve_improve(state: RedwoodState, command: c.Improve) -> c.Improve:
    return replace(command, skill=read_skill(command.skill, [state.characters[command.who]]))


@RULES.decides(c.Improve)
def _improve(ruling: RedwoodRuling, command: c.Improve) -> None:
    roll_under.alive(ruling, command.who)
    ruling.emit(e.Improved(command.who, command.skill, command.amount))
    ruling.result["rank"] = ruling.who(command.who).skills.get(command.skill, 0) + command.amount
