"""Conviction."""

from ...events.blue_rose import commands as c
from ..framework.command_types import Group, Recording
from ..framework.params import CALLED_DAMAGE, DAMAGE_DICE, WHO, argument, choice, flag, one_of, option
from .options import CONTESTING, HEAL_DICE, ROLL

BENEFIT = choice(("reroll", "dodge", "surge", "recover", "stabilize", "resist", "other"))

conviction = Group(
    "conviction",
    "Spend or gain Conviction.",
    Recording(
        "spend",
        c.SpendConviction,
        """Spend a point of Conviction.

        BENEFIT is reroll (the last test, keeping the better), dodge, surge (one more action), recover (Health),
        stabilize (the dying clock stops), resist (the urge of Fate), or other. If a reroll makes an action
        succeed, the rolls that then follow can be given with it.""",
        "conviction spend Aria reroll --dice 5,5,6\nconviction spend Aria dodge",
        [
            WHO,
            argument("benefit", BENEFIT),
            option("--roll", "WHICH", "Reroll the fatigue, corruption or courage test that came with an action."),
            *ROLL,
            DAMAGE_DICE,
            CALLED_DAMAGE,
            HEAL_DICE,
            *CONTESTING[:2],
        ],
    ),
    Recording(
        "gain",
        c.GainConviction,
        "Regain a point of Conviction.",
        "conviction gain Aria --for destiny",
        [
            WHO,
            option("--for reason", one_of("destiny", "fate", "reward"), "What earned it. The default is reward."),
            flag("--redeem", "Give a point from Destiny to redemption instead."),
        ],
    ),
)
