"""Appending entries under the write lock, and keeping the snapshots true to them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from msgspec.structs import replace

from ...events.base import Command, Event
from ...events.entry import Changes, Remarks, Version, Workings
from ..clock import Clock
from ..errors import Refusal
from ..history.codec import Codec, encode
from ..history.story import NO_CHANGES, NO_REMARKS, Story
from ..history.timeline import SNAPSHOT_EVERY, Timeline, extend
from ..store.log import Log
from ..store.own_entries import OwnEntries
from ..store.row import Row, Tip
from ..store.snapshots import NARRATOR, PLAYERS, Snapshot, SnapshotStore


class _RollBack(Exception):
    """The way out of a transaction that is not to be kept."""


class Writer:
    """The owner of the transaction, and the only thing that appends to a campaign in play."""

    def __init__(
        self, log: Log, snapshot_store: SnapshotStore, codec: Codec, own_entries: OwnEntries, clock: Clock
    ) -> None:
        self.log, self.snapshot_store, self.codec, self.own_entries = log, snapshot_store, codec, own_entries
        self.clock = clock
        self._in_transaction = False
        self.tip = Tip()
        self.time = ""
        self.upkeep = True  # if not, outdated snapshots are only dropped
        self._last_snapshot = self._last_of_any_view = 0

    @contextmanager
    def transaction(self, *, read_only: bool = False, roll_back: bool = False) -> Iterator[None]:
        """Keep all that the block appends, or none of it. Within another such block, this one joins it.

        `tip` is read after the lock is taken, so nobody else can move it. One that is `read_only` takes no lock.
        With `roll_back`, nothing is kept even if the block ends well.
        """
        if self._in_transaction:
            if roll_back:
                raise Refusal("A dry run cannot be part of another batch.", "Run it on its own.")
            yield
            return
        kept, self._in_transaction = len(self.own_entries), True
        try:
            with nullcontext() if read_only else self.log.db.writing():
                self.tip, self.time = self.log.tip(), self.clock().isoformat(timespec="seconds")
                self._note_snapshots()
                yield
                if roll_back:
                    raise _RollBack
        except BaseException as error:
            self.own_entries.keep(kept)
            if not isinstance(error, _RollBack):
                raise
        finally:
            self._in_transaction = False

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Within a transaction that may go on after a refusal: keep all that the block appends, or none of it."""
        tip, kept = self.tip, len(self.own_entries)
        self.log.db.query("SAVEPOINT parts")
        try:
            yield
        except Refusal:
            if self.log.db.in_transaction:
                self.log.db.query("ROLLBACK TO parts")
                self.tip = tip
                self.own_entries.keep(kept)
                self._note_snapshots()
            raise
        finally:
            if self.log.db.in_transaction:
                self.log.db.query("RELEASE parts")

    def _note_snapshots(self) -> None:
        self._last_snapshot = max(self.snapshot_store.roots(NARRATOR, most=1), default=0)
        self._last_of_any_view = max([self._last_snapshot, *self.snapshot_store.roots(PLAYERS, most=1)])

    def story(self) -> Story:
        return Story(self.log, self.codec, self.tip.n)

    def timelines(self, head: int) -> list[Timeline]:
        """The Narrator's timeline, and the players' if it differs."""
        story = Story(self.log, self.codec, head)
        stories = [story] if self.log.first_secret() is None else [story, story.for_players()]
        return [Timeline(each, self.snapshot_store) for each in stories]

    def append(
        self,
        command: Command,
        remarks: Remarks,
        changes: Changes[Event] = NO_CHANGES,
        versions: Sequence[tuple[Version[Event], Workings[Command]]] = (),
        roots: tuple[int, int] | None = None,
        snapshots: Sequence[Snapshot] | None = None,
    ) -> None:
        """Append one entry, and keep the snapshots true to it.

        Its own slot, if it has one, is the last of `versions`. `roots` are the first and last that it alters.
        `snapshots` are the Narrator's that it outdates, if the caller has made them anew already.
        """
        row = Row(self.tip.n + 1, self.time.encode(), encode(command))
        if remarks.secret or any(getattr(event, "hidden", ()) for version, _ in versions for event in version.events):
            row.secret = 1
        if versions and versions[-1][0].slot == row.n and not changes.place:
            *versions, (own, workings) = versions
            row.events, row.links = encode(own.events), encode(own.links)
            row.dice = encode(workings.dice) if workings.dice else None
            row.checks = encode(workings.checks) if workings.checks else None
        if remarks != NO_REMARKS:
            row.remarks = encode(remarks)
        if roots or row.secret:
            roots = roots or (row.n, row.n)
            stored = tuple([version for version, _ in versions])
            row.changes, row.alters = (encode(replace(changes, versions=stored, secret=remarks.secret)), roots[0])
            row.workings = (
                encode([replace(each, slot=version.slot) for version, each in versions]) if versions else None
            )
        self.log.append(row.link(self.tip))
        self.tip = row.tip
        self.own_entries.add(self.tip)
        if self.upkeep:
            self._keep_snapshots(roots, snapshots)
        elif roots and roots[0] <= self._last_of_any_view:
            self.drop_snapshots(roots[0])

    def _keep_snapshots(self, roots: tuple[int, int] | None, made: Sequence[Snapshot] | None) -> None:
        stale = roots is not None and roots[0] <= self._last_of_any_view
        if not stale and 0 <= self.tip.n - self._last_snapshot < SNAPSHOT_EVERY:
            return
        timelines = self.timelines(self.tip.n)
        for timeline in timelines:
            if made is not None and timeline.view == NARRATOR:
                for snapshot in made:
                    self.snapshot_store.put(NARRATOR, snapshot, self.tip)
            elif roots:
                timeline.mend(self.tip, *roots)
        self._extend(timelines)

    def rebuild(self) -> None:
        """Make every snapshot anew from the log."""
        timelines = self.timelines(self.tip.n)
        self.drop_snapshots(0)
        self._extend(timelines)

    def _extend(self, timelines: list[Timeline]) -> None:
        extend(timelines, self.tip)
        self._note_snapshots()

    def drop_snapshots(self, first: int) -> None:
        self.snapshot_store.drop(first)
        self.snapshot_store.checkpoints.clear()
        self._note_snapshots()
