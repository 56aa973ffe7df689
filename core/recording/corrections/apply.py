"""Applying an entry that changes earlier slots: a follow-up, or a correction."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from ....events.base import Event
from ....events.corrections import Correction, Merge, Redo, Rewrite, rejudges
from ....events.entry import Links, Position, Remarks, Version, Workings
from ....projections.ledger import compare, compare_whole
from ....projections.overlay import remarked_on
from ....projections.state import AnyState
from ...errors import Clash, Refusal
from ...history.overlay_loader import Draft
from ...history.recent_states import RecentStates
from ...history.story import NO_REMARKS, Slot, Story
from ...history.timeline import Timeline, after
from ...history.walk import END, Walk
from ...prose import counted, listed, numbered
from ...rules import people
from ...rules.names import identity
from ...rules.ruling import Die
from ...rules.typed_faces import respelled
from ...store.snapshots import NARRATOR
from ...wording import phrasing
from ...wording.entry_view import namer
from ..receipt import Receipt, just_decided
from ..writer import Writer
from .deaths import DeathWatch
from .ripples import RippleSearch
from .undo_redo import needed_back
from .versions import Merging, Terms

# Gives the state just before a position in the story without the entry, and the slots from there on.
Seek = Callable[[Position], tuple[AnyState, Iterable[Slot]]]
MOST_NAMED = 8  # dependents, in a refusal


class Revision:
    """One entry that changes earlier slots: it finds the ripples, appends the entry and makes its receipt.

    `before` is the story without it. Without a `die` it is a dry run, and appends nothing.
    """

    def __init__(
        self,
        writer: Writer,
        before: Story,
        draft: Draft,
        remarks: Remarks,
        die: Die | None,
        merging: Merging | None = None,
    ) -> None:
        self.writer, self.before, self.draft, self.remarks = writer, before, draft, remarks
        draft.changes = replace(draft.changes, secret=remarks.secret)
        has_slot = draft.changes.place or not isinstance(draft.command, Correction)
        fresh = draft.n if has_slot else draft.changes.amends
        deaths = DeathWatch() if isinstance(draft.command, Rewrite) and draft.command.keep_deaths else None
        if deaths and not rejudges(draft.command):
            hint = "--keep-deaths goes with --rejudge. Without that, every later entry stays as played."
            raise Refusal("Deaths are kept only in rejudging.", hint)
        # What a merge settled cannot be refused when that merge, or an entry that it had to undo, comes back.
        merges = (n for n in draft.changes.redoes if before.changes(n).script and isinstance(before.command(n), Merge))
        if isinstance(draft.command, Redo) and (draft.command.cascade or any(merges)):
            merging = Merging()
        self.terms = Terms(fresh, bool(remarks.overrule), rejudges(draft.command), die, deaths, merging)
        self.story = self._drafted()
        self._seek = Timeline(before, writer.snapshot_store).seek
        self._positions: list[Position] = []  # of the slots touched, in order

    def follow_up(self, recent: RecentStates, position: Position) -> Receipt:
        """Record an ordinary command at a position, and bring the recent states up to it."""
        search = self._work_out(lambda start: recent.rewind(start) or self._seek(start), after(position))
        receipt = self._receipt(search, self._append(search, mended=False))
        *receipt.revised, own = receipt.revised
        receipt.told = replace(own, remarks=self.remarks, secret=receipt.told.secret)
        receipt.told.changes = compare(search.old, search.new)
        if receipt.entry:
            recent.rewrite(search.slots, search.new)
        return receipt

    def correct(self) -> Receipt:
        """Record a correction, following its effect until that dies out or the story ends."""
        search = self._work_out(self._seek, END)
        if not search.died_out:
            _refuse_namesakes(search.old, search.new)
        receipt = self._receipt(search, self._append(search, mended=True))
        receipt.changes = [] if search.died_out else compare_whole(search.old, search.new)
        receipt.falls = search.falls.falls
        return receipt

    def _drafted(self) -> Story:
        return Story(self.before.log, self.before.codec, self.writer.tip.n, draft=self.draft)

    def _work_out(self, seek: Seek, end: Position) -> RippleSearch:
        """Search for ripples, and again with the dependents undone for as long as any turn up."""
        while (search := self._search(seek, end)).dependents:
            changes, command = self.draft.changes, self.draft.command
            off, on = set(changes.off), set(changes.on)
            if isinstance(command, Redo) and command.cascade and (needed := self._needed_back(search) - off - on):
                on |= needed
            else:
                if not isinstance(command, Merge):
                    self._refuse_unless_cascading(search)
                off.update(search.dependents)
            restores = {n: to for n, to in (changes.restores or {}).items() if n not in search.dependents or to < 0}
            switched = tuple(sorted(off)), tuple(sorted(on - off))
            self.draft.changes = replace(changes, off=switched[0], on=switched[1], restores=restores or None)
            self.story = self._drafted()
        return search

    def _needed_back(self, search: RippleSearch) -> set[int]:
        back = (n for n in search.dependents if n in self.draft.changes.on)
        return {each for n in back for each in needed_back(self.story, n)}

    def _search(self, seek: Seek, end: Position) -> RippleSearch:
        """Search, and again for as long as more entries turn out to decide a death that is to be kept."""
        deaths = self.terms.deaths
        while True:
            if deaths:
                deaths.begin()
            search = self._search_once(seek, end)
            if not (deaths and deaths.again):
                return search

    def _search_once(self, seek: Seek, end: Position) -> RippleSearch:
        story, touched = self.story, self._touched()
        self._positions = sorted(story.at(n).position(n) for n in touched) or [(self.draft.n,)]
        unseen = {n for n in touched if n > self.before.head}
        new = [Slot(p[-1], p, p[-1], (), Links(), standing=False) for p in self._positions if p[-1] in unseen]
        state, slots = seek(self._positions[0])
        if new:
            slots = heapq.merge(slots, new, key=lambda slot: slot.position)
        walk = Walk(story.codec.game.fold, state, slots, end)
        search = RippleSearch(self.before, story, touched, self.draft.n, self.terms, walk)
        if end == END:
            search.run(snapshot_roots=self.writer.snapshot_store.roots(NARRATOR, self._positions[0][0]))
        else:
            search.run(keep_slots=True)
        return search

    def _touched(self) -> set[int]:
        """Every slot that may show something else, with the actions that those follow."""
        story, changes = self.story, self.draft.changes
        waiting = [
            self.terms.fresh,
            *filter(story.has_slot, remarked_on(changes)),
            *(self.terms.merging.contested if self.terms.merging else ()),
        ]
        concerned = {*changes.off, *changes.on, *changes.script, *(changes.restores or ())}
        concerned.update(*[story.changes(n).script for n in concerned])
        if isinstance(self.draft.command, Merge):
            concerned.update(*[(*story.changes(n).off, *story.changes(n).on) for n in changes.script])
        for n in concerned:
            theirs = story.changes(n)
            waiting += [n if story.has_slot(n) else 0, *filter(story.has_slot, remarked_on(theirs))]
            waiting += [version.slot for version in theirs.versions]
        touched: set[int] = set()
        while waiting:
            if (n := waiting.pop()) and n not in touched:
                touched.add(n)
                waiting += [story.follows(n), self.before.follows(n) if n <= self.before.head else 0]
        return touched

    def _refuse_unless_cascading(self, search: RippleSearch) -> None:
        story, command = self.story, self.draft.command
        if alone := [n for n in search.dependents if n in self.draft.changes.on]:
            off = needed_back(story, alone[0])
            hint = "Add --cascade after `redo` to bring that back too." if off else "Record it again, if it applies."
            what = numbered(off) or "something that is no longer in the story"
            raise Refusal(f"#{alone[0]} cannot stand without {what}.", hint)
        if not (isinstance(command, Rewrite) and command.cascade):
            name = namer(search.old, story)

            def described(n: int) -> str:
                headline = phrasing.say(story.codec.game, story.asked(n), name).removesuffix(":")
                return f"#{n} ({headline[:60]})" if headline else f"#{n}"

            dependents = sorted(search.dependents)
            shown = [described(n) for n in dependents[:MOST_NAMED]]
            if len(dependents) > MOST_NAMED:
                shown.append(f"{len(dependents) - MOST_NAMED} more")
            verb = "redo" if isinstance(command, Redo) else command.__struct_config__.tag
            raise Refusal(
                f"{counted(len(dependents), 'entry', 'entries')} could not stand after that: {listed(shown)}.",
                f"Add --cascade after `{verb}` to undo {'it' if len(dependents) == 1 else 'them'} too.",
            )

    def _append(self, search: RippleSearch, mended: bool) -> Story:
        """Append the entry, and return the story with it."""
        if not self.terms.die:
            return self.story
        versions = [
            *search.versions.for_players,
            *((each.version, each.workings) for each in search.versions.decided.values()),
        ]
        for version, _ in versions:
            self.writer.codec.loadable(version.events)
        command = self.draft.command
        if spellings := search.versions.spellings:
            command = respelled(command, spellings)
            versions = [(version, respelled(workings, spellings)) for version, workings in versions]
        changes = replace(self.draft.changes, ripples=tuple(sorted(ripple.entry for ripple in search.ripples)))
        first = min((self._positions[0][0], *changes.off, *changes.on, *changes.hides, *(changes.restores or ())))
        roots = first, max(self._positions[-1][0], search.versions.last_root)
        self.writer.append(command, self.remarks, changes, versions, roots, search.snapshots if mended else None)
        return self.writer.story()

    def _receipt(self, search: RippleSearch, story: Story) -> Receipt:
        draft, decided, time = self.draft, search.versions.decided, self.writer.time
        entry = just_decided(story, search.new, time, Version[Event](draft.n), Workings(draft.command), self.remarks)
        entry.secret = entry.secret or story.secret(draft.n)
        result: dict[str, object] = {}
        if fresh := decided.get(self.terms.fresh):
            action = decided.get(fresh.version.follows)
            theirs: dict[str, Any] = dict(action.result) if action else {}
            theirs.pop("left_out", None)  # the table heard that with the action
            name = search.new.name_of(people.actor(fresh.workings.command))
            result = theirs | theirs.get("each", {}).get(name, {}) | fresh.result
        rejudged = {difference.entry for difference in (*search.rejudged, *search.kept)} | search.versions.nights
        revised = (each for n, each in decided.items() if n not in rejudged)
        return Receipt(
            entry=draft.n if self.terms.die else None,
            result=result,
            told=entry,
            story=story,
            revised=[
                just_decided(story, search.new, time, each.version, each.workings, NO_REMARKS) for each in revised
            ],
            undone=[n for n in draft.changes.off if not self.before.changes(n).undoes],
            redone=draft.changes.on,
            hidden_by=search.hidden_by,
            open=search.ripples,
            settled=search.rejudged,
            kept=search.kept,
            guessed=any(each.guessed for each in decided.values()),
        )


def _refuse_namesakes(old: AnyState, new: AnyState) -> None:
    """Refuse to take back the rename that tells apart two characters whom a merge brought together."""
    if old.characters.names() == new.characters.names():
        return
    was, now = (dict(zip(state.characters, state.characters.names(), strict=True)) for state in (old, new))
    if renamed := [name for id, name in now.items() if was.get(id, name) != name]:
        bearers = Counter(map(identity, now.values()))
        for name in (name for name in renamed if bearers[identity(name)] > 1):
            raise Clash(f"There would be two characters called {name}.", "Rename one of them first.")
