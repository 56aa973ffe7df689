"""The entry that closes a merge: it settles what stands, finds the ripples, and is what `undo` takes back."""

from msgspec.structs import replace

from ....events.base import Event
from ....events.corrections import Merge
from ....events.entry import Changes, Remarks
from ...history.overlay_loader import Draft
from ...history.story import Story
from ...history.timeline import Timeline
from ...recording.corrections.apply import Revision
from ...recording.writer import Writer
from ...rules.ruling import Die
from . import conflicts
from .lineage import Lineage
from .outcome import Merged, outcome


class Closing:
    """The close of a merge whose entries have been appended. `before` is the story without them.

    `standings` say which of those entries, and of the ones that they switch, are to stand.
    """

    def __init__(self, writer: Writer, before: Story, lineage: Lineage, standings: dict[int, bool]) -> None:
        self.writer, self.before, self.lineage, self.standings = writer, before, lineage, standings
        self._appended = writer.story()
        self._arrived = sorted(map(lineage.number, (*lineage.new, *lineage.returning)))
        self._standing = [n for n in self._arrived if standings[n]]
        self._held = conflicts.held_reveals(before, self._appended, lineage, self._standing)
        self._misplaced = conflicts.misplaced(self._appended, self._arrived)

    def record(self, command: Merge, remarks: Remarks, die: Die | None, path: str) -> Merged:
        """Append the entry, unless there is no `die`. `path` names the other copy in a refusal."""
        draft, before = self._draft(command, path), self.before
        planned = draft.changes.off
        receipt = Revision(self.writer, before, draft, remarks, die).correct()
        dependents = set(draft.changes.off).difference(planned) | self._misplaced
        found = (
            *self._held.values(),
            *conflicts.rival_amendments(before, receipt.story, self.lineage, self._standing),
            *conflicts.orphans(receipt.story, dependents),
        )
        older = sorted(n for n, stands in self.standings.items() if n <= before.head and not stands)
        undone = [n for n in older if before.stands(n) and not before.changes(n).undoes]
        return outcome(receipt, self._arrived, undone, found)

    def _draft(self, command: Merge, path: str) -> Draft:
        writer = self.writer
        wanted = self.standings | dict.fromkeys((*self._held, *self._misplaced), False)
        switched = [n for n in sorted(wanted) if self._appended.at(n).stands(n) != wanted[n]]
        off, on = (tuple(n for n in switched if wanted[n] == stands) for stands in (False, True))
        draft = Draft(writer.tip.n + 1, command, Changes[Event](off=off, on=on, script=tuple(self._arrived)))
        # No snapshot knows of the draft, so the walk starts before all that it switches.
        root = min(self._appended.row(n).alters or n for n in (*self._arrived, *switched))
        drafted = Timeline(Story(writer.log, writer.codec, writer.tip.n, draft=draft), writer.snapshot_store)
        draft.changes = replace(draft.changes, accepts=conflicts.passing_clashes(drafted, root, path) or None)
        return draft
