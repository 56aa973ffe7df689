"""The search for ripples: the story folded with and without a new entry, side by side.

slot        20      21      22      23      24
without     tired   note    test    sleep   test
with        -       note    test    sleep   test
            ^ touched       ^ judged: the sheets differ
                                            ^ never read: they agree again
"""

from collections.abc import Iterable, Sequence

from ....events.base import Command, followed, is_plural
from ....events.common import ItemEvent, SheetSet
from ....events.entry import EVERYONE, Links, Position
from ....projections.falls import FallWatch
from ....projections.ledger import moves_tracks, sheet_changes
from ....projections.records import READERS
from ...errors import Clash
from ...history import causes, verdicts
from ...history.story import Slot, Story
from ...history.verdicts import Case
from ...history.walk import Walk
from ...rules import people
from ...rules.names import creator
from ...rules.ruling import AnyRuling
from ...store.snapshots import FOREVER, Snapshot
from ...wording.differences import Difference
from .versions import NewVersions, Terms

COMPARE_EVERY = 16  # slots


class RippleSearch:
    """One walk that finds the ripples, dependents and new versions of an entry.

    `walk` is over `before`, the story without the entry, with an empty slot in the place of each new one.
    """

    def __init__(
        self, before: Story, story: Story, touched: Iterable[int], entry: int, terms: Terms, walk: Walk
    ) -> None:
        self.story, self.entry, self.terms, self.game = story, entry, terms, story.codec.game
        self.touched, self._walk = set(touched), walk
        self.old, self.new = walk.state, walk.state.copy()
        self.versions = NewVersions(story, entry, terms, self.new)
        self.falls = FallWatch(self.old, self.new)
        self.dependents: list[int] = []
        self.ripples: list[Difference] = []
        self.rejudged: list[Difference] = []
        self.kept: list[Difference] = []
        self.hidden_by: list[int] = []
        self.slots: list[Slot] = []  # the new story, if `run` is asked to keep it
        self.snapshots: list[Snapshot] = []
        self.died_out = False
        self._other_rules = False
        self._only_records = False  # the states differ in nothing that a roll reads
        self._old_results = causes.StoryResults(before)
        self._changed: set[int] = set()  # the slots that show something else, and so may have another result
        self._unsought: list[Slot] = []  # those of them that later entries have not been searched for
        self._resting: dict[int, set[int]] | None = None
        self._needed: Position = ()  # the last slot that rests on one

    def run(self, *, keep_slots: bool = False, snapshot_roots: Sequence[int] = ()) -> None:
        """Walk until the two stories agree, or with `keep_slots` to the end. Snapshots are taken on the way."""
        old, new, touched, walk, evolve = self.old, self.new, self.touched, self._walk, self.game.fold.evolve
        marks, falls = [FOREVER, *reversed(snapshot_roots)], self.falls
        for count, was in enumerate(walk):
            now = was
            while was.position[0] > marks[-1]:
                self.snapshots.append(Snapshot.of(new, marks.pop()))
            if was.n in touched:
                touched.remove(was.n)
                now = self._settle(was)
            elif not (count % COMPARE_EVERY or touched or keep_slots) and self._agree() and not self._awaits(was):
                self.died_out = True
                return
            elif was.standing and self._sees_difference(was):
                now = self._review(was, changed=False)
            if new.records.day is not None and (old.records.day is None or now is not was) and now.events:
                now = self.versions.with_night(now)
            events = was.events if now is was else was.events + now.events
            standing = falls.before(events) if not self._only_records and moves_tracks(old, events) else None
            if now.events and type(now.events[0]) is SheetSet and now is was:
                self._set(was)
            elif events:
                walk.apply()
                evolve(new, now.events)
            if standing:
                falls.after(was.n, standing)
            if now is not was:
                self._only_records = False
                self._changed.add(was.n)
                self._unsought.append(was)
            if self.terms.deaths:
                self.terms.deaths.compare(was.n, old, new)
            if now is not was or self._other_rules:
                self._other_rules = old.rules != new.rules
            if keep_slots:
                self.slots.append(now)
        self.snapshots += (Snapshot.of(new, root) for root in marks[1:])

    def _agree(self) -> bool:
        """Whether the states are the same. No fold moves a sheet by the records, so sheets that agree stay so."""
        if self._other_rules:
            return False
        self._only_records = self._only_records or self.old.same_but_for_records(self.new)
        return self._only_records and self.old.records == self.new.records

    def _awaits(self, slot: Slot) -> bool:
        """Whether this slot or a later one rests on one that has changed. A result shows in no state."""
        for changed in self._unsought:
            if changed.n == self.entry or not causes.may_be_rested_on(self.story, changed.n):
                continue
            if self._resting is None:
                self._resting = causes.resting_on(self.story, changed.position[0])
            for n in self._resting.get(changed.n, ()):
                self._needed = max(self._needed, self.story.at(n).position(n))
        self._unsought.clear()
        return slot.position <= self._needed

    def _sees_difference(self, slot: Slot) -> bool:
        old, new, links = self.old, self.new, slot.links
        if links.causes and not self._changed.isdisjoint(links.causes):
            return True
        if (subjects := old.records.subjects.by_id) and any(id in subjects and not new.exists(id) for id in links.uses):
            return True
        if slot.events and type(slot.events[0]) in READERS:
            keys = links.uses + links.reads
            if any(old.records.read(key) != new.records.read(key) for key in keys):
                return True
        if self._only_records:
            return False
        ids = links.uses + links.reads
        if (slot.events or ids) and (self._other_rules or old.world != new.world):
            return True
        before, after = old.characters, new.characters
        for id in ids:
            if not old.same_but_for_records(new) if id == EVERYONE else before.get(id) != after.get(id):
                return True
        if not old.defines_alike(new):
            read = self.game.definitions_read
            if read(old, ids, slot.events) != read(new, ids, slot.events):
                return True
        return any(
            old.members(word) != new.members(word) for word in links.reads if word != EVERYONE and is_plural(word)
        )

    def _set(self, slot: Slot) -> None:
        """Apply a `set`, and note it if it wipes out a difference."""

        def differing() -> set[tuple[str, str]]:
            return {(who, track) for event in slot.events for who in people.named(event) for track in tracks(who)}

        def tracks(who: str) -> set[str]:
            sheets = [state.characters.get(who) for state in (self.old, self.new)]
            if not (sheets[0] and sheets[1]) or sheets[0] == sheets[1]:
                return set()
            old, new = self.old.sheet(sheets[0]), self.new.sheet(sheets[1])
            return {change.track for change in sheet_changes("", old, new, self.new.bare_tables)}

        before = differing()
        self._walk.apply()
        self.game.fold.evolve(self.new, slot.events)
        if before and before - differing():
            self.hidden_by.append(slot.n)

    def _settle(self, was: Slot) -> Slot:
        """What a slot shows once the entry stands."""
        story, n = self.story, was.n
        if not story.at(n).stands(n):
            self.touched.update(story.follow_ups(n))
            return Slot(n, was.position, n, (), was.links, standing=False)
        shown = story.slot(n) if n != self.entry else None
        command = story.asked(n)
        if n != self.terms.fresh and shown and self._is_orphan(shown, command):
            return self._without(shown)
        merging = self.terms.merging
        if shown and merging and n in merging.overtaken:
            return self.versions.overtake(shown)
        follow_ups = verdicts.follow_ups(story, n, command)
        self.touched.update(f for f in story.follow_ups(n) if not verdicts.fits(self.game, story.asked(f), command))
        needs, version = self.versions.needs(n, follow_ups), story.at(n).shown(n)[1]
        if shown and needs == (version.needs if version else ()) and not (merging and n in merging.contested):
            slot = self._review(shown, changed=True)
            if slot.standing and n not in self.versions.decided:
                self.versions.decide_for_players(slot, command, follow_ups)
            return slot
        slot, objections = self.versions.decide(was, shown, command, follow_ups, needs)
        kinds = sorted({each.kind for each in objections})
        if kinds and verdicts.digest_of(kinds) not in verdicts.accepted_verdicts(story, n):
            self.ripples.append(Difference.refused(n, self.versions.decided[n].workings, objections[0]))
        return slot

    def _is_orphan(self, slot: Slot, command: Command) -> bool:
        return self._lacks_entries(slot, command) or not all(map(self.new.exists, slot.links.uses))

    def _lacks_entries(self, slot: Slot, command: Command) -> bool:
        """Whether the action that a slot follows, or a test that it rests on, is gone."""
        action, story = followed(command), self.story
        if action and (self._lacks([action]) or not verdicts.fits(self.game, command, story.asked(action))):
            return True
        return self._lacks(people.causes(command))

    def _without(self, slot: Slot) -> Slot:
        """A slot that lacks something. In a merge it still stands, if that is only over or yet to come."""
        missing = [id for id in slot.links.uses if not self.new.exists(id)]
        if (
            self.terms.merging
            and not self._lacks_entries(slot, self.story.asked(slot.n))
            and all(map(self._made, missing))
        ):
            return self.versions.overtake(slot)
        return self._drop(slot)

    def _made(self, id: str) -> bool:
        """Whether a standing entry creates a thing."""
        if not (n := creator(id)) or self._lacks([n]) or not self.story.has_slot(n):
            return False
        events = self.versions.decided[n].version.events if n in self.versions.decided else self.story.slot(n).events
        return verdicts.creates(events, id)

    def _lacks(self, tests: Iterable[int]) -> bool:
        return any(test in self.dependents or not self.story.at(test).stands(test) for test in tests)

    def _drop(self, slot: Slot) -> Slot:
        self.dependents.append(slot.n)
        self.touched.update(self.story.follow_ups(slot.n))
        return Slot(slot.n, slot.position, slot.n, (), Links(), standing=False)

    def _review(self, slot: Slot, changed: bool) -> Slot:
        """Judge a slot that stays as played, and note a ripple or settle it."""
        for id in slot.links.uses:
            if not self.new.exists(id) and self.old.exists(id):
                return self._without(slot)
        if slot.links.causes and self._lacks(slot.links.causes):
            return self._drop(slot)
        case = Case(self.story, slot, skim=True)
        ruling = case.judge(self.new, results=self.versions.results)
        if not case.differs(ruling):
            return slot
        self.story.row(slot.by)  # what is reported or stored must not come from a damaged row
        if ruling.objections and ruling.objections[0].kind == verdicts.CLASH:
            raise Clash(f"{ruling.objections[0].message[:-1]} from #{slot.n} on.", "Rename one of them first.")
        if not changed:
            before = case.judge(self.old, results=self._old_results)
            if verdicts.verdict(before) == verdicts.verdict(ruling) and case.differs(before):
                return slot
        if self.terms.rejudge and not ruling.objections and (settled := self._rejudge(slot, case, ruling)):
            return settled
        self.ripples.append(Difference.of(case, ruling, self.old))
        return slot

    def _rejudge(self, slot: Slot, case: Case, ruling: AnyRuling) -> Slot | None:
        """Settle a ripple, unless the rules object once its missing dice are rolled."""
        story = self.story
        if any(isinstance(each, ItemEvent) for each in slot.events) and story.secret(self.entry) > story.secret(slot.n):
            return None  # the new amount would show the secret
        version, deaths = story.at(slot.n).shown(slot.n)[1], self.terms.deaths
        needs = version.needs if version else ()
        if deaths and slot.n in deaths.kept:
            self.kept.append(Difference.of(case, ruling, self.old))
            self.versions.keep(slot, case, ruling, needs)
            return slot
        rolled = case.judge(self.new, self.terms.die if ruling.guessed else None, self.versions.results, reports=True)
        if rolled.objections:
            return None
        if deaths:
            deaths.rejudged(slot.n, slot.events, rolled.events)
        self.rejudged.append(Difference.of(case, rolled, self.old))
        return self.versions.store(slot, rolled, case.command, needs, slot.links.waived)
