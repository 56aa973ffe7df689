"""Two copies side by side: what each knows of the other's entries, and which of two changes is the later."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from ...history.story import Story
from ...history.timeline import Timeline
from .lineage import Branch, Lineage
from .references import Renumbering, person_keys


class Copies:
    """This copy before a merge, and the other. Entries go by our numbers, which those that arrive are about to have.

    A copy's **news** are its entries that the other has not seen. Whatever both have, the one with news of it decides.
    """

    def __init__(self, here: Timeline, there: Timeline, ours: Branch, theirs: Branch, lineage: Lineage) -> None:
        self.here, self.there, self.lineage, self.shared = here, there, lineage, lineage.shared
        self.ours, self.theirs, self._branches = ours.story, theirs.story, (ours, theirs)
        self.arriving = {lineage.number(n): n for n in sorted((*lineage.new, *lineage.returning))}
        self.offered = sorted(own for own, n in self.arriving.items() if theirs.offers(n))
        self._numbers = lineage.common | self.arriving
        later = (*sorted(n for n in theirs.withdrawn if n <= self.shared), *ours.origins)
        self.own_news = [n for n in later if ours.offers(n) and not self.their_number(n)]
        self.settled_there = theirs.settled
        self.renumber = Renumbering(lineage.number, person_keys(self.theirs.codec.game))

    def their_number(self, n: int) -> int:
        """An entry's number in the other copy, or 0 if that does not count it as known."""
        number = self._numbers.get(n, n if n <= self.shared else 0)
        return number if number and (n in self.arriving or self._branches[1].offers(number)) else 0

    def in_both(self, n: int) -> bool:
        return n not in self.arriving and bool(self.their_number(n)) and self._branches[0].offers(n)

    def numbers(self, theirs: Iterable[int]) -> list[int]:
        """Our numbers for some of their entries, without those that stay behind."""
        return [own for n in theirs if self.their_number(own := self.lineage.number(n)) == n]

    def lateness(self, n: int) -> tuple[datetime, str]:
        return self._branches[1].lateness(self.arriving[n]) if n in self.arriving else self._branches[0].lateness(n)

    def concurrent(self, own: int, arriving: int) -> bool:
        """Whether one of theirs was made without knowing one of ours."""
        return not 0 < self.their_number(own) < self.arriving[arriving]

    def news(self) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        """For each copy: by the entry that they bear on, its news."""
        ours, theirs = defaultdict(list), defaultdict(list)
        for n in self.own_news:
            for each in _borne_on(self.ours, n):
                ours[each].append(n)
        for own, n in self.arriving.items():
            for each in self.numbers(_borne_on(self.theirs, n)):
                theirs[each].append(own)
        return dict(ours), dict(theirs)

    def in_order(self, ours: Sequence[int], theirs: Sequence[int]) -> list[int]:
        """Both copies' changes to something, the latest last, and the same whichever copy asks.

        Each list has a copy's own order. A change that follows the other copy's latest there is later than that one.
        """
        lists, known = (list(ours), list(theirs)), (set(ours), set(theirs))
        found: dict[int, None] = {}
        while lists[0] or lists[1]:
            tails = [each[-1] for each in lists if each]
            unseen = [n for n in tails if not (n in known[0] and n in known[1])]
            found[max(unseen or tails, key=self.lateness)] = None
            for each in lists:
                while each and each[-1] in found:
                    each.pop()
        return list(reversed(found))


def _borne_on(story: Story, n: int) -> set[int]:
    """The entries that one switches, amends, follows, accepts, reveals or decides anew, and those that they do."""
    changes = story.changes(n)
    direct = {*changes.off, *changes.on, changes.follows, changes.amends, changes.reveals, *(changes.accepts or ())}
    direct.update(version.slot for version in changes.versions)
    further = (other for each in direct if 0 < each < n for other in _targets(story, each))
    return {*direct, *further} - {0, n}


def _targets(story: Story, n: int) -> tuple[int, ...]:
    changes = story.changes(n)
    return (story.follows(n), changes.amends, changes.reveals, *(version.slot for version in changes.versions))
