"""The Narrator's lists to look things up in."""

from ....core.queries.view import View
from ....core.rules import sheet_keys
from ....core.rules.common import definitions
from ....events.common.definitions import PREPARED_KINDS
from .. import kit
from ..forms import wording

TITLES = {"define": "Definitions", "rule": "House rules"}


def listing(view: View, name: str) -> kit.Lists:
    if name == "define":
        kinds = {kind: it for kind, it in definitions.kinds(view.game).items() if kind not in PREPARED_KINDS}
        return {
            kind.capitalize(): [
                kit.Listed(name, sheet_keys.written(keys)) for name, keys in sorted(it.defined(view.state).items())
            ]
            for kind, it in kinds.items()
        }
    about = {name: wording.for_a_page(wording.quoting(rule.about)) for name, rule in view.game.house_rules.items()}
    return {"As they stand": [kit.Listed(name, str(view.state.rules[name]), text) for name, text in about.items()]}
