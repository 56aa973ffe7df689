"""The options that Blue Rose's commands share."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from ...core.blue_rose.house_rules import DIFFICULTIES
from ...core.blue_rose.tables import focuses
from ...core.rules import sheet_keys
from ...projections.blue_rose.character import ABILITIES
from ..framework.fields import Holds, PartialCommand
from ..framework.params import (
    CHARACTER,
    DAMAGE_DICE,
    DAMAGE_MOD,
    FACES,
    MOD,
    NAME,
    NUMBER,
    choice,
    faces,
    flag,
    option,
    ties,
)


def target_number(text: str) -> int | str:
    return text if text[:1].isalpha() else sheet_keys.whole(text)


def hyphenated(names: Iterable[str]) -> list[str]:
    """Names from the rules, as they are typed without quotes."""
    return [name.lower().replace(" ", "-") for name in names]


def _tests(draft: PartialCommand) -> Iterator[str]:
    """Abilities and focuses, the actor's own focuses first."""
    for focus in (*draft.actor.focuses, *draft.actor.improved_focuses):
        yield from [focus] if "(" in focus else hyphenated([focus])
    yield from ABILITIES
    for ability, listed in focuses.FOCUSES.items():
        for focus in listed.split(", "):
            yield from [focuses.spelled(ability, focus)] if focus == "Psychic" else hyphenated([focus])


def _on_offer(draft: PartialCommand) -> list[str]:
    effects = [effect.source for effect in draft.state.world.in_force(draft.actor.id) if effect.offered]
    return hyphenated((*effects, *(talent.name for talent in draft.state.talents(draft.actor) if talent.offered)))


TARGET_NUMBER = Holds("target number", "TN", target_number, tuple(DIFFICULTIES))
ABILITY_OR_FOCUS = choice(_tests, "WHAT")
RELATIONSHIP = choice(ties, "OTHER")
TEST_FACES = faces(3, 6)
OPPOSING_FACES = faces(3, 6, opposing=True)


def tn(
    help: str = "The target number, or its name: routine, easy, average, challenging, hard...", **more: Any
) -> click.Option:
    return option("--tn", TARGET_NUMBER, help, "Target number", **more)


TARGET = option("--target", CHARACTER, "Whom it is aimed at.")
ROLL = (
    option("--dice", TEST_FACES, "The faces rolled, the Drama Die last: 335. For one of several: NAME=335."),
    option("--total", NUMBER, "The result as called out, with its modifiers.", "Total, as called out"),
    option("--drama", NUMBER, "With --total: the Drama Die.", "Drama Die"),
    flag("--doubles", "With --total: two dice matched."),
    MOD,
)
ROLLING = (
    *ROLL,
    option(
        "--use",
        Holds("name", "BONUS", choices=_on_offer),
        "Apply a bonus that is on offer, such as As You Wish.",
        "Bonus to use",
        multiple=True,
    ),
    option(
        "--hold",
        NAME.called("BONUS"),
        "Keep a bonus, such as Aid Ally, off this test.",
        "Bonus to hold back",
        multiple=True,
    ),
)
CONTESTING = (
    option("--vs-dice", OPPOSING_FACES, "An opponent's faces.", "Opponent's dice", multiple=True),
    option("--vs-total", NUMBER, "An opponent's result as called out.", "Opponent's total", multiple=True),
    option("--vs-drama", NUMBER, "With --vs-total: their Drama Die, for a tie.", "Opponent's Drama Die", multiple=True),
    option("--vs-mod", NUMBER, "An opponent's further bonus or penalty.", "Opponent's modifier", multiple=True),
)
RANGE = option("--range", NUMBER, "The distance in yards.", "Range in yards")
HEAL_DICE = option("--heal-dice", FACES, "The faces of the healing roll.", "Healing dice")
PENETRATING = flag("--penetrating", "Armour does not count.")
SUBDUE = flag("--subdue --incapacitate subdue", "Knock them out rather than kill.")
STRIKING = (DAMAGE_DICE, DAMAGE_MOD, PENETRATING)
