"""What a seat's page sends, read into a command, and refusals put into words for a phone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from ...core import Campaign, FileTrouble, Refusal
from ...core.seats.limits import allowed_fields
from ...core.seats.rules import narrator_only
from ..framework import root
from ..framework.app import App
from ..framework.command_types import Recording
from .forms import Form, FormData


def record_form(campaign: Campaign, seat: str, move: str, data: FormData) -> int | None:
    """Record a move, if it is still on offer. Returns the entry's number."""
    with _refusals_for_a_phone(), campaign.batch():
        seats = campaign.seats()
        form = Form(App(campaign, files=False), seats.move(seat, move))
        fields, remarks = form.read(data)
        return seats.record(seat, form.move.command(**fields), **remarks)


def record_words(campaign: Campaign, seat: str, words: Sequence[str]) -> int | None:
    """Record a command as it would be typed. Returns the entry's number."""
    with _refusals_for_a_phone():
        context = root.parse(App(campaign, files=False), words, short=False)
        definition = context.command
        if not isinstance(definition, Recording):
            raise narrator_only("That")
        allowed_fields(campaign.game, definition.struct)
        fields, remarks = definition.typed(context)
        if remarks.keys() - {"why"}:
            raise narrator_only("Part of that")
        return campaign.seats().record(seat, definition.build(fields), **remarks)


@contextmanager
def _refusals_for_a_phone() -> Iterator[None]:
    try:
        yield
    except FileTrouble:  # its words name paths
        raise Refusal("The campaign cannot be written to just now.", "Try again, or tell the Narrator.") from None
    except Refusal as refusal:
        raise _without_commands(refusal.message, refusal.hint) from None
    except click.ClickException as error:
        raise _without_commands(error.format_message()[:300], "") from None


def _without_commands(message: str, hint: str) -> Refusal:
    """A player has no command line, so gets no commands to type and no options by name."""
    message = re.sub(r"'?--([a-z-]+)'?", lambda found: f"“{found[1].replace('-', ' ').capitalize()}”", message)
    return Refusal(message, "" if re.search(r"`|--|docs/|[Uu]ndo", hint) else hint)
