"""Calling for a roll. Each game names its own `call`, since each says in its own way how hard a test is."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from ...events.common.calls import CallForRoll, CallOff
from ..framework.app import Answer, App
from ..framework.command_types import Recording, Values
from ..framework.fields import PartialCommand
from ..framework.params import CHARACTERS, ENTRY, NUMBER, argument, choice, flag, option

if TYPE_CHECKING:
    from ...core.queries.calls import Call


DIFFICULTY = option("--difficulty", NUMBER, "What is added to each TN: the harder, the lower.")


def _tests(draft: PartialCommand) -> Iterable[str]:
    from ...core.rules.common.calls import call_rules

    return call_rules(draft.view.game).offered(draft.state)


def _lines(calls: list["Call"]) -> Iterator[str]:
    for call in calls:
        yield ", ".join(filter(None, (f"#{call['entry']} {call['what']}", call["how_hard"])))
        for each in call["answers"]:
            said = f"{each['says'] or each['total']} (#{each['entry']})" if each["entry"] else each["state"]
            yield f"  {each['name']}: {said}"
    if not calls:
        yield "No call for a roll is open."


def _list_calls(app: App, typed: Values) -> Answer | None:
    if typed:
        return None
    from ...core.queries.calls import calls

    found = calls(app.campaign.view())
    return Answer(lambda: {"calls": found}, lambda: _lines(found))


def _shape(typed: Values) -> Values:
    if isinstance(typed.get("cast"), str):
        typed["cast"] = (typed["cast"],)
    return typed | {"what": " ".join(typed["what"])} if "what" in typed else typed


def call_command(what: str, example: str, how_hard: click.Option) -> Recording:
    """A game's `call`. `what` says which tests it takes, and `how_hard` is its option for the TN or difficulty."""
    return Recording(
        "call",
        CallForRoll,
        f"""Call for a roll, or see who has answered.

    The seats of those named ask for the test, and the same test typed for one of them answers it too. Once all have
    rolled, `failed` and `passed` go by the whole call. NAME may be several: Aria,Kel, a group, party or failed.

    WHAT is {what}.""",
        f"{example}\ncall",
        [
            argument("cast", CHARACTERS, "Who rolls", required=False),
            argument("what", choice(_tests, "WHAT"), "Test", nargs=-1),
            how_hard,
            flag("--hide-tn", "Players learn who succeeded, but not how hard it was.", "Keep the TN from the players"),
        ],
        _shape,
        instead=_list_calls,
        unshape=lambda fields: fields | {"cast": ",".join(fields["cast"]), "what": (fields["what"],)},
    )


call_off = Recording(
    "call-off",
    CallOff,
    "End a call for a roll without waiting for the rest. The rolls that were made stand.",
    "call-off",
    [argument("entry", ENTRY, "Call", required=False)],
)
