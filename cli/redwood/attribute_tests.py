"""Tests, attacks, and what can follow them."""

import click

from ...events.redwood import commands as c
from ..framework.command_types import Recording, Wordy, joined
from ..framework.params import CALLED_DAMAGE, DAMAGE_DICE, DAMAGE_MOD, FACES, MOD, NUMBER, WHO, argument, flag, option


def edges(prefix: str = "", what: str = "") -> list[click.Option]:
    """Each takes a number of instances, or alone means one."""
    return [
        option(f"--{prefix}{edge}", NUMBER, f"Instances of {edge}{what}; alone, one.", is_flag=False, flag_value="1")
        for edge in ("advantage", "disadvantage")
    ]


def rolling(die: str) -> list[click.Option]:
    return [
        option("--dice", FACES, f"The {die} rolled at the table; two with advantage or disadvantage."),
        option("--total", NUMBER, "The die that counts, as a player called it out."),
        *edges(),
    ]


ATTRIBUTE = argument("attribute")
HARM = option("--type harm", "KIND", "The kind of harm, such as fire, for those vulnerable or resistant to it.")
PENETRATING = flag("--penetrating", "Armour does not count.")
TESTING = (
    option("--skill", "SKILL", "A skill from the sheet. A failure marks it."),
    flag("--skilled", "An NPC is skilled at it."),
    option("--difficulty", NUMBER, "Added to the TN, so negative for a hard task."),
    option("--aid", "NAME", "Who helps, giving advantage. Repeat it for more.", multiple=True),
    *rolling("d20"),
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
        option("--vs", "NAME", "An opponent. The higher success wins."),
        option("--vs-difficulty", NUMBER, "The Difficulty of an opponent who has no sheet."),
        option("--vs-attribute", "ATTRIBUTE", "What the opponent tests, if not the same."),
        option("--vs-skill", "SKILL", "A skill from the opponent's sheet."),
        flag("--vs-skilled", "The opposing NPC is skilled at it."),
        option("--vs-dice", FACES, "The opponent's faces."),
        option("--vs-total", NUMBER, "The opponent's die as called out."),
        option("--vs-mod", NUMBER, "The opponent's further bonus or penalty."),
        *edges("vs-", " for the opponent"),
    ],
)

group = Recording(
    "group",
    c.GroupTest,
    """Test as a group: whoever has the lowest TN rolls.

    With no names, the group is every player character who is standing.""",
    "group quick --skill sneaking",
    [ATTRIBUTE, argument("cast", "NAME", nargs=-1), *TESTING],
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
        argument("target"),
        ATTRIBUTE,
        *TESTING,
        option("--with weapon", "DICE", "The damage, if not that of the sheet's weapon."),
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
        option("--for purpose", "spell|ability|gambit|horror", "What calls for it. `spell` is anything supernatural."),
        *rolling("d10"),
        flag("--reroll", "Roll their last test again. The new result stands."),
        option("--reroll-dice", FACES, "The faces of the new test."),
        option("--reroll-total", NUMBER, "Its die as called out."),
        DAMAGE_DICE,
        CALLED_DAMAGE,
    ],
)

cost = Wordy(
    "cost",
    c.Cost,
    "Take a failed test as a success at a cost.",
    'cost Puka "The lookout sees her face"',
    [WHO, argument("text", nargs=-1), DAMAGE_DICE, CALLED_DAMAGE],
    joined("text"),
)
