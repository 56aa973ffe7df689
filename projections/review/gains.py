"""What a session came to, for its recap: levels, loot, threads and the days that passed."""

from collections import Counter

from ...events import common as c
from ...events.base import PARTY
from ..records import date_of
from ..state import AnyState
from .inputs import Deal, EntryRecord, Visibility, Wording
from .recap_parts import Days, RecapLine
from .stats_profile import StatsProfile


def in_party(state: AnyState, holder: str | None) -> bool:
    return holder == PARTY or (holder in state.characters and state.characters[holder].kind == "pc")


class Gains:
    """The gains of the entries seen so far, from a state on."""

    def __init__(self, profile: StatsProfile, visibility: Visibility, wording: Wording, state: AnyState) -> None:
        self.profile, self.visibility, self.wording = profile, visibility, wording
        self.days = _today(state)
        self._levels: dict[str, tuple[int, RecapLine]] = {}
        self._first_levels = {hero.id: profile.level(hero) for hero in visibility.heroes(state)}
        self._deals: dict[tuple[Deal, bool], tuple[int, Counter[str]]] = {}
        self._threads: dict[int, RecapLine] = {}

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        for id in entry.people:
            if (each := state.characters.get(id)) and each.kind == "pc":
                level = self.profile.level(each)
                self._first_levels.setdefault(id, level)
                if id not in self._levels or self._levels[id][0] != level:
                    self._levels[id] = level, RecapLine(entry.entry, "turn", "", entry.secret)
        for event in entry.events:
            if isinstance(event, c.ItemEvent):
                self._item(entry, event, state)
            elif isinstance(event, (c.ThreadOpened, c.ThreadClosed)):
                self._thread(entry, event)
        if (day := state.records.day) is not None:
            self.days = self.days or _today(state)
            assert self.days
            self.days.last, self.days.last_date = day, state.records.date
            self.days.first_date = self.days.first_date or date_on(state, self.days.first)

    def _item(self, entry: EntryRecord, event: c.ItemEvent, state: AnyState) -> None:
        """A hand-over within the party is told once, by whoever gives."""
        gained = isinstance(event, c.ItemGained)
        if event.amount and in_party(state, event.who) and not (gained and in_party(state, event.other)):
            known = event.other is not None and state.name_of(event.other) is not None
            deal = Deal(entry.name(event.who), gained, entry.name(event.other or "") if known else "")
            self._deals.setdefault((deal, entry.secret), (entry.entry, Counter()))[1][event.item] += event.amount

    def _thread(self, entry: EntryRecord, event: c.ThreadOpened | c.ThreadClosed) -> None:
        opened = self._threads.get(event.entry)
        verb = "Opened" if isinstance(event, c.ThreadOpened) else "Opened and closed" if opened else "Closed"
        if text := self.wording.thread(entry, event.entry):
            secret = entry.secret or bool(opened and opened.secret)
            self._threads[event.entry] = RecapLine(entry.entry, "turn", f"{verb}: {text}", secret)

    def sections(self, state: AnyState) -> dict[str, list[RecapLine]]:
        """The lines under each heading that has any."""
        loot = [
            RecapLine(entry, "turn", self.wording.deal(deal, items), secret)
            for (deal, secret), (entry, items) in self._deals.items()
        ]
        sections = {"Levels": self._new_levels(state), "Loot": loot, "Threads": list(self._threads.values())}
        return {heading: lines for heading, lines in sections.items() if lines}

    def _new_levels(self, state: AnyState) -> list[RecapLine]:
        risen = {id: reached for id, reached in self._levels.items() if reached[0] > self._first_levels[id]}
        heroes = [each for each in self.visibility.heroes(state) if not each.gone] if risen else []
        alike: dict[tuple[int, bool], tuple[RecapLine, list[str]]] = {}
        for hero in (each for each in heroes if each.id in risen):
            level, line = risen[hero.id]
            alike.setdefault((level, line.secret), (line, []))[1].append(hero.name)
        for (level, _), (line, names) in alike.items():
            line.text = self.wording.level(names, level, everyone=len(names) == len(heroes))
        return [line for line, _ in alike.values()]


def date_on(state: AnyState, day: int) -> str | None:
    return date_of(state.records.calendar, day) if state.records.calendar else None


def _today(state: AnyState) -> Days | None:
    day, date = state.records.day, state.records.date
    return None if day is None else Days(day, day, date, date)
