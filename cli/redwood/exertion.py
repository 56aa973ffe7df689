"""Exertion, and success at a cost."""

from ...events.redwood import commands as c
from ..framework.command_types import Recording, TextRecording, joined
from ..framework.params import CALLED_DAMAGE, DAMAGE_DICE, NUMBER, TEXT, WHO, argument, faces, flag, one_of, option
from .options import rolling

exert = Recording(
    "exert",
    c.Exert,
    """Take d10 stress, perhaps to reroll a failed test.

    Stress past the limit breaks the character, and comes off HP.
    --dice is the d10 of stress, and --reroll-dice the new d20.""",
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
