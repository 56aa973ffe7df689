"""What a merge settles about the entries that both copies have: which stand, which are secret, and how they read.

Each rule gives the same answer in either copy, so copies that are merged both ways agree.
"""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from ....events.base import Command
from ....events.corrections import Amend, Insert
from ....events.entry import Rolled
from ...history import amendments
from ...history.story import Story
from ...history.timeline import Timeline
from ...history.upcasts import upcast_dice
from ...queries.redaction import Redactor
from .conflicts import Conflict, overruled
from .copies import Copies
from .references import Renumbering


def _decided(ours: bool, theirs: bool, our_news: bool, their_news: bool) -> bool:
    """Whether something holds: as in the one copy that has news of it, or else only if it does in both."""
    return (ours if our_news else theirs) if our_news != their_news else ours and theirs


class Settlement:
    """The settling of two copies, worked out before any entry is carried over."""

    def __init__(self, copies: Copies) -> None:
        self.copies, self.ours, self.theirs = copies, copies.ours, copies.theirs
        self._our_news, self._their_news = copies.news()
        self.conflicts: list[Conflict] = []
        self.standings = self._standings()
        self.orders: dict[int, tuple[int, ...]] = {}
        self.contested: dict[int, dict[str, Rolled]] = {}
        for slot in self._slots(self._their_news):
            if copies.in_both(slot):
                self._order(slot)
                self._contest(slot)
            elif order := self.theirs.at(there := copies.their_number(slot)).merged_order(there):
                self.orders[slot] = tuple(copies.numbers(order))
                self._contest(slot)
        self._hidden = self._secrecy()

    def _slots(self, entries: Iterable[int]) -> list[int]:
        """Those of some entries that are slots in the other copy."""
        return sorted(n for n in entries if (there := self.copies.their_number(n)) and self.theirs.has_slot(there))

    def _standings(self) -> dict[int, bool]:
        """For each entry that arrives, or that either copy has switched: whether it is to stand."""
        copies, ours, theirs = self.copies, self.ours, self.theirs
        here = {n for each in map(ours.changes, copies.own_news) for n in (*each.off, *each.on)}
        there = {
            n for each in map(theirs.changes, copies.arriving.values()) for n in copies.numbers((*each.off, *each.on))
        }
        dropped = {n for each in copies.settled_there for n in copies.numbers(each.off)}
        wanted = {n: theirs.at(number).stands(number) for n, number in copies.arriving.items()}
        for n in filter(copies.in_both, there | dropped):
            number = copies.their_number(n)
            wanted[n] = _decided(ours.at(n).stands(n), theirs.at(number).stands(number), n in here, n in there)
        return wanted

    def _order(self, slot: int) -> None:
        """Put both copies' amendments of a slot in order, and note each field on which they disagree."""
        copies, number = self.copies, self.copies.their_number(slot)
        own = self.ours.at(slot).amendments(slot, undone=True)
        other = copies.numbers(self.theirs.at(number).amendments(number, undone=True))
        arriving = [n for n in other if n in copies.arriving]
        rivals = [(n, each) for n in own for each in arriving if n not in arriving and copies.concurrent(n, each)]
        if not (
            arriving
            and (rivals or self.ours.at(slot).merged_order(slot) or self.theirs.at(number).merged_order(number))
        ):
            return
        order = self.orders[slot] = tuple(copies.in_order([n for n in own if n not in arriving], other))
        standing = [n for n in order if self.standings.get(n, n not in arriving and self.ours.at(n).stands(n))]
        changed = {n: self._changed(slot, n) for n in standing}
        for path in dict.fromkeys(path for each in changed.values() for path in each):
            *earlier, last = (n for n in standing if path in changed[n] or "" in changed[n])
            lost = [n for n in earlier if (n, last) in rivals or (last, n) in rivals]
            if lost and (was := changed[lost[-1]].get(path)) != (now := changed[last].get(path)):
                self.conflicts.append(overruled(slot, path.removeprefix("keys."), lost[-1], was, last, now))

    def _changed(self, slot: int, n: int) -> dict[str, Any]:
        """By path, what an amendment gives to a slot. The empty path is the whole command."""
        copies, recorded = self.copies, self.ours.command(slot)
        stored = (
            copies.renumber(self.theirs.command(copies.arriving[n])) if n in copies.arriving else self.ours.command(n)
        )
        amendment = cast(Amend[Command], stored)
        paths = amendments.changed_paths(recorded.command if isinstance(recorded, Insert) else recorded, amendment)
        return (
            {"": amendment.command} if paths is None else {p: amendments.value_at(amendment.command, p) for p in paths}
        )

    def _contest(self, slot: int) -> None:
        """Have a slot decided anew if both copies changed it, on dice that both will choose."""
        copies, number = self.copies, self.copies.their_number(slot)
        here, there = self._our_news.get(slot), self._their_news[slot]
        settled = any(version.slot == number for each in copies.settled_there for version in each.versions)
        if not (slot in self.orders or ((here or settled) and self.theirs.versions(number))):
            return
        dice = [_dice(self.ours, slot) if copies.in_both(slot) else {}, _dice(self.theirs, number, copies.renumber)]
        if here and copies.lateness(here[-1]) > copies.lateness(there[-1]):
            dice.reverse()
        self.contested[slot] = dice[0] | dice[1]

    def _secrecy(self) -> dict[int, bool]:
        """The entries that players are not to get, each with whether one copy showed it."""
        copies, hidden = self.copies, {}
        here, there = (_players(each) for each in (copies.here, copies.there))
        hid = (n for each in copies.settled_there for n in copies.numbers(each.hides))
        for n in sorted({*filter(copies.in_both, (*self._their_news, *hid)), *copies.arriving, *copies.own_news}):
            number = copies.their_number(n)
            shown = [not here.withholds(n)] if n not in copies.arriving else []
            shown += [not there.withholds(number)] if number else []
            # An undone entry is not decided anew, so after rival amendments each copy keeps its own wording of it.
            own_wording = copies.in_both(n) and self.ours.at(n).merged_order(n) and not self.ours.stands(n)
            if not _decided(shown[0], shown[-1], bool(own_wording) or n in self._our_news, n in self._their_news):
                hidden[n] = any(shown)
        return hidden

    def hides(self, merged: Timeline) -> tuple[int, ...]:
        """The entries that the merge itself must keep secret, given the story as it would otherwise be."""
        players = _players(merged)

        def would_show(n: int) -> bool:
            secret_there = (number := self.copies.their_number(n)) and self.theirs.secret(number)
            return not (merged.story.secret(n) if secret_there else players.withholds(n))

        return tuple(n for n in sorted(self._hidden) if n in self.orders or would_show(n))

    def newly_hidden(self, story: Story) -> Iterator[Conflict]:
        for n, was_shown in self._hidden.items():
            if was_shown and story.has_slot(n) and story.stands(n) and n in self._our_news and n in self._their_news:
                why = "one copy showed it, and the other changed it in secret"
                yield Conflict(n, "shown in one copy", "secret", why, f"`rosebook reveal {n}` shows it as it now is.")


def _players(timeline: Timeline) -> Redactor:
    return Redactor(Timeline(timeline.story.for_players(), timeline.snapshot_store))


def _dice(story: Story, n: int, renumber: Renumbering | None = None) -> dict[str, Rolled]:
    dice = upcast_dice(story.codec.game, story.workings(n, story.slot(n).by))
    return {renumber.text(role): rolled for role, rolled in dice.items()} if renumber else dice
