"""Bonds, XP, spells and techniques."""

from collections.abc import Iterable

from ...events.arc import commands as c
from ..framework.command_types import Group, Recording, joined
from ..framework.fields import Holds, PartialCommand
from ..framework.params import CHARACTER, CHARACTERS, NUMBER, WHO, argument, choice, one_of, option

CAST = argument("cast", CHARACTERS, "Who", nargs=-1)

bond = Recording(
    "bond",
    c.Bond,
    """Raise NAME's Bond by what they took on for OTHER.

    Without a deed, --major and --minor say what the Bond is, as for a new hero.""",
    "bond Oren Ila sacrifice\nbond Ila Oren --major 1 --minor 2",
    [
        WHO,
        argument("target", CHARACTER.called("OTHER"), "For whom"),
        argument("deed", one_of("inconvenience", "harm", "sacrifice"), required=False),
        option("--major", NUMBER, "The major levels that it has.", "Major levels"),
        option("--minor", NUMBER, "The minor levels that it has besides.", "Minor levels"),
    ],
)


def _purchases(draft: PartialCommand) -> Iterable[str]:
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

    def known(draft: PartialCommand) -> list[str]:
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
