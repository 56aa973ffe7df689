"""The options that Blue Rose's commands share."""

from typing import Any

import click

from ...core.rules import sheet_keys
from ..framework.params import DAMAGE_DICE, DAMAGE_MOD, FACES, MOD, NUMBER, Reading, flag, option


def _target_number(text: str) -> int | str:
    return text if text[:1].isalpha() else sheet_keys.whole(text)


TARGET_NUMBER = Reading("TN", _target_number)


def tn(
    help: str = "The target number, or its name: routine, easy, average, challenging, hard...", **more: Any
) -> click.Option:
    return option("--tn", TARGET_NUMBER, help, **more)


TARGET = option("--target", "NAME", "Whom it is aimed at.")
ROLL = (
    option("--dice", FACES, "The faces rolled at the table, the Drama Die last: 3,3,5."),
    option("--total", NUMBER, "The result as called out, with its modifiers."),
    option("--drama", NUMBER, "With --total: the Drama Die."),
    flag("--doubles", "With --total: two dice matched."),
    MOD,
)
ROLLING = (
    *ROLL,
    option("--use", "BONUS", "Apply a bonus that is on offer, such as As You Wish.", multiple=True),
    option("--hold", "BONUS", "Keep a bonus, such as Aid Ally, off this test.", multiple=True),
)
CONTESTING = (
    option("--vs-dice", FACES, "An opponent's faces.", multiple=True),
    option("--vs-total", NUMBER, "An opponent's result as called out.", multiple=True),
    option("--vs-drama", NUMBER, "With --vs-total: their Drama Die, for a tie.", multiple=True),
    option("--vs-mod", NUMBER, "An opponent's further bonus or penalty.", multiple=True),
)
RANGE = option("--range", NUMBER, "The distance in yards.")
HEAL_DICE = option("--heal-dice", FACES, "The faces of the healing roll.")
PENETRATING = flag("--penetrating", "Armour does not count.")
STRIKING = (DAMAGE_DICE, DAMAGE_MOD, PENETRATING)
