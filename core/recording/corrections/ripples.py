"""Folding the story with and without a new entry, side by side, to learn all that the entry does.

slot        20      21      22      23      24
without     tired   note    test    sleep   test
with        -       note    test    sleep   test
            ^ touched       ^ judged: the sheets differ
                                            ^ never read: they agree again
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ....events.base import Command, Event, followed, is_plural
from ....events.common import SheetSet
from ....events.entry import EVERYONE, Links, Rolled, Version, Workings
from ....projections.ledger import sheet_changes
from ....projections.state import AnyState
from ...errors import Clash, Refusal
from ...history import verdicts
from ...history.story import Slot, Story
from ...history.upcasts import upcast_dice
from ...history.verdicts import Case
from ...rules import common, names
from ...rules.ruling import AnyRuling, Die, Ruling
from ...store.snapshots import FOREVER, Snapshot
from ...wording.differences import Difference

COMPARE_EVERY = 16  # slots


class Terms(Struct, frozen=True):
    """`fresh` is the slot whose command has just been typed: the only one that the rules may refuse."""

    fresh: int = 0
    overrule: bool = False
    rejudge: bool = False
    die: Die | None = None


class Decided(Struct):
    version: Version[Event]
    workings: Workings[Command]
    result: dict[str, object]
    guessed: bool


class RippleSearch:
    def __init__(self, story: Story, entry: int, touched: Iterable[int], terms: Terms, state: AnyState) -> None:
        self.story, self.entry, self.terms, self.game = story, entry, terms, story.codec.game
        self.touched = set(touched)
        self.old, self.new = state, story.codec.copy(state)
        self.decided: dict[int, Decided] = {}
        self.for_players: list[tuple[Version[Event], Workings[Command]]] = []
        self.dependents: list[int] = []
        self.ripples: list[Difference] = []
        self.rejudged: list[Difference] = []
        self.hidden_by: list[int] = []
        self.slots: list[Slot] = []  # the new story, kept only if the sweep is short
        self.snapshots: list[Snapshot] = []
        self.last_decided = 0  # root
        self.died_out = False
        self._other_rules = False

    def run(self, slots: Iterable[Slot], keep: bool, marks: list[int]) -> None:
        """`slots` are those of the story without the entry, with an empty one in the place of each new slot."""
        old, new, touched, evolve = self.old, self.new, self.touched, self.game.fold.evolve
        marks = [FOREVER, *reversed(marks)]
        for count, was in enumerate(slots):
            now = was
            while was.position[0] > marks[-1]:
                self.snapshots.append(Snapshot.of(new, marks.pop()))
            if was.n in touched:
                touched.remove(was.n)
                now = self._settle(was)
            elif not (count % COMPARE_EVERY or touched or keep) and old == new:
                self.died_out = True
                return
            elif was.standing and self._sees_difference(was):
                now = self._review(was, changed=False)
            if now.events and type(now.events[0]) is SheetSet and now is was:
                self._set(was)
            elif was.events or now.events:
                evolve(old, was.events)
                evolve(new, now.events)
            if now is not was or self._other_rules:
                self._other_rules = old.rules != new.rules
            if keep:
                self.slots.append(now)
        self.snapshots += (Snapshot.of(new, root) for root in marks[1:])

    def _sees_difference(self, slot: Slot) -> bool:
        old, new, links = self.old, self.new, slot.links
        before, after = old.characters, new.characters
        for id in links.uses + links.reads:
            if old != new if id == EVERYONE else before.get(id) != after.get(id):
                return True
        for word in links.reads:
            if word != EVERYONE and is_plural(word) and old.members(word) != new.members(word):
                return True
        return bool(slot.events or links.uses or links.reads) and (self._other_rules or old.world != new.world)

    def _set(self, slot: Slot) -> None:
        """Apply a `set`, and note it if it wipes out a difference."""

        def differing() -> set[str]:
            sheets = [state.characters.get(slot.links.uses[0]) for state in (self.old, self.new)]
            if not (sheets[0] and sheets[1]) or sheets[0] == sheets[1]:
                return set()
            old, new = self.old.sheet(sheets[0]), self.new.sheet(sheets[1])
            return {change.track for change in sheet_changes("", old, new, self.new.bare_tables)}

        before = differing()
        for state in (self.old, self.new):
            self.game.fold.evolve(state, slot.events)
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
            return self._drop(shown)
        follow_ups = verdicts.follow_ups(story, n, command)
        self.touched.update(f for f in story.follow_ups(n) if not verdicts.fits(self.game, story.asked(f), command))
        needs, version = self._needs(n, follow_ups), story.at(n).shown(n)[1]
        if shown and needs == (version.needs if version else ()):
            slot = self._review(shown, changed=True)
            if slot.standing and n not in self.decided:
                self._decide_for_players(slot, command, follow_ups)
            return slot
        dice, secret = self._dice(shown, command), verdicts.marked_secret(story, n)
        ruling: AnyRuling = Ruling(self.new, n, self.terms.die, dice, follow_ups, secret)
        common.decide(self.game, ruling, command)
        slot = self._store(was, ruling, command, needs, self._waived(ruling, shown))
        if ruling.objections:
            self.ripples.append(Difference.refused(n, self.decided[n].workings, ruling.objections[0]))
        return slot

    def _needs(self, n: int, follow_ups: Sequence[tuple[int, Command]]) -> tuple[int, ...]:
        entries = [follow_up for follow_up, _ in follow_ups]
        return tuple(sorted({*entries, *(by for each in (n, *entries) for by in self.story.at(each).amendments(each))}))

    def _decide_for_players(self, slot: Slot, command: Command, follow_ups: Sequence[tuple[int, Command]]) -> None:
        """Decide an open action with only its open follow-ups, unless that version is stored already."""
        story, n = self.story, slot.n
        open_ones = [each for each in follow_ups if not story.secret(each[0])]
        if len(open_ones) == len(follow_ups) or story.secret(n):
            return
        hidden = frozenset(entry for entry, _ in follow_ups if story.secret(entry))
        needs, seen = self._needs(n, open_ones), story.at(n).shown(n, hidden)[1]
        decided = self.decided.get(n)
        if not decided and needs == (seen.needs if seen else ()):
            return
        dice = decided.workings.dice if decided else self._dice(slot, command)
        ruling: AnyRuling = Ruling(self.new, n, None, dice, open_ones, verdicts.marked_secret(story, n))
        try:
            common.decide(self.game, ruling, command)
        except Refusal:
            return
        if not ruling.guessed:
            links = verdicts.links(ruling, command, slot.links.waived)
            version = Version(n, tuple(ruling.events), links, needs, followed(command), for_players=True)
            self.for_players.append((version, Workings(command, ruling.dice, tuple(ruling.checks), for_players=True)))
            self.last_decided = slot.position[0]

    def _dice(self, shown: Slot | None, command: Command) -> dict[str, Rolled]:
        """The dice of the version shown, and any that only other versions needed."""
        dice: dict[str, Rolled] = {}
        if shown:
            stored = sorted(by for by, _ in self.story.at(shown.n).versions.get(shown.n, ()))
            for by in (*(by for by in stored if by != shown.by), shown.by):
                workings = self.story.workings(shown.n, by)
                dice |= upcast_dice(self.game, workings)
            dice = _inherited(dice, workings.command, command) | dice
        return dice

    def _waived(self, ruling: AnyRuling, shown: Slot | None) -> list[str]:
        """Raises what the new command is refused for, and leaves in `ruling` only what stays open."""
        waived = list(shown.links.waived if shown else ())
        ruling.objections = [each for each in ruling.objections if each.kind not in waived]
        own = [each for each in ruling.objections if (each.entry or ruling.entry) == self.terms.fresh]
        waived += verdicts.waive(own, self.terms.overrule)
        ruling.objections = [each for each in ruling.objections if each not in own]
        return waived

    def _store(
        self, slot: Slot, ruling: AnyRuling, command: Command, needs: tuple[int, ...], waived: Iterable[str]
    ) -> Slot:
        links, events = verdicts.links(ruling, command, waived), tuple(ruling.events)
        version = Version(slot.n, events, links, needs, followed(command))
        workings = Workings(command, ruling.dice, tuple(ruling.checks))
        self.decided[slot.n] = Decided(version, workings, ruling.result, ruling.guessed)
        self.last_decided = slot.position[0]
        stored = Slot(slot.n, slot.position, self.entry, events, links)
        self._decide_for_players(stored, command, ruling.follow_ups)
        return stored

    def _is_orphan(self, slot: Slot, command: Command) -> bool:
        action, story = followed(command), self.story
        if action and (
            action in self.dependents
            or not story.at(action).stands(action)
            or not verdicts.fits(self.game, command, story.asked(action))
        ):
            return True
        return any(not self.new.holds(id) for id in slot.links.uses)

    def _drop(self, slot: Slot) -> Slot:
        self.dependents.append(slot.n)
        self.touched.update(self.story.follow_ups(slot.n))
        return Slot(slot.n, slot.position, slot.n, (), Links(), standing=False)

    def _review(self, slot: Slot, changed: bool) -> Slot:
        """Judge a slot that stays as played, and note a ripple or settle it."""
        for id in slot.links.uses:
            if not self.new.holds(id) and self.old.holds(id):
                return self._drop(slot)
        case = Case(self.story, slot, skim=True)
        ruling = case.judge(self.new)
        if not case.differs(ruling):
            return slot
        self.story.row(slot.by)  # what is reported or stored must not come from a damaged row
        if ruling.objections and ruling.objections[0].kind == verdicts.CLASH:
            raise Clash(f"{ruling.objections[0].message[:-1]} from #{slot.n} on.", "Rename one of them first.")
        if not changed:
            before = case.judge(self.old)
            if verdicts.verdict(before) == verdicts.verdict(ruling) and case.differs(before):
                return slot
        if self.terms.rejudge and not ruling.objections:
            rolled = case.judge(self.new, self.terms.die) if ruling.guessed else ruling
            if not rolled.objections:
                self.rejudged.append(Difference.of(case, rolled, self.old))
                version = self.story.at(slot.n).shown(slot.n)[1]
                return self._store(slot, rolled, case.command, version.needs if version else (), slot.links.waived)
        self.ripples.append(Difference.of(case, ruling, self.old))
        return slot


def _inherited(dice: dict[str, Rolled], old: Command, new: Command) -> dict[str, Rolled]:
    """An amendment that puts one character in another's place mends a name, so the dice pass to them."""
    before, after = set(names.named(old)), set(names.named(new))
    if len(before - after) != 1 or len(after - before) != 1:
        return {}
    (left,), (came,) = before - after, after - before
    parts = ((*role.partition(","), rolled) for role, rolled in dice.items())
    return {
        stem.removesuffix(left) + came + comma + rest: rolled
        for stem, comma, rest, rolled in parts
        if stem.endswith(left)
    }
