"""Loading only the corrections that a question needs, so that its cost does not grow with their number."""

from msgspec import Struct

from ...events.base import Command, Event, followed
from ...events.corrections import Amend
from ...events.entry import Changes
from ...projections.overlay import Overlay
from ..store.log import Log
from .codec import Codec, decode

BLOCK = 50  # roots
MOST_AHEAD = 1000  # roots
# A walk through a long story forgets the corrections behind it once it has loaded this many more.
MOST_CHANGES = 2000
# Questions here and there keep up to this many.
MOST_KEPT = 10_000


class Draft(Struct):
    """The next entry, while it is being worked out."""

    n: int
    command: Command
    changes: Changes[Event]


class OverlayLoader:
    """An overlay that is filled by blocks of roots, as they are asked for.

    A block needs each entry, from its start on, that reaches back to it.
    """

    def __init__(self, log: Log, codec: Codec, head: int, draft: Draft | None = None) -> None:
        self.log, self.codec, self.head, self.draft = log, codec, head, draft
        self._blocks: set[int] = set()
        self._ahead, self._ahead_to = 0, 0
        self._start_over({})

    def _start_over(self, kept: dict[int, Changes[Event]]) -> None:
        self._overlay, self._room = Overlay(), 2 * len(kept) + MOST_CHANGES
        if kept:
            self._overlay.apply(kept, kept.values())
        if self.draft:
            command = self.draft.command
            self._overlay.apply([self.draft.n], [self.draft.changes])
            if isinstance(command, Amend):
                self._overlay.add_follower(followed(command.command), command.entry)

    def advance(self, head: int, changes: Changes[Event]) -> None:
        """Take a later head, whose entry has these changes. Those between must alter no slot."""
        self.head = head
        self._overlay.apply([head], [changes])

    def at(self, n: int) -> Overlay:
        """An overlay that is complete for one entry, and for the root of that number."""
        if (n - 1) // BLOCK in self._blocks:
            return self._overlay
        # Questions that keep moving on are those of a walk, for which ever longer runs are loaded.
        moving_on = 0 < n - self._ahead_to <= 2 * BLOCK
        self._ahead = min(2 * self._ahead + BLOCK // 2, MOST_AHEAD) if moving_on else 0
        self._ahead_to = -(-(n + self._ahead) // BLOCK) * BLOCK
        return self.cover(n - 1, self._ahead_to)

    def cover(self, after: int, last: int) -> Overlay:
        """An overlay that is complete for a run of roots."""
        if len(self._overlay.changes) > self._room + MOST_KEPT:
            self._blocks = set()
            self._start_over({})
            self._room += len(self.cover(after, last).changes)
        blocks = self._blocks
        missing = [block for block in range(after // BLOCK, (last - 1) // BLOCK + 1) if block not in blocks]
        if missing:
            low, high = missing[0] * BLOCK, (missing[-1] + 1) * BLOCK
            if missing[0] - 1 in blocks:
                entries, stored = self.log.changes.reaching(low, high, self.head)
            else:  # an earlier block has brought in all that reaches back to it
                reached = (max((block for block in blocks if block < missing[0]), default=-1) + 1) * BLOCK
                latest = min(high, self.head) if missing[-1] + 1 in blocks else self.head
                entries, stored = self.log.changes.recorded(low, latest, (reached, high))
            if entries:
                self._overlay.apply(entries, decode(self.codec.changes, stored, entries[0]))
            blocks.update(missing)
        return self._overlay

    def walk_on(self, after: int, last: int) -> Overlay:
        """As `cover`, for a walk that has done with all before the run."""
        if len(self._overlay.changes) > self._room:
            first = max(0, after - 1) // BLOCK
            self._blocks = {block for block in self._blocks if block >= first}
            self._start_over({n: changes for n, changes in self._overlay.changes.items() if n > first * BLOCK})
        return self.cover(after, last)
