"""The fold that sums up a session: its scenes, notes and turning points, and how the heroes came out of it."""

from collections.abc import Iterator, Mapping

from ...events import common as c
from ..ledger import Change
from ..state import LOOKS, AnyState, Tracks
from .fights import Fight, attack_in
from .gains import Gains
from .inputs import EntryRecord, Visibility, Wording
from .recap_parts import Figure, LineKind, RecapLine, RecapScene
from .recap_parts import Recap as Recap
from .stats_profile import StatsProfile

_FIGHT_ENDS = (c.Scene, c.EndSession)  # outside action time
ON_THEIR_FEET = {"standing", *(word for _, word in LOOKS)}


class RecapFold:
    """The recap of one session so far, from `first` on. It is shown each later standing entry in turn.

    Rewards are often handed out after `session end`, so it takes those from entries up to the next session's start.
    """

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
        self._fallen: dict[str, RecapLine] = {}  # by the id of an NPC who fell outside a fight
        self._fight: tuple[Fight, RecapLine] | None = None
        self._gains, self._latest = Gains(profile, visibility, wording, state), first.entry

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        if entry.lapsed:
            return
        self._gains.see(entry, state)
        if self.recap.ended:
            return
        if self._fight and not entry.round and (self._fight[0].rounds or isinstance(entry.command, _FIGHT_ENDS)):
            self._close_fight(entry.entry, over=True)
        match entry.command:
            case c.Scene(title):
                self.recap.scenes.append(RecapScene(entry.entry, title, entry.secret))
                self._turns, self._fallen = {}, {}
            case c.Note(text, about):
                self._add(entry, "note", self.wording.about(entry, text) if about else text)
            case c.EndSession():
                self.recap.ended, self.ended_at = True, entry.entry
        self._fighting(entry, state)
        for text in self.profile.turning_points(entry, self.wording):
            self._turn(entry, text)
        for change in entry.changes:
            self._end.setdefault(change.who, {})[change.track] = change.after
            before = change.after if change.before is None else change.before
            self._start.setdefault(change.who, {}).setdefault(change.track, before)
            if change.track in ("state", "looks") and change.before is not None:
                self._fall_or_rise(entry, state.characters[change.who].kind == "pc", change)
        self._latest = entry.entry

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

    def _fighting(self, entry: EntryRecord, state: AnyState) -> None:
        if not self._fight and (entry.round or attack_in(entry, state)):
            self._fight = Fight(), self._add(entry, "turn", "")
        if self._fight:
            self._fight[0].see(entry, state)

    def _close_fight(self, entry: int, *, over: bool) -> None:
        """Word the fight's first line, and its outcome: on the same line, unless something came between."""
        assert self._fight
        (fight, opening), self._fight, lines = self._fight, None, self.recap.scenes[-1].lines
        foes, allies = fight.sides()
        if foes or fight.rounds:
            opening.text = self.wording.fight(fight.title, fight.names(foes), fight.names(allies), fight.rounds)
        if foes:
            outcome = self.wording.outcome(fight.outcome(), fight.rounds, over=over)
            if lines and lines[-1] is opening:
                opening.text += " " + outcome.replace("The fight", "It", 1)
            else:
                lines.append(RecapLine(entry, "turn", outcome, opening.secret))

    def _fall_or_rise(self, entry: EntryRecord, hero: bool, change: Change) -> None:
        """A hero's every fall and rise. Of an NPC only the last in a scene, unless a fight's outcome will tell it."""
        name, now = entry.name(change.who), change.after
        if hero:
            self._turn(entry, f"{name} is {'back on their feet' if now in ON_THEIR_FEET else now}")
        elif now not in ON_THEIR_FEET and not (self._fight and change.who in self._fight[0].sides()[0]):
            if earlier := self._fallen.get(change.who):
                earlier.text = ""
            self._fallen[change.who] = self._add(entry, "turn", self.wording.sentence(f"{name} is {now}"))

    def finish(self, state: AnyState, campaign: str, seal: str) -> Recap:
        """The finished recap. `state` gives the heroes' names; their numbers are those of the last entry seen."""
        recap = self.recap
        if self._fight:
            self._close_fight(self._latest, over=not self._fight[0].rounds)
        for scene in recap.scenes:
            scene.lines = [line for line in scene.lines if line.text]
        recap.scenes = [scene for scene in recap.scenes if scene.title or scene.lines]
        recap.campaign, recap.seal = campaign, seal
        recap.days, recap.sections = self._gains.days, self._gains.sections(state)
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
