"""The story as of one entry: its slots in order, each as it then stood."""

from collections.abc import Iterator
from itertools import chain, compress
from operator import attrgetter
from typing import cast

from msgspec import Struct

from ...events.base import Command, Event, followed
from ...events.corrections import Amend, Insert
from ...events.entry import Changes, Links, Position, Remarks, Version, Workings
from ...projections.overlay import Overlay
from ..store.log import PAGE, Log
from .codec import Codec, decode
from .overlay_loader import Draft, OverlayLoader
from .row_cache import RowCache

FIRST_RUN = 200  # roots
NO_CHANGES: Changes[Event] = Changes()
NO_REMARKS = Remarks()


class Slot(Struct, gc=False):
    """The place in the story of one thing that happened, with the version that it shows."""

    n: int
    position: Position
    by: int  # the entry that stores the version shown
    events: tuple[Event, ...]  # none unless it stands
    links: Links
    standing: bool = True
    as_recorded: tuple[Event, ...] | None = None  # its first events, if it has been corrected


class Story:
    """The slots of a log up to entry `head`, as its corrections leave them.

    With a `draft`, it is the story as it would be with that entry. For `players`, it lacks the secret slots.
    Stories of one log may share their `rows`.
    """

    def __init__(
        self,
        log: Log,
        codec: Codec,
        head: int,
        *,
        players: bool = False,
        draft: Draft | None = None,
        rows: RowCache | None = None,
    ) -> None:
        self.log, self.codec, self.head, self.players, self.draft = log, codec, head, players, draft
        self._loader = OverlayLoader(log, codec, head, draft)
        self.rows = RowCache(log, codec) if rows is None else rows
        self.at, self.cover = self._loader.at, self._loader.cover
        self.row, self.preload = self.rows.__getitem__, self.rows.preload

    def for_players(self) -> "Story":
        """The same story without its secrets. What either has read, the other need not."""
        theirs = Story(self.log, self.codec, self.head, players=True, draft=self.draft, rows=self.rows)
        theirs._loader, theirs.at, theirs.cover = self._loader, self.at, self.cover
        return theirs

    def advance(self, head: int, changes: Changes[Event]) -> None:
        """Become the story as of a later entry, which has these changes. Those between must alter no slot."""
        self.head = head
        self._loader.advance(head, changes)

    # Walking

    def _pages(self, after: int, last: int) -> Iterator[tuple[int, int, Overlay, list[tuple[Event, ...]]]]:
        for start, end in _runs(after, last):
            yield start, end, self._loader.walk_on(start, end), self.rows.events(start, end)

    def events(self, after: int, last: int) -> Iterator[Event]:
        """What the fold reads for the roots in a run."""
        return chain.from_iterable(chain.from_iterable(self._event_pages(after, last)))

    def _event_pages(self, after: int, last: int) -> Iterator[list[tuple[Event, ...]]]:
        for start, end, overlay, page in self._pages(after, last):
            for n in self._corrected(overlay, start, end):
                index = n - start - 1
                if not overlay.stands(n) or (self.players and self.secret(n)):
                    page[index] = ()
                elif n in overlay.versions and (version := self._shown(overlay, n)[1]):
                    page[index] = version.events
            for root in overlay.inserted and overlay.inserted.keys() & range(start + 1, end + 1):
                inserted = (slot.events for slot in self._inserted(overlay, root))
                page[root - start - 1] += tuple(chain.from_iterable(inserted))
            yield page

    def slots(self, after: int, last: int) -> Iterator[Slot]:
        """Every slot of the roots in a run, standing or not. Players get none that is secret."""
        slots = chain.from_iterable(self._slot_pages(after, last))
        return (slot for slot in slots if not self.secret(slot.n)) if self.players else slots

    def _slot_pages(self, after: int, last: int) -> Iterator[list[Slot]]:
        for start, end, overlay, page in self._pages(after, last):
            links = decode(self.codec.links, self.rows.column("links", start, end), start + 1)
            run = list(range(start + 1, end + 1))
            slots = list(map(Slot, run, zip(run), run, page, cast(list[Links], links)))
            for n in self._corrected(overlay, start, end):
                if links[n - start - 1]:
                    self._as_corrected(overlay, slots[n - start - 1])
            slots = list(compress(slots, links))  # an entry without links has no slot at its own number
            if roots := overlay.inserted and overlay.inserted.keys() & run:
                slots += (slot for root in roots for slot in self._inserted(overlay, root))
                slots.sort(key=attrgetter("position"))
            yield slots

    def _inserted(self, overlay: Overlay, root: int) -> list[Slot]:
        places = sorted(map(overlay.position, overlay.inserted[root]))
        return [self._as_corrected(overlay, Slot(place[-1], place, place[-1], (), Links())) for place in places]

    def _corrected(self, overlay: Overlay, after: int, last: int) -> set[int]:
        """The entries of a run that may not show as recorded, without those whose slot is elsewhere."""
        marked = overlay.marked.intersection(run := range(after + 1, last + 1))
        if self.players:
            marked |= overlay.changes.keys() & run
        return marked - overlay.moved

    def _shown(self, overlay: Overlay, n: int) -> tuple[int, Version[Event] | None]:
        """The version that a slot shows. Players get the newest that needs nothing secret."""
        if not (self.players and n in overlay.versions):
            return overlay.shown(n)
        secret = [need for _, version in overlay.versions[n] for need in version.needs if self.secret(need)]
        return overlay.shown(n, secret)

    def _as_corrected(self, overlay: Overlay, slot: Slot) -> Slot:
        slot.as_recorded = slot.events
        slot.by, version = self._shown(overlay, slot.n)
        if version:
            slot.events, slot.links = version.events, version.links
        slot.standing = overlay.stands(slot.n)
        if not slot.standing or (self.players and self.secret(slot.n)):
            slot.events = ()
        return slot

    # Questions about one entry

    def changes(self, n: int) -> Changes[Event]:
        return self.at(n).changes.get(n, NO_CHANGES)

    def has_slot(self, n: int) -> bool:
        return bool(self.changes(n).place) or (n <= self.head and bool(self.row(n).links))

    def recorded(self, n: int) -> Slot:
        """The slot at an entry's own number, before any correction."""
        events, links = self.rows.events_of(n), decode(self.codec.links, b"[%b]" % (self.row(n).links or b"{}"), n)[0]
        return Slot(n, (n,), n, events, links or Links())

    def slot(self, n: int) -> Slot:
        place = self.changes(n).place
        return self._as_corrected(self.at(n), Slot(n, place, n, (), Links()) if place else self.recorded(n))

    def workings(self, n: int, by: int, skim: bool = False) -> Workings[Command]:
        """How the version of a slot that entry `by` stores was reached. It may store another for the players."""
        if self.players and n in self.at(n).versions:
            shown_by, version = self._shown(self.at(n), n)
            return self.rows.workings(n, by, skim, bool(shown_by == by and version and version.for_players))
        return self.rows.workings(n, by, skim)

    def versions(self, n: int) -> list[tuple[int, Version[Event]]]:
        """The versions of a slot that the Narrator has had, each with the entry that stores it, the newest first."""
        stored = (each for each in self.at(n).versions.get(n, ()) if not each[1].for_players)
        return sorted(stored, key=lambda each: -each[0])

    def last_events(self, n: int) -> tuple[Event, ...]:
        """The events of the version that a slot shows, or would if it stood."""
        version = self._shown(self.at(n), n)[1]
        return version.events if version else self.recorded(n).events

    def ever(self, n: int, slot: Slot | None = None) -> list[Event]:
        """The events of every version of a slot, standing or not, the newest first. Giving it spares reading a row."""
        recorded = slot.as_recorded if slot and slot.as_recorded is not None else self.recorded(n).events
        return [*(event for _, version in self.versions(n) for event in version.events), *recorded]

    def stands(self, n: int) -> bool:
        """Whether an entry is in force. An amendment counts only while the entry that it amends does."""
        amends = self.changes(n).amends
        return self.at(n).stands(n) and (not amends or self.stands(amends))

    def follow_ups(self, n: int) -> list[int]:
        """The standing follow-ups of a slot, in story order."""
        followers = self.at(n).followers(n)
        if not followers:
            return []
        standing = {f for f in followers if self.at(f).stands(f) and self.follows(f) == n}
        return sorted(standing, key=self.at(n).position)

    def follows(self, n: int) -> int:
        """The action that a slot revises, or 0."""
        if self.draft and self.at(n).amendments(n):  # the version that will say so may not be stored yet
            return followed(self.asked(n))
        return self.at(n).follows(n)

    def secret(self, n: int) -> bool:
        """Whether an entry is hidden from players.

        Follow-ups and corrections share the secrecy of their targets, and are revealed with them.
        A secret amendment makes its slot secret, and a merge may.
        """
        overlay = self.at(n)
        if n in overlay.remarks:
            for by, remark in overlay.remarks_on(n):
                if remark.amends == n and remark.secret and not self._revealed(n, by):
                    return True
                covering = (n, overlay.follows(n), self.changes(n).amends) if n in remark.hides else ()
                if covering and not any(self._revealed(slot, by) for slot in covering if slot):
                    return True
        elif n not in overlay.changes:
            return False
        changes, follows = overlay.changes.get(n, NO_CHANGES), overlay.follows(n)
        if changes.secret and not any(self._revealed(slot, n) for slot in (n, follows, changes.amends) if slot):
            return True
        if 0 < follows < n and self.secret(follows):
            return True
        if not (changes.amends or changes.reveals or changes.undoes or changes.redoes or changes.accepts):
            return False
        targets = (changes.amends, changes.reveals, *changes.undoes, *changes.redoes, *(changes.accepts or ()))
        return any(0 < target < n and self.secret(target) for target in targets)

    def _revealed(self, n: int, since: int) -> bool:
        return any(by > since and changes.reveals == n for by, changes in self.at(n).remarks_on(n))

    def command(self, n: int, skim: bool = False) -> Command:
        """The command of an entry, as it was recorded."""
        return self.draft.command if self.draft and n == self.draft.n else self.rows.command(n, skim)

    def remarks(self, n: int) -> Remarks:
        stored = self.row(n).remarks
        return decode(self.codec.remarks, stored, n) if stored else NO_REMARKS

    def asked(self, n: int, skim: bool = False) -> Command:
        """The command of a slot, with its standing amendments."""
        command = self.command(n, skim)
        if isinstance(command, Insert):
            command = command.command
        overlay = self.at(n)
        if amendments := [self.command(by, skim) for by in overlay.amendments(n)]:
            from .amendments import amended

            return amended(command, cast(list[Amend[Command]], amendments), merged=bool(overlay.merged_order(n)))
        return command


def _runs(after: int, last: int) -> Iterator[tuple[int, int]]:
    """The pages of a walk. The first are short, since many walks stop long before the end that they name."""
    size = PAGE if last - after <= PAGE else FIRST_RUN
    while after < last:
        yield after, min(after + size, last)
        after, size = after + size, min(size + FIRST_RUN, PAGE)
