"""The state at any place in a story, reached from the nearest snapshot, and the upkeep of those snapshots."""

from collections.abc import Iterator
from itertools import chain

from ...events.entry import Position
from ...projections.state import AnyState
from ..store.log import PAGE
from ..store.row import Tip
from ..store.snapshots import FOREVER, NARRATOR, PLAYERS, Snapshot, SnapshotStore
from .story import Slot, Story
from .walk import END, Walk

SNAPSHOT_EVERY = 400  # entries
# Where the cast is large, older snapshots lie further apart, so that they add only this much to each entry.
BYTES_PER_ENTRY = 64


def after(position: Position) -> Position:
    """A place just after a slot, and before anything inserted after it."""
    return (*position, -FOREVER)


class Timeline:
    """A story together with its snapshots."""

    def __init__(self, story: Story, snapshot_store: SnapshotStore) -> None:
        self.story, self.snapshot_store = story, snapshot_store
        self.game = story.codec.game
        self.view = PLAYERS if story.players else NARRATOR

    def snapshot(self, root: int, session: int = FOREVER, encounter: int = FOREVER) -> tuple[int, AnyState]:
        """The nearest known state at or before a root, short of these marks of `State.progress`."""
        head, marks, decode = self.story.head, (session, encounter), self.story.codec.state.decode
        found = self.snapshot_store.latest(self.view, root, head, marks, decode)
        if found is None and self.story.players:
            shared = min(root, (self.story.log.first_secret() or FOREVER) - 1)
            found = self.snapshot_store.latest(NARRATOR, shared, head, marks, decode)
        root, state = found or (0, self.game.new_state())
        state.records.for_players = self.story.players
        return root, state

    def advance(self, state: AnyState, after: int, last: int) -> AnyState:
        self.game.fold.evolve(state, self.story.events(after, last))
        return state

    def state(self, root: int | None = None) -> AnyState:
        """The state at the end of a root, or of the story."""
        head, checkpoints = self.story.head, self.snapshot_store.checkpoints
        root = head if root is None else min(root, head)
        if self.story.draft or type(self.story) is not Story:  # checkpoints are only of the story as it is stored
            found, state = self.snapshot(root)
            return self.advance(state, found, root)
        found, state = checkpoints.nearest(self.view, root, head) or self.snapshot(root)
        if found < root:
            checkpoints.keep(self.view, root, head, self.advance(state, found, root))
        return state

    def seek(self, position: Position) -> tuple[AnyState, Iterator[Slot]]:
        """The state just before a position, and the slots from there on."""
        root, head = position[0], self.story.head
        state = self.state(root - 1)
        later = self.story.slots(root, head)
        here = list(self.story.slots(root - 1, min(root, head)))
        for slot in here:
            if slot.position < position:
                self.game.fold.evolve(state, slot.events)
        return state, chain((slot for slot in here if slot.position >= position), later)

    def walk(self, start: Position, end: Position = END) -> Walk:
        """A walk over the slots from one position up to, but without, another."""
        return Walk(self.game.fold, *self.seek(start), end)

    def mend(self, tip: Tip, first: int, last: int) -> None:
        """Rewrite the snapshots that a change to these roots has outdated, until its effect dies out."""
        roots = self.snapshot_store.roots(self.view, first)
        if not roots:
            return
        at, state = self.snapshot(first - 1)
        for root in roots:
            snapshot = Snapshot.of(self.advance(state, at, min(root, tip.n)), root)
            if root >= last and snapshot.state == self.snapshot_store.state(self.view, root):
                return
            self.snapshot_store.put(self.view, snapshot, tip)
            at = root


def extend(timelines: list[Timeline], tip: Tip) -> None:
    """Add snapshots up to the end of the story. Views that start from one root keep pace, and share what they read.

    The last two lie close together however large the cast, so that stepping back over the last costs little.
    """
    roots, states = zip(*(timeline.snapshot(tip.n) for timeline in timelines), strict=True)
    if len(set(roots)) > 1:
        for timeline in timelines:
            extend([timeline], tip)
        return
    store, views = timelines[0].snapshot_store, list(zip(timelines, states, strict=True))

    def advance(after: int, last: int) -> None:
        for start in range(after, last, PAGE):
            for timeline, state in reversed(views):  # the players' story needs all that the Narrator's does
                timeline.advance(state, start, min(start + PAGE, last))

    began, at, spacing = roots[0], roots[0], 0
    for timeline in timelines:
        store.drop(at + 1, view=timeline.view)
    while tip.n - at >= SNAPSHOT_EVERY:
        root = at + max(SNAPSHOT_EVERY, min(spacing, tip.n - SNAPSHOT_EVERY - at))
        advance(at, root)
        for timeline, state in views:
            store.put(timeline.view, snapshot := Snapshot.of(state, root), tip)
        at, spacing = root, len(snapshot.state) // BYTES_PER_ENTRY
    for timeline in timelines:
        recent = store.roots(timeline.view, most=4)
        if len(recent) == 4 and recent[1] <= began and recent[1] - recent[0] < spacing:
            store.drop(recent[1], recent[1], timeline.view)
    advance(at, tip.n)  # reading the rest checks it for damage
