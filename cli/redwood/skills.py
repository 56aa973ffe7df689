"""Improving a skill."""

from ...events.redwood import commands as c
from ..framework.command_types import Recording, joined
from ..framework.params import NUMBER, WHO, argument, choice, option
from .options import skills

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
