"""Usage dice."""

from msgspec.structs import replace

from ...events.entry import Check
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...events.redwood.outcomes import OUTCOMES
from ...projections.redwood.state import USAGE_DICE, RedwoodState, Usage
from ..errors import Hint, Refusal
from ..prose import listed, quoted
from ..rules import names, roll_under
from ..rules.game import Rules
from . import advantage
from .ruling import RedwoodRuling

RULES = Rules()


@RULES.resolves(c.AddUsage)
def _resolve_new(state: RedwoodState, command: c.AddUsage) -> c.AddUsage:
    alike = (die.name for die in state.world.usage.values() if names.plain(die.name) == names.plain(command.name))
    return replace(command, name=next(alike, None) or names.new_name(command.name))


@RULES.decides(c.AddUsage)
def _add(ruling: RedwoodRuling, command: c.AddUsage) -> None:
    if command.sides not in USAGE_DICE[1:]:
        sizes = listed((f"d{sides}" for sides in USAGE_DICE[1:]), "or")
        raise Refusal(f"A d{command.sides} is no usage die.", f"Choose from {sizes}.")
    ruling.emit(e.UsageAdded(f"!{ruling.entry}", command.name, command.sides))
    ruling.result["sides"] = command.sides


@RULES.resolves(c.RollUsage, c.RemoveUsage)
def _resolve(state: RedwoodState, command: c.RollUsage | c.RemoveUsage) -> c.RollUsage | c.RemoveUsage:
    known = {id: die.name for id, die in state.world.in_use().items()}
    hint = Hint("Add one with {}.", "usage add", blank="NAME d8")
    return replace(command, usage=names.thing(command.usage, known, "usage die", hint))


def _usage(ruling: RedwoodRuling, id: str) -> Usage:
    die = ruling.state.world.usage.get(id)
    if die is None or die.removed:
        raise Refusal("That usage die is not in play.", "`rosebook status` lists those that are.")
    ruling.uses.append(id)
    return die


@RULES.decides(c.RollUsage)
def _roll(ruling: RedwoodRuling, command: c.RollUsage) -> None:
    die, edge = _usage(ruling, command.usage), command.advantage - command.disadvantage
    if not die.sides:
        ruling.object(
            "pool", f"{die.name} is spent.", Hint("Fill it again with {}.", f"usage add {quoted(die.name)} d6")
        )
    sides, by = die.sides or USAGE_DICE[1], ruling.who(command.who) if command.who else None
    typed, total = command.dice, command.total
    if "usage" in ruling.dice and ruling.dice["usage"].faces == typed:
        sides = ruling.dice["usage"].sides  # a face that the table rolled holds, whatever size the die has become
    kept = advantage.keep(
        roll_under.show(ruling, "usage", (advantage.count(ruling, edge), sides), typed, total, by), edge, int
    )
    shrinks = kept.face <= ruling.state.number("usage-shrinks")
    outcome = "it-shrinks" if shrinks else "it-holds"
    check = Check("usage", None, "usage die", sides, (kept.face,), kept.dropped, origin=kept.origin)
    ruling.checks.append(replace(check, outcome=outcome, says=OUTCOMES[outcome].says))
    ruling.emit(e.UsageRolled(command.usage, shrinks))
    left = USAGE_DICE[max(0, USAGE_DICE.index(die.sides) - shrinks)]
    ruling.result |= {"kept": kept.face, "sides": left, "spent": not left}


@RULES.decides(c.RemoveUsage)
def _remove(ruling: RedwoodRuling, command: c.RemoveUsage) -> None:
    _usage(ruling, command.usage)
    ruling.emit(e.UsageRemoved(command.usage))
