"""Ability tests."""

from collections.abc import Iterator

import click

from ...core import Campaign, Receipt
from ...core.prose import listed, quoted
from ...core.rules import names
from ...events.blue_rose import commands as c
from ..framework import receipts
from ..framework.app import App
from ..framework.command_types import Recording, Values
from ..framework.fields import Holds
from ..framework.params import NAME, NUMBER, WHO, argument, characters, flag, option
from .options import ABILITY_OR_FOCUS, CONTESTING, ROLLING, tn

OPPONENT = Holds("character", "NAME WHAT", choices=characters, then=ABILITY_OR_FOCUS)


def _sides(typed: Values) -> Values:
    if "what" in typed:
        typed["what"] = " ".join(typed["what"])
    return typed | {"vs": tuple(c.Side(*side) for side in typed["vs"])} if "vs" in typed else typed


class AbilityTestRecording(Recording):
    """The `test` command. A further roll of an advanced test has the TN of the one before."""

    def typed(self, ctx: click.Context) -> tuple[Values, Values]:
        fields, remarks = super().typed(ctx)
        continues = {"who", "toward"} <= fields.keys() and not {"tn", "vs", "vs_total", "threshold"} & fields.keys()
        if continues and len(found := names.candidates(fields["toward"], ctx.obj.state().world.tasks)) == 1:
            fields["tn"] = _latest_tn(ctx.obj.campaign, found[0], "secret" in remarks)
        return fields, remarks


def _latest_tn(campaign: Campaign, task: str, secret: bool) -> int | str | None:
    """An open roll takes no TN from a secret one, since the players would read it."""
    view, reach = campaign.view(), 20
    while True:
        for entry in reversed([*view.log(last=reach)]):
            if isinstance(entry.command, c.Test) and entry.command.toward == task and (secret or not entry.secret):
                return entry.command.tn
        if reach >= campaign.entries:
            return None
        reach *= 8


def _test_lines(app: App, receipt: Receipt) -> Iterator[str]:
    """The entry, and the open advanced tests that it could have counted toward."""
    yield from receipts.played(app, receipt)
    command = receipt.told.command
    assert isinstance(command, c.Test)
    if receipt.entry and not (command.toward or command.resist) and (tasks := [*app.state().world.tasks]):
        lacks_tn = command.tn is None and not (command.vs or command.vs_total)
        line = f"amend {receipt.entry} toward {quoted(tasks[-1])}" + (" tn=N" if lacks_tn else "")
        yield f"  Not counted toward {listed(reversed(tasks), 'or', most=3)}. To count it: `{line}`."


test = AbilityTestRecording(
    "test",
    c.Test,
    """Make an ability test: basic, opposed or advanced.

    WHAT is an ability, a focus, or both: dex, stealth, "Intelligence (Navigation required)".

    Short, as `t`: a number or a TN's name is the TN, three digits are the faces, and +2 is a modifier.
    NAME may be several: Aria,Kel, a group, party, failed or passed.""",
    """t Aria stealth 13 335
    test Aria stealth --tn 13 --dice 3,3,5
    test Aria stealth --vs Kel seeing
    test Kel navigation --tn 11 --toward "Cross the marsh" --threshold 15""",
    [
        WHO,
        argument("what", ABILITY_OR_FOCUS, "Ability or focus", nargs=-1, required=True),
        tn(),
        flag("--resist", "It resists or avoids something, so gives no stunt points."),
        option(
            "--vs --against vs",
            OPPONENT,
            "An opponent, and what they test. Repeat it for more.",
            "Opponent",
            nargs=2,
            multiple=True,
        ),
        flag("--contest", "The opponents are acting too, not resisting, so they can win stunt points."),
        option("--toward", NAME.called("TASK"), "Add its degree of success to this advanced test.", "Advanced test"),
        option("--threshold", NUMBER, "What that advanced test takes in all. Give it the first time."),
        *ROLLING,
        *CONTESTING,
    ],
    _sides,
    brief=_test_lines,
)
