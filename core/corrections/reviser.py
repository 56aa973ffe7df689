"""Recording an entry that changes earlier slots, and making its receipt."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events.base import Event
from ...events.corrections import Correction
from ...events.entry import Position, Remarks, Version, Workings
from ...projections.ledger import compare, compare_whole
from ...projections.state import AnyState
from ..cursor import Cursor
from ..loader import Draft
from ..receipt import Receipt
from ..ruling import Die
from ..store.shelf import NARRATOR
from ..story import Slot, Story
from ..timeline import Timeline
from ..writer import NO_REMARKS, Writer
from .revision import Revision
from .sweep import Sweep, Terms


class Reviser:
    """For one entry. Without a `die`, it is a dry run."""

    def __init__(self, writer: Writer, draft: Draft, remarks: Remarks, die: Die | None) -> None:
        self.writer, self.draft, self.remarks = writer, draft, remarks
        draft.changes = replace(draft.changes, secret=remarks.secret)
        has_slot = draft.changes.place or not isinstance(draft.command, Correction)
        fresh = draft.n if has_slot else draft.changes.amends
        self.terms = Terms(fresh, bool(remarks.overrule), getattr(draft.command, "rejudge", False), die)

    def follow_up(self, cursor: Cursor, end: Position) -> Receipt:
        """Record a command at the cursor, whose position is `end`, and move the cursor past it."""
        before = self.writer.story()

        def seek(position: Position) -> tuple[AnyState, Iterable[Slot]]:
            return cursor.rewind(position) or Timeline(before, self.writer.shelf).seek(position)

        revision = Revision(before, before.head, self.draft, self.terms)
        sweep = revision.work_out(seek, end=end)
        receipt = self._receipt(revision, sweep, self._append(revision, sweep, mended=False))
        *receipt.revised, own = receipt.revised
        receipt.told = replace(own, remarks=self.remarks, secret=receipt.told.secret)
        receipt.told.changes = compare(sweep.old, sweep.new)
        if receipt.entry:
            cursor.rewrite(sweep.slots, sweep.new)
        return receipt

    def correct(self, before: Timeline) -> Receipt:
        revision = Revision(before.story, self.writer.tip.n, self.draft, self.terms)
        sweep = revision.work_out(before.seek, marks=lambda first: self.writer.shelf.roots(NARRATOR, first))
        receipt = self._receipt(revision, sweep, self._append(revision, sweep, mended=True))
        receipt.changes = [] if sweep.died_out else compare_whole(sweep.old, sweep.new)
        return receipt

    def _append(self, revision: Revision, sweep: Sweep, mended: bool) -> Story:
        """Returns the story with the entry in it."""
        if not self.terms.die:
            return revision.story
        versions = [*sweep.for_players, *((each.version, each.workings) for each in sweep.decided.values())]
        for version, _ in versions:
            self.writer.codec.loadable(version.events)
        changes = replace(self.draft.changes, ripples=tuple(sorted(ripple.entry for ripple in sweep.ripples)))
        roots = revision.positions[0][0], max(revision.positions[-1][0], sweep.last_decided)
        self.writer.append(
            self.draft.command, self.remarks, changes, versions, roots, sweep.snapshots if mended else None
        )
        return self.writer.story()

    def _receipt(self, revision: Revision, sweep: Sweep, story: Story) -> Receipt:
        draft, decided, writer = self.draft, sweep.decided, self.writer
        told = writer.told(story, sweep.new, Version[Event](draft.n), Workings(draft.command), self.remarks)
        told.secret = told.secret or story.secret(draft.n)
        result: dict[str, object] = {}
        if fresh := decided.get(self.terms.fresh):
            action = decided.get(fresh.version.follows)
            result = (action.result if action else {}) | fresh.result
        rejudged = {difference.entry for difference in sweep.rejudged}
        revised = (each for n, each in decided.items() if n not in rejudged)
        return Receipt(
            entry=draft.n if self.terms.die else None,
            result=result,
            told=told,
            story=story,
            revised=[writer.told(story, sweep.new, each.version, each.workings, NO_REMARKS) for each in revised],
            undone=[n for n in draft.changes.off if not revision.before.changes(n).undoes],
            redone=draft.changes.on,
            hidden_by=sweep.hidden_by,
            open=sweep.ripples,
            settled=sweep.rejudged,
            guessed=any(each.guessed for each in decided.values()),
        )
