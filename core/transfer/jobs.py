"""Exports, imports and backups, each into a file that appears whole or not at all."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...projections.state import AnyState
from ..errors import DamagedFile, Refusal
from ..history.positions import END, START
from ..history.story import Slot, Story
from ..history.verdicts import Case
from ..rules.game import Game
from ..store.database import Database
from ..store.files import output_file, whole_file
from ..store.log import Log
from ..wording.phrasing import say
from . import Exported, Progress, export_csv, export_jsonl, metered
from .earlier_outputs import StoryFormat, log_objection, story_objection
from .restore import AGAIN, Export
from .salvage import remains

if TYPE_CHECKING:
    from ..campaign import Campaign
    from ..history.verify import Verification

FORMATS = ("jsonl", "csv", "sqlite")


def export(
    campaign: "Campaign", log: Log, format: str, path: str, players: bool, force: bool, progress: Progress
) -> Exported:
    if format not in FORMATS:
        raise Refusal(f"There is no format called '{format[:40]}'.", "Choose jsonl, csv or sqlite.")
    if format == "jsonl" and not players:
        with output_file(path, log_objection, force=force, as_private_as=campaign.path) as draft:
            return export_jsonl.write_log(log, campaign.path, draft, progress)
    view, story_format = campaign.view(players=players), _story_format(format)
    with output_file(
        path,
        lambda old, draft: story_objection(story_format, view, old),
        force=force,
        as_private_as=None if players else campaign.path,
    ) as draft:
        return Exported(story_format.write(view, metered(view.replay(), progress), draft))


def _story_format(name: str) -> StoryFormat:
    if name == "sqlite":
        from . import export_sqlite

        return StoryFormat(
            name, export_sqlite.write_sqlite, export_sqlite.read_sqlite, export_sqlite.marked_for_players
        )
    if name == "csv":
        return StoryFormat(name, export_csv.write_csv, export_csv.read_csv, export_csv.marked_for_players)
    return StoryFormat(name, export_jsonl.write_told, export_jsonl.read_told, export_jsonl.marked_for_players)


def salvage(campaign: str, path: str, force: bool) -> Exported:
    with output_file(path, log_objection, force=force, as_private_as=campaign) as draft, remains(campaign) as log:
        saved = export_jsonl.write_log(log, campaign, draft, lambda done: None)
    return replace(saved, damage=saved.damage or "The file is damaged or cut short there.")


def restore(
    source: str, path: str, cut_short: bool, progress: Progress, make: Callable[[Database, Game], "Campaign"]
) -> None:
    export = Export(source, progress, cut_short)
    with whole_file(path, as_private_as=source) as draft, closing(Database(draft, new=True)) as db:
        with db.writing():
            export.fill(Log(db))
            db.raise_format(export.format)
        _try_out(make(db, export.game), source, lambda done: progress(done * export.kilobytes // export.tip.n))


def _try_out(campaign: "Campaign", source: str, progress: Progress) -> None:
    """Fold, judge and tell the whole story. All three trust what is stored, so a forged entry can raise anything."""
    reached = 0
    try:
        campaign.rebuild()
        view = campaign.view()
        story = view.replayer().corrected(START, END, everything=True, only=partial(_judged, view.story))
        for entry in metered(story, progress):
            for event in entry.events:
                say(view.game, event, entry.name)
            reached = entry.summary()["entry"]
        view.status()
    except Exception as error:
        if isinstance(error, Refusal) and not isinstance(error, DamagedFile):
            raise
        raise Refusal(
            f"{source} holds an entry that Rosebook could not have recorded{f', after #{reached}' * bool(reached)}.",
            AGAIN,
        ) from error


def _judged(story: Story, state: AnyState, slot: Slot) -> bool:
    """Any verdict will do, since rules change. It must only be possible to reach one."""
    if slot.standing:
        Case(story, slot).judge(state)
    return True


def backup(campaign: "Campaign", db: Database, path: str, progress: Progress) -> "Verification":
    with whole_file(path, as_private_as=campaign.path) as draft:
        seal = _copy(db, draft)
        with campaign.open(draft) as copy:
            verified = copy.verify(seal, progress)
        if not verified.ok:
            fault = verified.faults[0]
            raise Refusal(f"No copy was made, as it would not be sound. {fault.message}", fault.remedy)
    return verified


def _copy(db: Database, path: str) -> str:
    """In one step, since SQLite starts a copy again whenever someone writes between two. Returns its seal."""
    if db.connection.in_transaction:
        raise Refusal("A backup cannot be part of a batch.", "Make it afterwards.")
    db.query("BEGIN")
    try:
        seal = Log(db).tip().seal
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")  # it is synced later, when writers need not wait
            db.connection.backup(copy)
    except sqlite3.Error as error:
        raise OSError(str(error)) from None
    finally:
        db.query("ROLLBACK")
    return seal
