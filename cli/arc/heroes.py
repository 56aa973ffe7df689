"""Bonds, Blood and Guts, rest, XP, spells and techniques."""

from collections.abc import Iterable

from ...events.arc import commands as c
from ...projections.arc.character import APPROACHES, HEALTH
from ..framework.command_types import Group, Recording, joined
from ..framework.fields import Draft, Holds
from ..framework.params import (
    AMOUNT,
    CHARACTER,
    CHARACTERS,
    DAMAGE_MOD,
    NUMBER,
    WHO,
    argument,
    choice,
    faces,
    one_of,
    option,
)
from .checks import SPLIT

CAST = argument("cast", CHARACTERS, "Who", nargs=-1)

bond = Recording(
    "bond",
    c.Bond,
    "Raise NAME's Bond by what they took on for OTHER.",
    "bond Oren Ila sacrifice",
    [
        WHO,
        argument("target", CHARACTER.called("OTHER"), "For whom"),
        argument("deed", one_of("inconvenience", "harm", "sacrifice")),
    ],
)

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
    With no names, every player character rests.""",
    "rest short Ila --dice 4,2\nrest long Ila --dice 3,5,2,6\nrest long Oren --blood 4 --guts 3",
    [
        argument("kind", one_of("short", "long")),
        CAST,
        option("--dice", faces(sides=6), "The faces for Blood, then those for Guts."),
        option("--blood", NUMBER, "Share out points instead of rerolling: so many to Blood."),
        option("--guts", NUMBER, "And so many to Guts."),
    ],
)


def _purchases(draft: Draft) -> Iterable[str]:
    from ...core.arc.growth import PRICES

    return PRICES


xp = Group(
    "xp",
    "Earn or spend XP.",
    Recording(
        "gain",
        c.GainXp,
        "Award XP. With no names, to every player character.",
        "xp gain Ila 4\nxp gain 2",
        [CAST, argument("amount", NUMBER)],
    ),
    Recording(
        "spend",
        c.SpendXp,
        "Raise an Approach, a skill, or the blood or guts modifier by one.",
        "xp spend Ila observe",
        [WHO, argument("what", choice(_purchases))],
    ),
)


def _powers(learning: type[c.LearnSpell], example: str) -> Group:
    kind = learning.kind

    def known(draft: Draft) -> list[str]:
        return [power.name for power in draft.actor.powers.values() if power.kind == kind]

    name = argument("name", Holds("name", kind.upper(), choices=known), nargs=-1, required=True)
    power = argument("power", choice(known, kind.upper()), kind.capitalize(), nargs=-1, required=True)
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
            [WHO, power, option("--target", CHARACTER, "Whom it is aimed at.")],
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
