"""Deciding slots anew, for an entry that changes their command or their follow-ups."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....events.base import Command, Event, Faces, followed, is_plural
from ....events.common import NightPassed, Overtaken, answered
from ....events.entry import Rolled, Version, Workings
from ....projections.state import AnyState
from ...errors import Refusal
from ...history import verdicts
from ...history.causes import StoryResults
from ...history.story import Slot, Story
from ...history.upcasts import upcast_dice
from ...rules import common, people
from ...rules.ruling import AnyRuling, Die, Objection, Ruling
from .deaths import DeathWatch

FollowUps = Sequence[tuple[int, Command]]


class Merging(Struct, frozen=True):
    """The terms of a merge. Nothing is refused: what two copies did is kept, even if it cannot be decided together."""

    contested: Mapping[int, dict[str, Rolled]] = {}  # the slots to decide anew, with the dice that both copies will use
    overtaken: Collection[int] = ()  # the slots that are to do nothing


class Terms(Struct, frozen=True):
    """The terms on which slots are decided anew.

    `fresh` is the slot whose command has just been typed: the only one that the rules may refuse.
    """

    fresh: int = 0
    overrule: bool = False
    rejudge: bool = False
    die: Die | None = None
    deaths: DeathWatch | None = None  # if they are to be kept
    merging: Merging | None = None


class Decided(Struct):
    """A new version of a slot, and what its decision gives the receipt."""

    version: Version[Event]
    workings: Workings[Command]
    result: dict[str, object]
    guessed: bool


class NewVersions:
    """The versions that one entry will store. Its caller keeps `state` just before the slot being decided."""

    def __init__(self, story: Story, entry: int, terms: Terms, state: AnyState) -> None:
        self.story, self.entry, self.terms, self.state, self.game = story, entry, terms, state, story.codec.game
        self.decided: dict[int, Decided] = {}
        self.for_players: list[tuple[Version[Event], Workings[Command]]] = []
        self.nights: set[int] = set()  # those decided that have only gained a night
        self.results = StoryResults(story)
        self.last_root = 0  # of the slots decided
        self.spellings: list[tuple[Faces, Faces]] = []  # of the faces that their decisions spelled out

    def decide(
        self, slot: Slot, shown: Slot | None, command: Command, follow_ups: FollowUps, needs: tuple[int, ...]
    ) -> tuple[Slot, list[Objection]]:
        """Decide a slot on the dice that it has. Returns it as it then is, and the objections that stay open."""
        dice, secret = self._dice(shown, command), verdicts.marked_secret(self.story, slot.n)
        ruling: AnyRuling = Ruling(self.state, slot.n, self.terms.die, dice, follow_ups, secret, self.results)
        try:
            common.decide(self.game, ruling, command)
        except Refusal as refusal:
            if not (self.terms.merging and shown):
                raise
            version = Version(slot.n, shown.events, shown.links, needs, followed(command))
            self._store_as_played(shown, version, Workings(command, dice, self.story.workings(slot.n, shown.by).checks))
            return shown, [Objection(verdicts.IMPOSSIBLE, refusal.message, refusal.hint)]
        return self.store(slot, ruling, command, needs, self._waived(ruling, shown)), ruling.objections

    def needs(self, n: int, follow_ups: FollowUps) -> tuple[int, ...]:
        """The entries that must stand for a version with these follow-ups to show."""
        entries = [follow_up for follow_up, _ in follow_ups]
        return tuple(sorted({*entries, *(by for each in (n, *entries) for by in self.story.at(each).amendments(each))}))

    def decide_for_players(self, slot: Slot, command: Command, follow_ups: FollowUps) -> None:
        """Decide an open action with only its open follow-ups, unless that version is stored already."""
        story, n = self.story, slot.n
        open_ones = [each for each in follow_ups if not story.secret(each[0])]
        if len(open_ones) == len(follow_ups) or story.secret(n):
            return
        hidden = frozenset(entry for entry, _ in follow_ups if story.secret(entry))
        needs, seen = self.needs(n, open_ones), story.at(n).shown(n, hidden)[1]
        decided = self.decided.get(n)
        if not decided and needs == (seen.needs if seen else ()):
            return
        dice = decided.workings.dice if decided else self._dice(slot, command)
        secret = verdicts.marked_secret(story, n)
        ruling: AnyRuling = Ruling(self.state, n, None, dice, open_ones, secret, self.results)
        try:
            common.decide(self.game, ruling, command)
        except Refusal:
            return
        if not ruling.guessed:
            links = verdicts.links(ruling, command, slot.links.waived)
            version = Version(n, tuple(ruling.events), links, needs, followed(command), for_players=True)
            self.for_players.append((version, Workings(command, ruling.dice, tuple(ruling.checks), for_players=True)))
            self.last_root = slot.position[0]

    def _dice(self, shown: Slot | None, command: Command) -> dict[str, Rolled]:
        """The dice of the version shown, and any that only other versions needed."""
        dice: dict[str, Rolled] = {}
        if shown:
            stored = sorted(by for by, _ in self.story.at(shown.n).versions.get(shown.n, ()))
            for by in (*(by for by in stored if by != shown.by), shown.by):
                workings = self.story.workings(shown.n, by)
                dice |= upcast_dice(self.game, workings)
            dice = _inherited(dice, workings.command, command) | dice
            dice |= self.terms.merging.contested.get(shown.n, {}) if self.terms.merging else {}
            if is_plural(people.actor(workings.command)) or is_plural(people.actor(command)):
                from ...rules import several

                dice |= several.dice_after_amendment(dice, workings.command, command)
        return dice

    def _waived(self, ruling: AnyRuling, shown: Slot | None) -> list[str]:
        """The kinds of objection overruled. It raises one to the new command, and leaves in `ruling` those open."""
        waived = list(shown.links.waived if shown else ())
        ruling.objections = [each for each in ruling.objections if each.kind not in waived]
        own = [each for each in ruling.objections if (each.entry or ruling.entry) == self.terms.fresh]
        waived += verdicts.waive(own, self.terms.overrule)
        ruling.objections = [each for each in ruling.objections if each not in own]
        return waived

    def keep(self, slot: Slot, case: verdicts.Case, ruling: AnyRuling, needs: tuple[int, ...]) -> None:
        """Store a slot as it was played, with the verdict of a ruling accepted."""
        links = replace(slot.links, accepted=verdicts.digest(ruling))
        workings = replace(self.story.workings(slot.n, slot.by), dice=case.dice)
        self._store_as_played(slot, Version(slot.n, slot.events, links, needs, followed(case.command)), workings)

    def overtake(self, slot: Slot) -> Slot:
        """Store a slot whose fight, thread, call or session is over. It does nothing, but a roll for a call counts."""
        story, n = self.story, slot.n
        case = verdicts.Case(story, slot)
        case.command = story.asked(n)
        case.follow_ups = verdicts.follow_ups(story, n, case.command)
        events = slot.events if answered(case.command) else (Overtaken(),)
        accepted = verdicts.digest(case.judge(self.state, results=self.results))
        links = replace(slot.links, uses=tuple(filter(self.state.exists, slot.links.uses)), accepted=accepted)
        version = Version(n, events, links, self.needs(n, case.follow_ups), followed(case.command))
        self._store_as_played(slot, version, replace(case.workings, command=case.command, dice=case.dice))
        return Slot(n, slot.position, self.entry, events, links)

    def with_night(self, slot: Slot) -> Slot:
        """The slot, stored anew if it is a rest of format 1 that lacks the night which today's rules give it."""
        if slot.n in self.decided or type(slot.events[-1]) is NightPassed:
            return slot
        if self.story.asked(slot.n, True).__struct_config__.tag != "rest":
            return slot
        case = verdicts.Case(self.story, slot)
        if NightPassed() not in case.judge(self.state, results=self.results).events:
            return slot
        events, shown = (*slot.events, NightPassed()), self.story.at(slot.n).shown(slot.n)[1]
        version = Version(slot.n, events, slot.links, shown.needs if shown else ())
        self._store_as_played(slot, version, replace(case.workings, dice=case.dice))
        self.nights.add(slot.n)
        return Slot(slot.n, slot.position, self.entry, events, slot.links)

    def _store_as_played(self, slot: Slot, version: Version[Event], workings: Workings[Command]) -> None:
        self.decided[slot.n] = Decided(version, workings, {}, False)
        self.last_root = slot.position[0]

    def store(
        self, slot: Slot, ruling: AnyRuling, command: Command, needs: tuple[int, ...], waived: Iterable[str]
    ) -> Slot:
        links, events = verdicts.links(ruling, command, waived), tuple(ruling.events)
        version = Version(slot.n, events, links, needs, followed(command))
        workings = Workings(command, ruling.dice, tuple(ruling.checks))
        self.decided[slot.n] = Decided(version, workings, ruling.result, ruling.guessed)
        self.spellings += ruling.spellings
        self.results.note(version, workings)
        self.last_root = slot.position[0]
        stored = Slot(slot.n, slot.position, self.entry, events, links)
        self.decide_for_players(stored, command, ruling.follow_ups)
        return stored


def _inherited(dice: dict[str, Rolled], old: Command, new: Command) -> dict[str, Rolled]:
    """The dice that pass to a character whom an amendment puts in another's place, since it mends a name."""
    before, after = set(people.named(old)), set(people.named(new))
    if len(before - after) != 1 or len(after - before) != 1:
        return {}
    (left,), (came,) = before - after, after - before
    parts = ((*role.partition(","), rolled) for role, rolled in dice.items())
    return {
        stem.removesuffix(left) + came + comma + rest: rolled
        for stem, comma, rest, rolled in parts
        if stem.endswith(left)
    }
