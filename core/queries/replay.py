"""Replay: the story, or the log as it was played, as a view of each entry."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import is_not
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...events.base import Command, Event
from ...events.corrections import Rewrite
from ...events.entry import Position
from ...projections.ledger import Change, Watch, concerns, moves_tracks
from ..history.row_cache import told
from ..history.story import Slot, Story
from ..history.timeline import Timeline
from ..history.walk import Filter, Walk
from ..wording.entry_view import EntryView, namer, with_present_names

if TYPE_CHECKING:
    from .explaining import Explained
    from .played_state import PlayedState
    from .redaction import Redactor

READ_AHEAD = 1000  # rows, at most
NEARBY = 3  # rows. To read so many for nothing costs less than another query.


def about(id: str) -> Filter:
    return lambda state, slot: id in slot.links.uses or concerns(state, slot.events, id) or not slot.standing


class Replayer:
    """A source of entry views. While a caller holds one that this yielded, `state` is that just after its entry.

    The players' story needs a `redactor`.
    """

    def __init__(self, timeline: Timeline, redactor: "Redactor | None") -> None:
        self.timeline, self.story, self.game = timeline, timeline.story, timeline.game
        self.redactor = redactor
        self._hides = self.redactor.hides if self.redactor else None
        self.state = self.game.new_state()
        self._read_to, self._read_at_once = 0, 1
        self._named = self.state.characters.roster, self.state, self.story, namer(self.state, self.story)

    def corrected(
        self,
        start: Position,
        end: Position,
        *,
        everything: bool = False,
        undone: bool = False,
        only: Filter | None = None,
    ) -> Iterator[EntryView]:
        """The standing slots between two positions. `undone` adds the others, and `everything` the corrections too.

        A slot that `only` turns down is not read beyond its events.
        """
        story, redactor, walk = self.story, self.redactor, self.timeline.walk(start, end)
        state = self.state = walk.state
        passed, last, undone = start[0] - 1, min(end[0], story.head), undone or everything
        for slot in walk.passing(None if everything else only):  # corrections are listed between all slots
            if everything:
                root = slot.position[0]
                self._read_ahead(min(passed + 1, root), last)
                yield from self._corrections(passed, root - 1 if len(slot.position) == 1 else root)
                passed = root
            if not (slot.standing or (undone and not self._withheld(slot.n))):
                continue
            if (everything and only and not only(state, slot)) or (redactor and redactor.closes_secret(slot.events)):
                continue
            if slot.position[0] > self._read_to:
                self._read_ahead(slot.position[0], last)
            in_session, explained = state.in_session, redactor.explain(story, slot, state) if redactor else None
            yield self._told(story, slot, self._apply(walk, slot), in_session, explained)
        if everything:
            yield from self._corrections(passed, min(story.head, end[0] - (len(end) == 1)))

    def _withheld(self, n: int) -> bool:
        return self.redactor is not None and (self.story.secret(n) or self.redactor.withholds(n))

    def _read_ahead(self, n: int, last: int) -> None:
        """Read more rows at a time for as long as they are wanted one after another, and else just the one."""
        if n > self._read_to and n not in self.story.rows:
            near = n <= self._read_to + NEARBY + self._read_at_once // 10
            self._read_at_once = min(2 * self._read_at_once, READ_AHEAD) if near else 1
            self._read_to = max(n, min(n + self._read_at_once - 1, last))
            self.story.preload(n, self._read_to)

    def _corrections(self, after: int, last: int) -> Iterator[EntryView]:
        story = self.story
        for n in range(after + 1, last + 1):
            if not story.has_slot(n) and not self._withheld(n):
                yield self.correction(story, n)

    def played(self, first: int, last: int, skip: Container[int] = ()) -> Iterator[EntryView]:
        """A run of entries in recording order, each as the table saw it then.

        Those in `skip` only move the state. Each must leave other slots as they are, and so must every later entry
        that reaches back to it or past it.
        """
        from .played_state import PlayedState

        today, redactor, played = self.story, self.redactor, PlayedState(self._then(first - 1), self._hides)
        self.state, story = played.state, played.story
        for n in self._unskipped(played, range(first, last + 1), skip):
            self._read_ahead(n, last)
            if (alters := today.row(n).alters) is not None:
                story.advance(n, today.changes(n))
            opened = redactor.opened(n) if redactor else 0
            if opened:
                if alters is not None:
                    self._catch_up(played, alters)
                if not self._withheld(n):
                    yield self._as_revealed(n, opened)
                continue
            if alters is None:
                slot = today.recorded(n)
                if not (redactor and (self._withheld(n) or redactor.closes_secret(slot.events))):
                    yield self._slot(today, slot, played.play)
                continue
            # A follow-up that has been amended into something else was first recorded about its action.
            action = today.changes(n).follows
            if self._withheld(n) or (action and self._withheld(action)):
                self._catch_up(played, alters)
            elif story.has_slot(n):
                yield self._slot(story, story.slot(n), partial(self._catch_up, played, alters))
            else:
                yield self.correction(story, n, self._catch_up(played, alters))

    def _unskipped(self, played: "PlayedState", entries: range, skip: Container[int]) -> Iterator[int]:
        for skipped, run in groupby(entries, skip.__contains__):
            if skipped:
                passed = list(run)
                played.skip(self.timeline, passed[0], passed[-1])
            else:
                yield from run

    def _as_revealed(self, n: int, reveal: int) -> EntryView:
        """A slot as players first saw it. Their sheets changed only with the `reveal`, which says how."""
        then = Replayer(self._then(reveal), self.redactor)
        slot = then.story.slot(n)
        then.state = then.timeline.seek(slot.position)[0]
        walk = Walk(self.game.fold, then.state, [slot])
        (entry,) = (then._slot(then.story, each, partial(then._apply, walk)) for each in walk)
        return replace(entry, changes=(), revised_by=0)

    def _then(self, head: int) -> Timeline:
        today = self.story
        story = self.redactor.past(head) if self.redactor else Story(today.log, today.codec, head, rows=today.rows)
        return Timeline(story, self.timeline.snapshot_store)

    # Two ways to move the state past a slot. Each returns what changed.

    def _apply(self, walk: Walk, slot: Slot) -> list[Change]:
        if not moves_tracks(self.state, slot.events):
            walk.apply()
            return []
        watch = Watch(self.state, slot.events, self._hides)
        walk.apply()
        return watch.changes()

    def _catch_up(self, played: "PlayedState", alters: int, slot: Slot | None = None) -> list[Change]:
        following = played.story.head + 1
        next_place = self.story.changes(following).place if following <= self.story.head else ()
        changes = played.catch_up(alters, next_place, slot)
        self.state = played.state
        return changes

    # Views of single entries

    def _slot(self, story: Story, slot: Slot, advance: Callable[[Slot], list[Change]]) -> EntryView:
        in_session = self.state.in_session
        explained = self.redactor.explain(story, slot, self.state) if self.redactor else None
        return self._told(story, slot, advance(slot), in_session, explained)

    def _told(
        self, story: Story, slot: Slot, changes: Sequence[Change], was_in_session: bool, explained: "Explained | None"
    ) -> EntryView:
        """The view of a slot that the state has just moved past. It was `explained` on the state before."""
        command, checks, dice = told(explained.workings) if explained else story.rows.told(slot.n, slot.by)
        entry = self._entry_view(story, slot.n, command, slot.events, changes, was_in_session)
        entry.checks, entry.dice = checks, dice
        if slot.links.uses:
            entry.name = with_present_names(entry.name, self.state, slot.links.uses)
        if slot.as_recorded is not None:
            entry.standing, entry.inserted = slot.standing, len(slot.position) > 1
            entry.revised_by = slot.by if slot.by != slot.n else 0
        return self.redactor.redacted(entry, self.state, explained) if self.redactor else entry

    def correction(self, story: Story, n: int, changes: Sequence[Change] = ()) -> EntryView:
        entry = self._entry_view(story, n, story.command(n), (), changes, False)
        entry.standing = story.stands(n)
        return self.redactor.redacted(entry, self.state) if self.redactor else entry

    def correcting(self, entry: EntryView) -> list[EntryView]:
        """The standing corrections that undid an entry, amended it or had it judged again."""
        story, n = self.story, entry.entry
        if entry.standing and not entry.revised_by:
            return []
        causes = story.at(n).amendments(n) if entry.standing else [-story.at(n).switches.get(n, 0)]
        if entry.standing and not causes and not story.has_slot(entry.revised_by):
            causes = [entry.revised_by] if isinstance(story.command(entry.revised_by), Rewrite) else []
        return [self.correction(story, by) for by in causes if by > 0 and not self._withheld(by)]

    def _entry_view(
        self,
        story: Story,
        n: int,
        command: Command,
        events: Sequence[Event],
        changes: Sequence[Change],
        was_in_session: bool,
    ) -> EntryView:
        state, today = self.state, self.story
        if any(map(is_not, self._named, now := (state.characters.roster, state, story))):
            self._named = *now, namer(state, story)
        row = today.rows[n]
        entry = EntryView(self.game, self._named[3], n, row.time.decode(), command)
        entry.events, entry.changes, entry.scene = events, changes, state.scene
        if row.remarks:
            entry.remarks = today.remarks(n)
        if not self.redactor:
            entry.secret = today.secret(n)
        if state.session and (state.in_session or was_in_session):
            entry.session, entry.date = state.session, state.date
        else:
            entry.date = entry.time[:10]
        if state.round:
            entry.encounter, entry.round = state.encounters, state.round
        return entry
