"""The rules for changing house rules."""

from typing import Any

from ....events import common as c
from ....projections.state import AnyState
from .. import names, sheet_keys
from ..game import Game, Rules
from ..ruling import AnyRuling

RULES = Rules()


@RULES.resolves(c.SetRule, with_game=True)
def _resolve_rule(game: Game, state: AnyState, command: c.SetRule) -> c.SetRule:
    name = names.match(command.name, game.house_rules, "house rule")
    rule = game.house_rules[name]
    key = sheet_keys.choice("choice", *rule.choices) if rule.choices else sheet_keys.number(rule.least, rule.most)
    value: Any = key.read(str(command.value))
    return c.SetRule(name, value)


@RULES.decides(c.SetRule)
def _set_rule(ruling: AnyRuling, command: c.SetRule) -> None:
    ruling.emit(c.RuleChanged(command.name, command.value))
    ruling.result.update(name=command.name, value=command.value)
