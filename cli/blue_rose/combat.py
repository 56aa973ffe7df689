"""Attacks, other actions, and arcana."""

from functools import partial

import click

from ...core.blue_rose.tables.action_table import ACTIONS, ALIASES
from ...core.rules import names
from ...events.blue_rose import commands as c
from ..framework.command_types import Recording, Values
from ..framework.fields import Draft, Holds
from ..framework.params import (
    CALLED_DAMAGE,
    CHARACTER,
    DICE_EXPRESSION,
    NUMBER,
    TARGET_ARGUMENT,
    TEXT,
    WHO,
    argument,
    flag,
    one_of,
    option,
)
from .options import (
    ABILITY_OR_FOCUS,
    CONTESTING,
    HEAL_DICE,
    OPPOSING_FACES,
    RANGE,
    RELATIONSHIP,
    ROLLING,
    STRIKING,
    TARGET,
    TARGET_NUMBER,
    TEST_FACES,
    hyphenated,
    tn,
)

_STYLES = {
    "--charge": "Move half Speed first: +1 to hit.",
    "--all-out": "+1 damage, and -1 Defense until the next turn.",
    "--dive": "Swoop from circling or on high: +1 to hit and to damage.",
    "--coup-de-grace": "Kill someone dying or unconscious.",
}


def _on_sheet(key: str, draft: Draft) -> list[str]:
    return [item.partition(":")[0] for item in draft.state.sheet(draft.actor)[key]]


def _arcana(draft: Draft) -> list[str]:
    from ...core.blue_rose.arcana.lore import castable

    return castable(draft.state, draft.actor)


WEAPON = Holds("name", "WEAPON", choices=partial(_on_sheet, "weapons"))
ARCANUM = Holds("name", choices=_arcana)
ACTION = Holds("choice", "ACTION [DETAIL]", choices=tuple(hyphenated(ACTIONS)), then=TEXT)


def _style(typed: Values) -> Values:
    styles = [name[2:] for name in _STYLES if typed.pop(name[2:].replace("-", "_"), False)]
    if len(styles) > 1:
        raise click.UsageError(f"An attack is either --{styles[0]} or --{styles[1]}.")
    return typed | {"style": styles[0]} if styles else typed


attack = Recording(
    "attack",
    c.Attack,
    """Attack, from the roll to the target's Health.

    Short, as `a`: `a b1 charge 334/25` is by whoever's turn it is, with the test's faces and then the damage's.
    `a b2 17 9` has the total and the damage as called out.""",
    """attack Aria b1 --dice 3,3,4 --damage-dice 2,5
    attack Kel b2 --with bow --range 20 --total 15 --damage 6""",
    [
        WHO,
        TARGET_ARGUMENT,
        option("--with --weapon weapon", WEAPON, "The default is the sheet's first."),
        RANGE,
        *(flag(name, help) for name, help in _STYLES.items()),
        flag("--subdue", "Knock them out rather than kill."),
        flag("--aim", "Take the Aim action first: +1 to hit."),
        flag("--reload", "Take the Reload action first."),
        *ROLLING,
        CALLED_DAMAGE,
        *STRIKING,
        option(
            "--vs-dice",
            OPPOSING_FACES,
            "The attacker's Courage test against Imposing Arcana.",
            "Opponent's dice",
            multiple=True,
        ),
        option("--vs-total", NUMBER, "The same, as called out.", "Opponent's total", multiple=True),
    ],
    _style,
    unshape=lambda fields: fields | {fields.get("style", "").replace("-", "_"): True},
)


def _action(typed: Values) -> Values:
    """An action's name may be several words; what follows it is the detail."""
    if words := typed.pop("words", ()):
        known = (*ACTIONS, *ALIASES)
        length = next((n for n in (3, 2) if n <= len(words) and names.by_start(" ".join(words[:n]), known)), 1)
        typed |= {"action": " ".join(words[:length]), "detail": " ".join(words[length:])}
    if "weapon" in typed:
        typed["detail"] = typed.pop("weapon")
    if "points" in typed:
        typed["detail"] = str(typed.pop("points"))
    return typed


def _listed(cost: str) -> str:
    return ", ".join(hyphenated(name for name, action in ACTIONS.items() if action.cost == cost))


act = Recording(
    "act",
    c.Act,
    f"""Take an action other than an attack or an arcanum.

    Major: {_listed("major")}.

    Minor: {_listed("minor")}.

    Free: {_listed("free")}. Variable: {_listed("")}.

    DETAIL is a target, the yards moved, the action that is prepared, 1 or 2 for guard-up, the weapon to
    reload, what a variable action costs, or any words to keep.""",
    """act Aria defend
    act Kel heal --target Aria --dice 2,3,4
    act Aria prepare attack""",
    [
        WHO,
        argument("words", ACTION, "Action", nargs=-1, required=True),
        TARGET,
        option("--points", NUMBER, "For guard-up: 1 or 2."),
        option("--with --weapon weapon", WEAPON, "The weapon to reload, or to attack with."),
        RANGE,
        *ROLLING,
        CALLED_DAMAGE,
        *STRIKING,
    ],
    _action,
    unshape=lambda fields: fields | {"words": tuple(filter(None, (fields["action"], fields.get("detail"))))},
)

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
