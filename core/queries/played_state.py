"""The state as the table knew it, moved on through the log entry by entry."""

from collections import deque

from ...events.entry import Changes, Links, Position
from ...projections.ledger import Change, Hides, Watch, compare
from ...projections.state import AnyState
from ..history.recent_states import RecentStates
from ..history.story import Slot
from ..history.timeline import Timeline

# One late correction of an early entry leaves the file's snapshots of no use to the past, which so keeps its own.
COPY_EVERY = 200  # entries
MOST_COPIES = 100


class PlayedState:
    """A story and its state, as of the last entry passed. Each way past an entry returns what it changed."""

    def __init__(self, then: Timeline, hides: Hides) -> None:
        self._timeline, self.story, self._hides = then, then.story, hides
        self._recent = RecentStates(self.story.codec, then.state())
        self._copies: deque[tuple[int, AnyState]] = deque(maxlen=MOST_COPIES)  # each at the end of a root

    @property
    def state(self) -> AnyState:
        return self._recent.state

    def skip(self, timeline: Timeline, first: int, last: int) -> None:
        """Pass a run of plain entries, which this timeline has as they were recorded."""
        self._recent.reset(timeline.advance(self.state, first - 1, last))

    def play(self, slot: Slot) -> list[Change]:
        """Pass an entry that alters no other."""
        recent, copies = self._recent, self._copies
        watch = Watch(recent.state, slot.events, hides=self._hides)
        recent.push(slot)
        if not copies or slot.n >= copies[-1][0] + COPY_EVERY:
            copies.append((slot.n, recent.state.copy()))
        return watch.changes()

    def catch_up(self, alters: int, next_place: Position, slot: Slot | None = None) -> list[Change]:
        """Pass the entry that `story` has advanced to. `next_place` is that of the entry after it, if inserted."""
        story, before = self.story, self.state
        changes = story.changes(story.head)
        if slot and changes.follows and changes == Changes(follows=changes.follows):  # its action stays as it was
            watch = Watch(before, slot.events, hides=self._hides)
            self._recent.push(slot)
            return watch.differences()
        if place := changes.place:
            if next_place[:-1] == place[:-1]:
                return []  # the table saw a script's insertions all at once
            if story.changes(story.head - 1).place[:-1] == place[:-1]:
                alters = min(alters, place[0])
        self._fold_again(alters)
        return compare(before, self.state, hides=self._hides)

    def _fold_again(self, root: int) -> None:
        story, recent, copies = self.story, self._recent, self._copies
        while copies and copies[-1][0] >= root:
            copies.pop()
        rewound = recent.rewind((root,))
        if rewound or root == story.head:
            # The empty slot marks where the rewrite begins, though the slot there may have become secret.
            slots = [Slot(root, (root,), root, (), Links()), *story.slots(root - 1, story.head)]
            state = rewound[0] if rewound else recent.state.copy()
            story.codec.game.fold.evolve(state, [event for slot in slots for event in slot.events])
            recent.rewrite(slots, state)
        elif copies:
            recent.reset(self._timeline.advance(copies[-1][1].copy(), copies[-1][0], story.head))
        else:
            recent.reset(self._timeline.state())
