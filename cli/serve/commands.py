"""The commands that pages send. One thread carries them all out, in the order of arrival."""

import io
import secrets
from collections import defaultdict
from contextlib import nullcontext, redirect_stdout
from itertools import islice
from typing import Annotated

import click
from msgspec import Meta, Struct, json

from ...core import Campaign, Refusal
from ..framework import root
from ..framework.app import App
from ..framework.command_types import Recording
from ..framework.fields import fields_of
from ..prompt.tokenizer import split
from ..render import output
from .forms import wording
from .forms.command_forms import CommandForm
from .forms.move_forms import seat_form
from .narrator.dialogs import form_for, outcome
from .replies import Reply, refused
from .tokens import NARRATOR

MOST_LINES = 300
MOST_REMEMBERED = 500  # requests, for each link
# Besides those that record play. A command that is not named here stays in the terminal.
ON_A_PAGE = {
    *("status", "sheet", "log", "show", "why", "replay", "search", "recap", "stats"),
    *("undo", "redo", "amend", "insert", "reconcile", "audit", "verify", "rebuild"),
}


class CommandRequest(Struct, forbid_unknown_fields=True):
    """A command from a page: the `form` of a `move`, or from the Narrator a typed `line`."""

    id: Annotated[str, Meta(min_length=1, max_length=64)]  # one for each intention, however often it is sent
    run: str  # the run of the server that it was first sent to
    line: str = ""
    move: str = ""  # its key
    form: dict[str, list[str]] = {}
    head: int | None = None  # of the preview that it confirms

    @property
    def content(self) -> int:
        """A fingerprint of what it asks for."""
        return hash(json.encode([self.line, self.move, self.form]))


class CommandRunner:
    """The one writer of a served campaign. It remembers what each request recorded."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.run = campaign, secrets.token_hex(8)
        self._recorded: defaultdict[str, dict[str, tuple[int, Reply]]] = defaultdict(dict)
        self._copy = 0  # how often the file had been replaced when the Narrator was last answered

    def execute(self, holder: str, request: CommandRequest) -> Reply:
        """Carry out a request. One that has recorded an entry gets the same reply again."""
        recorded = self._recorded[holder]
        if request.id in recorded:
            content, reply = recorded[request.id]
            if content == request.content:
                return reply
            remedy = "amend it" if holder == NARRATOR else "ask the Narrator to amend it"
            message = f"That was recorded as #{reply.entry} when it was first sent, without your change."
            return Reply(error=message, hint=f"If it is wrong, {remedy}.")
        if request.run != self.run:
            return Reply(error="The table has restarted.", hint="If the log does not show this, send it again.")
        reply = self._carry_out(holder, request)
        if reply.entry:
            recorded[request.id] = request.content, reply
            if len(recorded) > MOST_REMEMBERED:
                del recorded[next(iter(recorded))]
        return reply

    def _carry_out(self, holder: str, request: CommandRequest) -> Reply:
        """A seat's move is recorded only if it is still on offer, and a correction only as it was previewed."""
        campaign, narrator = self.campaign, holder == NARRATOR
        form: CommandForm | None = None
        try:
            with nullcontext() if narrator and request.head is None else campaign.batch():
                head, copy = campaign.entries, len(campaign.replacements)
                if not narrator:
                    form = seat_form(campaign, campaign.seats(), holder, request.move, request.form)
                    form.record()
                    return Reply(campaign.entries)
                if request.head is not None and (head, copy) != (request.head, self._copy):
                    return Reply(error="Something was recorded since that preview.", hint="Look again.", stale=True)
                self._copy = copy
                if not request.move:
                    return self._run(request.line, head)
                form = form_for(campaign, campaign.view(), request.move, request.form)
                if form.previews and request.head is None:
                    return Reply(None, wording.shown(islice(form.preview(), MOST_LINES)), head, terms=form.apt)
                lines, entry = wording.shown(islice(form.record(), MOST_LINES)), campaign.entries
                return Reply(entry, lines, head, html=outcome(campaign, entry))
        except (Refusal, click.ClickException) as error:
            return refused(error, narrator, form)

    def _run(self, line: str, head: int) -> Reply:
        """A typed line is answered as at the prompt."""
        printed = io.StringIO()
        try:
            if not (words := split(line)):  # a comment among pasted lines
                return Reply()
            with redirect_stdout(printed):  # click prints help by itself
                context = root.parse(App(self.campaign, files=False), words)
            _check(context)
            answer = root.invoke(context)
            lines = [output.safe(line) for line in islice(answer.lines() if answer else (), MOST_LINES + 1)]
        except (Refusal, click.ClickException) as error:
            _, message, hint = output.explain(error)
            return Reply(error=message, hint=hint)
        except click.exceptions.Exit:
            return Reply(lines=printed.getvalue().splitlines())
        if len(lines) > MOST_LINES:
            lines[MOST_LINES] = f"That is the first {MOST_LINES} lines. Ask for less, or run it in a terminal."
        return Reply(self.campaign.entries if self.campaign.entries != head else None, lines, head)


def _check(context: click.Context) -> None:
    command = context.command
    if not (isinstance(command, Recording) or command.name in ON_A_PAGE):
        raise Refusal(f"`{command.name}` does not work from a page.", "Run it in a terminal.")
    for field in fields_of(command).values():
        if (field.holds.kind == "file" or field.name == "step") and context.params.get(field.name):
            raise Refusal(f"{field.option} does not work from a page.", "Run that in a terminal.")
