"""The rules for free rolls."""

from msgspec.structs import replace

from ....events import common as c
from ....projections.state import AnyState
from ...errors import Refusal
from .. import dice_notation
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()


@RULES.resolves(c.Roll)
def _resolve(state: AnyState, command: c.Roll) -> c.Roll:
    expression, reason = dice_notation.with_reason(command.expression)
    if reason and reason.split()[-1].strip(".,;:!?()[]-").casefold() in ("secret", "secretly"):
        raise Refusal(
            f"'{reason[-40:]}' could be the roll's reason, or ask for a secret roll.",
            "Add --secret in place of that word, or give an open roll's reason with --why.",
        )
    return replace(command, expression=expression, reason=reason or command.reason)


@RULES.decides(c.Roll)
def _roll(ruling: AnyRuling, command: c.Roll) -> None:
    by = ruling.who(command.who) if command.who else None
    throw = ruling.throw("roll", command.expression, command.dice, by)
    what = f"{command.expression} ({command.reason})" if command.reason else command.expression
    ruling.checks.append(throw.check("roll", command.who, what, throw.total))
    ruling.result.update(total=throw.total, dice=throw.faces, dropped=throw.dropped)
