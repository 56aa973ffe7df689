"""Using an arcanum."""

from ...events.blue_rose import commands as c
from ..framework.command_types import Recording
from ..framework.fields import Holds, PartialCommand
from ..framework.params import CHARACTER, DICE_EXPRESSION, NUMBER, WHO, argument, flag, one_of, option
from .options import (
    ABILITY_OR_FOCUS,
    CONTESTING,
    HEAL_DICE,
    RELATIONSHIP,
    ROLLING,
    STRIKING,
    TARGET_NUMBER,
    TEST_FACES,
    tn,
)


def _arcana(draft: PartialCommand) -> list[str]:
    from ...core.blue_rose.arcana.lore import castable

    return castable(draft.state, draft.actor)


ARCANUM = Holds("name", choices=_arcana)

cast = Recording(
    "cast",
    c.Cast,
    """Use an arcanum: its test, its effect and its fatigue.

    Its test, TNs, action, effect and being sorcery are remembered for that caster.

    Short, as `c`: `c cure Aria 456/34/566` is by whoever's turn it is. After the test's faces come those of
    the damage or healing, fatigue and corruption, as far as the arcanum has them.""",
    """cast Kel Cure --test healing --tn 11 --fatigue-tn 11 --target Aria --heal 2d6
    cast Kel "Psychic Blast" --test com-psychic --target b1 --vs self-discipline --damage 1d6 --penetrating""",
    [
        WHO,
        argument("arcanum", ARCANUM, nargs=-1, required=True),
        option("--test", ABILITY_OR_FOCUS, "The ability and focus that it tests."),
        tn("Its target number."),
        option("--fatigue-tn", TARGET_NUMBER, "The base TN of its fatigue test, if it has one.", "Fatigue TN"),
        option("--fatigue-test", ABILITY_OR_FOCUS, "If not Willpower (Self-Discipline)."),
        option("--action", one_of("major", "minor", "free"), "The action that it takes. The default is major."),
        flag("--sorcery/--no-sorcery", "It calls for a corruption test.", default=None),
        option("--target targets", CHARACTER, "Whom it is aimed at. Repeat it for more.", multiple=True),
        option("--familiarity", NUMBER, "What unfamiliarity adds to the TN, before Intensity lowers it."),
        option("--intensity", RELATIONSHIP, "Spend a point of this relationship for +1."),
        option("--points", NUMBER, "With --intensity: the points to spend, if not 1."),
        option("--vs", ABILITY_OR_FOCUS, "What each target resists with.", "Resisted with"),
        option("--damage", DICE_EXPRESSION.called("EXPR"), "Its damage: dice, or a number."),
        option("--heal", DICE_EXPRESSION.called("EXPR"), "Its healing: dice, or a number."),
        option("--lasts", "TIME", "Keep it in force: a number of rounds, encounter, scene or session."),
        flag("--forget", "Drop the remembered effect: it does only what this line says."),
        *ROLLING,
        *CONTESTING,
        *STRIKING,
        HEAL_DICE,
        option("--fatigue-dice", TEST_FACES, "The faces of the fatigue test."),
        option("--fatigue-total", NUMBER, "The same, as called out."),
        option("--corruption-dice", TEST_FACES, "The faces of the corruption test."),
        option("--corruption-total", NUMBER, "The same, as called out."),
    ],
    lambda typed: typed | {"arcanum": " ".join(typed["arcanum"])} if "arcanum" in typed else typed,
)
