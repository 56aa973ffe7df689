"""The fold behind the report's charts: each hero's tracks over the story."""

from ..state import AnyState
from .inputs import EntryRecord, Visibility
from .stats_profile import StatsProfile

# From which standing entry on, counted from 0, a track had which value.
Series = list[tuple[int, int]]
# For each chart's title: its series, each with a label.
Charts = dict[str, list[tuple[str, Series]]]


class ChartsFold:
    """The charted tracks of the entries seen so far.

    `final` is the state at the end, so that a bond with someone who was renamed stays one series.
    """

    def __init__(self, profile: StatsProfile, visibility: Visibility, final: AnyState) -> None:
        self.profile, self.visibility, self.final = profile, visibility, final
        self.length = 0
        self._series: dict[str, dict[str, Series]] = {}

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        if not self.length:  # a run of later sessions begins with its heroes already there
            for hero in self.visibility.heroes(state):
                for track, value in self.visibility.figures(state, hero.id).items():
                    self._plot(hero.id, track, value)
        for change in entry.changes:
            if change.before != change.after:
                self._plot(change.who, change.track, change.after)
        self.length += 1

    def _plot(self, who: str, track: str, value: object) -> None:
        if isinstance(value, int) and self.profile.chart_of(track):
            if character := self.final.characters.get(who):
                track = self.final.track(character, track)
            self._series.setdefault(who, {}).setdefault(track, []).append((self.length, value))

    def finish(self) -> Charts:
        """The charts, with the heroes, or their bonds, whose track was ever more than nothing."""
        charts: Charts = {title: [] for title in self.profile.charts.values()}
        for hero in self.visibility.heroes(self.final):
            for track, series in self._series.get(hero.id, {}).items():
                chart, _, other = track.partition(" with ")
                if any(value for _, value in series):
                    label = f"{hero.name} → {other}" if other else hero.name
                    charts[self.profile.charts[chart]].append((label, series))
        return charts
