"""Walking the story, or the log as it was played, and telling each entry."""

from collections.abc import Callable, Iterator, Sequence

from ...events.base import Command, Event
from ...events.corrections import Amend
from ...events.entry import Check, Position, Remarks
from ...projections.ledger import Change, Watch, compare, concerned
from ...projections.state import AnyState
from ..codec import decode, encode
from ..cursor import Cursor
from ..story import Slot, Story
from ..timeline import Timeline
from ..verdicts import Case
from .secrets import veil
from .told import Told, namer

READ_AHEAD = 200  # rows

Filter = Callable[[AnyState, Slot], bool]


def about(id: str) -> Filter:
    return lambda state, slot: id in slot.links.uses or id in concerned(state, slot.events) or not slot.standing


class Chronicle:
    """While a caller holds a Told that this yielded, `state` is the state just after that entry."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.story, self.game = timeline, timeline.story, timeline.game
        self.players = self.story.players
        self.first_secret = self.story.log.first_secret() if self.players else None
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
            if (slot.standing or everything) and (only is None or only(self.state, slot)):
                self._read_ahead(slot.position[0], end)
                open_checks = self._open_checks(story, slot)
                watch = Watch(self.state, slot.events, players=self.players)
                in_session = self.state.in_session
                self.game.fold.evolve(self.state, slot.events)
                yield self._slot(story, slot, watch.changes(), open_checks, in_session)
            else:
                self.game.fold.evolve(self.state, slot.events)
        if everything:
            yield from self._corrections(passed, min(story.head, end[0] - (len(end) == 1)))

    def _read_ahead(self, n: int, end: Position) -> None:
        if n > self._read_to:
            self._read_to = max(n, min(n + READ_AHEAD, end[0], self.story.head))
            self.story.preload(n, self._read_to)

    def _corrections(self, after: int, last: int) -> Iterator[Told]:
        story = self.story
        for n in range(after + 1, last + 1):
            if not story.has_slot(n) and not (self.players and story.secret(n)):
                yield self.correction(story, n)

    def played(self, first: int, last: int) -> Iterator[Told]:
        """A run of entries in recording order, each as the table saw it then."""
        cursor = Cursor(self.story.codec, self._then(first - 1).state())
        self.state = cursor.state
        for n in range(first, last + 1):
            self._read_ahead(n, (last,))
            row, in_session = self.story.row(n), self.state.in_session
            story = self.story if row.alters is None else self._then(n).story
            slot = story.recorded(n) if row.alters is None else story.slot(n) if story.has_slot(n) else None
            open_checks = self._open_checks(story, slot) if slot else None
            if row.alters is not None:
                changes = self._catch_up(cursor, story, row.alters)
            elif slot:
                watch = Watch(self.state, slot.events, players=self.players)
                cursor.push(slot)
                changes = watch.changes()
            if self.players and self.story.secret(n):
                continue
            yield (
                self._slot(story, slot, changes, open_checks, in_session)
                if slot
                else self.correction(story, n, changes)
            )

    def _then(self, head: int) -> Timeline:
        return Timeline(Story(self.story.log, self.story.codec, head, players=self.players), self.timeline.shelf)

    def _catch_up(self, cursor: Cursor, story: Story, alters: int) -> list[Change]:
        n, before = story.head, cursor.state
        place = story.changes(n).place
        if place and n < self.story.head and self.story.changes(n + 1).place[:-1] == place[:-1]:
            return []  # the table saw a script's insertions all at once
        if place and story.changes(n - 1).place[:-1] == place[:-1]:
            alters = min(alters, place[0])
        rewound = cursor.rewind((alters,))
        slots = list(story.slots(alters - 1, n)) if rewound or alters == n else []
        if slots:
            state = rewound[0] if rewound else story.codec.state.decode(encode(before))
            self.game.fold.evolve(state, [event for slot in slots for event in slot.events])
            cursor.rewrite(slots, state)
        elif alters != n:
            cursor.reset(Timeline(story, self.timeline.shelf).state())
        self.state = cursor.state
        return compare(before, self.state, players=self.players)

    def _open_checks(self, story: Story, slot: Slot) -> Sequence[Check] | None:
        if self.first_secret is None or self.first_secret > slot.position[0]:
            return None
        return Case(story, slot).judge(self.state).checks

    def _slot(
        self, story: Story, slot: Slot, changes: list[Change], open_checks: Sequence[Check] | None, in_session: bool
    ) -> Told:
        workings = story.workings(slot.n, slot.by)
        told = self._told(story, slot.n, workings.command, slot.events, changes, in_session)
        told.checks, told.standing = workings.checks, slot.standing
        told.revised_by, told.inserted = slot.by if slot.by != slot.n else 0, len(slot.position) > 1
        return veil(told, self.state, open_checks) if self.players else told

    def correction(self, story: Story, n: int, changes: Sequence[Change] = ()) -> Told:
        command = story.command(n)
        if self.players and isinstance(command, Amend):
            command = Amend(command.entry, None)
        told = self._told(story, n, command, (), changes, False)
        told.standing = story.stands(n)
        return told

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
            secret=self.story.secret(n),
            session=session,
            date=state.date if session else time[:10],
            scene=state.scene,
            encounter=state.encounters if state.round else 0,
            round=state.round,
        )
