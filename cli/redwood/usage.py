"""Usage dice."""

from ...core.rules import sheet_keys
from ...events.redwood import commands as c
from ..framework.command_types import Group, Recording, joined
from ..framework.fields import Holds
from ..framework.params import CHARACTER, NAME, argument, choice, option
from .options import rolling


def _sides(die: str) -> int:
    return sheet_keys.whole(die.lower().removeprefix("u").removeprefix("1d").removeprefix("d"))


USAGE = argument(
    "usage", choice(lambda draft: draft.state.table()["usage"], "NAME"), "Resource", nargs=-1, required=True
)

SIDES = Holds("choice", "DIE", _sides, ("d4", "d6", "d8", "d10", "d12", "d20"))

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
