"""The prompt, and scripts."""

from typing import Any

import click

from ..framework.app import Answer, App
from ..framework.command_types import command
from ..framework.params import ENCODING, ENTRY, FILE, argument, flag, option


@command(
    "play",
    "play\nplay --dry-run evening.txt\nplay --after 3 evening.txt",
    argument("file", FILE, required=False),
    option("--after", ENTRY, "Insert the script just after this entry. One `undo` takes it back."),
    flag("--dry-run", "Show what the script would do, and record nothing."),
    flag("--rejudge", "With --after: judge later entries again, on the same dice."),
    flag("--cascade", "With --after: undo the later entries that could no longer stand."),
    flag("--keep-deaths", "With --rejudge: leave as played whatever would change who lives or dies."),
    ENCODING,
)
def play(app: App, file: str | None, after: int | None, encoding: str | None, **terms: Any) -> Answer | None:
    """Open a prompt for the evening, or record a script.

    Both take the same commands, without the word `rosebook`. FILE has one on each line, and is recorded whole
    or not at all; - is standard input."""
    if after is None and (terms["rejudge"] or terms["cascade"] or terms["keep_deaths"]):
        raise click.UsageError("--rejudge, --cascade and --keep-deaths go with --after N.")
    if app.prompting and file in (None, "-"):
        raise click.UsageError("The prompt is open already. Name a script's FILE to record it.")
    if file is not None:
        from ..prompt.script import record

        return record(app, file, after, encoding, terms.pop("dry_run"), **{name: True for name in terms if terms[name]})
    if after is not None or terms["dry_run"] or encoding:
        raise click.UsageError("--after, --dry-run and --encoding need the FILE of a script, or - for a pipe.")
    from ..prompt.repl import run_prompt

    raise click.exceptions.Exit(run_prompt(app))
