"""Which entries of two copies are the same, and which a merge is to bring.

An entry is known everywhere by the hash of its first recording. A merge's closing entry, with any undo or redo of it,
concerns only its own file, and never travels.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import cast

from msgspec import Struct

from ....events.corrections import Merge
from ...errors import DamagedFile
from ...history.codec import decode
from ...history.story import Story

ORIGIN_DIGITS = 32


class Branch:
    """One copy's entries since the two parted."""

    def __init__(self, story: Story, shared: int) -> None:
        self.story = story
        self.origins: dict[int, str] = {}
        for row in story.log.rows(shared + 1, story.head):
            origin = decode(story.codec.remarks, row.remarks, row.n).origin if row.remarks else ""
            self.origins[row.n] = origin or row.hash[:ORIGIN_DIGITS].decode()
        closings = (n for n in story.log.holding("changes", "script") if n <= story.head)
        self._merges = {n: story.changes(n).script for n in closings if isinstance(story.command(n), Merge)}
        latest = {n: merge for merge, script in self._merges.items() for n in script}
        undone = {n for n, merge in latest.items() if not story.stands(merge)}
        # The entries that went with an undone merge. They count as never brought.
        self.withdrawn = {n for n in undone if (by := self._undone_by(n)) and (by in undone or self.is_local(by))}
        for undo in {self._undone_by(merge) for merge in self._merges} - {0}:
            along = (n for n in story.changes(undo).off if self._undone_by(n) == undo)
            self.withdrawn.update(n for n in along if not self.is_local(n))
        for merge, script in self._merges.items():  # and those that came only because another entry names them
            unlisted = set(story.changes(merge).off).difference(script)
            after = cast(Merge, story.command(merge)).after
            self.withdrawn.update(n for n in unlisted if n > after and self._undone_by(n) == merge)
        self.settled = [story.changes(n) for n in self._merges if story.stands(n)]

    def _undone_by(self, n: int) -> int:
        return max(0, -self.story.at(n).switches.get(n, 0))

    def is_local(self, n: int) -> bool:
        changes = self.story.changes(n)
        return any(each in self._merges for each in (n, *changes.undoes, *changes.redoes))

    def offers(self, n: int) -> bool:
        """Whether an entry travels. One that went with an undone merge waits until that is back."""
        return not (self.is_local(n) or n in self.withdrawn)

    def lateness(self, n: int) -> tuple[datetime, str]:
        """What decides between two changes of which neither knew the other."""
        return datetime.fromisoformat(self.story.row(n).time.decode()).astimezone(UTC), self.origins.get(n, "")


class Lineage(Struct):
    """How the other copy's entries relate to ours. Lists and keys are in its numbers."""

    shared: int  # the last entry before the two parted
    numbers: dict[int, int]  # for each later entry that is ours, or is about to be: our number
    new: list[int]  # to be appended
    returning: list[int]  # ours already, but withdrawn here
    common: dict[int, int]  # for each of our later entries that it has too: its number there

    def number(self, n: int) -> int:
        """Our number for an entry. For one that stays behind, and so is only a place, that of the entry before."""
        if n > max(self.shared, next(reversed(self.numbers), 0)):
            raise DamagedFile(f"It refers to entry {n}, which it lacks.")
        return self.numbers.get(n, n)


def parting(ours: Story, theirs: Story) -> int:
    """The last entry that two logs share. A hash covers all before it, so they never agree again."""

    def differ(n: int) -> bool:
        return ours.log.tip(n).hash != theirs.log.tip(n).hash

    return bisect_left(range(1, min(ours.head, theirs.head) + 1), True, key=differ)


def lineage(ours: Branch, theirs: Branch, shared: int, referred_to: Callable[[int], Iterable[int]]) -> Lineage:
    """What to bring. `referred_to` gives the entries that one of theirs names."""
    here = {origin: n for n, origin in ours.origins.items()}
    known = {n: here[origin] for n, origin in theirs.origins.items() if origin in here}
    unknown = [n for n in theirs.origins if n not in known and not theirs.is_local(n)]
    new = {n for n in unknown if theirs.offers(n)}
    if left := set(unknown) - new:
        for n in reversed(unknown):
            if n in new:
                new |= left.intersection(referred_to(n))
    appended = {n: ours.story.head + place for place, n in enumerate(sorted(new), 1)}
    numbers, previous = {}, shared
    for n in theirs.origins:
        previous = numbers[n] = known.get(n) or appended.get(n) or previous
    both = {n: n for n in ours.withdrawn if n <= shared} | known
    returning = sorted(n for n, own in both.items() if own in ours.withdrawn and theirs.offers(n))
    return Lineage(shared, numbers, sorted(new), returning, {own: n for n, own in known.items()})
