"""The entry that closes a merge: it settles what stands, finds the ripples, and is what `undo` takes back."""

from msgspec.structs import replace

from ....events.base import Event
from ....events.corrections import Merge
from ....events.entry import Changes, Remarks
from ...history.overlay_loader import Draft
from ...history.story import Story
from ...history.timeline import Timeline
from ...recording.corrections.apply import Revision
from ...recording.corrections.versions import Merging
from ...recording.writer import Writer
from ...rules.ruling import Die
from . import conflicts
from .outcome import Merged, outcome
from .placement import Placement
from .settlement import Settlement


def close(
    writer: Writer,
    settlement: Settlement,
    placement: Placement,
    command: Merge,
    remarks: Remarks,
    die: Die | None,
    path: str,
) -> Merged:
    """Close a merge whose entries have been appended. Without a `die`, it is a dry run. `path` names the other copy."""
    copies, before = settlement.copies, settlement.ours
    draft = _draft(writer, settlement, command, path)
    planned, terms = draft.changes.off, Merging(settlement.contested, placement.overtaken)
    receipt = Revision(writer, before, draft, remarks, die, terms).correct()
    found = (
        *settlement.conflicts,
        *placement.conflicts,
        *settlement.newly_hidden(receipt.story),
        *conflicts.amended_in_vain(receipt.story, copies),
        *conflicts.orphans(receipt.story, set(draft.changes.off).difference(planned)),
    )
    older = sorted(n for n, stands in settlement.standings.items() if n <= before.head and not stands)
    undone = [n for n in older if before.stands(n) and not before.changes(n).undoes]
    live = (each for each in found if each.now == "undone" or receipt.story.stands(each.entry))
    return outcome(receipt, copies.offered, undone, live)


def _draft(writer: Writer, settlement: Settlement, command: Merge, path: str) -> Draft:
    appended, arrived = writer.story(), sorted(settlement.copies.arriving)
    # An arriving entry may switch one that the other copy no longer counts as its own: that stays as it is here.
    switched = {
        n for each in map(appended.changes, arrived) for n in (*each.off, *each.on) if n <= settlement.ours.head
    }
    wanted = {n: settlement.ours.at(n).stands(n) for n in switched} | settlement.standings
    flipped = [n for n in sorted(wanted) if appended.at(n).stands(n) != wanted[n]]
    off, on = (tuple(n for n in flipped if wanted[n] == stands) for stands in (False, True))
    changes = Changes[Event](off=off, on=on, script=tuple(settlement.copies.offered), orders=settlement.orders or None)
    draft = Draft(writer.tip.n + 1, command, changes)
    drafted = Timeline(Story(writer.log, writer.codec, writer.tip.n, draft=draft), writer.snapshot_store)
    # No snapshot knows of the draft, so the walk starts before all that it switches.
    root = min(appended.row(n).alters or n for n in (*arrived, *flipped))
    accepts = conflicts.passing_clashes(drafted, root, path) or None
    draft.changes = replace(changes, accepts=accepts, hides=settlement.hides(drafted))
    return draft
