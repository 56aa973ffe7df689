"""`note --from` and `note -`."""

import sys
from collections.abc import Iterator

import click
from msgspec import to_builtins

from ...core import Refusal
from ...core.prose import counted, listed
from ...core.transfer.vault import front_matter
from ...core.transfer.vault.note_files import text_of
from ...core.transfer.vault.reading import NotesRead
from ...events.base import LONGEST_TEXT
from ..framework.app import Answer, App
from ..framework.command_types import Values
from ..framework.correction_report import ripple_lines


def piped_text(app: App, encoding: str | None) -> str:
    """Standard input, without any front matter."""
    if app.prompting and not sys.stdin.isatty():
        raise Refusal("Standard input holds this prompt's own lines.", "Type the text, or give --from FILE.")
    whole = text_of("-", encoding, app.notices.append)
    text = front_matter.parted(whole).body
    if text != whole:
        app.notices.append("Its front matter was left out.")
    if len(text := text.strip()) > LONGEST_TEXT:
        hint = "Save it as a file: `rosebook note --from FILE` makes several notes of a long one."
        raise Refusal(f"A note takes at most {LONGEST_TEXT:,} characters.", hint)
    return text


def answer(app: App, fields: Values, remarks: Values, open: bool) -> Answer:
    if fields["text"]:
        raise click.UsageError("Give a text or --from, not both. Put quotes round a file's name that has spaces.")
    if others := [f"--{name}" for name in ("about", "new", "because", "overrule") if name in fields | remarks]:
        raise click.UsageError(f"--from takes no {listed(others, 'or')}: each file is about the subject of its name.")
    if open and "secret" in remarks:
        raise click.UsageError("Give --open or --secret, not both.")
    if (path := fields["path"]) in ("", "-"):
        raise click.UsageError("--from takes a file or a folder. `note -` reads standard input.")
    read = app.campaign.read_notes(
        app.locate(path), open=open, encoding=fields.get("encoding"), why=remarks.get("why", "")
    )
    app.notices += read.notices
    result = {key: value for key, value in to_builtins(read).items() if key not in ("entry", "ripples", "notices")}
    text = _counts(read, path)
    data = {"entry": read.entry, "result": result, **result, "text": text, "ripples": read.ripples}
    return Answer(lambda: data, lambda: _lines(read, text, open))


def _counts(read: NotesRead, path: str) -> str:
    counts = {"added": read.added, "changed": read.changed, "unchanged": read.unchanged}
    told = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return f"Read {counted(sum(counts.values()), 'file')} from {path}" + (f": {told}." if told else ".")


def _lines(read: NotesRead, text: str, open: bool) -> Iterator[str]:
    yield f"#{read.entry} {'' if open else '(secret) '}{text}" if read.entry else f"{text} Nothing was recorded."
    if read.passed_over:
        yield f"  Passed over {counted(read.passed_over, 'page')} of Rosebook's own export."
    secret_again = set(read.secret_again)
    if others := [name for name in read.amended if name not in secret_again]:
        yield f"  Changed: {listed(others)}."
    if read.secret_again:
        yield f"  Changed, and so secret again: {listed(read.secret_again)}. With --open, the players get them back."
    if read.revealed:
        yield f"  Revealed: {listed(read.revealed)}."
    for ripple in read.ripples:
        yield from ripple_lines(ripple, remedy=True)
    if read.entry:
        yield "  `rosebook undo` takes it back."
