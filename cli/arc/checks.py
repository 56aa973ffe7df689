"""Skill checks, attacks, and what can follow them."""

from ...core.rules import sheet_keys
from ...events.arc import commands as c
from ...projections.arc.character import APPROACHES, SKILLS
from ..framework.command_types import Recording, TextRecording, joined
from ..framework.fields import Holds
from ..framework.params import (
    CALLED_DAMAGE,
    CHARACTER,
    DAMAGE_MOD,
    MOD,
    NUMBER,
    TARGET_ARGUMENT,
    TEXT,
    WHO,
    argument,
    choice,
    faces,
    flag,
    one_of,
    option,
    read_pair,
)


def _split(text: str) -> dict[str, int]:
    points: dict[str, int] = {}
    for approach, value in map(read_pair, text.replace(",", " ").split()):
        points[approach] = points.get(approach, 0) + sheet_keys.whole(value, 0)
    return points


SKILL = argument("skill", choice(SKILLS))
SPLIT = option("--split", Holds("keys", "APPROACH=N,...", _split), "Where damage to the Approaches goes: careful=2.")
ROLLING = (
    option("--dice", faces(sides=6), "The d6 rolled at the table. After a 1, add the second: 1,4."),
    option("--total", NUMBER, "The die as a player called it out.", "Total, as called out"),
    MOD,
)
CHECKING = (
    SKILL,
    argument("approach", choice(APPROACHES)),
    option("--difficulty", NUMBER, "From +1 (easy) to -3, added to the TN."),
    option("--assist", CHARACTER, "Who helps, adding their major Bond levels.", "Helper", multiple=True),
    *ROLLING,
)

check = Recording(
    "check",
    c.SkillCheck,
    """Make a skill check: a d6 under skill plus Approach.

    APPROACH is creative, careful or concerted.

    Short, as `t`: `t Ila weaponry careful -1 dice=4`. In a conflict, NAME is whoever's turn it is.""",
    "check Ila weaponry careful --dice 4\ncheck Ila weaponry creative --difficulty -1 --assist Oren",
    [WHO, *CHECKING],
)

attack = Recording(
    "attack",
    c.Attack,
    """Attack: a success deals the TN plus the damage bonus.

    Physique and Weaponry harm Blood; Impose and Insight harm Guts.""",
    "attack Ila Witch weaponry careful --dice 2",
    [
        WHO,
        TARGET_ARGUMENT,
        *CHECKING,
        option("--to", one_of("blood", "guts"), "The track that it harms, if the skill does not say.", "Track"),
        flag("--far", "No enemy who stands ground is near the attacker."),
        SPLIT,
        CALLED_DAMAGE,
        DAMAGE_MOD,
    ],
)

choose = TextRecording(
    "choose",
    c.Choose,
    """Settle a tie.

    With a consequence the check succeeds, and with an opportunity it fails.""",
    'choose Ila consequence "Her blade is notched"',
    [WHO, argument("choice", one_of("consequence", "opportunity")), argument("text", TEXT, nargs=-1)],
    joined("text"),
)

upgrade = Recording(
    "upgrade",
    c.Upgrade,
    "Pay Blood or Guts to lift the last check one step.",
    "upgrade Ila guts",
    [WHO, argument("pay", one_of("blood", "guts"))],
)

reroll = Recording(
    "reroll",
    c.Reroll,
    "Roll the last check again, paid from another's Bond.",
    "reroll Ila --bond Oren --dice 2",
    [WHO, option("--bond", CHARACTER.called("OTHER"), "Who pays, from their Bond with NAME.", required=True), *ROLLING],
)

advantage = Recording(
    "advantage",
    c.Advantage,
    "Add NAME's skill rank to an ally's next check.",
    "advantage Oren Ila weaponry",
    [WHO, argument("target", CHARACTER.called("ALLY"), "Ally"), SKILL],
)
