"""The commands that pages send. One thread carries them all out, in the order of arrival."""

import io
import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import islice
from typing import Annotated

import click
from msgspec import Meta, Struct, json

from ...core import Campaign, Refusal
from ...core.errors import Overrulable
from ..framework import root
from ..framework.app import Answer, App
from ..framework.command_types import Recording
from ..framework.fields import fields_of
from ..prompt.tokenizer import split
from ..render import output
from . import seat_commands
from .narrator import wording
from .narrator.dialogs import form_for, outcome
from .tokens import NARRATOR

MOST_LINES = 300
MOST_REMEMBERED = 500  # requests, for each link
# Besides those that record play. A command that is not named here stays in the terminal.
ON_A_PAGE = {
    *("status", "sheet", "log", "show", "why", "replay", "search", "recap", "stats"),
    *("undo", "redo", "amend", "insert", "reconcile", "audit", "verify", "rebuild"),
}


class CommandRequest(Struct, forbid_unknown_fields=True):
    """A command from a page: a typed `line`, its `words`, or the `form` of a `move`."""

    id: Annotated[str, Meta(min_length=1, max_length=64)]  # one for each intention, however often it is sent
    run: str  # the run of the server that it was first sent to
    line: str = ""
    words: Annotated[list[str], Meta(max_length=100)] = []
    move: str = ""  # its key
    form: dict[str, list[str]] = {}
    head: int | None = None  # of the preview that it confirms

    @property
    def content(self) -> int:
        """A fingerprint of what it asks for."""
        return hash(json.encode([self.line, self.words, self.move, self.form]))


class Reply(Struct, omit_defaults=True):
    """What came of a request: the entry that it recorded, its answer, or its refusal."""

    entry: int | None = None
    lines: Sequence[str] = ()
    head: int | None = None
    error: str = ""
    hint: str = ""
    stale: bool = False
    overrulable: bool = False
    terms: Sequence[str] = ()  # those of a correction that are worth offering
    html: str = ""  # for the Narrator: the entry, and the moves that can follow it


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
        printed = io.StringIO()
        try:
            with redirect_stdout(printed):  # click prints help by itself
                words = [*request.words, *split(request.line)]
                if request.line and not words:  # a comment among pasted lines
                    return Reply()
                if holder == NARRATOR:
                    return self._as_previewed(request.head, partial(self._narrate, words, request))
                if request.move:
                    return Reply(seat_commands.record_form(self.campaign, holder, request.move, request.form))
                return Reply(seat_commands.record_words(self.campaign, holder, words))
        except (Refusal, click.ClickException) as error:
            _, message, hint = output.explain(error)
            return Reply(error=message, hint=hint)
        except click.exceptions.Exit:
            return Reply(lines=printed.getvalue().splitlines())

    def _as_previewed(self, previewed: int | None, carry_out: Callable[[], Reply]) -> Reply:
        if previewed is None:
            return carry_out()
        with self.campaign.batch():
            if (self.campaign.entries, len(self.campaign.replacements)) != (previewed, self._copy):
                return Reply(error="Something was recorded since that preview.", hint="Look again.", stale=True)
            return carry_out()

    def _narrate(self, words: list[str], request: CommandRequest) -> Reply:
        """A typed line is answered as at the prompt, and a button or a form in the words of a page."""
        head, self._copy = self.campaign.entries, len(self.campaign.replacements)
        if request.line:
            lines = [output.safe(line) for line in islice(self._run(words).lines(), MOST_LINES + 1)]
            if len(lines) > MOST_LINES:
                lines[MOST_LINES] = f"That is the first {MOST_LINES} lines. Ask for less, or run it in a terminal."
            return Reply(self._entry_since(head), lines, head)
        form = None
        try:
            form = form_for(self.campaign, self.campaign.view(), request.move, request.form) if request.move else None
            if form and form.previews and request.head is None:
                lines = wording.preview(islice(form.answer(dry_run=True).lines(), MOST_LINES))
                return Reply(None, lines, head, terms=form.apt)
            answer = form.answer(dry_run=False) if form else self._run(words)
        except (Refusal, click.ClickException) as error:
            message, hint = wording.refusal(error, form.labels if form else {})
            overrulable = bool(form) and isinstance(error, Overrulable)
            return Reply(error=message, hint=hint, overrulable=overrulable, terms=form.apt if form else ())
        entry = self._entry_since(head)
        lines = wording.remarks(islice(answer.lines(), MOST_LINES), entry)
        return Reply(entry, lines, head, html=outcome(self.campaign, entry, always=bool(form)) if entry else "")

    def _run(self, words: list[str]) -> Answer:
        context = root.parse(App(self.campaign, files=False), words)
        _check(context)
        answer = root.invoke(context)
        assert answer
        return answer

    def _entry_since(self, head: int) -> int | None:
        latest = self.campaign.entries
        return latest if latest != head else None


def _check(context: click.Context) -> None:
    command = context.command
    if not (isinstance(command, Recording) or command.name in ON_A_PAGE):
        raise Refusal(f"`{command.name}` does not work from a page.", "Run it in a terminal.")
    for field in fields_of(command).values():
        if (field.holds.kind == "file" or field.name == "step") and context.params.get(field.name):
            raise Refusal(f"{field.option} does not work from a page.", "Run that in a terminal.")
