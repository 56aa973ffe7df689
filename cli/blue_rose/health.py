"""Damage, healing, fatigue, rest and corruption."""

from msgspec.structs import replace

from ...core.blue_rose.house_rules import DIFFICULTIES
from ...core.blue_rose.tables.corrupt_acts import CORRUPT_ACTS
from ...core.prose import listed
from ...events.blue_rose import commands as c
from ..framework.command_types import Group, Recording
from ..framework.params import AMOUNT, CHARACTERS, DAMAGE_MOD, NUMBER, WHO, argument, one_of, option
from ..framework.rests import NIGHTS, rest_lines
from .options import ABILITY_OR_FOCUS, PENETRATING, ROLLING, SUBDUE, TARGET_NUMBER, target_number, tn

_ACTS_HELP = f"The target number, or the transgression: {listed(CORRUPT_ACTS, 'or')}."
CORRUPT_ACT = replace(
    TARGET_NUMBER,
    read=lambda text: CORRUPT_ACTS.get(text.lower()) or target_number(text),
    choices=(*CORRUPT_ACTS, *DIFFICULTIES),
)
HOW_MANY = argument("amount", NUMBER, required=False)

damage = Recording(
    "damage",
    c.Damage,
    "Deal damage, less armour. AMOUNT may be dice.",
    "damage Aria 8\ndamage Kel 2d6 --penetrating",
    [*AMOUNT, DAMAGE_MOD, PENETRATING, SUBDUE],
)

heal = Recording("heal", c.Heal, "Restore Health. AMOUNT may be dice.", "heal Aria 1d6+2", AMOUNT)

fatigue = Group(
    "fatigue",
    "Add fatigue, or test against it.",
    Recording("add", c.AddFatigue, "Add levels of fatigue.", "fatigue add Aria", [WHO, HOW_MANY]),
    Recording(
        "test",
        c.FatigueTest,
        "Test against fatigue. A failure adds a level.",
        "fatigue test Aria --tn 13",
        [
            WHO,
            tn(required=True),
            option("--test what", ABILITY_OR_FOCUS, "If not Willpower (Self-Discipline).", "Test"),
            *ROLLING,
        ],
    ),
)

rest = Recording(
    "rest",
    c.Rest,
    """Take a breather, a light rest, or sleep.

    With no names, every hero present who can does.""",
    "rest sleep\nrest breather Aria",
    [argument("kind", one_of("breather", "light", "sleep")), argument("cast", CHARACTERS, "Who", nargs=-1), NIGHTS],
    brief=rest_lines,
)

corruption = Group(
    "corruption",
    "Risk, gain, resist, embrace or renounce corruption.",
    Recording(
        "test",
        c.CorruptionTest,
        "Test against corruption. A failure adds a point.",
        "corruption test Aria --tn 13",
        [WHO, option("--tn", CORRUPT_ACT, _ACTS_HELP, "Target number", required=True), *ROLLING],
    ),
    Recording("add", c.AddCorruption, "Add points of corruption.", "corruption add Kel", [WHO, HOW_MANY]),
    Recording(
        "resist", c.ResistFate, "Test against the urge to follow Fate.", "corruption resist Kel", [WHO, *ROLLING]
    ),
    Recording("embrace", c.Embrace, "Embrace corruption: its penalty ends.", "corruption embrace Kel", [WHO]),
    Recording("renounce", c.Renounce, "Turn back from an embrace.", "corruption renounce Kel", [WHO]),
)
