"""Stored snapshots: a cache of the state at the end of a root of the story."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

import msgspec

from ...projections.state import AnyState
from .checkpoints import Checkpoints
from .database import Database
from .indexes import FAR, NEAR
from .row import Tip

NARRATOR, PLAYERS = "narrator", "players"
FOREVER = 1 << 62
MOST_DECODED = 4  # snapshots: the last two of each view

# A snapshot is right for the whole log, since every writer mends those that its entry alters. For an
# earlier head it is right only if no later entry reaches back to it. One statement asks both, because
# a writer may come between two. Up to the first secret, the Narrator's snapshots serve the players too.
# What reaches back is asked of two sets of indexes, so that damage to one cannot hide it.
_LATEST = """
SELECT root, checksum, (SELECT hash FROM entries WHERE n = written_at) FROM snapshots
WHERE view = ?1 AND fold = ?2 AND root <= ?3 AND session < ?5 AND encounters < ?6 AND root < coalesce(
    (SELECT min(alters) FROM entries INDEXED BY changes_by_entry WHERE alters IS NOT NULL AND n > ?4), ?3 + 1
) AND root < coalesce(
    (SELECT min(alters) FROM entries INDEXED BY far_changes WHERE {far} AND n > ?4), ?3 + 1
) AND root < coalesce(
    (SELECT min(alters) FROM entries INDEXED BY changes_by_root WHERE alters > ?4 - {near} AND alters <= ?3 AND n > ?4),
    ?3 + 1
) ORDER BY root DESC LIMIT 1
"""


class Snapshot(msgspec.Struct, frozen=True):
    """An encoded state, and the root at whose end it holds."""

    root: int
    progress: tuple[int, int]
    state: bytes

    @classmethod
    def of(cls, state: AnyState, root: int) -> "Snapshot":
        return cls(root, state.progress(), state.encoded())


class SnapshotStore:
    """The table of snapshots, the Narrator's and the players'."""

    def __init__(self, db: Database, fold_version: int) -> None:
        self.db = db
        self.fold_version = fold_version
        self.checkpoints = Checkpoints(db)
        self._decoded: dict[tuple[str, int, bytes, bytes], AnyState] = {}

    def latest(
        self, view: str, root: int, head: int, marks: tuple[int, int], decode: Callable[[bytes], AnyState]
    ) -> tuple[int, AnyState] | None:
        """The last sound snapshot at or before `root` whose `State.progress` is short of these marks.

        Reading one costs as much as the cast is large, and copying it does not. So the last few are kept decoded.
        """
        sql, decoded = _LATEST.format(far=FAR, near=NEAR), self._decoded
        while rows := self.db.query(sql, (view, self.fold_version, root, head, *marks)):
            root, checksum, written_at = rows[0]
            key = (view, root, checksum, written_at)
            if state := decoded.pop(key, None) or self._read(*key, decode):
                decoded[key] = state
                if len(decoded) > MOST_DECODED:
                    del decoded[next(iter(decoded))]
                return root, state.copy()
            root -= 1
        return None

    def _read(
        self, view: str, root: int, checksum: bytes, written_at: bytes, decode: Callable[[bytes], AnyState]
    ) -> AnyState | None:
        stored = self.state(view, root)
        if type(stored) is type(written_at) is bytes and checksum == _sum(view, root, written_at, stored):
            with suppress(msgspec.DecodeError):
                return decode(stored)
        return None

    def roots(self, view: str, first: int = 0, most: int = -1) -> list[int]:
        """The roots that have snapshots of today's fold, from `first` on. With `most`, only the last so many."""
        sql = "SELECT root FROM snapshots WHERE view = ? AND fold = ? AND root >= ? ORDER BY root DESC LIMIT ?"
        return [row[0] for row in reversed(self.db.query(sql, (view, self.fold_version, first, most)))]

    def state(self, view: str, root: int) -> bytes | None:
        sql = "SELECT state FROM snapshots WHERE view = ? AND root = ? AND fold = ?"
        state: bytes | None = self.db.value(sql, (view, root, self.fold_version))
        return state

    def put(self, view: str, snapshot: Snapshot, tip: Tip) -> None:
        root, state = snapshot.root, snapshot.state
        self.db.query(
            "INSERT OR REPLACE INTO snapshots (view, root, fold, session, encounters, written_at, checksum, state)"
            " VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT))",
            (view, root, self.fold_version, *snapshot.progress, tip.n, _sum(view, root, tip.hash, state), state),
        )

    def drop(self, first: int, last: int = FOREVER, view: str | None = None) -> None:
        for each in (view,) if view else (NARRATOR, PLAYERS):
            self.db.query("DELETE FROM snapshots WHERE view = ? AND root BETWEEN ? AND ?", (each, first, last))


def _sum(view: str, root: int, written_at: bytes, state: bytes) -> bytes:
    """Ties a snapshot to its place, and to the log that it was made from."""
    return sha256(b"%b %d %b %b" % (view.encode(), root, written_at, state)).hexdigest()[:32].encode()
