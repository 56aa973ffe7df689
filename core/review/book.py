"""All that a report says of a whole campaign, gathered in one walk."""

from msgspec import Struct

from ...events.common import StartSession
from ...projections.state import AnyState
from ..reading.told import Told
from ..reading.view import View
from .lens import lens_for
from .recap import Recap, Recapper
from .stats import Statistics

# From which standing entry on, counted from 0, a track had which value.
Course = list[tuple[int, int]]


class Tie(Struct):
    who: str
    other: str
    strength: int
    words: str


class Book:
    """Is shown each standing entry of the story in turn."""

    def __init__(self, view: View) -> None:
        self.view, self.lens, self.statistics = view, lens_for(view.game), Statistics(view)
        self.length = 0
        self.session_starts: dict[int, int] = {}
        self._recaps: list[Recap] = []
        self._recapper: Recapper | None = None
        self._courses: dict[str, dict[str, Course]] = {}

    def see(self, told: Told, state: AnyState) -> None:
        self.statistics.see(told, state)
        if isinstance(told.command, StartSession):
            self._close(state)
            self.session_starts[told.session] = self.length
            self._recapper = Recapper(self.view, told, state)
        elif self._recapper:
            self._recapper.see(told, state)
            if not state.in_session:
                self._close(state)
        if not self.length:  # a book of later sessions begins with its heroes already there
            for hero in self.view.heroes(state):
                for track, value in self.view.figures(state, hero.id).items():
                    self._plot(hero.id, track, value)
        for change in told.changes:
            if change.before != change.after:
                self._plot(change.who, change.track, change.after)
        self.length += 1

    def _plot(self, who: str, track: str, value: int) -> None:
        if self.lens.chart_of(track):
            if character := self.view.state.characters.get(who):
                track = self.view.state.track(character, track)
            self._courses.setdefault(who, {}).setdefault(track, []).append((self.length, value))

    def _close(self, state: AnyState) -> None:
        if self._recapper:
            self._recaps.append(self._recapper.finish(state))
        self._recapper = None

    def recaps(self) -> list[Recap]:
        self._close(self.view.state)
        return self._recaps

    def courses(self) -> dict[str, list[tuple[str, Course]]]:
        """For each chart's title: the heroes, or their bonds, whose track was ever more than nothing."""
        charts: dict[str, list[tuple[str, Course]]] = {title: [] for title in self.lens.charts.values()}
        for hero in self.view.heroes(self.view.state):
            for track, course in self._courses.get(hero.id, {}).items():
                chart, _, other = track.partition(" with ")
                if any(value for _, value in course):
                    charts[self.lens.charts[chart]].append((f"{hero.name} → {other}" if other else hero.name, course))
        return charts

    def ties(self) -> list[Tie]:
        state = self.view.state
        return [
            Tie(each.name, other, strength, self.lens.bond(self.view.sheet_in(state, each), other))
            for each in state.characters.values()
            if self.view.sees(each)
            for other, strength in state.ties(each).items()
        ]
