"""Exertion, and the follow-ups to a failed test. What those do to the test happens where it is rolled."""

from msgspec.structs import replace

from ...events.entry import Check
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.state import RedwoodState
from ..errors import Hint, Refusal
from ..prose import quoted
from ..rules import names, roll_under
from ..rules.game import Rules
from . import advantage
from .ruling import RedwoodRuling

RULES = Rules()
PURPOSES = ("spell", "ability", "gambit", "horror")


def _latest(state: RedwoodState, who: str) -> int | None:
    test = state.world.last_tests.get(who)
    return test.entry if test else None


@RULES.resolves(c.Exert)
def _resolve_exert(state: RedwoodState, command: c.Exert) -> c.Exert:
    purpose = command.purpose and names.match(command.purpose, PURPOSES, "reason to exert")
    if command.reroll:
        follows = roll_under.require_action(state, command.who, command.follows or _latest(state, command.who), "test")
        return replace(command, purpose=purpose, follows=follows)
    if command.reroll_dice or command.damage_dice or (command.reroll_total, command.called_damage) != (None, None):
        raise Refusal("Those dice are for a reroll.", Hint("Add --reroll, or leave them out.", field="reroll"))
    return replace(command, purpose=purpose, follows=None)


@RULES.decides(c.Exert)
def _exert(ruling: RedwoodRuling, command: c.Exert) -> None:
    character, sides = ruling.who(command.who), ruling.state.number("exertion-die")
    roll_under.alive(ruling, character.id)
    if character.state == "dying":
        hint = Hint("If they are made to, {} takes its place.", f"fortune {quoted(character.name)} --or-die")
        ruling.object("dying", f"{character.name} is dying, and cannot exert.", hint)
    if command.purpose == "spell" and "deafened" in character.conditions:
        hint = Hint("First {}.", f"condition remove {quoted(character.name)} deafened")
        ruling.object("deafened", f"{character.name} is deafened, and cannot use supernatural abilities.", hint)
    if command.reroll:
        roll_under.still_latest(ruling, character.id, command.follows, _latest(ruling.state, character.id), "test")
    edge = command.advantage - command.disadvantage
    shown = roll_under.show(
        ruling, "exertion", (advantage.count(ruling, edge), sides), command.dice, command.total, character
    )
    kept = advantage.keep(shown, edge, lambda face: -face)
    check = Check(
        "exertion", character.id, "stress", sides, (kept.face,), kept.dropped, total=kept.face, origin=kept.origin
    )
    ruling.checks.append(check)
    ruling.emit(e.Exerted(character.id, kept.face))
    ruling.result["exerted"] = kept.face


@RULES.resolves(c.Cost)
def _resolve_cost(state: RedwoodState, command: c.Cost) -> c.Cost:
    entry = command.follows or _latest(state, command.who)
    return replace(command, follows=roll_under.require_action(state, command.who, entry, "test"))


@RULES.decides(c.Cost)
def _cost(ruling: RedwoodRuling, command: c.Cost) -> None:
    roll_under.alive(ruling, command.who)
    roll_under.still_latest(ruling, command.who, command.follows, _latest(ruling.state, command.who), "test")
