"""Counting what everyone did, by character, by player and by session."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Struct, field

from ...events.base import Faces
from ...events.entry import Check
from ...projections.state import AnyState
from ..errors import Refusal
from ..queries.view import View
from ..wording.entry_view import EntryView
from .luck import luck
from .stats_profile import StatsProfile, profile_for

FAVOURITES = 3


class Tally(Struct):
    """`judged` tests had a result. `tries` are the throws among them whose odds are known."""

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

    def summary(self, profile: StatsProfile) -> dict[str, Any]:
        dice = {"typed": self.typed, "rolled": self.rolled}
        return {
            "tests": self.tests,
            "judged": self.judged,
            "successes": self.successes,
            "success_rate": round(self.successes / self.judged, 4) if self.judged else None,
            "called_out": self.called,
            "odds": {"tries": self.tries, "passed": self.passed, "expected": round(self.expected, 4)},
            **{key: self.counts[key] for key in profile.counters},
            "favourites": dict(self.favourites.most_common(FAVOURITES)),
            "dice": {origin: luck(totals, profile) for origin, totals in dice.items() if totals},
        }


def _merged(tallies: Iterable[Tally]) -> Tally:
    whole = Tally()
    for tally in tallies:
        for name in Tally.__struct_fields__:
            setattr(whole, name, getattr(whole, name) + getattr(tally, name))
    return whole


def _holds(faces: Faces, throw: Faces) -> bool:
    """A single die may be one of several that were thrown at once."""
    return faces == throw or (len(throw) == 1 and throw[0] in faces)


class Share(Struct, frozen=True, gc=False):
    """One character's part in one session, while one player had them."""

    who: str
    session: int
    player: str
    hero: bool


class Statistics:
    """Is shown each standing entry in turn. Only those whose numbers the view may see are counted."""

    def __init__(self, view: View, who: str | None = None) -> None:
        self.view, self.profile, self.who = view, profile_for(view.game), who
        self._tallies: defaultdict[Share, Tally] = defaultdict(Tally)

    def see(self, entry: EntryView, state: AnyState) -> None:
        for check in entry.checks:
            if self.profile.is_test(check) and (tally := self._tally(check.who, entry, state)):
                self._test(tally, entry, check, state)
        for who, counter, amount in self.profile.count(entry):
            if tally := self._tally(who, entry, state):
                tally.counts[counter] += amount
        for who, name in self.profile.favoured(entry):
            if tally := self._tally(who, entry, state):
                tally.favourites[name] += 1

    def _tally(self, id: str | None, entry: EntryView, state: AnyState) -> Tally | None:
        character = state.characters.get(id or "")
        if character is None or not self.view.sees(character) or self.who not in (None, id):
            return None
        return self._tallies[Share(character.id, entry.session, character.player, character.kind == "pc")]

    def _test(self, tally: Tally, entry: EntryView, check: Check, state: AnyState) -> None:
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
        recorded = [each for each in entry.dice if each.sides == check.sides]
        for throw in self.profile.throws(check):
            typed = next((each.typed for each in recorded if _holds(each.faces, throw)), check.origin == "typed")
            (tally.typed if typed else tally.rolled)[sum(throw)] += 1

    def summary(self, state: AnyState) -> dict[str, Any]:
        """`party` and `sessions` count the player characters, or the one character that was asked for."""
        heroes = [each.id for each in self.view.heroes(state) if self.who in (None, each.id)]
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
        return {
            "characters": {each.name: {"kind": each.kind, **self._summed(tallies)} for each, tallies in people},
            "players": {player: self._summed(tallies) for player, tallies in sorted(players.items())},
            "sessions": [{"session": n or None, **self._summed(tallies)} for n, tallies in sorted(sessions.items())],
            "party": self._summed(tally for tallies in sessions.values() for tally in tallies),
        }

    def _summed(self, tallies: Iterable[Tally]) -> dict[str, Any]:
        return _merged(tallies).summary(self.profile)


def stats(view: View, session: int | None = None, who: str | None = None) -> dict[str, Any]:
    """The statistics of the story as it stands in a view."""
    character = view.character(who) if who is not None else None
    if character and not view.sees(character):
        raise Refusal(f"Players do not see {character.name}'s numbers.", "Leave --players out.")
    statistics, replayer = Statistics(view, character.id if character else None), view.replayer()
    for entry in replayer.corrected(*view.span(session)):
        statistics.see(entry, replayer.state)
    return statistics.summary(replayer.state)
