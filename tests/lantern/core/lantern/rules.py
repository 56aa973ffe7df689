from msgspec.structs import replace

from ...events.lantern import Dare, Dimmed
from ...events.outcomes import COMMON_OUTCOMES
from ..rules.game import Rules

RULES = Rules()
TN = 5


@RULES.decides(Dare)
def _dare(ruling, command):
    character = ruling.who(command.who)
    throw = ruling.throw("test", "d6", command.dice, character)
    throw.modify(character.nerve, "Nerve")
    success = ruling.result["success"] = throw.total >= TN
    check, outcome = throw.check("test", character.id, "Nerve", throw.total), "success" if success else "failure"
    ruling.checks.append(replace(check, tn=TN, success=success, outcome=outcome, says=COMMON_OUTCOMES[outcome].says))
    if not success:
        ruling.emit(Dimmed(character.id, 1))
