"""HP, death and rest."""

from ...events.redwood import commands as c
from ..framework.command_types import Recording
from ..framework.params import AMOUNT, CHARACTERS, DAMAGE_MOD, WHO, argument
from ..framework.rests import NIGHTS, rest_lines
from .options import HARM, PENETRATING, advantage_options

damage = Recording(
    "damage",
    c.Damage,
    "Deal damage, less armour. AMOUNT may be dice.",
    "damage Puka 3\ndamage Bear 2d6 --type fire",
    [*AMOUNT, HARM, PENETRATING, DAMAGE_MOD, *advantage_options()],
)

heal = Recording("heal", c.Heal, "Restore HP. AMOUNT may be dice.", "heal Puka 1d6", AMOUNT)

die = Recording("die", c.Die, "Record a death, as when help comes too late.", "die Bear", [WHO])

rest = Recording(
    "rest",
    c.Rest,
    """Clear stress, and being broken.

    With no names, every hero present rests. Any HP regained is entered with `heal`.""",
    "rest\nrest Puka",
    [argument("cast", CHARACTERS, "Who", nargs=-1), NIGHTS],
    brief=rest_lines,
)
