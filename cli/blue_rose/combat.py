"""Attacks and other actions."""

from functools import partial

import click

from ...core.blue_rose.tables.action_table import ACTIONS, ALIASES
from ...core.rules import names
from ...events.blue_rose import commands as c
from ..framework.command_types import Recording, Values
from ..framework.fields import Holds, PartialCommand
from ..framework.params import CALLED_DAMAGE, NUMBER, TARGET_ARGUMENT, TEXT, WHO, argument, flag, option
from .options import OPPOSING_FACES, RANGE, ROLLING, STRIKING, SUBDUE, TARGET, hyphenated

_STYLES = {
    "--charge": "Move half Speed first: +1 to hit.",
    "--all-out": "+1 damage, and -1 Defense until the next turn.",
    "--dive": "Swoop from circling or on high: +1 to hit and to damage.",
    "--coup-de-grace": "Kill someone dying or unconscious.",
}


def _on_sheet(key: str, draft: PartialCommand) -> list[str]:
    return [item.partition(":")[0] for item in draft.state.sheet(draft.actor)[key]]


WEAPON = Holds("name", "WEAPON", choices=partial(_on_sheet, "weapons"))
ACTION = Holds("choice", "ACTION [DETAIL]", choices=tuple(hyphenated(ACTIONS)), then=TEXT)


def _style(typed: Values) -> Values:
    styles = [name[2:] for name in _STYLES if typed.pop(name[2:].replace("-", "_"), False)]
    if len(styles) > 1:
        raise click.UsageError(f"An attack has one style: {styles[0]} or {styles[1]}.")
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
        SUBDUE,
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
