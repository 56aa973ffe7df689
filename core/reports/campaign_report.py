"""All that a report says of a whole campaign, gathered in one walk."""

from msgspec import Struct

from ...events.common import StartSession
from ...projections.state import AnyState
from ..queries.view import View
from ..wording.entry_view import EntryView
from .recap import Recap, RecapBuilder
from .stats import Statistics
from .stats_profile import profile_for

# From which standing entry on, counted from 0, a track had which value.
Course = list[tuple[int, int]]


class Tie(Struct):
    who: str
    other: str
    strength: int
    words: str


class CampaignReport:
    """Is shown each standing entry of the story in turn."""

    def __init__(self, view: View) -> None:
        self.view, self.profile, self.statistics = view, profile_for(view.game), Statistics(view)
        self.length = 0
        self.session_starts: dict[int, int] = {}
        self._recaps: list[Recap] = []
        self._recapper: RecapBuilder | None = None
        self._courses: dict[str, dict[str, Course]] = {}

    def see(self, entry: EntryView, state: AnyState) -> None:
        self.statistics.see(entry, state)
        if isinstance(entry.command, StartSession):
            self._close(state)
            self.session_starts[entry.session] = self.length
            self._recapper = RecapBuilder(self.view, entry, state)
        elif self._recapper:
            self._recapper.see(entry, state)
            if not state.in_session:
                self._close(state)
        if not self.length:  # a book of later sessions begins with its heroes already there
            for hero in self.view.heroes(state):
                for track, value in self.view.figures(state, hero.id).items():
                    self._plot(hero.id, track, value)
        for change in entry.changes:
            if change.before != change.after:
                self._plot(change.who, change.track, change.after)
        self.length += 1

    def _plot(self, who: str, track: str, value: int) -> None:
        if self.profile.chart_of(track):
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
        charts: dict[str, list[tuple[str, Course]]] = {title: [] for title in self.profile.charts.values()}
        for hero in self.view.heroes(self.view.state):
            for track, course in self._courses.get(hero.id, {}).items():
                chart, _, other = track.partition(" with ")
                if any(value for _, value in course):
                    charts[self.profile.charts[chart]].append(
                        (f"{hero.name} → {other}" if other else hero.name, course)
                    )
        return charts

    def ties(self) -> list[Tie]:
        state = self.view.state
        return [
            Tie(each.name, other, strength, self.profile.bond(self.view.sheet_in(state, each), other))
            for each in state.characters.values()
            if self.view.sees(each)
            for other, strength in state.ties(each).items()
        ]
