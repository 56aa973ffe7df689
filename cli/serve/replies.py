"""What a page is told of its request. A refusal has a page's words, and its remedy is a button."""

from collections.abc import Sequence

import click
from msgspec import Struct

from ...core import FileTrouble, Overrulable, Refusal
from ..prompt.tokenizer import split
from .forms import catalog, wording
from .forms.command_forms import CommandForm
from .forms.values import filled_from


class Reply(Struct, omit_defaults=True):
    """What came of a request: the entry that it recorded, its answer, or its refusal."""

    entry: int | None = None
    lines: Sequence[str] = ()
    head: int | None = None
    error: str = ""
    hint: str = ""
    field: str = ""  # the control at fault
    remedy: catalog.Button | None = None
    stale: bool = False
    overrulable: bool = False
    terms: Sequence[str] = ()  # those of a correction that are worth offering
    html: str = ""  # a dialog; or for the Narrator, the entry and the moves that can follow it


def refused(error: Refusal | click.ClickException, narrator: bool, form: CommandForm | None = None) -> Reply:
    if isinstance(error, click.ClickException):
        error = Refusal(error.format_message()[:500])
    if isinstance(error, FileTrouble) and not narrator:  # its words name paths
        error = Refusal("The campaign cannot be used just now.", "Try again, or tell the Narrator.")
    reply = Reply(error=wording.quoting(error.message), hint=wording.for_a_page(error.hint), field=error.field)
    for field in sorted(form.fields.values() if form else (), key=lambda field: -len(field.option)):
        reply.error = reply.error.replace(field.option, f"“{field.label}”") if field.option else reply.error
    if form and narrator:
        reply.remedy = remedy_button(form.system, error.remedy) if error.remedy else None
        reply.overrulable, reply.terms = isinstance(error, Overrulable), form.apt
    return reply


def remedy_button(system: str, line: str) -> catalog.Button:
    """The button that opens a command's form, filled in as a line has it. A correction's line is its form's key."""
    words, recordings = split(line), catalog.recordings(system)
    for length in (2, 1):
        if (path := " ".join(words[:length])) in recordings:
            named = ", ".join(word for word in words[length:] if not word.startswith("-") and "=" not in word)
            label = ": ".join(filter(None, (catalog.label(system, path), named)))
            return catalog.Button(label, path, filled_from(recordings[path], words[length:]))
    return catalog.Button(line.capitalize(), line)
