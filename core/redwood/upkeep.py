"""Conditions, and skills that improve as a session ends."""

from msgspec.structs import replace

from ...events.common import EndSession
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.conditions import parts, written
from ...projections.redwood.state import RedwoodState
from .. import common, under
from ..game import Rules
from .sheet import Red, read_condition
from .tests import read_skill

RULES = Rules()


@RULES.resolves(c.AddCondition, c.RemoveCondition)
def _resolve_condition(state: RedwoodState, command: c.AddCondition) -> c.AddCondition:
    name, on = read_condition(command.condition, command.on, complete=not isinstance(command, c.RemoveCondition))
    return replace(command, condition=name, on=on)


@RULES.decides(c.AddCondition)
def _add(ruling: Red, command: c.AddCondition) -> None:
    hero, condition = ruling.who(command.who), written(command.condition, command.on)
    under.alive(ruling, hero.id)
    if condition in hero.listed_conditions():
        ruling.object("condition", f"{hero.name} is {condition} already.", "Conditions do not stack.")
    ruling.emit(e.ConditionBegan(hero.id, condition))


@RULES.decides(c.RemoveCondition)
def _remove(ruling: Red, command: c.RemoveCondition) -> None:
    """Without what it is on, every condition of that name ends."""
    hero = ruling.who(command.who)
    borne = map(parts, hero.listed_conditions())
    ending = [written(name, on) for name, on in borne if name == command.condition and command.on in ("", on)]
    if not ending:
        message = f"{hero.name} is not {written(command.condition, command.on)}."
        ruling.object("condition", message, "`rosebook status` shows everyone's conditions.")
    ruling.emit(*(e.ConditionEnded(hero.id, condition) for condition in ending))


@RULES.decides(EndSession)
def _end_session(ruling: Red, command: EndSession) -> None:
    common.end_session(ruling, command)
    marks = {hero.name: ruling.state.sheet(hero)["marks"] for hero in ruling.everyone() if hero.marks}
    ruling.result["marks"] = {name: marked for name, marked in marks.items() if marked}


@RULES.resolves(c.Improve)
def _resolve_improve(state: RedwoodState, command: c.Improve) -> c.Improve:
    return replace(command, skill=read_skill(command.skill, [state.characters[command.who]]))


@RULES.decides(c.Improve)
def _improve(ruling: Red, command: c.Improve) -> None:
    under.alive(ruling, command.who)
    ruling.emit(e.Improved(command.who, command.skill, command.amount))
    ruling.result["rank"] = ruling.who(command.who).skills.get(command.skill, 0) + command.amount
