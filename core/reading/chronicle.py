"""Walking the story, or the log as it was played, and telling each entry."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ...events.base import Command, Event
from ...events.corrections import Rewrite
from ...events.entry import Links, Position, Remarks
from ...projections.ledger import Change, Watch, compare, concerned
from ...projections.state import AnyState
from ..codec import decode
from ..cursor import Cursor
from ..story import Slot, Story
from ..timeline import Timeline
from .secrets import Veil
from .told import Told, namer

READ_AHEAD = 200  # rows

Filter = Callable[[AnyState, Slot], bool]


def about(id: str) -> Filter:
    return lambda state, slot: id in slot.links.uses or id in concerned(state, slot.events) or not slot.standing


class Chronicle:
    """While a caller holds a Told that this yielded, `state` is the state just after that entry."""

    def __init__(self, timeline: Timeline, veil: Veil | None = None) -> None:
        self.timeline, self.story, self.game = timeline, timeline.story, timeline.game
        self.veil = veil or (Veil(timeline) if self.story.players else None)
        self._hides = self.veil.hides if self.veil else None
        self.state = self.game.new_state()
        self._read_to = 0

    def corrected(
        self, start: Position, end: Position, *, everything: bool = False, only: Filter | None = None
    ) -> Iterator[Told]:
        """The standing slots between two positions. `everything` adds undone entries and corrections."""
        story = self.story
        self.state, slots = self.timeline.seek(start)
        passed = start[0] - 1
        for slot in slots:
            if slot.position >= end:
                break
            if everything:
                yield from self._corrections(passed, slot.position[0])
                passed = slot.position[0]
            wanted = slot.standing or (everything and not self._withheld(slot.n))
            if wanted and (only is None or only(self.state, slot)):
                self._read_ahead(slot.position[0], end)
                yield self._slot(story, slot, self._evolve)
            else:
                self.game.fold.evolve(self.state, slot.events)
        if everything:
            yield from self._corrections(passed, min(story.head, end[0] - (len(end) == 1)))

    def _withheld(self, n: int) -> bool:
        return self.veil is not None and (self.story.secret(n) or self.veil.withholds(n))

    def _read_ahead(self, n: int, end: Position) -> None:
        if n > self._read_to:
            self._read_to = max(n, min(n + READ_AHEAD, end[0], self.story.head))
            self.story.preload(n, self._read_to)

    def _corrections(self, after: int, last: int) -> Iterator[Told]:
        story = self.story
        for n in range(after + 1, last + 1):
            if not story.has_slot(n) and not self._withheld(n):
                yield self.correction(story, n)

    def played(self, first: int, last: int) -> Iterator[Told]:
        """A run of entries in recording order, each as the table saw it then."""
        cursor = Cursor(self.story.codec, self._then(first - 1).state())
        self.state = cursor.state
        for n in range(first, last + 1):
            self._read_ahead(n, (last,))
            alters = self.story.row(n).alters
            opened = self.veil.opened(n) if self.veil else 0
            if opened:
                if alters is not None:
                    self._catch_up(cursor, self._then(n).story, alters)
                if not self._withheld(n):
                    yield self._as_revealed(n, opened)
                continue
            if alters is None:
                if not self._withheld(n):
                    yield self._slot(self.story, self.story.recorded(n), partial(self._push, cursor))
                continue
            story = self._then(n).story
            # A follow-up that has been amended into something else was first recorded about its action.
            action = self.story.changes(n).follows
            if self._withheld(n) or (action and self._withheld(action)):
                self._catch_up(cursor, story, alters)
            elif story.has_slot(n):
                yield self._slot(story, story.slot(n), partial(self._catch_up, cursor, story, alters))
            else:
                yield self.correction(story, n, self._catch_up(cursor, story, alters))

    def _as_revealed(self, n: int, reveal: int) -> Told:
        """A slot as players first saw it. Their sheets changed only with the `reveal`, which says how."""
        then = Chronicle(self._then(reveal), self.veil)
        slot = then.story.slot(n)
        then.state = then.timeline.seek(slot.position)[0]
        return replace(then._slot(then.story, slot, then._evolve), changes=(), revised_by=0)

    def _then(self, head: int) -> Timeline:
        story = self.veil.past(head) if self.veil else Story(self.story.log, self.story.codec, head)
        return Timeline(story, self.timeline.shelf)

    # Three ways to move the state past a slot. Each returns what changed.

    def _evolve(self, slot: Slot) -> list[Change]:
        watch = Watch(self.state, slot.events, hides=self._hides)
        self.game.fold.evolve(self.state, slot.events)
        return watch.changes()

    def _push(self, cursor: Cursor, slot: Slot) -> list[Change]:
        watch = Watch(self.state, slot.events, hides=self._hides)
        cursor.push(slot)
        return watch.changes()

    def _catch_up(self, cursor: Cursor, story: Story, alters: int, slot: Slot | None = None) -> list[Change]:
        n, before = story.head, cursor.state
        place = story.changes(n).place
        if place and n < self.story.head and self.story.changes(n + 1).place[:-1] == place[:-1]:
            return []  # the table saw a script's insertions all at once
        if place and story.changes(n - 1).place[:-1] == place[:-1]:
            alters = min(alters, place[0])
        rewound = cursor.rewind((alters,))
        if rewound or alters == n:
            # The empty slot marks where the rewrite begins, though the slot there may have become secret.
            slots = [Slot(alters, (alters,), alters, (), Links()), *story.slots(alters - 1, n)]
            state = rewound[0] if rewound else story.codec.copy(before)
            self.game.fold.evolve(state, [event for slot in slots for event in slot.events])
            cursor.rewrite(slots, state)
        else:
            cursor.reset(Timeline(story, self.timeline.shelf).state())
        self.state = cursor.state
        return compare(before, self.state, hides=self._hides)

    # Telling

    def _slot(self, story: Story, slot: Slot, advance: Callable[[Slot], list[Change]]) -> Told:
        workings, in_session = story.workings(slot.n, slot.by), self.state.in_session
        explained = self.veil.explain(story, slot, workings.command, self.state) if self.veil else None
        told = self._told(story, slot.n, workings.command, slot.events, advance(slot), in_session)
        told.checks, told.standing = workings.checks, slot.standing
        told.revised_by, told.inserted = slot.by if slot.by != slot.n else 0, len(slot.position) > 1
        if any(check.dropped for check in told.checks):
            told.dice = list(workings.dice.values())
        return self.veil.told(told, self.state, explained) if self.veil else told

    def correction(self, story: Story, n: int, changes: Sequence[Change] = ()) -> Told:
        told = self._told(story, n, story.command(n), (), changes, False)
        told.standing = story.stands(n)
        return self.veil.told(told, self.state) if self.veil else told

    def correcting(self, told: Told) -> list[Told]:
        """The standing corrections that undid an entry, amended it or had it judged again."""
        story, n = self.story, told.entry
        if told.standing and not told.revised_by:
            return []
        causes = story.at(n).amendments(n) if told.standing else [-story.at(n).switches.get(n, 0)]
        if told.standing and not causes and not story.has_slot(told.revised_by):
            causes = [told.revised_by] if isinstance(story.command(told.revised_by), Rewrite) else []
        return [self.correction(story, by) for by in causes if by > 0 and not self._withheld(by)]

    def _told(
        self,
        story: Story,
        n: int,
        command: Command,
        events: Sequence[Event],
        changes: Sequence[Change],
        was_in_session: bool,
    ) -> Told:
        row, state = self.story.row(n), self.state
        session = state.session if state.in_session or was_in_session else 0
        time = row.time.decode()
        return Told(
            game=self.game,
            name=namer(state, story),
            entry=n,
            time=time,
            command=command,
            remarks=decode(story.codec.remarks, row.remarks, n) if row.remarks else Remarks(),
            events=events,
            changes=changes,
            secret=not self.veil and self.story.secret(n),
            session=session,
            date=state.date if session else time[:10],
            scene=state.scene,
            encounter=state.encounters if state.round else 0,
            round=state.round,
        )
