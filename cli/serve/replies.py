"""What a page is told of its request. A refusal has a page's words, and its remedy is a button."""

from collections.abc import Sequence

import click
from msgspec import Struct

from ...core import FileTrouble, Overrulable, Refusal
from .forms import catalog, wording
from .forms.command_forms import CommandForm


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
    reply.remedy = form.remedy(error.remedy) if form and error.remedy else None
    if form and narrator:
        reply.overrulable, reply.terms = isinstance(error, Overrulable), form.apt
    return reply
