"""Merging another copy of a campaign: its new entries are appended as played, and one closing entry settles them."""

import os
from functools import partial

from ....events.corrections import Merge
from ....events.entry import Remarks
from ...errors import Refusal
from ...history.story import Story
from ...recording.writer import Writer
from ...rules.ruling import Die
from . import carrying, conflicts
from .closing import Closing
from .lineage import Branch, lineage, parting
from .other_copy import blamed, other_copy
from .outcome import Merged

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
        command = Merge(before.head, cascade=True, rejudge=rejudge, keep_deaths=keep_deaths)
        return Closing(writer, before, found, standings).record(command, remarks, die, path)
