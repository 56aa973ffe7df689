"""Recording an entry that changes earlier slots, and making its receipt."""

from collections.abc import Iterable

from msgspec.structs import replace

from ....events.base import Event
from ....events.corrections import Correction
from ....events.entry import Position, Remarks, Version, Workings
from ....projections.ledger import compare, compare_whole
from ....projections.state import AnyState
from ...history.overlay_loader import Draft
from ...history.recent_states import RecentStates
from ...history.story import Slot, Story
from ...history.timeline import Timeline
from ...rules.ruling import Die
from ...store.snapshots import NARRATOR
from ..receipt import Receipt
from ..writer import NO_REMARKS, Writer
from .revision import Revision
from .ripples import RippleSearch, Terms


class Reviser:
    """For one entry. Without a `die`, it is a dry run."""

    def __init__(self, writer: Writer, draft: Draft, remarks: Remarks, die: Die | None) -> None:
        self.writer, self.draft, self.remarks = writer, draft, remarks
        draft.changes = replace(draft.changes, secret=remarks.secret)
        has_slot = draft.changes.place or not isinstance(draft.command, Correction)
        fresh = draft.n if has_slot else draft.changes.amends
        self.terms = Terms(fresh, bool(remarks.overrule), getattr(draft.command, "rejudge", False), die)

    def follow_up(self, recent: RecentStates, end: Position) -> Receipt:
        """Record a command at the cursor, whose position is `end`, and move the cursor past it."""
        before = self.writer.story()

        def seek(position: Position) -> tuple[AnyState, Iterable[Slot]]:
            return recent.rewind(position) or Timeline(before, self.writer.snapshot_store).seek(position)

        revision = Revision(before, before.head, self.draft, self.terms)
        search = revision.work_out(seek, end=end)
        receipt = self._receipt(revision, search, self._append(revision, search, mended=False))
        *receipt.revised, own = receipt.revised
        receipt.told = replace(own, remarks=self.remarks, secret=receipt.told.secret)
        receipt.told.changes = compare(search.old, search.new)
        if receipt.entry:
            recent.rewrite(search.slots, search.new)
        return receipt

    def correct(self, before: Timeline) -> Receipt:
        revision = Revision(before.story, self.writer.tip.n, self.draft, self.terms)
        search = revision.work_out(before.seek, marks=lambda first: self.writer.snapshot_store.roots(NARRATOR, first))
        receipt = self._receipt(revision, search, self._append(revision, search, mended=True))
        receipt.changes = [] if search.died_out else compare_whole(search.old, search.new)
        return receipt

    def _append(self, revision: Revision, search: RippleSearch, mended: bool) -> Story:
        """Returns the story with the entry in it."""
        if not self.terms.die:
            return revision.story
        versions = [*search.for_players, *((each.version, each.workings) for each in search.decided.values())]
        for version, _ in versions:
            self.writer.codec.loadable(version.events)
        changes = replace(self.draft.changes, ripples=tuple(sorted(ripple.entry for ripple in search.ripples)))
        roots = revision.positions[0][0], max(revision.positions[-1][0], search.last_decided)
        self.writer.append(
            self.draft.command, self.remarks, changes, versions, roots, search.snapshots if mended else None
        )
        return self.writer.story()

    def _receipt(self, revision: Revision, search: RippleSearch, story: Story) -> Receipt:
        draft, decided, writer = self.draft, search.decided, self.writer
        entry = writer.told(story, search.new, Version[Event](draft.n), Workings(draft.command), self.remarks)
        entry.secret = entry.secret or story.secret(draft.n)
        result: dict[str, object] = {}
        if fresh := decided.get(self.terms.fresh):
            action = decided.get(fresh.version.follows)
            result = (action.result if action else {}) | fresh.result
        rejudged = {difference.entry for difference in search.rejudged}
        revised = (each for n, each in decided.items() if n not in rejudged)
        return Receipt(
            entry=draft.n if self.terms.die else None,
            result=result,
            told=entry,
            story=story,
            revised=[writer.told(story, search.new, each.version, each.workings, NO_REMARKS) for each in revised],
            undone=[n for n in draft.changes.off if not revision.before.changes(n).undoes],
            redone=draft.changes.on,
            hidden_by=search.hidden_by,
            open=search.ripples,
            settled=search.rejudged,
            guessed=any(each.guessed for each in decided.values()),
        )
