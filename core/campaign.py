"""`Campaign`, the one door to a campaign.

A method imports what only it needs, which keeps those modules out of the start of every other command.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ..events import corrections as k
from ..events.base import Cause, Command, is_plural
from ..events.common import Begin
from ..events.entry import Position, Remarks
from .campaign_file import CampaignFile
from .clock import Clock, system_clock
from .errors import Refusal
from .history.opening import game_of, open_database
from .progress import Progress, silent
from .recording.receipt import Receipt
from .rules import game as games
from .rules import people
from .rules.ruling import Die, fair_die
from .store.database import Database

if TYPE_CHECKING:
    from ..projections.review.recap import Recap
    from ..projections.review.summaries import Statistics
    from ..projections.state import AnyState
    from .history.verify import Verification
    from .queries.audit import Audit
    from .queries.listing import Listed
    from .queries.view import View
    from .reports.campaign_report import CampaignReport, Watcher
    from .seats.table import Seats
    from .transfer import Exported
    from .transfer.merge import Merged
    from .transfer.vault.reading import NotesRead

Path = str | os.PathLike[str]


class Batch(Struct):
    """A run of entries recorded together. Afterwards, `closing` holds the receipt of an inserted script's ripples."""

    first: int
    closing: list[Receipt] = []


def _resting(command: Command, because: int | None) -> Command:
    if because and isinstance(command, k.Correction):
        raise Refusal("A correction rests on no test.", "Leave --because out, or give a reason with --why.")
    return replace(command, because=Cause(because)) if because else command


class Campaign(CampaignFile):
    """A campaign file. Every method raises `Refusal`, and records nothing, if it cannot do as asked.

    Any number of programs may have one file open. One object serves one thread at a time.
    """

    @classmethod
    def create(
        cls, path: Path, system: str = "blue-rose", name: str = "", *, die: Die = fair_die, clock: Clock = system_clock
    ) -> Self:
        from .store.files import whole_file

        path, game = os.fspath(path), games.load(system)
        with whole_file(path) as draft, cls(Database(draft, new=True), game, die, clock) as new:
            new._recorder.begin(Begin(game.system, name or os.path.splitext(os.path.basename(path))[0]))
        return cls.open(path, die=die, clock=clock)

    @classmethod
    def open(cls, path: Path, *, die: Die = fair_die, clock: Clock = system_clock) -> Self:
        """Open a campaign. `die(sides)` rolls whatever is not typed, and `clock()` gives the time as a datetime."""
        db = open_database(os.fspath(path))
        try:
            return cls(db, game_of(db), die, clock)
        except BaseException:
            db.close()
            raise

    @classmethod
    def restore(
        cls,
        export: Path,
        path: Path,
        *,
        cut_short: bool = False,
        progress: Progress = silent,
        die: Die = fair_die,
        clock: Clock = system_clock,
    ) -> Self:
        """Make a campaign from a jsonl export, with the same seal. `progress` counts its kilobytes, twice over."""
        from .transfer.restore import restore

        def rebuilt(db: Database, game: games.Game) -> "View":
            draft = cls(db, game, die, clock)
            draft.rebuild()
            return draft.view()

        restore(os.fspath(export), os.fspath(path), cut_short, progress, rebuilt)
        return cls.open(path, die=die, clock=clock)

    @staticmethod
    def salvage(path: Path, export: Path, *, force: bool = False) -> "Exported":
        """Export, as jsonl, what can be read of a file that is too damaged to open."""
        from .transfer.salvage import salvage

        return salvage(os.fspath(path), os.fspath(export), force)

    def record(
        self,
        command: Command,
        *,
        why: str = "",
        secret: bool = False,
        overrule: str = "",
        seat: str = "",
        request: str = "",
        because: int | None = None,
        dry_run: bool = False,
    ) -> Receipt:
        """Record any command or correction as one entry, which is on the disk when this returns.

        `because` is the entry of a test that it rests on.
        """
        self.follow()
        remarks = Remarks(why, overrule, secret, seat, request=request)
        return self._recorder.record(_resting(command, because), remarks, dry_run)

    def undo(self, *entries: int, **options: Any) -> Receipt:
        """Undo entries, or the latest. Besides `cascade`, `rejudge` and `keep_deaths`, it takes `record`'s options."""
        return self._rewrite(k.Undo(entries), **options)

    def redo(self, entry: int | None = None, **options: Any) -> Receipt:
        return self._rewrite(k.Redo(entry), **options)

    def amend(self, entry: int, new: Command | dict[str, Any], because: int | None = None, **options: Any) -> Receipt:
        """Change an entry to a whole new command, or only in some fields. With no fields, it is judged again."""
        from .recording.corrections.plan import patch

        self.follow()
        with self._writer.transaction(read_only=options.get("dry_run", False)):
            if not isinstance(new, dict):
                return self._rewrite(k.Amend(entry, _resting(new, because)), **options)
            changes = new if because is None else new | {"because": Cause(because) if because else None}
            return self._rewrite(k.Amend(entry, *patch(self._writer.story(), entry, changes)), **options)

    def insert(self, after: int, command: Command, because: int | None = None, **options: Any) -> Receipt:
        return self._rewrite(k.Insert(after, _resting(command, because)), **options)

    def _rewrite(
        self, command: k.Rewrite, cascade: bool = False, rejudge: bool = False, keep_deaths: bool = False, **rest: Any
    ) -> Receipt:
        return self.record(replace(command, cascade=cascade, rejudge=rejudge, keep_deaths=keep_deaths), **rest)

    @contextmanager
    def batch(
        self,
        *,
        after: int | None = None,
        dry_run: bool = False,
        cascade: bool = False,
        rejudge: bool = False,
        keep_deaths: bool = False,
    ) -> Iterator[Batch]:
        """A block of which all is recorded, or nothing. With `after`, it is inserted after that entry."""
        self.follow()
        with self._writer.transaction(roll_back=dry_run):
            batch = Batch(self._writer.tip.n + 1)
            if after is None:
                yield batch
            else:
                closing = k.InsertScript(after, batch.first, cascade=cascade, rejudge=rejudge, keep_deaths=keep_deaths)
                with self._recorder.inserting(closing, Remarks(), batch.closing):
                    yield batch

    def view(self, at: int | str | None = None, *, as_played: bool = False, players: bool = False) -> "View":
        """The campaign at a point: an entry's number, `session:3`, `encounter:5` or `encounter:5/round:2`."""
        from .queries.view import View

        return View(self._timeline(players), at, as_played, self.clock, self._caches)

    def state(self, *, before: int = 0, after: int = 0) -> "AnyState":
        """The state that a command would be decided in, for reading only: now, or just before or after an entry."""
        if not (before or after):
            self.follow()
            with self._writer.transaction(read_only=True):
                return self._recorder.recent().state
        from .recording.corrections.plan import amendable, place_after

        timeline = self._timeline()
        story, n = timeline.story, timeline.story.head + 1
        if before:
            slot = amendable(story, before)
            return timeline.seek(story.at(slot).position(slot))[0]
        return timeline.seek(place_after(story, after, n, n))[0]

    def members(self, typed: str, *, players: bool = False) -> list[str]:
        """The ids of the characters that a name, a list, a group, `party`, `failed` or `passed` now stands for."""
        from .history.causes import members

        timeline = self._timeline(players)
        return members(timeline.story, timeline.state(), typed)

    def seats(self) -> "Seats":
        """The seats of a live table: what each is offered, and what it may record."""
        from .seats.table import Seats

        return Seats(self)

    def hints(self, receipt: Receipt) -> list[str]:
        """What the table can do next, or must not forget, just after an entry."""
        state = self._recorder.state_at(self._writer.tip)
        if not (state and receipt.entry):
            return []
        command = receipt.told.command
        due = self.game.reminders_at(state, self.clock()) if isinstance(command, self.game.pauses) else []
        if is_plural(people.actor(command)):
            from .rules import several

            return several.hints(self.game, state, command, receipt.result.get("each", ()))
        sheetless = state.records.holds(people.actor(command) or "")
        return [] if sheetless else [*self.game.hints(state, command), *due]

    def asked(self, entry: int) -> Command:
        """The command that an amendment of this entry would change."""
        from .recording.corrections.plan import amendable

        story = self._timeline().story
        return story.asked(amendable(story, entry))

    def standing(self, entries: range) -> list[int]:
        """Those of a run of entries that could be undone."""
        from .recording.corrections.undo_redo import undoable

        return undoable(self._timeline().story, entries)

    def audit(self, session: int | None = None, progress: Progress = silent) -> "Audit":
        """Judge every standing entry again, and report all that differ."""
        from .queries.audit import audit

        return audit(self._timeline(), session, progress)

    def verify(self, seal: str | None = None, progress: Progress = silent) -> "Verification":
        """Check the file, the chain and the snapshots, and that the log still starts as it did at a seal."""
        from .history.verify import verify

        self.follow()
        return verify(self._writer.timelines(self._log.tip().n), seal, progress)

    def search(
        self, *texts: str, session: int | None = None, players: bool = False, progress: Progress = silent
    ) -> Iterator["Listed"]:
        """The standing entries that hold all of these texts, in any case, with or without accents."""
        from .queries.listing import matching

        (view := self.view(players=players)).model.catch_up(progress)
        return iter(matching(view, texts, session))

    def stats(
        self,
        session: int | None = None,
        who: str | None = None,
        *,
        at: int | str | None = None,
        as_played: bool = False,
        players: bool = False,
    ) -> "Statistics":
        """What everyone did, and how their dice compare with the odds."""
        from .reports.stats import stats

        return stats(self.view(at, as_played=as_played, players=players), session, who)

    def recap(self, session: int | None = None, *, narrator: bool = False) -> "Recap":
        """A session in brief, by default the latest. It holds secrets only for the `narrator`."""
        from .reports.recap import recap

        return recap(self.view(players=not narrator), session)

    def report(self, view: "View", start: Position, watch: "Watcher") -> "CampaignReport":
        """The statistics, recaps and charts of a view from a position on. `watch` is shown each entry on the way."""
        from .reports.campaign_report import campaign_report

        return campaign_report(view, start, watch)

    def export(
        self, format: str, path: Path, *, players: bool = False, force: bool = False, progress: Progress = silent
    ) -> "Exported":
        """Write `jsonl`, `csv`, `sqlite`, or a folder of `markdown`. The complete log stops at any damage."""
        from .transfer.export import export

        self.follow()
        view = partial(self.view, players=players)
        return export(self._log, self.path, view, format, os.fspath(path), players, force, progress)

    def vault(self, *, players: bool = False) -> Iterator[tuple[str, str]]:
        """The relative path and the text of each file of a `markdown` export. Nothing is written."""
        from .transfer.vault.pages import vault_files

        return vault_files(self.view(players=players))

    def read_notes(self, path: Path, *, open: bool = False, encoding: str | None = None, why: str = "") -> "NotesRead":
        """Make a note of a Markdown file, or of each in a folder, or amend the note that it became before."""
        from .history.codec import validated
        from .transfer.vault.reading import read_notes

        self.follow()
        return read_notes(self._writer, self._die, os.fspath(path), encoding, validated(Remarks(why, secret=not open)))

    def backup(self, path: Path, progress: Progress = silent) -> "Verification":
        """Make a copy, and keep it only if it verifies."""
        from .transfer.backup import backup

        def verify(draft: str, seal: str) -> "Verification":
            with self.open(draft) as copy:
                return copy.verify(seal, progress)

        self.follow()
        return backup(self._log.db, self.path, os.fspath(path), verify)

    def keep_backup(self, progress: Progress = silent) -> str:
        """Make a backup in the user's data folder, where the last five stay. Returns its path."""
        from .store.kept_backups import KeptBackups

        kept = KeptBackups(self._log.db.location)
        self.backup(path := kept.next_path(self.id, self.seal), progress)
        kept.prune(self.id)
        return path

    @staticmethod
    def kept_backups(path: Path) -> list[str]:
        """The paths of the backups that are kept of a campaign file, the latest last. The file need not open."""
        from .store.kept_backups import KeptBackups

        return [each.path for each in KeptBackups(os.fspath(path)).all()]

    def merge(
        self, copy: Path, *, rejudge: bool = False, keep_deaths: bool = False, why: str = "", dry_run: bool = False
    ) -> "Merged":
        """Add what another copy has recorded since the two parted. That copy is only read."""
        from .history.codec import validated
        from .transfer.merge import merge

        self.follow()
        die = None if dry_run else self._die
        return merge(self._writer, os.fspath(copy), rejudge, keep_deaths, validated(Remarks(why)), die)

    def rebuild(self) -> int:
        """Throw the snapshots away, and fold the log from nothing. Returns the number of entries."""
        self.follow()
        with self._writer.transaction():
            self._recorder.forget()
            self._writer.rebuild()
            return self._writer.tip.n
