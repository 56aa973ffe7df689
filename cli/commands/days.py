"""Showing and moving the day in the story."""

from collections.abc import Iterator

import click

from ...core import Receipt, Refusal
from ...core.rules import sheet_keys
from ...events import common as c
from ..framework import receipts
from ..framework.app import Answer, App
from ..framework.command_types import TextRecording, Values
from ..framework.fields import Holds
from ..framework.params import VIEW, argument, option
from ..render import records

_LOOKING = ("since", "players", "at", "as_played")


class _Day(TextRecording):
    """`day`, which records when given a day, and otherwise only looks."""

    def invoke(self, ctx: click.Context) -> Answer:
        looking = {name: value for name in _LOOKING if (value := ctx.params.get(name))}
        if not ctx.params.get("to"):
            since = looking.pop("since", None)
            day = ctx.obj.campaign.view(**looking).day(since)
            return Answer(lambda: day, lambda: records.day_lines(day, since))
        answer = super().invoke(ctx)
        return Answer(lambda: {**answer.data(), **answer.data()["result"]}, answer.lines)


def _moved(typed: Values) -> Values:
    if typed.keys() & set(_LOOKING):
        raise Refusal("That both moves the day and looks at it.", "Give a number, or the options, but not both.")
    text = " ".join(map(str.strip, typed.pop("to", ())))
    if text.startswith("-"):
        raise Refusal("Days do not run backwards.", "Say which day it is with `rosebook day N`, or amend the entry.")
    if text.startswith("+"):
        return typed | {"by": sheet_keys.whole(text[1:], 1)}
    if " " in text or any(map(str.isalpha, text)):
        return typed | {"to": text}
    return typed | {"to": sheet_keys.whole(text, 0)} if text else typed


def _new_day(app: App, receipt: Receipt) -> Iterator[str]:
    yield from receipts.played(app, receipt)
    if receipt.result["date"] or (isinstance(receipt.told.command, c.MoveDay) and receipt.told.command.by):
        yield f"  {records.today(receipt.result['day'], receipt.result['date'])}."
    if any(due is not None for due in app.state().records.threads.values()):
        yield from records.due_lines(app.campaign.view(receipt.entry).day().get("due", ()), "  ")


day = _Day(
    "day",
    c.MoveDay,
    """Show the day in the story, set it, or let days pass.

    The count starts with the first `day N`. From then on, a night's rest of all who are present adds one.
    With a calendar, a date such as "10 Frost" is its next time.""",
    "day\nday 1",
    [
        argument("to", Holds("name", "N|+N|DATE"), "Day, +days or date", nargs=-1),
        option("--since", "POINT", "Count the days since an entry, session:3, encounter:5 or a scene's title."),
        *VIEW,
    ],
    _moved,
    brief=_new_day,
    unshape=lambda fields: fields | {"to": f"+{fields['by']}"} if "by" in fields else fields,
)
