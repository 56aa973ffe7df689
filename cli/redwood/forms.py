"""What the live table calls Redwood's commands, and which it keeps at hand."""

from typing import Any

from ..serve.forms.catalog import GameForms


def _toolbar(status: dict[str, Any]) -> list[str]:
    return ["call", "test", "damage", "heal", "condition add", "rest", "usage roll" if status["usage"] else "usage add"]


FORMS = GameForms(
    labels={
        "attack": "Any attack", "group": "Group test", "cost": "Success at a cost", "condition add": "Add a condition",
        "condition remove": "End a condition", "usage add": "Add a usage die", "usage roll": "Roll a usage die",
        "usage remove": "Remove a usage die",
    },
    toolbar=_toolbar,
    on_a_card=("damage", "heal"),
    usual=("condition add", "condition remove"),
    prominent=("skill", "purpose", "weapon", "penetrating"),
    seldom_keys=("stress", "broken", "conditions"),
)  # fmt: skip
