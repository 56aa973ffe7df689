"""The rules for free rolls."""

from ....events import common as c
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()


@RULES.decides(c.Roll)
def _roll(ruling: AnyRuling, command: c.Roll) -> None:
    by = ruling.who(command.who) if command.who else None
    throw = ruling.throw("roll", command.expression, command.dice, by)
    ruling.checks.append(throw.check("roll", command.who, command.expression, throw.total))
    ruling.result.update(total=throw.total, dice=throw.faces, dropped=throw.dropped)
