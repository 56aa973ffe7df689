"""Tests, attacks, and what can follow them."""

import click

from ...events.redwood import commands as c
from ...projections.redwood.character import ATTRIBUTES
from ..framework.command_types import Recording, TextRecording, joined
from ..framework.fields import Draft
from ..framework.params import (
    CALLED_DAMAGE,
    CHARACTER,
    CHARACTERS,
    DAMAGE_DICE,
    DAMAGE_MOD,
    DICE_EXPRESSION,
    MOD,
    NAME,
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
)


def edges(prefix: str = "", what: str = "") -> list[click.Option]:
    """Each takes a number of instances, or alone means one."""
    return [
        option(f"--{prefix}{edge}", NUMBER, f"Instances of {edge}{what}; alone, one.", is_flag=False, flag_value="1")
        for edge in ("advantage", "disadvantage")
    ]


def rolling(sides: int = 0) -> list[click.Option]:
    die = f"d{sides}" if sides else "die"
    return [
        option("--dice", faces(sides=sides), f"The {die} rolled at the table; two with advantage or disadvantage."),
        option("--total", NUMBER, "The die that counts, as a player called it out.", "Total, as called out"),
        *edges(),
    ]


def skills(draft: Draft) -> list[str]:
    """The skills of the one who tests; for a group, those of any player character."""
    testers = (
        [draft.actor]
        if "who" in draft.typed
        else [each for each in draft.state.characters.values() if each.kind == "pc"]
    )
    return [skill for each in testers for skill in each.skills]


ATTRIBUTE = argument("attribute", choice(ATTRIBUTES))
HARM = option(
    "--type harm", NAME.called("KIND"), "The kind of harm, such as fire, for those vulnerable or resistant to it."
)
PENETRATING = flag("--penetrating", "Armour does not count.")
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

    ATTRIBUTE is grit, quick, wits, spirit or shine.""",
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
        *edges("vs-", " for the opponent"),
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
        option("--with weapon", DICE_EXPRESSION.called("DICE"), "The damage, if not that of the sheet's weapon."),
        HARM,
        PENETRATING,
        DAMAGE_DICE,
        CALLED_DAMAGE,
        DAMAGE_MOD,
        *edges("damage-", " on damage"),
    ],
)

exert = Recording(
    "exert",
    c.Exert,
    """Take d10 stress, perhaps to reroll a failed test.

    Stress past the limit breaks the character, and comes off HP.""",
    "exert Puka --for spell --dice 4\nexert Puka --reroll --dice 4 --reroll-dice 5",
    [
        WHO,
        option(
            "--for purpose",
            one_of("spell", "ability", "gambit", "horror"),
            "What calls for it. `spell` is anything supernatural.",
        ),
        *rolling(10),
        flag("--reroll", "Roll their last test again. The new result stands."),
        option("--reroll-dice", faces(sides=20), "The faces of the new test."),
        option("--reroll-total", NUMBER, "Its die as called out."),
        DAMAGE_DICE,
        CALLED_DAMAGE,
    ],
)

cost = TextRecording(
    "cost",
    c.Cost,
    "Take a failed test as a success at a cost.",
    'cost Puka "The lookout sees her face"',
    [WHO, argument("text", TEXT, nargs=-1), DAMAGE_DICE, CALLED_DAMAGE],
    joined("text"),
)
