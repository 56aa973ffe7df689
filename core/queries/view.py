"""A campaign as seen from one point, in one history, by the Narrator or the players."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...events.entry import Position
from ...projections.ledger import figures
from ...projections.state import AnyState, Character, Sheet
from ..clock import Clock, system_clock
from ..errors import Refusal
from ..history import positions
from ..history.story import Story
from ..history.timeline import Timeline, after
from ..rules import names
from ..wording.entry_view import EntryView
from .redaction import Redactor, outward

if TYPE_CHECKING:
    from .replay import Replayer


class View:
    """Made by `Campaign.view`. It stays as it is while others write."""

    def __init__(self, timeline: Timeline, at: int | str | None, as_played: bool, clock: Clock = system_clock) -> None:
        story, self.clock = timeline.story, clock
        self.redactor = Redactor(timeline) if story.players else None
        self.hides = self.redactor.hides if self.redactor else None
        self.end = positions.END if at is None else positions.locate(timeline, str(at))
        if as_played and at is not None:
            if (number := str(at).strip("# ")).isdigit():
                head, self.end = int(number), positions.END
            else:
                head = _last_entry(self.end, story.head)
            then = self.redactor.past(head) if self.redactor else Story(story.log, story.codec, head)
            timeline = Timeline(then, timeline.snapshot_store)
        self.timeline, self.story, self.game = timeline, timeline.story, timeline.game
        self.as_played, self.players, self._today = as_played, story.players, at is None

    @cached_property
    def state(self) -> AnyState:
        """The game's own state. Even the players' holds NPCs' numbers: show them `status` and `sheet`."""
        if self.redactor and self._today:
            return self.redactor.present
        return self.timeline.state() if self.end == positions.END else self.timeline.seek(self.end)[0]

    @property
    def head(self) -> int:
        """The latest entry that this view knows of."""
        return self.story.head

    @property
    def seal(self) -> str:
        return self.story.log.tip(self.head).seal

    def has_versions(self, n: int) -> bool:
        """Whether a later entry has ever revised this one."""
        return n in self.story.at(n).versions

    def character(self, name: str) -> Character:
        character: Character = self.state.characters[names.character(self.state, name)]
        return character

    def sheet(self, name: str) -> Sheet:
        return self.sheet_in(self.state, self.character(name))

    def sheet_in(self, state: AnyState, character: Character) -> Sheet:
        return self.redactor.sheet(state, character) if self.redactor else state.sheet(character)

    def figures(self, state: AnyState, id: str) -> dict[str, Any]:
        """A character's tracks, or only their `looks`."""
        return figures(state, id, self.hides)

    def sees(self, character: Character) -> bool:
        """Whether this view may show a character's numbers."""
        return not (self.hides and self.hides(character))

    def heroes(self, state: AnyState) -> list[Character]:
        return [each for each in state.characters.values() if each.kind == "pc" and self.sees(each)]

    def withholds(self, n: int) -> bool:
        return self.redactor is not None and self.redactor.withholds(n)

    def status(self, state: AnyState | None = None) -> dict[str, Any]:
        """Every sheet, and where play stands: at this view's point, or in a state that its replay reached."""
        state = state or self.state
        return self._status(state, {each.name: self.sheet_in(state, each) for each in state.characters.values()})

    def glance(self, most_dead: int = 0) -> dict[str, Any]:
        """`status` for a display that only names or counts the dead NPCs, once there are more than so many."""
        everyone = self.state.characters.values()
        dead = {each.id for each in everyone if each.state == "dead" and each.kind != "pc"}
        if len(dead) <= most_dead:
            return self.status()
        sheets = {
            each.name: outward(self.state, each) if each.id in dead else self.sheet_in(self.state, each)
            for each in everyone
        }
        return self._status(self.state, sheets)

    def _status(self, state: AnyState, sheets: dict[str, Sheet]) -> dict[str, Any]:
        # Reminders read the wall clock, so a look at the past has none.
        reminders = self.game.reminders_at(state, self.clock()) if self._today and state is self.state else []
        return {**self.place(state), "reminders": reminders, "characters": sheets}

    def place(self, state: AnyState) -> dict[str, Any]:
        """`status` without its sheets."""
        return {
            "name": state.name,
            "system": self.game.system,
            "session": state.session or None,
            "in_session": state.in_session,
            "title": state.title,
            "scene": state.scene,
            "encounter": state.encounters if state.round else None,
            "round": state.round or None,
            **state.table(),
        }

    def replayer(self) -> "Replayer":
        from .replay import Replayer

        return Replayer(self.timeline, self.redactor)

    def span(self, session: int | None) -> tuple[Position, Position]:
        start, end = (positions.START, self.end) if session is None else positions.session_span(self.timeline, session)
        return start, min(end, self.end)

    def recorded(self, start: Position, end: Position) -> tuple[int, int]:
        """The first and last entries that were recorded while play went from one position to another."""
        last = _last_entry(end, self.head)
        return start[-1] if 0 < start[-1] <= last else start[0], last

    def replay(self, session: int | None = None, scene: str | None = None) -> Iterator[EntryView]:
        """The standing entries in story order; as played, every entry in recording order."""
        entries = self._between(*self.span(session))
        if scene is None:
            return entries
        titles = dict.fromkeys(entry.scene for entry in entries if entry.scene)
        title = names.match(scene, titles, "scene")
        return (entry for entry in self.replay(session) if entry.scene == title)

    def _between(self, start: Position, end: Position, everything: bool = False, who: str = "") -> Iterator[EntryView]:
        from .replay import about

        if self.as_played:
            entries = self.replayer().played(*self.recorded(start, end))
        else:
            entries = self.replayer().corrected(start, end, everything=everything, only=about(who) if who else None)
        return (entry for entry in entries if who in entry.people) if who else entries

    def log(
        self, session: int | None = None, who: str | None = None, last: int | None = None, everything: bool = False
    ) -> Iterator[EntryView]:
        """Entries by their numbers. `everything` adds those undone, and the corrections."""
        start, end = self.span(session)
        id = self.character(who).id if who is not None else ""
        if last is None:
            return _by_number(self._between(start, end, everything, id))
        if last < 1:
            raise Refusal("--last takes a number from 1 up.", "Try --last 10.")
        reach, top = 2 * last + 20, min(end[0], self.story.head)
        while True:
            since = max(start, (top - reach,))
            found = [*self._between(since, end, everything, id), *self._late(start, since, end, everything, id)]
            found = [entry for entry in found if since == start or entry.entry >= since[0]]
            if len(found) >= last or since == start:
                return iter(sorted(found, key=lambda entry: entry.entry)[-last:])
            reach *= 4

    def _late(self, start: Position, since: Position, end: Position, everything: bool, who: str) -> Iterator[EntryView]:
        """Entries recorded since a position, but inserted before it."""
        if self.as_played or since == start:
            return
        head = self.story.head if end == positions.END else end[0]
        places = [changes.place for changes in self.story.cover(since[0] - 1, head).changes.values()]
        runs: dict[Position, list[Position]] = {}
        for place in sorted(place for place in places if start <= place < since and since[0] <= place[-1] <= head):
            runs.setdefault(place[:-1], []).append(place)
        for run in runs.values():
            entry = self._between(run[0], after(run[-1]), everything, who)
            yield from (each for each in entry if (*run[0][:-1], each.entry) in run)

    def entry(self, n: int) -> EntryView:
        """One entry as it now stands. To players, a secret one does not exist."""
        position, replayer = self.story.at(positions.known(self.story, n)).position(n), self.replayer()
        here = (
            replayer.played(n, n) if self.as_played else replayer.corrected(position, after(position), everything=True)
        )
        if position >= self.end:
            raise Refusal(f"#{n} comes after that point in the story.", "Leave --at out, or give a later point.")
        for entry in here:
            if entry.entry == n:
                return entry
        raise positions.no_entry(n)

    def show(self, n: int) -> dict[str, Any]:
        """One entry in full: dice, modifiers, events, versions and corrections."""
        from .details import show

        return show(self, n)

    def why(self, name: str, track: str) -> dict[str, Any]:
        """Every change to one number of a sheet."""
        from .details import why

        return why(self, self.character(name), track)

    def reconcile(self, name: str, paper: dict[str, int | str]) -> dict[str, Any]:
        """How the numbers on a paper sheet differ from the log's, and where they last agreed."""
        from .details import reconcile

        return reconcile(self, self.character(name), paper)


def _last_entry(end: Position, head: int) -> int:
    """The entry that had last been recorded when play reached a position."""
    return min(head, end[-2] if end[-1] < 0 else end[-1] - 1)


def _by_number(entries: Iterator[EntryView]) -> Iterator[EntryView]:
    """Story order differs from recording order only in its insertions, so only they have to wait."""
    waiting: deque[EntryView] = deque()
    unsorted = False
    for entry in entries:
        if entry.inserted:
            waiting.append(entry)
            unsorted = True
            continue
        if unsorted:
            waiting, unsorted = deque(sorted(waiting, key=lambda each: each.entry)), False
        while waiting and waiting[0].entry < entry.entry:
            yield waiting.popleft()
        yield entry
    yield from sorted(waiting, key=lambda each: each.entry)
