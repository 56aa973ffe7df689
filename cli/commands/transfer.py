"""Searching a campaign, and taking it out and back."""

import os
from collections.abc import Iterator
from typing import Any

import click

from ...core import Campaign, DamagedFile, Refusal
from ...core.prose import counted, listed, quoted
from ...core.rules import names
from ..framework.app import SUFFIX, Answer, App, campaigns_here, how_to_name
from ..framework.command_types import command
from ..framework.params import FILE, PLAYERS, SESSION, TEXT, argument, flag, one_of, option
from ..render import output
from ..render.asking import read_view
from .destinations import FORCE, check_ending, format_named_by
from .look import listing
from .start import with_suffix

FORMATS = ("jsonl", "csv", "sqlite", "markdown")


@command(
    "search", 'search miller\nsearch "old mill" Aria', argument("text", TEXT, nargs=-1, required=True), SESSION, PLAYERS
)
def search(app: App, text: tuple[str, ...], session: int | None, players: bool) -> Answer:
    """Find text in the story, in any case, with or without accents.

    An entry must hold every word. Put quotes round words that must stand together."""
    from ...core.queries.listing import matching

    return listing(matching(read_view(app, players=players), text, session), "No entry holds that.")


@command(
    "export",
    "export --format jsonl -o log.jsonl\nexport -o rolls.csv --players\nexport --format markdown -o vault",
    option("--format", one_of(*FORMATS), "The default follows FILE's ending."),
    option("-o --output file", FILE, "Where to write. Only an earlier export is replaced.", required=True),
    PLAYERS,
    FORCE,
)
def export(app: App, format: str | None, file: str, players: bool, force: bool) -> Answer:
    """Write the campaign out for other programs.

    jsonl is the complete log, which `import` reads. csv has a row for each roll or change, for a spreadsheet.
    sqlite has linked tables with full-text search, for Datasette. markdown is a folder of linked pages."""
    format = "markdown" if format and format.lower() == "md" else format
    format = names.match(format, dict.fromkeys(FORMATS), "format") if format else format_named_by(file)
    if format is None or format not in FORMATS:
        raise click.UsageError("End the file's name in .jsonl, .csv or .sqlite, or give --format.")
    if format == "markdown":
        return _export_vault(app, file, players, force)
    check_ending(file, format)
    try:
        campaign, length = app.campaign, app.campaign.entries
    except DamagedFile:
        if format != "jsonl" or players:
            raise
        saved = Campaign.salvage(app.campaign_path(), file, force=force)
    else:
        with output.progress("Exporting", length) as progress:
            saved = campaign.export(format, file, players=players, force=force, progress=progress)

    def lines() -> Iterator[str]:
        what = counted(saved.entries, "entry", "entries") + (", as the players see them," if players else "")
        yield f"Wrote {what} to {file}." + (f" Seal: {saved.seal}" if saved.seal else "")
        if saved.damage:
            yield f"It stops after entry {saved.entries}, at damage: {saved.damage}"
            yield "`rosebook import` makes a sound campaign of what was saved."

    data = {"file": file, "format": format, "entries": saved.entries, "seal": saved.seal, "damage": saved.damage}
    return Answer(lambda: data, lambda: output.kept_out_of(file, lines()), int(bool(saved.damage)))


def _export_vault(app: App, folder: str, players: bool, force: bool) -> Answer:
    from ...core.transfer.vault.folder import ExportedVault

    if not os.path.isdir(folder) and (format_named_by(folder) or folder.lower().endswith((".md", ".zip", SUFFIX))):
        hint = f"Write -o {quoted(os.path.splitext(folder)[0])}."
        raise Refusal(f"A Markdown export is a folder of pages, and {folder} is a file's name.", hint)
    with output.progress("Exporting", app.campaign.entries) as progress:
        saved = app.campaign.export("markdown", folder, players=players, force=force, progress=progress)
    assert isinstance(saved, ExportedVault)

    def lines() -> Iterator[str]:
        whose = "as the players see them" if players else "with every secret"
        yield f"Wrote {counted(len(saved.files), 'page')}, {whose}, to {folder}."
        if saved.removed:
            yield f"  Removed, as no longer part of it: {listed(saved.removed)}."
        if saved.kept:
            yield "  Left as they are, since they were edited or are not Rosebook's:"
            yield from (f"    {path}" for path in saved.kept)

    pages = {"files": saved.files, "removed": saved.removed, "kept": saved.kept}
    return Answer(lambda: {"file": folder, "format": "markdown", "entries": saved.entries, **pages}, lines)


@command(
    "import",
    "import log.jsonl restored.rosebook",
    argument("jsonl", FILE.called("JSONL")),
    argument("file", FILE),
    flag("--cut-short", "Take the whole entries of an export whose end is lost."),
)
def import_(app: App, jsonl: str, file: str, cut_short: bool) -> Answer:
    """Make a campaign from a jsonl export, with the same seal."""
    path = with_suffix(file)
    kilobytes = os.path.getsize(jsonl) // 1000 if os.path.isfile(jsonl) else 0
    with (
        output.progress("Importing", 2 * kilobytes) as progress,
        Campaign.restore(jsonl, path, cut_short=cut_short, clock=app.clock, progress=progress) as campaign,
    ):
        made = {"file": path, "entries": campaign.entries, "seal": campaign.seal}
    return Answer(lambda: made, lambda: _made(made, f"  `{how_to_name(path)} status` shows it."))


@command("backup", "backup spare.bak", argument("file", FILE))
def backup(app: App, file: str) -> Answer:
    """Make a verified copy, even while others write.

    FILE may be a folder: the copy is then named for the campaign and its seal."""
    if os.path.isdir(file):
        stem = os.path.splitext(os.path.basename(app.campaign.path))[0]
        file = os.path.join(file, f"{stem}-{app.campaign.seal}.rosebook")
    path = with_suffix(file)
    with output.progress("Copying", app.campaign.entries) as progress:
        copy = app.campaign.backup(path, progress)
    made = {"file": path, "entries": copy.entries, "seal": copy.seal}
    here = campaigns_here()
    beside = len(here) > 1 and not app.named_path() and os.path.realpath(path) in map(os.path.realpath, here)
    advice = ["  This folder now has two campaigns: move the copy elsewhere, or choose with -c FILE."] if beside else []
    return Answer(lambda: made, lambda: _made(made, *advice))


def _made(made: dict[str, Any], *advice: str) -> list[str]:
    entries = counted(made["entries"], "entry", "entries")
    return [f"{made['file']} holds {entries}, all checked. Seal: {made['seal']}", *advice]
