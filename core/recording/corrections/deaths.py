"""Keeping deaths: the entries that must stay as played, if the same characters are to live and die."""

from collections import Counter
from collections.abc import Sequence

from ....events.base import Event
from ....projections.state import AnyState
from ...rules import people


class DeathWatch:
    """What the searches of one correction have learnt about its deaths.

    A blow that is judged again may decide a death that comes later, by another blow or by the clock. So a search
    that finds a life or death changed is made again: first with the latest entry that bore on it kept as played, and
    then with all that did.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[str, int], list[int]] = {}  # by the character, and the slot where their fate changed
        self._tries: Counter[tuple[str, int]] = Counter()
        self.begin()

    def begin(self) -> None:
        """Start a search."""
        self.kept = {n for entries in self._kept.values() for n in entries}
        self.again = False
        self._rejudged: dict[str, list[int]] = {}  # since their two sheets last agreed
        self._reported: set[str] = set()

    def rejudged(self, n: int, was: Sequence[Event], now: Sequence[Event]) -> None:
        """Note whom a slot that was judged again now treats otherwise."""
        differing = [event for event in was if event not in now] + [event for event in now if event not in was]
        for who in {who for event in differing for who in people.named(event)}.difference(self._reported):
            self._rejudged.setdefault(who, []).append(n)

    def compare(self, n: int, old: AnyState, new: AnyState) -> None:
        """Compare the fates of those concerned, in the two states just after a slot."""
        for who in list(self._rejudged):
            was, now = old.characters.get(who), new.characters.get(who)
            if not (was and now) or was == now or (was.gone and now.gone):
                del self._rejudged[who]
            elif was.gone != now.gone:
                self._keep((who, n), self._rejudged.pop(who))

    def _keep(self, fate: tuple[str, int], entries: list[int]) -> None:
        self._tries[fate] += 1
        if self._tries[fate] <= 2:
            self._kept[fate] = [*self._kept.get(fate, ()), *(entries if self._tries[fate] == 2 else entries[-1:])]
            self._reported.add(fate[0])
            self.again = True
