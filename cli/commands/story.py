"""Sessions, scenes, notes, free rolls and house rules."""

from collections.abc import Iterable

from ...core.rules import names
from ...events import common as c
from ..framework.app import Answer, App
from ..framework.command_types import Group, Recording, TextRecording, Values, joined
from ..framework.fields import Draft
from ..framework.params import CHARACTER, DICE, DICE_EXPRESSION, TEXT, argument, choice, option
from ..render import output

session = Group(
    "session",
    "Start or end an evening's play.",
    TextRecording(
        "start",
        c.StartSession,
        "Start a session.",
        'session start "The Ford at Dusk"',
        [argument("title", TEXT, nargs=-1), option("--date", "DATE", "The day it was played, if not today.")],
        joined("title"),
    ),
    Recording("end", c.EndSession, "End the session, and print its seal.", "session end"),
)

scene = TextRecording(
    "scene",
    c.Scene,
    "Start a scene. What lasts for a scene ends.",
    'scene "The old mill"',
    [argument("title", TEXT, nargs=-1, required=True)],
    joined("title"),
)

note = TextRecording(
    "note",
    c.Note,
    "Write something down.",
    'note "The miller is lying"',
    [argument("text", TEXT, nargs=-1, required=True)],
    joined("text"),
)

roll = TextRecording(
    "roll",
    c.Roll,
    """Roll any dice.

    EXPR has [N]dM, kh[N] and kl[N] to keep the highest or lowest, + and -, whole numbers, and [labels].""",
    "roll 3d6+2\nroll 2d20kh --by Aria --dice 4,17",
    [
        argument("expression", DICE_EXPRESSION.called("EXPR"), nargs=-1, required=True),
        option("--by who", CHARACTER, "Who rolls."),
        DICE,
    ],
    joined("expression"),
)


def _list_rules(app: App, typed: Values) -> Answer | None:
    if "value" in typed:
        return None
    about, now = app.campaign.game.house_rules, app.campaign.view().state.rules
    shown = [names.match(typed["name"], about, "house rule")] if typed else list(about)
    rows = [[name, str(now[name]), about[name].about] for name in shown]
    return Answer(lambda: {"rules": {name: now[name] for name in shown}}, lambda: output.table(rows))


def _rule_values(draft: Draft) -> Iterable[str]:
    return names.pick(draft.typed.get("name") or "", draft.view.game.house_rules, "house rule").choices


rule = Recording(
    "rule",
    c.SetRule,
    "List the house rules, or change one from here on.",
    "rule\nrule dice table",
    [
        argument("name", choice(lambda draft: draft.view.game.house_rules), "Rule", required=False),
        argument("value", choice(_rule_values), required=False),
    ],
    instead=_list_rules,
)
