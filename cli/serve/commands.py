"""The commands that pages send. One thread carries them all out, in the order of arrival."""

import io
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import Annotated, Any

import click
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from ...core import Campaign, Receipt, Refusal
from ...core.wording import layout
from ...events.base import Command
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
LOOK_BACK = 1000  # entries from before the server started, among which a request is sought
# The commands that may read the whole story, and so are answered apart from those that record.
LOOKUPS = {"log", "why", "replay", "search", "recap", "stats", "about", "items", "reconcile", "audit", "verify"}
# Besides those that record play. A command that is not named here stays in the terminal.
ON_A_PAGE = {*LOOKUPS, "status", "sheet", "show", "list", "undo", "redo", "amend", "insert", "rebuild"}
Lookup = Callable[[Campaign], Reply]


class CommandRequest(Struct, forbid_unknown_fields=True):
    """A command from a page: the `form` of a `move`, or from the Narrator a typed `line`."""

    id: Annotated[str, Meta(min_length=1, max_length=64)]  # one for each intention, however often it is sent
    line: str = ""
    move: str = ""  # its key
    form: dict[str, list[str]] = {}
    head: int | None = None  # of the preview that it confirms

    def digest(self, holder: str) -> str:
        """Which intention it is, and after a dash what it asks for. Without the id, that tells nothing."""
        parts = [holder, self.id], [self.id, self.line, self.move, self.form]
        return "-".join(sha256(json.encode(part)).hexdigest()[:12] for part in parts)


class ServedCampaign(Campaign):
    """A campaign whose entries, whichever command makes them, name the request that is being carried out."""

    request = ""

    def record(self, command: Command, **remarks: Any) -> Receipt:
        return super().record(command, request=self.request, **remarks)


class CommandRunner:
    """The one writer of a served campaign. The log tells it what each request has recorded."""

    def __init__(self, campaign: ServedCampaign) -> None:
        self.campaign = campaign
        self._recorded: dict[str, tuple[int, str]] = {}  # by intention, the entry and the request's digest
        self._read = 0, 0  # how often the file had been replaced, and the last entry, when those were gathered
        self._copy = 0  # how often the file had been replaced when the Narrator was last answered

    def execute(self, holder: str, request: CommandRequest) -> Reply | Lookup:
        """Carry out a request, unless it has an entry already. A lookup is handed back, for another thread."""
        digest = self.campaign.request = request.digest(holder)
        entry, first_digest = self._requests().get(digest.partition("-")[0], (0, ""))
        if not entry:
            return self._carry_out(holder, request)
        if first_digest != digest:
            remedy = "amend it" if holder == NARRATOR else "ask the Narrator to amend it"
            message = f"That was recorded as #{entry} when it was first sent, without your change."
            return Reply(error=message, hint=f"If it is wrong, {remedy}.")
        if holder != NARRATOR:
            return Reply(entry)
        if request.move:
            return Reply(entry, html=outcome(self.campaign, entry))
        return Reply(entry, [output.safe(layout.line(self.campaign.view().entry(entry)))])

    def _requests(self) -> dict[str, tuple[int, str]]:
        story, (copy, last) = self.campaign.view().story, self._read
        if copy != len(self.campaign.replacements):
            self._recorded, last = {}, 0
        for n in range(max(last, story.head - LOOK_BACK) + 1, story.head + 1):
            if digest := story.remarks(n).request:
                self._recorded[digest.partition("-")[0]] = n, digest
        self._read = len(self.campaign.replacements), story.head
        return self._recorded

    def _carry_out(self, holder: str, request: CommandRequest) -> Reply | Lookup:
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

    def _run(self, line: str, head: int) -> Reply | Lookup:
        """A typed line is answered as at the prompt."""
        printed = io.StringIO()
        try:
            if not (words := split(line)):  # a comment among pasted lines
                return Reply()
            with redirect_stdout(printed):  # click prints help by itself
                context = root.parse(App(self.campaign, files=False), words)
            _check(context)
        except (Refusal, click.ClickException) as error:
            return _in_a_terminals_words(error)
        except click.exceptions.Exit:
            return Reply(lines=printed.getvalue().splitlines())
        if (context.command.name in LOOKUPS and not context.params.get("adopt")) or context.params.get("since"):
            return partial(_answer, context, head)
        reply = _answer(context, head, self.campaign)
        return (
            replace(reply, entry=self.campaign.entries) if self.campaign.entries != head and not reply.error else reply
        )


def _answer(context: click.Context, head: int, campaign: Campaign) -> Reply:
    context.obj = App(campaign, files=False) if context.obj.campaign is not campaign else context.obj
    try:
        answer = root.invoke(context)
        lines = [output.safe(line) for line in islice(answer.lines() if answer else (), MOST_LINES + 1)]
    except (Refusal, click.ClickException) as error:
        return _in_a_terminals_words(error)
    if len(lines) > MOST_LINES:
        lines[MOST_LINES] = f"That is the first {MOST_LINES} lines. Ask for less, or run it in a terminal."
    return Reply(None, lines, head)


def _in_a_terminals_words(error: Refusal | click.ClickException) -> Reply:
    _, message, hint = output.explain(error)
    return Reply(error=message, hint=hint)


def _check(context: click.Context) -> None:
    command = context.command
    if not (isinstance(command, Recording) or command.name in ON_A_PAGE):
        raise Refusal(f"`{command.name}` does not work from a page.", "Run it in a terminal.")
    for field in fields_of(command).values():
        if (field.holds.kind == "file" or field.name == "step") and context.params.get(field.name):
            raise Refusal(f"{field.option} does not work from a page.", "Run that in a terminal.")
