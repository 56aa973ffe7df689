"""What every command is handed, and what it hands back."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from ...core import Campaign, FileTrouble, Refusal
from ...core.campaign_file import Lost
from ...core.clock import Clock, system_clock
from ...core.prose import listed, numbered, quoted
from ...core.rules.game import GAMES
from ...projections.state import AnyState

SUFFIX = ".rosebook"


class Answer(Struct):
    """A command's answer in both forms. Only the one that is asked for is worked out.

    A list in `data` may be an iterator, which is then written as it comes.
    """

    data: Callable[[], Mapping[str, Any]]
    lines: Callable[[], Iterable[str]]
    status: int = 0


class App:
    """The context of a run, from the shell or at the prompt: its campaign and how it answers.

    Without `files`, its commands cannot read this machine's files. `folder` is where those of a script lie.
    """

    def __init__(
        self, campaign: Campaign | None = None, *, files: bool = True, folder: str = "", clock: Clock = system_clock
    ) -> None:
        self.path: str | None = None
        self.json = self.prompting = False
        self.files, self.folder, self.clock = files, folder, clock
        self.notices: list[str] = []  # about the files that a command read; printed with its answer or its error
        self.backup_due = False  # a session has ended within a batch, whose owner is to keep the backup
        self.pasted: str | None = None  # what `add --from -` reads at the prompt
        self.moment: dict[str, int] = {}  # while a line for the past is read: `before` or `after` which entry
        self._state_then: AnyState | None = None
        self._campaign = campaign

    @property
    def system_for_help(self) -> str:
        """The campaign's game, or without a campaign the first."""
        try:
            return self.campaign.game.system
        except Refusal:
            return next(iter(GAMES))

    def state(self) -> AnyState:
        """The state that the line in hand is read in."""
        if not self.moment:
            return self.campaign.state()
        self._state_then = self._state_then or self.campaign.state(**self.moment)
        return self._state_then

    @contextmanager
    def reading_at(self, **moment: int) -> Iterator[None]:
        self.moment = moment
        try:
            yield
        finally:
            self.moment, self._state_then = {}, None

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.campaign_path(), clock=self.clock)
        return self._campaign

    def campaign_path(self) -> str:
        return self._campaign.path if self._campaign else self.named_path() or _only_campaign_here()

    def named_path(self) -> str | None:
        return self.path or os.environ.get("ROSEBOOK_CAMPAIGN")

    def choose(self, path: str) -> None:
        if self._campaign and os.path.abspath(path) != os.path.abspath(self._campaign.path):
            raise FileTrouble(f"{self._campaign.path} is open here already.", "Put -c FILE first, before the command.")
        self.path = path

    def locate(self, path: str) -> str:
        """A file that a command reads: beside its script, if it is there."""
        if not self.files:
            raise FileTrouble("Files cannot be read from here.", "Run that command in a terminal.")
        beside = os.path.join(self.folder, path)
        return beside if os.path.exists(beside) else path

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
            self._campaign = None


def replacement_notice(path: str, lost: Lost) -> str:
    """For a campaign whose file was replaced while it was open."""
    said, backup = (
        [f"{os.path.basename(path)} was replaced by another copy, and play goes on in that one."],
        lost.backup,
    )
    if lost:
        entries, are = ("Entry", "is") if len(lost) == 1 else ("Entries", "are")
        said.append(f"{entries} {numbered(lost)}, recorded here, {are} gone from it.")
    if backup and lost.merges:
        said.append(f'The last backup goes up to #{backup.entries}: `rosebook merge "{backup.path}"` takes it in.')
    elif backup:
        said.append(f"The last backup of the campaign that was here goes up to #{backup.entries}: {backup.path}")
    if rest := [n for n in lost if not backup or n > backup.entries]:
        them = "it" if len(rest) == 1 else "them"
        said.append(
            f"`rosebook merge COPY` takes {numbered(rest) if backup else them} from a copy that has {them}, "
            "such as the conflicted one that a sync tool keeps."
        )
    return " ".join(said)


def campaigns_here() -> list[str]:
    return sorted(name for name in os.listdir() if name.lower().endswith(SUFFIX) and not name.startswith("."))


def how_to_name(path: str, program: str = "rosebook") -> str:
    """How commands typed in this folder reach a campaign."""
    return program if campaigns_here() == [path] else f"{program} -c {quoted(path)}"


def _only_campaign_here() -> str:
    found = campaigns_here()
    if len(found) == 1:
        return found[0]
    if found:
        raise FileTrouble(
            f"This folder has several campaigns: {listed(found)}.", "Choose one with -c FILE, or set ROSEBOOK_CAMPAIGN."
        )
    raise FileTrouble(
        "There is no campaign in this folder.",
        "Start one with `rosebook new`, try `rosebook demo`, or name one with -c FILE.",
    )
