"""Blood and Guts, falling, and rest."""

from ...events.arc import commands as c
from ...projections.arc.character import APPROACHES, HEALTH
from ..framework.command_types import Recording
from ..framework.params import AMOUNT, CHARACTERS, DAMAGE_MOD, NUMBER, WHO, argument, choice, faces, one_of, option
from ..framework.rests import NIGHTS, rest_lines
from .checks import SPLIT

CAST = argument("cast", CHARACTERS, "Who", nargs=-1)

damage = Recording(
    "damage",
    c.Damage,
    """Deal damage to Blood or Guts. AMOUNT may be dice.

    If that track is at 0 already, it comes off the Approaches.""",
    "damage Ila 3 --to blood",
    [
        *AMOUNT,
        option("--to", one_of("blood", "guts"), "The track that it harms.", "Track", required=True),
        SPLIT,
        DAMAGE_MOD,
    ],
)

heal = Recording(
    "heal",
    c.Heal,
    "Restore Blood, Guts or an Approach. AMOUNT may be dice.",
    "heal Ila 1d6 --to blood",
    [*AMOUNT, option("--to", choice((*HEALTH, *APPROACHES), "TRACK"), "blood, guts, or an Approach.", required=True)],
)

fall = Recording(
    "fall",
    c.Fall,
    """Record what a fallen hero chooses.

    Living restores the Approaches and rolls a consequence; a 6 is death.""",
    "fall Ila live --dice 3",
    [
        WHO,
        argument("choice", one_of("live", "die")),
        option("--dice", faces(sides=6), "The d6, and any rerolls of a repeat: 2,5."),
    ],
)

rest = Recording(
    "rest",
    c.Rest,
    """Take a short or a long rest.

    A short one recovers 1d6 Blood and 1d6 Guts. A long one rolls both afresh, or shares out 7 points.
    With no names, every hero present rests.""",
    "rest short Ila --dice 4,2\nrest long Ila --dice 3,5,2,6\nrest long Oren --blood 4 --guts 3",
    [
        argument("kind", one_of("short", "long")),
        CAST,
        option("--dice", faces(sides=6), "The faces for Blood, then those for Guts."),
        option("--blood", NUMBER, "Share out points instead of rerolling: so many to Blood."),
        option("--guts", NUMBER, "And so many to Guts."),
        NIGHTS,
    ],
    brief=rest_lines,
)
