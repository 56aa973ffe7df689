"""Merging another copy of a campaign: its new entries are appended as played, and one closing entry settles them."""

import os
from functools import partial

from ....events.corrections import Merge
from ....events.entry import Remarks
from ...errors import Refusal
from ...history.story import Story
from ...history.timeline import Timeline
from ...recording.writer import Writer
from ...rules.ruling import Die
from . import carrying
from .closing import close
from .copies import Copies
from .lineage import Branch, lineage, parting
from .other_copy import blamed, other_copy
from .outcome import Merged, unlike_sheets
from .placement import Placement
from .settlement import Settlement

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
            copies = Copies(Timeline(before, writer.snapshot_store), copy, own_branch, branch, found)
            if not copies.arriving:
                return Merged(unlike=[] if copies.own_news else unlike_sheets(copies.here.state(), copy.state()))
            settlement, placement = Settlement(copies), Placement(copies)
            entries = list(carrying.carried(copies, branch, placement.positions))
        writer.upkeep = False
        try:
            for entry in entries:
                carrying.append(writer, entry)
        finally:
            writer.upkeep = True
        command = Merge(before.head, cascade=True, rejudge=rejudge, keep_deaths=keep_deaths)
        merged = close(writer, settlement, placement, command, remarks, die, path)
        if merged.entry and not copies.own_news:  # each copy now has all of the other's entries
            merged.unlike = unlike_sheets(Timeline(writer.story(), writer.snapshot_store).state(), copy.state())
        return merged
