"""Appending entries under the write lock, and keeping the snapshots true to them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from msgspec.structs import replace

from ..events.base import Command, Event
from ..events.entry import Changes, Remarks, Version, Workings
from ..projections.state import AnyState
from . import clock
from .codec import Codec, encode
from .reading.told import Told, namer
from .store.log import Log
from .store.recorded import Recorded
from .store.row import Row, Tip
from .store.shelf import NARRATOR, PLAYERS, Shelf, Snapshot
from .store.vocabulary import first_vocabulary
from .story import NO_CHANGES, Story
from .timeline import SNAPSHOT_EVERY, Timeline

NO_REMARKS = Remarks()


class Writer:
    def __init__(self, log: Log, shelf: Shelf, codec: Codec, recorded: Recorded) -> None:
        self.log, self.shelf, self.codec, self.recorded = log, shelf, codec, recorded
        self.tip = Tip()
        self.time = ""
        self.upkeep = True  # if not, outdated snapshots are only dropped
        self._last_snapshot = self._last_of_any_view = 0

    @contextmanager
    def locked(self, dry_run: bool = False) -> Iterator[None]:
        """One transaction. `tip` is read after the lock is taken, so nobody else can move it. A dry run takes none."""
        kept = len(self.recorded)
        try:
            with nullcontext() if dry_run else self.log.db.writing():
                self.tip, self.time = self.log.tip(), clock.now()
                self._look_at_shelf()
                yield
        except BaseException:
            self.recorded.keep(kept)
            raise

    def _look_at_shelf(self) -> None:
        self._last_snapshot = max(self.shelf.roots(NARRATOR, most=1), default=0)
        self._last_of_any_view = max([self._last_snapshot, *self.shelf.roots(PLAYERS, most=1)])

    def story(self) -> Story:
        return Story(self.log, self.codec, self.tip.n)

    def timelines(self, head: int) -> list[Timeline]:
        """The Narrator's, and the players' if it differs."""
        views = (False,) if self.log.first_secret() is None else (False, True)
        return [Timeline(Story(self.log, self.codec, head, players=players), self.shelf) for players in views]

    def append(
        self,
        command: Command,
        remarks: Remarks,
        changes: Changes[Event] = NO_CHANGES,
        versions: Sequence[tuple[Version[Event], Workings[Command]]] = (),
        roots: tuple[int, int] | None = None,
        snapshots: Sequence[Snapshot] | None = None,
    ) -> None:
        """Its own slot, if it has one, is the last of `versions`. `roots` are the first and last that it alters.

        `snapshots` are the Narrator's that it outdates, if the caller has made them anew already.
        """
        row = Row(self.tip.n + 1, self.time.encode(), encode(command))
        if versions and versions[-1][0].slot == row.n and not changes.place:
            *versions, (own, workings) = versions
            row.events, row.links = encode(own.events), encode(own.links)
            row.dice = encode(workings.dice) if workings.dice else None
            row.checks = encode(workings.checks) if workings.checks else None
        if remarks != NO_REMARKS:
            row.remarks, row.secret = encode(remarks), 1 if remarks.secret else None
        if roots or remarks.secret:
            roots = roots or (row.n, row.n)
            stored = tuple([version for version, _ in versions])
            row.changes, row.alters = (encode(replace(changes, versions=stored, secret=remarks.secret)), roots[0])
            row.workings = (
                encode([replace(each, slot=version.slot) for version, each in versions]) if versions else None
            )
        if self.log.db.format == 1 and not first_vocabulary(self.codec.game.system).covers(row):
            self.log.db.raise_format(2)
        self.log.append(row.link(self.tip))
        self.tip = row.tip
        self.recorded.add(self.tip)
        if self.upkeep:
            self._keep_snapshots(roots, snapshots)
        elif roots and roots[0] <= self._last_of_any_view:
            self.drop_snapshots(roots[0])

    def _keep_snapshots(self, roots: tuple[int, int] | None, made: Sequence[Snapshot] | None) -> None:
        stale = roots is not None and roots[0] <= self._last_of_any_view
        if not stale and 0 <= self.tip.n - self._last_snapshot < SNAPSHOT_EVERY:
            return
        for timeline in self.timelines(self.tip.n):
            if made is not None and timeline.view == NARRATOR:
                for snapshot in made:
                    self.shelf.put(NARRATOR, snapshot, self.tip)
            elif roots:
                timeline.mend(self.tip, *roots)
            timeline.extend(self.tip)
        self._look_at_shelf()

    def drop_snapshots(self, first: int) -> None:
        self.shelf.drop(first)
        self._look_at_shelf()

    def told(
        self, story: Story, state: AnyState, version: Version[Event], workings: Workings[Command], remarks: Remarks
    ) -> Told:
        """A slot that has just been decided, without reading it back."""
        return Told(
            game=self.codec.game,
            name=namer(state, story),
            entry=version.slot,
            time=self.time,
            command=workings.command,
            remarks=remarks,
            checks=workings.checks,
            events=version.events,
            secret=remarks.secret,
        )
