"""Recording a text file of commands, all or nothing."""

import os
from typing import Any

import click
from msgspec.structs import replace

from ...core import Refusal
from ...core.progress import metered
from ...core.prose import counted
from ...core.transfer.text_files import located, read_text
from ...events.corrections import Correction
from ..framework import receipts, root
from ..framework.app import Answer, App
from ..framework.command_types import Recording
from ..framework.params import MOST_UNDONE
from ..render import output
from ..render.backups import with_backup
from .tokenizer import split

MOST_BYTES = 50_000_000
MOST_ECHOED = 300  # lines
# They make other files, or wait for someone, and a script that fails could not take that back.
NOT_IN_SCRIPTS = ("new", "demo", "play", "serve", "export", "import", "backup", "report", "merge")
CORRECTIONS = ("undo", "redo", "amend", "insert")


class Script:
    """A script that is being played into a campaign, line by line. The caller holds the batch."""

    def __init__(self, app: App, name: str, inserted: bool = False) -> None:
        self.app, self.name, self.inserted = app, name, inserted
        self.corrects = False

    def run(self, number: int, line: str) -> Answer | None:
        """Run one line. Its answer must be read before the next is run."""
        try:
            return self._run(words) if (words := split(line)) else None
        except click.ClickException as error:
            raise self._at(number, line, Refusal(*output.explain(error)[1:])) from None
        except Refusal as refusal:
            raise self._at(number, line, refusal) from None

    def _run(self, words: list[str]) -> Answer | None:
        if words[0].lower() == "help" or "--help" in words or "-h" in words or words == ["--version"]:
            raise Refusal("A script cannot ask for help.", "Take that line out.")
        context = self._parsed(words)
        command = context.command
        if command.name in NOT_IN_SCRIPTS or context.params.get("step"):
            raise Refusal("That command cannot be part of a script.", "Take that line out, and run it on its own.")
        if self.inserted and not isinstance(command, Recording):
            raise Refusal("An inserted script holds only commands that record play.", "Take that line out.")
        self.corrects = self.corrects or command.name in CORRECTIONS or _is_correction(command)
        answer = root.invoke(context)
        if answer and answer.status:
            raise Refusal(" ".join(" ".join(answer.lines()).split())[:1000])
        return answer

    def _parsed(self, words: list[str]) -> click.Context:
        try:
            return root.parse(self.app, words)
        except click.exceptions.Exit:
            raise Refusal("That line has no command.", "Take it out.") from None

    def _at(self, number: int, line: str, refusal: Refusal) -> Refusal:
        shown = line.strip() if len(line) <= 60 else line.strip()[:59] + "…"
        refusal.hint = f"Nothing was recorded. {refusal.hint}".strip()
        return located(f"{self.name}, line {number} (`{shown}`)", refusal)


def _is_correction(command: click.Command) -> bool:
    return isinstance(command, Recording) and issubclass(command.struct, Correction)


def record(app: App, path: str, after: int | None, encoding: str | None, dry_run: bool, **terms: bool) -> Answer:
    campaign, name = app.campaign, "Standard input" if path == "-" else path
    lines = read_text(path, "script", MOST_BYTES, encoding, app.notices.append).split("\n")
    script = Script(App(campaign, folder=os.path.dirname(path)), name, after is not None)
    script.app.notices = app.notices
    # A dry run's rows are gone once it ends, so its answer is worked out within it.
    with campaign.batch(dry_run=dry_run):
        with campaign.batch(after=after, **terms) as batch:
            said = _play(script, lines, echo=not app.json and len(lines) <= MOST_ECHOED)
        if dry_run:  # no log will ever match its seals
            said = [line for line in said if not line.startswith("  Seal: ")]
        entries = range(batch.first, campaign.entries + 1)
        data: dict[str, Any] = {"entry": None, "result": {}, "ripples": []}
        for receipt in batch.closing:
            closing = receipts.answer(app, replace(receipt, entry=None) if dry_run else receipt)
            data |= closing.data()
            said += [] if app.json else closing.lines()
    first, last = (None, None) if dry_run or not entries else (entries[0], entries[-1])
    data |= {"entry": last, "dry_run": dry_run, "result": {"entries": len(entries), "first": first, "last": last}}
    answer = Answer(lambda: data, lambda: said + _summary(entries, script, dry_run))
    return with_backup(answer, campaign) if script.app.backup_due and not dry_run else answer


def _play(script: Script, lines: list[str], echo: bool) -> list[str]:
    said: list[str] = []
    with output.progress("Recording", len(lines)) as progress:
        for number, line in enumerate(metered(lines, progress), 1):
            answer = script.run(number, line)
            if answer and echo:
                said += answer.lines()
    return said


def _summary(entries: range, script: Script, dry_run: bool) -> list[str]:
    count = counted(len(entries), "entry", "entries")
    if not entries:
        return [f"{script.name} has nothing to record."]
    if dry_run:  # the entry that closes an inserted script has said so already
        return [] if script.inserted else [f"Dry run: nothing was recorded. The script is sound, and makes {count}."]
    first, last = entries[0], entries[-1]
    if script.inserted or first == last:
        recorded, undo = f"Recorded {count}.", f"`rosebook undo {last}` takes the script back."
    else:
        recorded, undo = f"Recorded {count}, #{first} to #{last}.", f"`rosebook undo {first}-{last}` takes them back."
    undoable = not script.corrects and (script.inserted or len(entries) <= MOST_UNDONE)
    return [f"{recorded} {undo}" if undoable else recorded]
