"""A session in brief: its scenes, notes and turning points, and how the heroes came out of it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ...events import common as c
from ...projections.ledger import Change
from ...projections.state import LOOKS, AnyState
from ..prose import counted, listed
from ..queries.view import View
from ..wording import phrasing
from ..wording.entry_view import EntryView
from .stats_profile import profile_for

ON_THEIR_FEET = {"standing", *(word for _, word in LOOKS)}


class Beat(Struct):
    """`kind` is note or turn. A turning point that recurs within a scene is told once, with its `times`."""

    entry: int
    kind: str
    text: str
    secret: bool = False
    times: int = 1


class Scene(Struct):
    entry: int
    title: str
    secret: bool = False
    beats: list[Beat] = []


class Figure(Struct):
    track: str
    start: int | str
    end: int | str

    @property
    def text(self) -> str:
        moved = str(self.end) if self.start == self.end else f"{self.start} → {self.end}"
        return moved if self.track == "state" else f"{self.track} {moved}"


class Recap(Struct):
    """`session` is None for a campaign that has had none. `seal` is that printed at the end, or else the latest."""

    session: int | None
    entry: int
    title: str
    date: str
    ended: bool = False
    seal: str = ""
    scenes: list[Scene] = []
    heroes: dict[str, list[Figure]] = {}


class RecapBuilder:
    """Is shown the standing entries of one session in turn, starting with `first`."""

    def __init__(self, view: View, first: EntryView, state: AnyState) -> None:
        self.view, self.profile = view, profile_for(view.game)
        self.recap = Recap(first.session or None, first.entry, state.title, state.date, scenes=[Scene(first.entry, "")])
        self._start = {hero.id: view.figures(state, hero.id) for hero in view.heroes(state)}
        self._end = {id: dict(figures) for id, figures in self._start.items()}
        self._turns: dict[str, Beat] = {}
        self._fallen: dict[str, tuple[Beat, dict[str, None]]] = {}
        self._fight: Beat | None = None
        self._last = view.story.head

    def see(self, entry: EntryView, state: AnyState) -> None:
        match entry.command:
            case c.Scene(title):
                self.recap.scenes.append(Scene(entry.entry, title, entry.secret))
                self._turns, self._fallen = {}, {}
            case c.Note(text):
                self._add(entry, "note", text)
            case c.EndSession():
                self.recap.ended, self._last = True, entry.entry
        self._action_time(entry)
        for text in self.profile.turning_points(entry):
            self._turn(entry, text)
        for change in entry.changes:
            self._end.setdefault(change.who, {})[change.track] = change.after
            self._start.setdefault(change.who, {}).setdefault(change.track, _before(change.before, change.after))
            if change.track in ("state", "looks") and change.before is not None:
                self._fortune(entry, state.characters[change.who].kind == "pc", change)

    def _add(self, entry: EntryView, kind: str, text: str) -> Beat:
        beats = self.recap.scenes[-1].beats
        beats.append(Beat(entry.entry, kind, text, entry.secret))
        return beats[-1]

    def _turn(self, entry: EntryView, text: str) -> None:
        text = phrasing.sentence(text)
        if (earlier := self._turns.get(text)) and earlier.secret == entry.secret:
            earlier.times += 1
        else:
            self._turns[text] = self._add(entry, "turn", text)

    def _action_time(self, entry: EntryView) -> None:
        if not entry.round:
            self._fight = None
            return
        self._fight = self._fight or self._add(entry, "turn", "")
        self._fight.text = f"An encounter of {counted(entry.round, 'round')}."

    def _fortune(self, entry: EntryView, hero: bool, change: Change) -> None:
        """A hero's every fall and rise. NPCs who end alike in one scene share a line."""
        name, now = entry.name(change.who), change.after
        if hero:
            self._turn(entry, f"{name} is {'back on their feet' if now in ON_THEIR_FEET else now}")
        elif now not in ON_THEIR_FEET:
            key = f"{now} {entry.secret}"
            beat, names = self._fallen[key] = self._fallen.get(key) or (self._add(entry, "turn", ""), {})
            names[name] = None
            beat.text = f"{listed(names)} {'are' if len(names) > 1 else 'is'} {now}."

    def finish(self, state: AnyState) -> Recap:
        """`state` gives the heroes' names. Their numbers are those of the last entry seen."""
        recap = self.recap
        recap.scenes = [scene for scene in recap.scenes if scene.title or scene.beats]
        recap.seal = self.view.story.log.tip(self._last).seal
        for hero in self.view.heroes(state):
            start, end = self._start.get(hero.id, {}), self._end.get(hero.id, {})
            if end and not start.get("state") == end.get("state") == "dead":
                recap.heroes[hero.name] = list(self._figures(start, end))
        return recap

    def _figures(self, start: dict[str, Any], end: dict[str, Any]) -> Iterator[Figure]:
        """Every charted track, but for bonds that did not move."""
        order = [*self.profile.charts, None]
        for track in sorted(end, key=lambda track: order.index(self.profile.chart_of(track))):
            was, now = start[track], end[track]
            if track == "state" and (was, now) != ("standing", "standing"):
                yield Figure(track, was, now)
            elif self.profile.chart_of(track) and (was != now or track in self.profile.charts):
                yield Figure(self.view.game.tracks.get(track, track), was, now)


def _before(before: Any, after: Any) -> Any:
    return after if before is None else before


def recap(view: View, session: int | None = None) -> Recap:
    """Of one session, by default the latest."""
    replayer = view.replayer()
    entries = replayer.corrected(*view.span((view.state.session or None) if session is None else session))
    recapper = RecapBuilder(view, next(entries), replayer.state)
    for entry in entries:
        recapper.see(entry, replayer.state)
    return recapper.finish(replayer.state)
