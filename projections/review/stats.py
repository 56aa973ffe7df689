"""The fold that counts what everyone did, by character, by player and by session."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from ...events.base import Faces
from ...events.common import CharacterAdded, SessionStarted, SheetSet
from ...events.entry import Check
from ..state import AnyState, Character, Kind, Presence
from .inputs import EntryRecord, Visibility
from .luck import luck
from .stats_profile import StatsProfile
from .summaries import Attendance, DiceOrigin, Odds, Statistics, Summary

FAVOURITES = 3


def _counter() -> defaultdict[Any, int]:
    """A count of each thing. A large cast needs thousands, and `Counter` takes ten times as long to make."""
    return defaultdict(int)


def _add(counts: defaultdict[Any, int], more: dict[Any, int]) -> None:
    for key, count in more.items():
        counts[key] += count


class Tally(Struct):
    """Running totals. `judged` tests had a result, and `tries` are the throws whose odds are known."""

    tests: int = 0
    judged: int = 0
    successes: int = 0
    called: int = 0
    tries: int = 0
    passed: int = 0
    expected: float = 0.0
    counts: defaultdict[str, int] = field(default_factory=_counter)
    favourites: defaultdict[str, int] = field(default_factory=_counter)
    typed: defaultdict[int, int] = field(default_factory=_counter)  # throws, by their total
    rolled: defaultdict[int, int] = field(default_factory=_counter)

    def add(self, other: "Tally") -> None:
        self.tests += other.tests
        self.judged += other.judged
        self.successes += other.successes
        self.called += other.called
        self.tries += other.tries
        self.passed += other.passed
        self.expected += other.expected
        _add(self.counts, other.counts)
        _add(self.favourites, other.favourites)
        _add(self.typed, other.typed)
        _add(self.rolled, other.rolled)

    def summary(self, profile: StatsProfile) -> Summary:
        dice: dict[DiceOrigin, dict[int, int]] = {"typed": self.typed, "rolled": self.rolled}
        return Summary(
            tests=self.tests,
            judged=self.judged,
            successes=self.successes,
            success_rate=round(self.successes / self.judged, 4) if self.judged else None,
            called_out=self.called,
            odds=Odds(self.tries, self.passed, round(self.expected, 4)),
            counts={key: self.counts[key] for key in profile.counters},
            favourites=dict(sorted(self.favourites.items(), key=lambda each: -each[1])[:FAVOURITES]),
            dice={origin: luck(totals, profile) for origin, totals in dice.items() if totals},
        )


def _holds(faces: Faces, throw: Faces) -> bool:
    """Whether recorded faces include a throw. A single die may be one of several that were thrown at once."""
    return faces == throw or (len(throw) == 1 and throw[0] in faces)


# One character's part in one session, while one player had them: their id, the session, the player and their kind.
Share = tuple[str, int, str, Kind]


class StatsFold:
    """The tallies of the entries seen so far, for the characters whose numbers the reader may see."""

    def __init__(self, profile: StatsProfile, visibility: Visibility, who: str | None = None) -> None:
        self.profile, self.visibility, self.who = profile, visibility, who
        self._tallies: defaultdict[Share, Tally] = defaultdict(Tally)
        self._presences: defaultdict[int, dict[str, Presence]] = defaultdict(dict)  # by session and hero: the latest
        self._played: set[tuple[int, str]] = set()  # the sessions in which someone was counted while they were there

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        profile = self.profile
        if not entry.checks and not profile.counts_any(entry.events):
            return
        if entry.session and not entry.checks:
            self._attend(entry, state)
        last, tally = None, None  # most of an entry is about one character
        for check in entry.checks:
            if check.kind == "test" and (tally := self._tally(last := check.who, entry, state)):
                self._test(tally, entry, check, state)
        for who, counter, amount in profile.count(entry):
            if who != last:
                tally = self._tally(last := who, entry, state)
            if tally:
                tally.counts[counter] += amount
        for who, name in profile.favoured(entry):
            if who != last:
                tally = self._tally(last := who, entry, state)
            if tally:
                tally.favourites[name] += 1

    def _attend(self, entry: EntryRecord, state: AnyState) -> None:
        for event in entry.events:
            if isinstance(event, SessionStarted):
                self._presences[entry.session] = {each.id: each.presence for each in (*state.party(), *state.away())}
            hero = state.characters.get(event.who) if isinstance(event, CharacterAdded | SheetSet) else None
            if hero and hero.kind == "pc" and not hero.gone:
                self._presences[entry.session][hero.id] = hero.presence

    def _attendance(self, session: int, heroes: Sequence[Character]) -> Attendance:
        """One who played and then left has come."""
        latest = self._presences[session]
        presences = {
            each.name: "present" if (session, each.id) in self._played else latest.get(each.id) for each in heroes
        }
        came, away = ([name for name in presences if presences[name] == word] for word in ("present", "away"))
        return Attendance(came, away)

    def _tally(self, id: str | None, entry: EntryRecord, state: AnyState) -> Tally | None:
        character = state.characters.get(id or "")
        if character is None or not self.visibility.sees(character) or self.who not in (None, id):
            return None
        if character.kind == "pc" and character.presence == "present":
            self._played.add((entry.session, character.id))
        return self._tallies[character.id, entry.session, character.player, character.kind]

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
        heroes = [each for each in self.visibility.heroes(state) if self.who in (None, each.id)]
        characters: dict[str, list[Tally]] = {
            id: [] for id in ([self.who] if self.who else (each.id for each in heroes))
        }
        players: dict[str, list[Tally]] = {}
        sessions: dict[int, list[Tally]] = {}
        for (who, session, player, kind), tally in self._tallies.items():
            characters.setdefault(who, []).append(tally)
            if player:
                players.setdefault(player, []).append(tally)
            if kind == "pc" or self.who:
                sessions.setdefault(session, []).append(tally)
        people = [(state.characters[id], tallies) for id, tallies in characters.items() if id in state.characters]
        return Statistics(
            characters={each.name: self._summed(tallies) for each, tallies in people},
            kinds={each.name: each.kind for each, _ in people},
            players={player: self._summed(tallies) for player, tallies in sorted(players.items())},
            sessions={session: self._summed(tallies) for session, tallies in sorted(sessions.items())},
            party=self._summed([tally for tallies in sessions.values() for tally in tallies]),
            attendance={session: self._attendance(session, heroes) for session in sorted(self._presences)},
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
