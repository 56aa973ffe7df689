"""Tests and attacks."""

from ...events.redwood import commands as c
from ...projections.redwood.character import ATTRIBUTES
from ..framework.command_types import Recording
from ..framework.params import (
    CALLED_DAMAGE,
    CHARACTER,
    CHARACTERS,
    DAMAGE_DICE,
    DAMAGE_MOD,
    DICE_EXPRESSION,
    MOD,
    NUMBER,
    TARGET_ARGUMENT,
    WHO,
    argument,
    choice,
    faces,
    flag,
    option,
)
from .options import HARM, PENETRATING, advantage_options, rolling, skills

ATTRIBUTE = argument("attribute", choice(ATTRIBUTES))

TESTING = (
    option("--skill", choice(skills, "SKILL"), "A skill from the sheet. A failure marks it."),
    flag("--skilled", "An NPC is skilled at it."),
    option("--difficulty", NUMBER, "Added to the TN, so negative for a hard task."),
    option("--aid", CHARACTER, "Who helps, giving advantage. Repeat it for more.", "Helper", multiple=True),
    *rolling(20),
    MOD,
)

test = Recording(
    "test",
    c.Test,
    """Test an attribute: a d20 under it, plain or opposed.

    ATTRIBUTE is grit, quick, wits, spirit or shine.

    Short, as `t`: `t Puka quick sneaking -2 dice=6` has the skill, the difficulty and the die.""",
    """test Puka quick --skill sneaking --dice 6
    test Puka grit --difficulty -2 --advantage
    test Puka quick --vs-difficulty 3 --vs-skilled""",
    [
        WHO,
        ATTRIBUTE,
        *TESTING,
        flag("--defend", "It is a defence against an attack, which the blinded cannot make."),
        option("--vs", CHARACTER, "An opponent. The higher success wins.", "Opponent"),
        option("--vs-difficulty", NUMBER, "The Difficulty of an opponent who has no sheet.", "Opponent's Difficulty"),
        option(
            "--vs-attribute",
            choice(ATTRIBUTES, "ATTRIBUTE"),
            "What the opponent tests, if not the same.",
            "Opponent's attribute",
        ),
        option(
            "--vs-skill",
            choice(lambda draft: draft.named("vs").skills, "SKILL"),
            "A skill from the opponent's sheet.",
            "Opponent's skill",
        ),
        flag("--vs-skilled", "The opposing NPC is skilled at it.", "The opponent is skilled"),
        option("--vs-dice", faces(sides=20, opposing=True), "The opponent's faces.", "Opponent's dice"),
        option("--vs-total", NUMBER, "The opponent's die as called out.", "Opponent's total"),
        option("--vs-mod", NUMBER, "The opponent's further bonus or penalty.", "Opponent's modifier"),
        *advantage_options("vs-", " for the opponent"),
    ],
)

group = Recording(
    "group",
    c.GroupTest,
    """Test as a group: whoever has the lowest TN rolls.

    With no names, the group is every player character who is standing.""",
    "group quick --skill sneaking",
    [ATTRIBUTE, argument("cast", CHARACTERS, "Who", nargs=-1), *TESTING],
)

fortune = Recording(
    "fortune",
    c.Fortune,
    "Test Shine, to see whom luck favours.",
    "fortune Puka --dice 5",
    [WHO, flag("--or-die", "They are made to exert while dying: a failure is death."), *TESTING],
)

attack = Recording(
    "attack",
    c.Attack,
    """Attack: a hit deals the weapon's dice, less armour.

    A critical success adds a die and ignores armour.
    With advantage or disadvantage on damage, --damage-dice gives one roll's faces and then the other's.""",
    "attack Puka Bear grit --with d8 --dice 7 --damage-dice 5",
    [
        WHO,
        TARGET_ARGUMENT,
        ATTRIBUTE,
        *TESTING,
        option(
            "--with --weapon weapon", DICE_EXPRESSION.called("DICE"), "The damage, if not that of the sheet's weapon."
        ),
        HARM,
        PENETRATING,
        DAMAGE_DICE,
        CALLED_DAMAGE,
        DAMAGE_MOD,
        *advantage_options("damage-", " on damage"),
    ],
)
