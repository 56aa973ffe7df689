"""The Narrator's lists to look things up in."""

from ....core.queries.view import View
from ....core.rules import sheet_keys
from ....core.rules.common import definitions
from .. import kit
from ..forms import wording

TITLES = {"items": "Items", "thread": "Open threads", "define": "Definitions", "rule": "House rules"}


def listing(view: View, name: str) -> kit.Lists:
    match name:
        case "items":
            return {who[:1].upper() + who[1:]: kit.items(held) for who, held in view.items()["holders"].items()}
        case "thread":
            return kit.threads(view, most=None)
        case "define":
            kinds = {kind.capitalize(): it.defined(view.state) for kind, it in definitions.kinds(view.game).items()}
            return {
                kind: [kit.Listed(name, sheet_keys.written(keys)) for name, keys in sorted(defined.items())]
                for kind, defined in kinds.items()
            }
    about = {name: wording.for_a_page(wording.quoting(rule.about)) for name, rule in view.game.house_rules.items()}
    return {"As they stand": [kit.Listed(name, str(view.state.rules[name]), text) for name, text in about.items()]}
