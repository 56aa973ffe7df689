"""The entries that one program has recorded, so that it can tell if a copy of the file lacks them."""

from array import array
from bisect import bisect_left

from .log import Log
from .row import Tip


class OwnEntries:
    """The numbers and hashes of entries on one chain. A script may record a million, so each takes two words."""

    def __init__(self) -> None:
        self._numbers, self._hashes = array("q"), array("q")

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, tip: Tip) -> None:
        self._numbers.append(tip.n)
        self._hashes.append(hash(tip.hash))

    def keep(self, count: int) -> None:
        del self._numbers[count:], self._hashes[count:]

    def take_missing(self, log: Log) -> list[int]:
        """Forget and return those that a log lacks. If it lacks one, it lacks all later ones."""

        def missing(index: int) -> bool:
            return hash(log.tip(self._numbers[index]).hash) != self._hashes[index]

        first = bisect_left(range(len(self)), True, key=missing)
        lost = self._numbers[first:].tolist()
        self.keep(first)
        return lost
