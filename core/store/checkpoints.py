"""The last few states that were worked out, kept in memory: the next question is usually about a place just after."""

from msgspec import Struct

from ...projections.state import AnyState
from .database import Database

KEPT = 6
REACH = 400  # entries; from further back, a snapshot is nearer

# The hash says that the log still starts as it did. The rows themselves, not an index, say what has changed since.
_SINCE = """
SELECT (SELECT hash FROM entries WHERE n = ?1), min(alters) FROM entries NOT INDEXED WHERE n > ?1 AND n <= ?2
"""


class Checkpoint(Struct):
    """The state at the end of a root, as of the entry `head`."""

    view: str
    root: int
    head: int
    hash: bytes
    state: AnyState


class Checkpoints:
    """The checkpoints of one open file. One serves for as long as no later entry reaches back to its root."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._kept: list[Checkpoint] = []

    def nearest(self, view: str, root: int, head: int) -> tuple[int, AnyState] | None:
        """A state at or shortly before a root, as of `head`, with the root that it is at."""
        near = (each for each in self._kept if each.view == view and root - REACH < each.root <= root)
        for each in sorted(near, key=lambda each: (each.root, each.head), reverse=True):
            if each.head <= head < each.head + REACH:
                hash, altered = self.db.query(_SINCE, (each.head, head))[0]
                if hash == each.hash and (altered is None or (type(altered) is int and altered > each.root)):
                    return each.root, each.state.copy()
        return None

    def keep(self, view: str, root: int, head: int, state: AnyState) -> None:
        if hash := self.db.value("SELECT hash FROM entries WHERE n = ?", (head,)):
            self._kept = [*self._kept[1 - KEPT :], Checkpoint(view, root, head, hash, state.copy())]

    def clear(self) -> None:
        self._kept.clear()
