"""Exertion, and the follow-ups to a failed test. What those do to the test happens where it is rolled."""

from msgspec.structs import replace

from ...events.entry import Check
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.state import RedwoodState
from .. import names, under
from ..errors import Refusal, quoted
from ..game import Rules
from . import edges
from .sheet import Red

RULES = Rules()
PURPOSES = ("spell", "ability", "gambit", "horror")


def _latest(state: RedwoodState, who: str) -> int | None:
    test = state.world.last_tests.get(who)
    return test.entry if test else None


@RULES.resolves(c.Exert)
def _resolve_exert(state: RedwoodState, command: c.Exert) -> c.Exert:
    purpose = command.purpose and names.match(command.purpose, PURPOSES, "reason to exert")
    if command.reroll:
        follows = under.followed(state, command.who, command.follows or _latest(state, command.who), "test")
        return replace(command, purpose=purpose, follows=follows)
    if command.reroll_dice or command.damage_dice or (command.reroll_total, command.called_damage) != (None, None):
        raise Refusal("Those dice are for a reroll.", "Add --reroll, or leave them out.")
    return replace(command, purpose=purpose, follows=None)


@RULES.decides(c.Exert)
def _exert(ruling: Red, command: c.Exert) -> None:
    hero, sides = ruling.who(command.who), ruling.state.number("exertion-die")
    under.alive(ruling, hero.id)
    if hero.state == "dying":
        hint = f"If they are made to, `rosebook fortune {quoted(hero.name)} --or-die` takes its place."
        ruling.object("dying", f"{hero.name} is dying, and cannot exert.", hint)
    if command.purpose == "spell" and "deafened" in hero.conditions:
        hint = f"First `rosebook condition remove {quoted(hero.name)} deafened`."
        ruling.object("deafened", f"{hero.name} is deafened, and cannot use supernatural abilities.", hint)
    if command.reroll:
        under.still_latest(ruling, hero.id, command.follows, _latest(ruling.state, hero.id), "test")
    edge = command.advantage - command.disadvantage
    shown = under.show(ruling, "exertion", (edges.count(ruling, edge), sides), command.dice, command.total, hero)
    kept = edges.keep(shown, edge, lambda face: -face)
    check = Check("exertion", hero.id, "stress", sides, (kept.face,), kept.dropped, total=kept.face, origin=kept.origin)
    ruling.checks.append(check)
    ruling.emit(e.Exerted(hero.id, kept.face))
    ruling.result["exerted"] = kept.face


@RULES.resolves(c.Cost)
def _resolve_cost(state: RedwoodState, command: c.Cost) -> c.Cost:
    entry = command.follows or _latest(state, command.who)
    return replace(command, follows=under.followed(state, command.who, entry, "test"))


@RULES.decides(c.Cost)
def _cost(ruling: Red, command: c.Cost) -> None:
    under.alive(ruling, command.who)
    under.still_latest(ruling, command.who, command.follows, _latest(ruling.state, command.who), "test")
