"""Bonds, Blood and Guts, rest, XP, spells and techniques."""

from ...events.arc import commands as c
from ..framework.command_types import Group, Recording, joined
from ..framework.params import DAMAGE_MOD, FACES, NUMBER, WHO, argument, option
from .checks import SPLIT

AMOUNT = (WHO, argument("amount"), option("--dice --damage-dice dice", FACES, "The faces, if AMOUNT is dice."))
CAST = argument("cast", "NAME", nargs=-1)

bond = Recording(
    "bond",
    c.Bond,
    "Raise NAME's Bond by what they took on for OTHER.",
    "bond Oren Ila sacrifice",
    [WHO, argument("target", "OTHER"), argument("deed", "inconvenience|harm|sacrifice")],
)

damage = Recording(
    "damage",
    c.Damage,
    """Deal damage to Blood or Guts. AMOUNT may be dice.

    If that track is at 0 already, it comes off the Approaches.""",
    "damage Ila 3 --to blood",
    [*AMOUNT, option("--to", "blood|guts", "The track that it harms.", required=True), SPLIT, DAMAGE_MOD],
)

heal = Recording(
    "heal",
    c.Heal,
    "Restore Blood, Guts or an Approach. AMOUNT may be dice.",
    "heal Ila 1d6 --to blood",
    [*AMOUNT, option("--to", "TRACK", "blood, guts, or an Approach.", required=True)],
)

fall = Recording(
    "fall",
    c.Fall,
    """Record what a fallen hero chooses.

    Living restores the Approaches and rolls a consequence; a 6 is death.""",
    "fall Ila live --dice 3",
    [WHO, argument("choice", "live|die"), option("--dice", FACES, "The d6, and any rerolls of a repeat: 2,5.")],
)

rest = Recording(
    "rest",
    c.Rest,
    """Take a short or a long rest.

    A short one recovers 1d6 Blood and 1d6 Guts. A long one rolls both afresh, or shares out 7 points.
    With no names, every player character rests.""",
    "rest short Ila --dice 4,2\nrest long Ila --dice 3,5,2,6\nrest long Oren --blood 4 --guts 3",
    [
        argument("kind", "short|long"),
        CAST,
        option("--dice", FACES, "The faces for Blood, then those for Guts."),
        option("--blood", NUMBER, "Share out points instead of rerolling: so many to Blood."),
        option("--guts", NUMBER, "And so many to Guts."),
    ],
)

xp = Group(
    "xp",
    "Earn or spend XP.",
    Recording(
        "gain",
        c.GainXp,
        "Award XP. With no names, to every player character.",
        "xp gain Ila 4\nxp gain 2",
        [CAST, argument("amount", "N", type=NUMBER)],
    ),
    Recording(
        "spend",
        c.SpendXp,
        "Raise an Approach, a skill, or the blood or guts modifier by one.",
        "xp spend Ila observe",
        [WHO, argument("what")],
    ),
)


def _powers(learning: type[c.LearnSpell], example: str) -> Group:
    kind = learning.kind
    name, power = (argument(field, kind.upper(), nargs=-1, required=True) for field in ("name", "power"))
    return Group(
        kind,
        f"Learn, use or regain a {kind}.",
        Recording(
            "add",
            learning,
            f"Learn a {kind}, or give one that is known a new number of uses.",
            f"{kind} add Ila {example} --uses 2",
            [WHO, name, option("--uses", NUMBER, "How often it can be used. The default is once.")],
            joined("name"),
        ),
        Recording(
            "use",
            c.UsePower,
            "Spend one use.",
            f"{kind} use Ila {example}",
            [WHO, power, option("--target", "NAME", "Whom it is aimed at.")],
            joined("power"),
        ),
        Recording(
            "restore",
            c.RestorePower,
            "Regain uses.",
            f"{kind} restore Ila {example}",
            [WHO, power, option("--uses", NUMBER, "How many. The default is all.")],
            joined("power"),
        ),
    )


spell = _powers(c.LearnSpell, "Ember")
technique = _powers(c.LearnTechnique, "Riposte")
