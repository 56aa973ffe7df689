"""The fold that sums up a session: its scenes, notes and turning points, and how the heroes came out of it."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct, field

from ...events import common as c
from ..ledger import Change
from ..state import LOOKS, AnyState, Tracks
from .inputs import EntryRecord, Visibility, Wording
from .stats_profile import StatsProfile

LineKind = Literal["note", "turn"]

ON_THEIR_FEET = {"standing", *(word for _, word in LOOKS)}


class RecapLine(Struct):
    """A note or a turning point. One that recurs within a scene is given once, with its `times`."""

    entry: int
    kind: LineKind
    text: str
    secret: bool = False
    times: int = 1


class RecapScene(Struct):
    """The lines of one scene. Those before the first scene have one without a title."""

    entry: int
    title: str
    secret: bool = False
    lines: list[RecapLine] = field(default_factory=list, name="beats")  # its key in `recap --json`


class Figure(Struct):
    """One of a hero's tracks, at the start of a session and at its end."""

    track: str
    start: int | str
    end: int | str

    @property
    def text(self) -> str:
        moved = str(self.end) if self.start == self.end else f"{self.start} → {self.end}"
        return moved if self.track == "state" else f"{self.track} {moved}"


class Recap(Struct):
    """A session in brief.

    `session` is None for a campaign that has had none. `seal` is that printed at the end, or else the latest.
    """

    session: int | None
    entry: int
    title: str
    date: str
    ended: bool = False
    seal: str = ""
    scenes: list[RecapScene] = []
    heroes: dict[str, list[Figure]] = {}
    campaign: str = ""


class RecapFold:
    """The recap of one session so far, from `first` on. It is shown each later standing entry in turn."""

    def __init__(
        self,
        profile: StatsProfile,
        visibility: Visibility,
        wording: Wording,
        track_titles: Mapping[str, str],
        first: EntryRecord,
        state: AnyState,
    ) -> None:
        self.profile, self.visibility, self.wording, self.track_titles = profile, visibility, wording, track_titles
        self.recap = Recap(
            first.session or None, first.entry, state.title, state.date, scenes=[RecapScene(first.entry, "")]
        )
        self.ended_at: int | None = None
        self._start = {hero.id: visibility.figures(state, hero.id) for hero in visibility.heroes(state)}
        self._end = {id: dict(figures) for id, figures in self._start.items()}
        self._turns: dict[str, RecapLine] = {}
        self._fallen: dict[str, tuple[RecapLine, dict[str, None]]] = {}
        self._fight: RecapLine | None = None

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        match entry.command:
            case c.Scene(title):
                self.recap.scenes.append(RecapScene(entry.entry, title, entry.secret))
                self._turns, self._fallen = {}, {}
            case c.Note(text):
                self._add(entry, "note", text)
            case c.EndSession():
                self.recap.ended, self.ended_at = True, entry.entry
        self._action_time(entry)
        for text in self.profile.turning_points(entry, self.wording):
            self._turn(entry, text)
        for change in entry.changes:
            self._end.setdefault(change.who, {})[change.track] = change.after
            before = change.after if change.before is None else change.before
            self._start.setdefault(change.who, {}).setdefault(change.track, before)
            if change.track in ("state", "looks") and change.before is not None:
                self._fall_or_rise(entry, state.characters[change.who].kind == "pc", change)

    def _add(self, entry: EntryRecord, kind: LineKind, text: str) -> RecapLine:
        lines = self.recap.scenes[-1].lines
        lines.append(RecapLine(entry.entry, kind, text, entry.secret))
        return lines[-1]

    def _turn(self, entry: EntryRecord, text: str) -> None:
        text = self.wording.sentence(text)
        if (earlier := self._turns.get(text)) and earlier.secret == entry.secret:
            earlier.times += 1
        else:
            self._turns[text] = self._add(entry, "turn", text)

    def _action_time(self, entry: EntryRecord) -> None:
        if not entry.round:
            self._fight = None
            return
        self._fight = self._fight or self._add(entry, "turn", "")
        self._fight.text = self.wording.encounter(entry.round)

    def _fall_or_rise(self, entry: EntryRecord, hero: bool, change: Change) -> None:
        """A hero's every fall and rise. NPCs who end alike in one scene share a line."""
        name, now = entry.name(change.who), change.after
        if hero:
            self._turn(entry, f"{name} is {'back on their feet' if now in ON_THEIR_FEET else now}")
        elif now not in ON_THEIR_FEET:
            key = f"{now} {entry.secret}"
            line, names = self._fallen[key] = self._fallen.get(key) or (self._add(entry, "turn", ""), {})
            names[name] = None
            line.text = self.wording.fallen(names, str(now))

    def finish(self, state: AnyState, campaign: str, seal: str) -> Recap:
        """The finished recap. `state` gives the heroes' names; their numbers are those of the last entry seen."""
        recap = self.recap
        recap.scenes = [scene for scene in recap.scenes if scene.title or scene.lines]
        recap.campaign, recap.seal = campaign, seal
        for hero in self.visibility.heroes(state):
            start, end = self._start.get(hero.id, {}), self._end.get(hero.id, {})
            if end and not start.get("state") == end.get("state") == "dead":
                recap.heroes[hero.name] = list(self._figures(start, end))
        return recap

    def _figures(self, start: Tracks, end: Tracks) -> Iterator[Figure]:
        """Every charted track, but for bonds that did not move."""
        order = [*self.profile.charts, None]
        for track in sorted(end, key=lambda track: order.index(self.profile.chart_of(track))):
            was, now = start[track], end[track]
            if track == "state" and (was, now) != ("standing", "standing"):
                yield Figure(track, was, now)
            elif self.profile.chart_of(track) and (was != now or track in self.profile.charts):
                yield Figure(self.track_titles.get(track, track), was, now)
