"""Working out an entry that changes earlier slots: a follow-up, or a correction."""

import heapq
from collections.abc import Callable, Iterable
from itertools import takewhile

from msgspec.structs import replace

from ....events.corrections import Redo
from ....events.entry import Links, Position
from ....projections.state import AnyState
from ...errors import Refusal
from ...history.overlay_loader import Draft
from ...history.story import Slot, Story
from ...prose import counted, listed, numbered
from ...rules.names import creator
from ...wording import phrasing
from ...wording.entry_view import namer
from .ripples import RippleSearch, Terms

# Gives the state just before a position in the story without the entry, and the slots from there on.
Seek = Callable[[Position], tuple[AnyState, Iterable[Slot]]]
# Gives the roots, from one on, that have snapshots.
Marks = Callable[[int], list[int]]


class Revision:
    """`before` is the story to compare with, and `head` the last entry in the log."""

    def __init__(self, before: Story, head: int, draft: Draft, terms: Terms) -> None:
        self.before, self.head, self.draft, self.terms = before, head, draft, terms
        self.story = self._drafted()
        self.positions: list[Position] = []  # of the slots touched, in order

    def _drafted(self) -> Story:
        return Story(self.before.log, self.before.codec, self.head, draft=self.draft)

    def work_out(self, seek: Seek, end: Position | None = None, marks: Marks | None = None) -> RippleSearch:
        """With `end`, the sweep stops there, and keeps its slots. With `marks`, it takes snapshots on its way."""
        while True:
            search = self._search(seek, end, marks)
            if not search.dependents:
                return search
            self._refuse_unless_cascading(search)
            changes = self.draft.changes
            self.draft.changes = replace(changes, off=tuple(sorted({*changes.off, *search.dependents})))
            self.story = self._drafted()

    def _search(self, seek: Seek, end: Position | None, marks: Marks | None) -> RippleSearch:
        story, touched = self.story, self._touched()
        self.positions = sorted(story.at(n).position(n) for n in touched)
        new = [Slot(p[-1], p, p[-1], (), Links(), standing=False) for p in self.positions if p[-1] > self.before.head]
        state, slots = seek(self.positions[0])
        if new:
            slots = heapq.merge(slots, new, key=lambda slot: slot.position)
        search = RippleSearch(story, self.draft.n, touched, self.terms, state)
        if end:
            slots = takewhile(lambda slot: slot.position <= end, slots)
        search.run(slots, bool(end), marks(self.positions[0][0]) if marks else [])
        return search

    def _touched(self) -> set[int]:
        """Every slot that may show something else, with the actions that those follow."""
        story, changes = self.story, self.draft.changes
        waiting = [self.terms.fresh, changes.reveals, *changes.script, *(changes.accepts or ())]
        for n in (*changes.off, *changes.on):
            theirs = story.changes(n)
            waiting += [n if story.has_slot(n) else 0, theirs.amends, theirs.reveals, *(theirs.accepts or ())]
            waiting += [*theirs.script, *(version.slot for version in theirs.versions)]
        touched: set[int] = set()
        while waiting:
            if (n := waiting.pop()) and n not in touched:
                touched.add(n)
                waiting += [story.follows(n), self.before.follows(n) if n <= self.before.head else 0]
        return touched

    def _refuse_unless_cascading(self, search: RippleSearch) -> None:
        story, command = self.story, self.draft.command
        if alone := [n for n in search.dependents if n in self.draft.changes.on]:
            needed = [story.follows(alone[0]), *map(creator, story.slot(alone[0]).links.uses)]
            off = [n for n in needed if n and not story.stands(n)]
            hint = f"Bring that back first with `rosebook redo {off[0]}`." if off else "Bring that back first."
            what = numbered(off) or "something that is no longer in the story"
            raise Refusal(f"#{alone[0]} cannot stand without {what}.", hint)
        if not getattr(command, "cascade", False):
            name = namer(search.old, story)

            def told(n: int) -> str:
                headline = phrasing.say(story.codec.game, story.asked(n), name).removesuffix(":")
                return f"#{n} ({headline[:60]})" if headline else f"#{n}"

            dependents = sorted(search.dependents)
            shown = [*map(told, dependents[:8]), *[f"{len(dependents) - 8} more"] * (len(dependents) > 8)]
            verb = "redo" if isinstance(command, Redo) else command.__struct_config__.tag
            raise Refusal(
                f"{counted(len(dependents), 'entry', 'entries')} could not stand after that: {listed(shown)}.",
                f"Add --cascade after `{verb}` to undo {'it' if len(dependents) == 1 else 'them'} too.",
            )
