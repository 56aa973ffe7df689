"""Sessions, scenes, free rolls and house rules."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import click

from ...core.rules import names
from ...events import common as c
from ..framework.app import Answer, App
from ..framework.command_types import Group, Recording, TextRecording, Values, joined
from ..framework.fields import PartialCommand
from ..framework.params import CHARACTER, DICE, DICE_EXPRESSION, TEXT, argument, choice, option
from ..render import output


class _SessionStart(TextRecording):
    """`session start`, which goes on to say where things stand. That is read aloud, so it holds no secret."""

    def invoke(self, ctx: click.Context) -> Answer:
        from ..render.records import previously_lines

        answer = super().invoke(ctx)
        view = partial(ctx.obj.campaign.view, players=True)
        return _extended(answer, "previously", lambda entry: view(entry).previously(), previously_lines)


class _SessionEnd(Recording):
    """`session end`, which goes on to keep a backup, and to remind the Narrator of loose ends."""

    def invoke(self, ctx: click.Context) -> Answer:
        from ..render.backups import with_backup
        from ..render.records import loose_end_lines

        answer, campaign = super().invoke(ctx), ctx.obj.campaign
        answer = _extended(answer, "loose_ends", lambda entry: campaign.view(entry).loose_ends(), loose_end_lines)
        ctx.obj.backup_due = campaign.in_batch
        return answer if campaign.in_batch else with_backup(answer, campaign)


def _extended(
    answer: Answer, key: str, ask: Callable[[int], Values], tell: Callable[[Values], Iterable[str]]
) -> Answer:
    """An answer with more about its entry, which a long script never asks for."""
    more = cache(lambda: ask(answer.data()["entry"]))
    return Answer(lambda: {**answer.data(), key: more()}, lambda: [*answer.lines(), *tell(more())])


session = Group(
    "session",
    "Start or end an evening's play.",
    _SessionStart(
        "start",
        c.StartSession,
        "Start a session, and say where things stand.",
        'session start "The Ford at Dusk"',
        [argument("title", TEXT, nargs=-1), option("--date", "DATE", "The day it was played, if not today.")],
        joined("title"),
    ),
    _SessionEnd("end", c.EndSession, "End the session, print its seal, and keep a backup.", "session end"),
)

scene = TextRecording(
    "scene",
    c.Scene,
    "Start a scene. What lasts for a scene ends.",
    'scene "The old mill"',
    [argument("title", TEXT, nargs=-1, required=True)],
    joined("title"),
)


class _Roll(TextRecording):
    """`roll`, whose free words may hold its options: `Kel 2d6`, `d20 by Kel`, `3d6 dice=3,3,5`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = [f"--{word}" if word.startswith(("dice=", "by=")) else word for word in args]
        if len(args) > 1 and not ctx.resilient_parsing:
            if args[-2] == "by" and names.called(ctx.obj.state(), args[-1]):
                args[-2] = "--by"
            elif args[0].isalpha() and len(args[0]) > 1 and names.called(ctx.obj.state(), args[0]):
                args.insert(0, "--by")
        return super().parse_args(ctx, args)


roll = _Roll(
    "roll",
    c.Roll,
    """Roll any dice.

    EXPR has [N]dM, d% and d66; k, kl, d and dh to keep or drop dice; + - * / and brackets; whole numbers; and
    [labels]. Words after it are the roll's reason.""",
    "roll 3d6+2\nroll 4d6k3 for Strength\nroll 2d20kh --by Aria --dice 4,17",
    [
        argument("expression", DICE_EXPRESSION.called("EXPR"), nargs=-1, required=True),
        option("--by who", CHARACTER, "Who rolls."),
        DICE,
    ],
    joined("expression"),
    unshape=lambda fields: fields | {"expression": (fields["expression"], *filter(None, [fields.get("reason")]))},
)


def _list_rules(app: App, typed: Values) -> Answer | None:
    if "value" in typed:
        return None
    about, now = app.campaign.game.house_rules, app.campaign.view().state.rules
    shown = [names.match(typed["name"], about, "house rule")] if typed else list(about)
    rows = [[name, str(now[name]), about[name].about] for name in shown]
    return Answer(lambda: {"rules": {name: now[name] for name in shown}}, lambda: output.table(rows))


def _rule_values(draft: PartialCommand) -> Iterable[str]:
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
