"""Attacks, other actions, and arcana."""

import click

from ...core.blue_rose.tables.action_table import ACTIONS, ALIASES
from ...core.rules import names
from ...events.blue_rose import commands as c
from ..framework.command_types import Recording, Values
from ..framework.params import CALLED_DAMAGE, FACES, NUMBER, WHO, argument, flag, option
from .options import CONTESTING, HEAL_DICE, RANGE, ROLLING, STRIKING, TARGET, TARGET_NUMBER, tn

_STYLES = {
    "--charge": "Move half Speed first: +1 to hit.",
    "--all-out": "+1 damage, and -1 Defense until the next turn.",
    "--dive": "Swoop from circling or on high: +1 to hit and to damage.",
    "--coup-de-grace": "Kill someone dying or unconscious.",
}


def _style(typed: Values) -> Values:
    styles = [name[2:] for name in _STYLES if typed.pop(name[2:].replace("-", "_"), False)]
    if len(styles) > 1:
        raise click.UsageError(f"An attack is either --{styles[0]} or --{styles[1]}.")
    return typed | {"style": styles[0]} if styles else typed


attack = Recording(
    "attack",
    c.Attack,
    "Attack, from the roll to the target's Health.",
    """attack Aria b1 --dice 3,3,4 --damage-dice 2,5
    attack Kel b2 --with bow --range 20 --total 15 --damage 6""",
    [
        WHO,
        argument("target"),
        option("--with weapon", "WEAPON", "The default is the sheet's first."),
        RANGE,
        *(flag(name, help) for name, help in _STYLES.items()),
        flag("--subdue", "Knock them out rather than kill."),
        flag("--aim", "Take the Aim action first: +1 to hit."),
        flag("--reload", "Take the Reload action first."),
        *ROLLING,
        CALLED_DAMAGE,
        *STRIKING,
        option("--vs-dice", FACES, "The attacker's Courage test against Imposing Arcana.", multiple=True),
        option("--vs-total", NUMBER, "The same, as called out.", multiple=True),
    ],
    _style,
)


def _action(typed: Values) -> Values:
    """An action's name may be several words; what follows it is the detail."""
    if words := typed.pop("words", ()):
        known = (*ACTIONS, *ALIASES)
        length = next((n for n in (3, 2) if n <= len(words) and names.candidates(" ".join(words[:n]), known)), 1)
        typed |= {"action": " ".join(words[:length]), "detail": " ".join(words[length:])}
    if "weapon" in typed:
        typed["detail"] = typed.pop("weapon")
    if "points" in typed:
        typed["detail"] = str(typed.pop("points"))
    return typed


def _listed(cost: str) -> str:
    return ", ".join(name.lower().replace(" ", "-") for name, action in ACTIONS.items() if action.cost == cost)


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
        argument("words", "ACTION [DETAIL]", nargs=-1, required=True),
        TARGET,
        option("--points", NUMBER, "For guard-up: 1 or 2."),
        option("--with weapon", "WEAPON", "The weapon to reload, or to attack with."),
        RANGE,
        *ROLLING,
        CALLED_DAMAGE,
        *STRIKING,
    ],
    _action,
)

cast = Recording(
    "cast",
    c.Cast,
    """Use an arcanum: its test, its effect and its fatigue.

    Its test, TNs, action, effect and being sorcery are remembered for that caster.""",
    """cast Kel Cure --test healing --tn 11 --fatigue-tn 11 --target Aria --heal 2d6
    cast Kel "Psychic Blast" --test com-psychic --target b1 --vs self-discipline --damage 1d6 --penetrating""",
    [
        WHO,
        argument("arcanum", nargs=-1, required=True),
        option("--test", "WHAT", "The ability and focus that it tests."),
        tn("Its target number."),
        option("--fatigue-tn", TARGET_NUMBER, "The base TN of its fatigue test, if it has one."),
        option("--fatigue-test", "WHAT", "If not Willpower (Self-Discipline)."),
        option("--action", "major|minor|free", "The action that it takes. The default is major."),
        click.Option(["--sorcery/--no-sorcery"], default=None, help="It calls for a corruption test."),
        option("--target targets", "NAME", "Whom it is aimed at. Repeat it for more.", multiple=True),
        option("--familiarity", NUMBER, "What unfamiliarity adds to the TN, before Intensity lowers it."),
        option("--intensity", "OTHER", "Spend a point of this relationship for +1."),
        option("--points", NUMBER, "With --intensity: the points to spend, if not 1."),
        option("--vs", "WHAT", "What each target resists with."),
        option("--damage", "EXPR", "Its damage: dice, or a number."),
        option("--heal", "EXPR", "Its healing: dice, or a number."),
        option("--lasts", "TIME", "Keep it in force: a number of rounds, encounter, scene or session."),
        flag("--forget", "Drop the remembered effect: it does only what this line says."),
        *ROLLING,
        *CONTESTING,
        *STRIKING,
        HEAL_DICE,
        option("--fatigue-dice", FACES, "The faces of the fatigue test."),
        option("--fatigue-total", NUMBER, "The same, as called out."),
        option("--corruption-dice", FACES, "The faces of the corruption test."),
        option("--corruption-total", NUMBER, "The same, as called out."),
    ],
    lambda typed: typed | {"arcanum": " ".join(typed["arcanum"])} if "arcanum" in typed else typed,
)
