"""The rules for free rolls."""

from msgspec.structs import replace

from ....events import common as c
from ....projections.state import AnyState
from .. import dice_notation
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()


@RULES.resolves(c.Roll)
def _resolve(state: AnyState, command: c.Roll) -> c.Roll:
    expression, reason = dice_notation.with_reason(command.expression)
    return replace(command, expression=expression, reason=reason or command.reason)


@RULES.decides(c.Roll)
def _roll(ruling: AnyRuling, command: c.Roll) -> None:
    by = ruling.who(command.who) if command.who else None
    throw = ruling.throw("roll", command.expression, command.dice, by)
    what = f"{command.expression} ({command.reason})" if command.reason else command.expression
    ruling.checks.append(throw.check("roll", command.who, what, throw.total))
    ruling.result.update(total=throw.total, dice=throw.faces, dropped=throw.dropped)
