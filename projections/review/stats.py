"""The fold that counts what everyone did, by character, by player and by session."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct, field

from ...events.base import Faces
from ...events.entry import Check
from ..state import AnyState
from .inputs import EntryRecord, Visibility
from .luck import luck
from .stats_profile import StatsProfile
from .summaries import DiceOrigin, Odds, Statistics, Summary

FAVOURITES = 3


class Tally(Struct):
    """Running totals. `judged` tests had a result, and `tries` are the throws whose odds are known."""

    tests: int = 0
    judged: int = 0
    successes: int = 0
    called: int = 0
    tries: int = 0
    passed: int = 0
    expected: float = 0.0
    counts: Counter[str] = field(default_factory=Counter)
    favourites: Counter[str] = field(default_factory=Counter)
    typed: Counter[int] = field(default_factory=Counter)  # throws, by their total
    rolled: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.tests += other.tests
        self.judged += other.judged
        self.successes += other.successes
        self.called += other.called
        self.tries += other.tries
        self.passed += other.passed
        self.expected += other.expected
        self.counts.update(other.counts)
        self.favourites.update(other.favourites)
        self.typed.update(other.typed)
        self.rolled.update(other.rolled)

    def summary(self, profile: StatsProfile) -> Summary:
        dice: dict[DiceOrigin, Counter[int]] = {"typed": self.typed, "rolled": self.rolled}
        return Summary(
            tests=self.tests,
            judged=self.judged,
            successes=self.successes,
            success_rate=round(self.successes / self.judged, 4) if self.judged else None,
            called_out=self.called,
            odds=Odds(self.tries, self.passed, round(self.expected, 4)),
            counts={key: self.counts[key] for key in profile.counters},
            favourites=dict(self.favourites.most_common(FAVOURITES)),
            dice={origin: luck(totals, profile) for origin, totals in dice.items() if totals},
        )


def _holds(faces: Faces, throw: Faces) -> bool:
    """Whether recorded faces include a throw. A single die may be one of several that were thrown at once."""
    return faces == throw or (len(throw) == 1 and throw[0] in faces)


class Share(Struct, frozen=True, gc=False):
    """One character's part in one session, while one player had them."""

    who: str
    session: int
    player: str
    hero: bool


class StatsFold:
    """The tallies of the entries seen so far, for the characters whose numbers the reader may see."""

    def __init__(self, profile: StatsProfile, visibility: Visibility, who: str | None = None) -> None:
        self.profile, self.visibility, self.who = profile, visibility, who
        self._tallies: defaultdict[Share, Tally] = defaultdict(Tally)

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        profile = self.profile
        if not entry.checks and not profile.counts_any(entry.events):
            return
        for check in entry.checks:
            if profile.is_test(check) and (tally := self._tally(check.who, entry, state)):
                self._test(tally, entry, check, state)
        for who, counter, amount in profile.count(entry):
            if tally := self._tally(who, entry, state):
                tally.counts[counter] += amount
        for who, name in profile.favoured(entry):
            if tally := self._tally(who, entry, state):
                tally.favourites[name] += 1

    def _tally(self, id: str | None, entry: EntryRecord, state: AnyState) -> Tally | None:
        character = state.characters.get(id or "")
        if character is None or not self.visibility.sees(character) or self.who not in (None, id):
            return None
        return self._tallies[Share(character.id, entry.session, character.player, character.kind == "pc")]

    def _test(self, tally: Tally, entry: EntryRecord, check: Check, state: AnyState) -> None:
        tally.tests += 1
        tally.judged += check.success is not None
        tally.successes += bool(check.success)
        if check.origin == "called":
            tally.called += 1
            return
        for chance, passed in self.profile.trials(entry, check, state):
            tally.tries += 1
            tally.passed += passed
            tally.expected += chance
        recorded = entry.dice and [each for each in entry.dice if each.sides == check.sides]
        for throw in self.profile.throws(check):
            typed = check.origin == "typed"
            if recorded:
                typed = next((each.typed for each in recorded if _holds(each.faces, throw)), typed)
            (tally.typed if typed else tally.rolled)[sum(throw)] += 1

    def finish(self, state: AnyState) -> Statistics:
        heroes = [each.id for each in self.visibility.heroes(state) if self.who in (None, each.id)]
        characters: dict[str, list[Tally]] = {id: [] for id in ([self.who] if self.who else heroes)}
        players: dict[str, list[Tally]] = {}
        sessions: dict[int, list[Tally]] = {}
        for share, tally in self._tallies.items():
            characters.setdefault(share.who, []).append(tally)
            if share.player:
                players.setdefault(share.player, []).append(tally)
            if share.hero or self.who:
                sessions.setdefault(share.session, []).append(tally)
        people = [(state.characters[id], tallies) for id, tallies in characters.items() if id in state.characters]
        return Statistics(
            characters={each.name: self._summed(tallies) for each, tallies in people},
            kinds={each.name: each.kind for each, _ in people},
            players={player: self._summed(tallies) for player, tallies in sorted(players.items())},
            sessions={session: self._summed(tallies) for session, tallies in sorted(sessions.items())},
            party=self._summed([tally for tallies in sessions.values() for tally in tallies]),
            throw=self.profile.dice,
            high_is_good=self.profile.high_is_good,
            count_titles=dict(self.profile.counters),
            favourites_title=self.profile.favourites,
        )

    def _summed(self, tallies: Sequence[Tally]) -> Summary:
        if len(tallies) == 1:
            return tallies[0].summary(self.profile)
        whole = Tally()
        for tally in tallies:
            whole.add(tally)
        return whole.summary(self.profile)
