"""Merging another copy of a campaign: its new entries are appended as played, and one closing entry settles them."""

import os
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ....events.base import Event
from ....events.common import CharacterAdded
from ....events.corrections import Merge
from ....events.entry import Changes, Remarks
from ...errors import Refusal
from ...history.overlay_loader import Draft
from ...history.story import Story
from ...history.timeline import Timeline
from ...prose import numbered
from ...recording.corrections.apply import Revision
from ...recording.writer import Writer
from ...rules.names import creator
from ...rules.ruling import Die
from . import carrying, conflicts
from .conflicts import Conflict
from .lineage import Branch, Lineage, lineage, parting
from .other_copy import blamed, other_copy
from .outcome import Merged, outcome

__all__ = ["Merged", "merge"]


def merge(writer: Writer, path: str, rejudge: bool, keep_deaths: bool, remarks: Remarks, die: Die | None) -> Merged:
    """Merge the copy at a path. Without a `die` it is a dry run."""
    db = writer.log.db
    if db.in_transaction:
        raise Refusal("A merge cannot be part of a batch.", "Run it on its own.")
    if os.path.isfile(path) and os.path.samefile(path, db.location):
        return Merged()
    ours = Story(writer.log, writer.codec, writer.log.tip().n)
    with other_copy(path, ours) as copy, writer.transaction(roll_back=die is None):
        before, theirs = writer.story(), copy.story
        shared = parting(before, theirs)
        own_branch = Branch(before, shared)
        with blamed(path):
            branch = Branch(theirs, shared)
            found = lineage(own_branch, branch, shared, partial(carrying.referred_to, theirs))
            entries = list(carrying.carried(before, copy, branch, found))
            standings = conflicts.standings(before, theirs, found)
        if not (entries or found.returning):
            return Merged()
        writer.upkeep = False
        try:
            for entry in entries:
                carrying.append(writer, entry)
        finally:
            writer.upkeep = True
        closing = Merge(before.head, cascade=True, rejudge=rejudge, keep_deaths=keep_deaths)
        return _close(writer, before, found, standings, closing, path, remarks, die)


def _close(
    writer: Writer,
    before: Story,
    found: Lineage,
    standings: dict[int, bool],
    closing: Merge,
    path: str,
    remarks: Remarks,
    die: Die | None,
) -> Merged:
    """Record the closing entry, once the others are appended."""
    appended, arrived = writer.story(), sorted(map(found.number, (*found.new, *found.returning)))
    held = conflicts.held_reveals(before, appended, found, (n for n in arrived if standings[n]))
    misplaced = conflicts.misplaced(appended, arrived)
    wanted = standings | dict.fromkeys((*held, *misplaced), False)
    switched = sorted(n for n, stands in wanted.items() if appended.at(n).stands(n) != stands)
    off, on = (tuple(n for n in switched if wanted[n] == stands) for stands in (False, True))
    draft = Draft(writer.tip.n + 1, closing, Changes[Event](off=off, on=on, script=tuple(arrived)))
    # No snapshot knows of the draft, so the walk starts before all that it switches.
    root = min(writer.log.row(n).alters or n for n in (*arrived, *switched))
    drafted = Timeline(Story(writer.log, writer.codec, writer.tip.n, draft=draft), writer.snapshot_store)
    draft.changes = replace(draft.changes, accepts=conflicts.passing_clashes(drafted, root, path) or None)
    receipt = Revision(writer, before, draft, remarks, die).correct()
    story = receipt.story
    dropped = sorted({*draft.changes.off, *misplaced}.difference(set(off) - misplaced))
    slots = (story.slot(n) for n in arrived if story.has_slot(n))
    added = [event.who for slot in slots for event in slot.events if isinstance(event, CharacterAdded)]
    merged = Merged(
        entries=len(arrived),
        numbers=arrived,
        added=list(map(receipt.told.name, added)),
        undone=[n for n in sorted(standings) if not standings[n] and _was_played(before, n)],
    )
    rivals = conflicts.rival_amendments(before, story, found, arrived)
    return outcome(receipt, merged, (*held.values(), *rivals, *_orphans(story, dropped)))


def _was_played(before: Story, n: int) -> bool:
    return n <= before.head and before.stands(n) and not before.changes(n).undoes


def _orphans(story: Story, dropped: list[int]) -> Iterator[Conflict]:
    """The entries that cannot stand in the merged story, and so are undone."""
    for n in dropped:
        links = story.slot(n).links
        needed = sorted({story.follows(n), *links.causes, *map(creator, links.uses)} - {0})
        if lacking := [each for each in needed if not story.stands(each)]:
            why = f"it cannot stand without {numbered(lacking)}, which is undone"
            remedy = f"`rosebook redo {lacking[0]}` and then `rosebook redo {n}` bring it back."
        else:
            why, remedy = "what it needs is not in the story at that point", "Record it again if it still applies."
        yield Conflict(n, "played", "undone", why, remedy)
