"""HP, rest, conditions, usage dice and improvement."""

from ...core.rules import sheet_keys
from ...events.redwood import commands as c
from ...projections.redwood.character import ATTRIBUTES
from ...projections.redwood.conditions import CONDITIONS
from ..framework.command_types import Group, Recording, joined
from ..framework.fields import Holds
from ..framework.params import AMOUNT, CHARACTER, CHARACTERS, DAMAGE_MOD, NAME, NUMBER, WHO, argument, choice, option
from .attribute_tests import HARM, PENETRATING, edges, rolling, skills


def _sides(die: str) -> int:
    return sheet_keys.whole(die.lower().removeprefix("u").removeprefix("1d").removeprefix("d"))


CONDITION = (
    WHO,
    argument("condition", choice(CONDITIONS)),
    argument("on", Holds("name", choices=tuple(ATTRIBUTES)), nargs=-1),
)
USAGE = argument(
    "usage", choice(lambda draft: draft.state.table()["usage"], "NAME"), "Resource", nargs=-1, required=True
)
SIDES = Holds("choice", "DIE", _sides, ("d4", "d6", "d8", "d10", "d12", "d20"))

damage = Recording(
    "damage",
    c.Damage,
    "Deal damage, less armour. AMOUNT may be dice.",
    "damage Puka 3\ndamage Bear 2d6 --type fire",
    [*AMOUNT, HARM, PENETRATING, DAMAGE_MOD, *edges()],
)

heal = Recording("heal", c.Heal, "Restore HP. AMOUNT may be dice.", "heal Puka 1d6", AMOUNT)

die = Recording("die", c.Die, "Record a death, as when help comes too late.", "die Bear", [WHO])

rest = Recording(
    "rest",
    c.Rest,
    """Clear stress, and being broken.

    With no names, every player character rests. Any HP regained is entered with `heal`.""",
    "rest\nrest Puka",
    [argument("cast", CHARACTERS, "Who", nargs=-1)],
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

usage = Group(
    "usage",
    "Add, roll or remove a usage die.",
    Recording(
        "add",
        c.AddUsage,
        "Give a resource a usage die, or a fresh one.",
        "usage add Torch d8",
        [argument("name", NAME, nargs=-1, required=True), argument("sides", SIDES, "Die")],
        joined("name"),
    ),
    Recording(
        "roll",
        c.RollUsage,
        "Use a resource. On a 1 or 2 its die shrinks.",
        "usage roll Torch --dice 2",
        [USAGE, option("--by who", CHARACTER, "Who rolls."), *rolling()],
        joined("usage"),
    ),
    Recording("remove", c.RemoveUsage, "Stop tracking a resource.", "usage remove Torch", [USAGE], joined("usage")),
)

improve = Recording(
    "improve",
    c.Improve,
    "Raise a skill, and clear its marks.",
    "improve Puka sneaking",
    [
        WHO,
        argument("skill", choice(skills), nargs=-1, required=True),
        option("--by amount", NUMBER, "By how much, if not 1. With 0, only the marks go."),
    ],
    joined("skill"),
)
