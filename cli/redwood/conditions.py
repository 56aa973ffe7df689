"""Conditions."""

from ...events.redwood import commands as c
from ...projections.redwood.character import ATTRIBUTES
from ...projections.redwood.conditions import CONDITIONS
from ..framework.command_types import Group, Recording, joined
from ..framework.fields import Holds
from ..framework.params import WHO, argument, choice

CONDITION = (
    WHO,
    argument("condition", choice(CONDITIONS)),
    argument("on", Holds("name", choices=tuple(ATTRIBUTES)), nargs=-1),
)

condition = Group(
    "condition",
    "Add a condition, or remove one.",
    Recording(
        "add",
        c.AddCondition,
        f"""Add a condition: {", ".join(CONDITIONS)}.

        ON is the attribute that is impaired or enhanced, or what someone is vulnerable or resistant to.""",
        "condition add Puka impaired quick\ncondition add Bear vulnerable fire",
        CONDITION,
        joined("on"),
    ),
    Recording(
        "remove", c.RemoveCondition, "End a condition.", "condition remove Puka impaired", CONDITION, joined("on")
    ),
)
