"""Recording for a seat: what it may ask for, and what it may hear back."""

import re
from collections.abc import Sequence

import click
from msgspec.structs import replace

from ...core import Campaign, FileTrouble, Refusal
from ...core.queries import preflight
from ...core.queries.view import View
from ...core.rules import names
from ...events.base import Command, followed
from ...events.common import Roll
from ...projections.state import Character
from ..framework import root
from ..framework.app import App
from ..framework.command_types import Recording
from .forms import MOST_MODIFIER, narrators, seat_of

AT_ANY_SEAT: dict[type[Command], str] = {Roll: "expression who dice"}
# All that a seat learns when something that it cannot see is in the way.
UNEXPLAINED = "That cannot be recorded from your seat just now.", "Ask the Narrator."


def seated(view: View) -> dict[str, Character]:
    """The characters who have a seat, by id. `view` is the players'."""
    return {hero.id: hero for hero in view.heroes(view.state)}


def record(campaign: Campaign, id: str, words: Sequence[str]) -> int | None:
    """Returns the entry's number. A refusal is fit for the player to read."""
    try:
        with campaign.batch():
            view = campaign.view(players=True)
            if not (hero := seated(view).get(id)):
                raise Refusal("This seat is empty.", "Ask the Narrator.")
            command, why = _asked(campaign, words)
            return _commit(campaign, _permitted(view, hero, command), why, hero.name)
    except FileTrouble:
        raise Refusal("The campaign cannot be written to just now.", "Try again, or tell the Narrator.") from None
    except Refusal as refusal:
        raise _for_a_phone(refusal.message, refusal.hint) from None
    except click.ClickException as error:
        raise _for_a_phone(error.format_message()[:300], "") from None


def _asked(campaign: Campaign, words: Sequence[str]) -> tuple[Command, str]:
    allowed = {**AT_ANY_SEAT, **seat_of(campaign.game.system).allowed}
    context = root.parse(App(campaign, files=False), words)
    recording = context.command
    if not isinstance(recording, Recording) or recording.struct not in allowed:
        raise narrators("That")
    fields, remarks = recording.typed(context)
    command = recording.build(fields)
    if fields.keys() - allowed[type(command)].split() or remarks.keys() - {"why"}:
        raise narrators("Part of that")
    return command, remarks.get("why", "")


def _permitted(view: View, hero: Character, asked: Command) -> Command:
    """The command is tried on the players' story first, so its names, and what it follows, are those that they know."""
    asked = names.identify(view.state, asked)
    actors = [getattr(asked, "who", None)] if hasattr(asked, "who") else names.named(asked)
    if set(actors) != {hero.id}:
        raise Refusal(f"This seat acts only as {hero.name}.")
    if abs(getattr(asked, "mod", 0)) > MOST_MODIFIER:
        raise narrators(f"A modifier beyond {MOST_MODIFIER}")
    command = preflight.resolved(view, asked)
    seat_of(view.game.system).check(view.state, hero, command)
    if _rollers(view, command) & (seated(view).keys() - {hero.id}):
        raise narrators("Another player's roll")
    follows = followed(command)
    return replace(asked, follows=follows) if follows else asked


def _rollers(view: View, command: Command) -> set[str | None]:
    try:
        return {check.who for check in preflight.attempt(view, command).checks}
    except Refusal as refusal:
        if preflight.rests_on_hidden_sheets(view, command, refusal):
            raise Refusal(*UNEXPLAINED) from None
        raise


def _commit(campaign: Campaign, command: Command, why: str, seat: str) -> int | None:
    try:
        receipt = campaign.record(command, why=why, seat=seat)
    except FileTrouble:
        raise
    except Refusal:
        raise Refusal(*UNEXPLAINED) from None
    if campaign.view(players=True).withholds(receipt.told.entry):  # it follows a secret roll
        raise Refusal(*UNEXPLAINED)
    return receipt.entry


def _for_a_phone(message: str, hint: str) -> Refusal:
    """A player has no command line, so gets no commands to type and no options by name."""
    message = re.sub(r"'?--([a-z-]+)'?", lambda found: f"“{found[1].replace('-', ' ').capitalize()}”", message)
    return Refusal(message, "" if re.search(r"`|--|docs/|[Uu]ndo", hint) else hint)
