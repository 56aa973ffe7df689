"""What corrections have done to the story: which entries stand, and which version each slot shows.

    #5 attack                 slot 5, as recorded
    #6 stunt Mighty Blow      stores version A of slot 5, which needs 6
    #7 stunt Pierce Armor     stores version B of slot 5, which needs 6 and 7
    #8 undo 6                 switches 6 off. Neither A nor B can show, and the slot as recorded
                              lacks 7, so #8 stores version C, which needs 7
    #9 redo                   switches 8 off and 6 on. C went with #8, so B shows again

Entries may be applied in any order, and more than once.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from ..events.base import Event
from ..events.entry import Changes, Position, Version


def remarked_on(changes: Changes[Event]) -> set[int]:
    """The slots that an entry amends, accepts or reveals, or that a merge settles."""
    return {changes.amends, changes.reveals, *(changes.accepts or ()), *changes.hides, *(changes.orders or ())} - {0}


class Overlay:
    """The corrections that have been loaded, indexed by the slots that they concern."""

    def __init__(self) -> None:
        self.changes: dict[int, Changes[Event]] = {}
        # entry: the last entry to switch it, negative if that switched it off
        self.switches: dict[int, int] = {}
        self._switched_by: dict[int, int] = {}  # the same entry, unless that one restored an earlier switch
        self.marked: set[int] = set()  # the entries that have been switched, or have versions
        self.moved: set[int] = set()  # those whose slot is not at their own number
        # Each of these lists entries by the slot that they concern.
        self.versions: defaultdict[int, list[tuple[int, Version[Event]]]] = defaultdict(list)
        self.remarks: defaultdict[int, list[int]] = defaultdict(list)  # amendments, accepts, reveals and merges
        self.inserted: defaultdict[int, list[int]] = defaultdict(list)  # by the root of their position
        self._followers: defaultdict[int, list[int]] = defaultdict(list)
        self._rippling: list[int] = []
        self._unindexed: list[int] = []  # a fold never asks for followers, so they are sorted out on demand

    def apply(self, entries: Iterable[int], stored: Iterable[Changes[Event]]) -> None:
        known, versions, marked, unindexed = self.changes, self.versions, self.marked, self._unindexed
        for entry, changes in zip(entries, stored, strict=True):
            if entry in known:
                continue
            known[entry] = changes
            unindexed.append(entry)
            if changes.ripples:
                self._rippling.append(entry)
            for version in changes.versions:
                versions[version.slot].append((entry, version))
                marked.add(version.slot)
            if not changes.follows or changes.place:
                self._apply_rest(entry, changes)

    def _apply_rest(self, entry: int, changes: Changes[Event]) -> None:
        if changes.place:
            self.inserted[changes.place[0]].append(entry)
            self.moved.add(entry)
        self._switch(dict.fromkeys(changes.off, -entry) | dict.fromkeys(changes.on, entry), entry)
        self._switch(changes.restores or {}, entry)
        for slot in remarked_on(changes):
            self.remarks[slot].append(entry)
        self.marked.update(changes.hides)

    def followers(self, slot: int) -> Sequence[int]:
        """The slots that follow an action, in any of their versions."""
        while self._unindexed:
            changes = self.changes[entry := self._unindexed.pop()]
            self.add_follower(changes.follows, entry)
            for version in changes.versions:
                self.add_follower(version.follows, version.slot)
        return self._followers.get(slot, ())

    def add_follower(self, action: int, slot: int) -> None:
        if action:
            self._followers[action].append(slot)

    def _switch(self, switches: Mapping[int, int], by: int) -> None:
        for entry, switch in switches.items():
            if by >= self._switched_by.get(entry, 0):
                self.switches[entry], self._switched_by[entry] = switch, by
                self.marked.add(entry)

    def stands(self, entry: int) -> bool:
        return self.switches.get(entry, 0) >= 0

    def position(self, slot: int) -> Position:
        changes = self.changes.get(slot)
        return (changes and changes.place) or (slot,)

    def shown(self, slot: int, hidden: Collection[int] = ()) -> tuple[int, Version[Event] | None]:
        """The newest version whose needs all stand, and the entry that stores it. None: as recorded.

        `hidden` are the entries that players may not know of. Only with some can a version made for them show.
        """
        newest: tuple[int, Version[Event] | None] = (slot, None)
        switches = self.switches
        for stored in self.versions.get(slot, ()):
            by, version = stored
            if by < newest[0] or (by != slot and switches.get(by, 0) < 0) or (version.for_players and not hidden):
                continue
            for need in version.needs:
                if switches.get(need, 0) < 0 or need in hidden:
                    break
            else:
                newest = stored
        return newest

    def follows(self, slot: int) -> int:
        """The action that a slot revises, or 0."""
        version = self.shown(slot)[1] if slot in self.versions else None
        changes = self.changes.get(slot)
        return version.follows if version else changes.follows if changes else 0

    def remarks_on(self, slot: int) -> list[tuple[int, Changes[Event]]]:
        """The standing entries that amend, accept or reveal a slot, oldest first."""
        if slot not in self.remarks:
            return []
        return [(n, self.changes[n]) for n in sorted(self.remarks[slot]) if self.stands(n)]

    def amendments(self, slot: int, undone: bool = False) -> list[int]:
        """The amendments of a slot, in the order in which they apply."""
        if slot not in self.remarks:
            return []
        found = [n for n in sorted(self.remarks[slot]) if self.changes[n].amends == slot and (undone or self.stands(n))]
        ranks = {n: rank for rank, n in enumerate(self.merged_order(slot))} if found[1:] else {}
        return sorted(found, key=lambda n: ranks.get(n, len(ranks))) if ranks else found

    def merged_order(self, slot: int) -> tuple[int, ...]:
        """The order that the latest merge gave to two copies' amendments of a slot, if both had any."""
        orders = (changes.orders or {} for _, changes in reversed(self.remarks_on(slot)))
        return next((each[slot] for each in orders if slot in each), ())

    def cause(self, slot: int) -> int:
        """The latest entry that left a slot open, or 0."""
        for entry in sorted(self._rippling, reverse=True):
            ripples = self.changes[entry].ripples
            if ripples[min(bisect_left(ripples, slot), len(ripples) - 1)] == slot:
                return entry
        return 0
