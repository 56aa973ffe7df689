"""The story as of one entry: its slots in order, each as it then stood."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from ..events.base import Command, Event
from ..events.corrections import Amend, Insert
from ..events.entry import Changes, Links, Position, Version, Workings
from ..projections.overlay import Overlay
from .codec import Codec, decode
from .patches import amended
from .store.log import PAGE, Log
from .store.row import Row

# A walk through a long story forgets the corrections behind it once it holds this many.
MOST_CHANGES = 20_000
NO_CHANGES: Changes[Event] = Changes()


class Slot(Struct, gc=False):
    n: int
    position: Position
    by: int  # the entry that stores the version shown
    events: tuple[Event, ...]  # none unless it stands
    links: Links
    standing: bool = True


class Draft(Struct):
    """The next entry, while it is being worked out."""

    n: int
    command: Command
    changes: Changes[Event]


class Story:
    """Loads only the corrections that a question needs, so its cost does not grow with their number.

    The overlay holds every entry after `low` that alters a root up to `high`.
    """

    def __init__(self, log: Log, codec: Codec, head: int, *, players: bool = False, draft: Draft | None = None) -> None:
        self.log, self.codec, self.head, self.players, self.draft = log, codec, head, players, draft
        self._rows: dict[int, Row] = {}
        self._forget()

    def _forget(self) -> None:
        self._overlay = Overlay()
        self._low = self._high = -1
        if self.draft:
            command = self.draft.command
            self._overlay.apply(self.draft.n, self.draft.changes)
            if isinstance(command, Amend) and (follows := getattr(command.command, "follows", None)):
                self._overlay.followers[follows].append(command.entry)

    def cover(self, after: int, last: int) -> Overlay:
        """An overlay that is complete for the entries and roots in a run."""
        if self._high < 0:
            self._load(*self.log.changes_recorded(after, self.head, last))
            self._low, self._high = after, last
        if after < self._low:
            after = max(0, after - 16)
            self._load(*self.log.changes_recorded(after, min(self._low, self.head), self._high))
            self._low = after
        if last > self._high:
            self._load(*self.log.changes_reaching(self._high, last, self.head))
            self._high = last
        return self._overlay

    def _load(self, entries: list[int], stored: bytes) -> None:
        if entries:
            apply = self._overlay.apply
            for entry, changes in zip(entries, decode(self.codec.changes, stored, entries[0]), strict=True):
                apply(entry, changes)

    def at(self, n: int) -> Overlay:
        return self._overlay if self._low < n <= self._high else self.cover(n - 1, n)

    # Walking

    def _pages(self, after: int, last: int) -> Iterator[tuple[int, int, Overlay, list[tuple[Event, ...]]]]:
        for start in range(after, last, PAGE):
            if len(self._overlay.changes) > MOST_CHANGES:
                self._forget()
            end = min(start + PAGE, last)
            yield (
                start,
                end,
                self.cover(start, end),
                decode(self.codec.events, self.log.events(start, end), start + 1),
            )

    def events(self, after: int, last: int) -> Iterator[Event]:
        """What the fold reads for the roots in a run."""
        return chain.from_iterable(chain.from_iterable(self._event_pages(after, last)))

    def _event_pages(self, after: int, last: int) -> Iterator[list[tuple[Event, ...]]]:
        for start, end, overlay, page in self._pages(after, last):
            for n in self._corrected(overlay, start, end):
                page[n - start - 1] = self._showing(overlay, n, page[n - start - 1])[1]
            for root in overlay.inserted.keys() & range(start + 1, end + 1):
                inserted = (self._showing(overlay, n, ())[1] for n in _in_order(overlay, root))
                page[root - start - 1] += tuple(chain.from_iterable(inserted))
            yield page

    def slots(self, after: int, last: int) -> Iterator[Slot]:
        """Every slot of the roots in a run, standing or not. Players get none that is secret."""
        for start, end, overlay, page in self._pages(after, last):
            links = decode(self.codec.links, self.log.links(start, end), start + 1)
            corrected = self._corrected(overlay, start, end)
            slots = []
            for n, events, own in zip(range(start + 1, end + 1), page, links, strict=True):
                if own is not None:
                    slot = Slot(n, (n,), n, events, own)
                    slots.append(self._as_corrected(overlay, slot) if n in corrected else slot)
                if n in overlay.inserted:
                    slots += map(self.slot, _in_order(overlay, n))
            yield from (slot for slot in slots if not self.secret(slot.n)) if self.players else slots

    def _corrected(self, overlay: Overlay, after: int, last: int) -> set[int]:
        """The entries of a run that may not show as recorded, without those whose slot is elsewhere."""
        run = set(range(after + 1, last + 1))
        marked = (overlay.versions.keys() & run) | (overlay.switches.keys() & run)
        noted = overlay.changes.keys() & (run if self.players else marked)
        return (marked | noted) - {n for n in noted if overlay.changes[n].place}

    def _showing(
        self, overlay: Overlay, n: int, recorded: tuple[Event, ...]
    ) -> tuple[int, tuple[Event, ...], Version[Event] | None]:
        by, version = overlay.shown(n, self._hidden(overlay, n)) if self.players else overlay.shown(n)
        if not overlay.stands(n) or (self.players and self.secret(n)):
            return by, (), version
        return by, version.events if version else recorded, version

    def _hidden(self, overlay: Overlay, n: int) -> frozenset[int]:
        needs = {need for _, version in overlay.versions.get(n, ()) for need in version.needs}
        return frozenset(filter(self.secret, needs))

    def _as_corrected(self, overlay: Overlay, slot: Slot) -> Slot:
        by, events, version = self._showing(overlay, slot.n, slot.events)
        links = version.links if version else slot.links
        return Slot(slot.n, slot.position, by, events, links, overlay.stands(slot.n))

    # Questions about one entry

    def row(self, n: int) -> Row:
        if n not in self._rows:
            self.preload(n, n)
        return self._rows[n]

    def preload(self, first: int, last: int) -> None:
        """Read a run of rows at once, for a caller that will ask about most of them."""
        if len(self._rows) > 2 * PAGE:
            self._rows.clear()
        self._rows.update((row.n, row) for row in self.log.page(first, last))

    def changes(self, n: int) -> Changes[Event]:
        return self.at(n).changes.get(n, NO_CHANGES)

    def has_slot(self, n: int) -> bool:
        return bool(self.changes(n).place) or (n <= self.head and self.row(n).links is not None)

    def recorded(self, n: int) -> Slot:
        """The slot at an entry's own number, before any correction."""
        row = self.row(n)
        events = decode(self.codec.events, b"[%b]" % row.events, n)[0]
        return Slot(n, (n,), n, events, decode(self.codec.links, b"[%b]" % (row.links or b"{}"), n)[0] or Links())

    def slot(self, n: int) -> Slot:
        place = self.changes(n).place
        return self._as_corrected(self.at(n), Slot(n, place, n, (), Links()) if place else self.recorded(n))

    def ever(self, n: int) -> list[Event]:
        """The events of every version of a slot, standing or not, the newest first."""
        versions = sorted(self.at(n).versions.get(n, ()), key=lambda stored: -stored[0])
        return [*(event for _, version in versions for event in version.events), *self.recorded(n).events]

    def stands(self, n: int) -> bool:
        """An amendment counts only while the entry that it amends does."""
        amends = self.changes(n).amends
        return self.at(n).stands(n) and (not amends or self.stands(amends))

    def follow_ups(self, n: int) -> list[int]:
        """The standing follow-ups of a slot, in story order."""
        followers = self.at(n).followers.get(n)
        if not followers:
            return []
        standing = {f for f in followers if self.at(f).stands(f) and self.follows(f) == n}
        return sorted(standing, key=self._overlay.position)

    def follows(self, n: int) -> int:
        """The action that a slot revises, or 0."""
        if self.draft and self.at(n).amendments(n):  # the version that will say so may not be stored yet
            return getattr(self.asked(n), "follows", None) or 0
        return self.at(n).follows(n)

    def secret(self, n: int) -> bool:
        """Follow-ups and corrections share the secrecy of their targets, and are revealed with them."""
        changes = self.changes(n)
        if changes is NO_CHANGES:
            return False
        follows = self.at(n).follows(n)
        targets = (follows, changes.amends, changes.reveals, *changes.undoes, *changes.redoes, *(changes.accepts or ()))
        if changes.secret and not any(self._revealed(slot, n) for slot in (n, follows, changes.amends) if slot):
            return True
        return any(self.secret(target) for target in targets if target and target < n)

    def _revealed(self, n: int, since: int) -> bool:
        return any(by > since and changes.reveals == n for by, changes in self.at(n).remarks_on(n))

    def command(self, n: int) -> Command:
        """The command of an entry, as it was recorded."""
        if self.draft and n == self.draft.n:
            return self.draft.command
        return decode(self.codec.command, self.row(n).command, n)

    def asked(self, n: int) -> Command:
        """The command of a slot, with its standing amendments."""
        command = self.command(n)
        if isinstance(command, Insert):
            command = command.command
        for by in self.at(n).amendments(n):
            amendment = self.command(by)
            assert isinstance(amendment, Amend)
            command = amended(command, amendment)
        return command

    def workings(self, n: int, by: int, *, checks: bool = True) -> Workings[Command]:
        """The command, dice and checks of the version of slot `n` that entry `by` stores."""
        row = self.row(by)
        if by == n and row.links is not None:
            own = Workings(self.command(n), decode(self.codec.dice, row.dice, n) if row.dice else {})
            return replace(own, checks=decode(self.codec.checks, row.checks, n)) if checks and row.checks else own
        index = [version.slot for version in self.changes(by).versions].index(n)
        return decode(self.codec.workings, row.workings or b"[]", by)[index]


def _in_order(overlay: Overlay, root: int) -> list[int]:
    return sorted(overlay.inserted[root], key=overlay.position)
