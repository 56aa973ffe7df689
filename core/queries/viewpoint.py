"""The state and sheets of a campaign at one point, in one history, for the Narrator or the players."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...events.base import PARTY
from ...events.entry import Position
from ...projections.ledger import figures
from ...projections.state import AnyState, Character, Sheet
from ..clock import Clock
from ..errors import Refusal
from ..history import positions
from ..history.story import Story
from ..history.timeline import Timeline, after
from ..rules import names
from .stage import Stage, outward, stage_at

if TYPE_CHECKING:
    from ..store.cache_file import CacheFile
    from ..wording.entry_view import EntryView
    from .read_model.model import ReadModel
    from .redaction import Redactor
    from .replay import Replayer


class Viewpoint:
    """A point in the story and who looks at it. It stays as it is while others write."""

    def __init__(
        self, timeline: Timeline, at: int | str | None, as_played: bool, clock: Clock, caches: "dict[str, CacheFile]"
    ) -> None:
        """`caches` are those of the read models, by view, which an open campaign keeps."""
        story, self.clock, self._caches = timeline.story, clock, caches
        self.redactor: Redactor | None = None
        if story.players:
            from . import redaction

            self.redactor = redaction.Redactor(timeline)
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

    def character(self, name: str) -> Character:
        character: Character = self.state.characters[names.character(self.state, name)]
        return character

    @cached_property
    def stage(self) -> Stage:
        """Who is present."""
        return stage_at(self.story, self.state, self.end)

    def sheet(self, name: str) -> Sheet:
        return self._staged(self.character(name))

    def _staged(self, character: Character) -> Sheet:
        on_stage = character.presence != "retired" if character.kind == "pc" else self.stage.has(character)
        return {**self.sheet_in(self.state, character), "on_stage": on_stage}

    def sheet_in(self, state: AnyState, character: Character) -> Sheet:
        sheet = self.redactor.sheet(state, character) if self.redactor else state.sheet(character)
        if (subject := state.records.subjects[character.id]).summary or subject.aliases:
            sheet = {**sheet, "summary": subject.summary, "aliases": list(subject.aliases)}
        return {**sheet, "items": dict(state.records.items.get(character.id, {}))} if self.sees(character) else sheet

    def figures(self, state: AnyState, id: str) -> dict[str, Any]:
        """A character's tracks, or only their `looks`."""
        return figures(state, id, self.hides)

    def sees(self, character: Character) -> bool:
        """Whether this view may show a character's numbers."""
        return not (self.hides and self.hides(character))

    def sees_belongings(self, id: str) -> bool:
        """Whether this view may show what a holder has. A place's belongings are hidden as an NPC's are."""
        character = self.state.characters.get(id)
        return self.sees(character) if character else id == PARTY or (not self.players and self.state.exists(id))

    def heroes(self, state: AnyState) -> list[Character]:
        return [each for each in state.characters.heroes() if self.sees(each)]

    def withholds(self, n: int) -> bool:
        return self.redactor is not None and self.redactor.withholds(n)

    def status(self, state: AnyState | None = None) -> dict[str, Any]:
        """Every sheet, and where play stands: at this view's point, or in a state that its replay reached.

        Only the former can tell who is `on_stage`.
        """
        if state and state is not self.state:
            return self._status(state, {each.name: self.sheet_in(state, each) for each in state.characters.values()})
        return self._status(self.state, {each.name: self._staged(each) for each in self.state.characters.values()})

    def glance(self, most_dead: int = 0) -> dict[str, Any]:
        """`status` for a display: only those on stage, with a count of the others, and no idle advanced test.

        Dead NPCs are only named, once there are more than so many.
        """
        everyone, stage = self.state.characters, self.stage
        present = everyone.in_order((*everyone.hero_ids, *stage.npcs))
        off_stage, present = len(everyone) - len(present), list(filter(stage.has, present))
        dead = {each.id for each in present if each.state == "dead" and each.kind != "pc"}
        named = dead if len(dead) > most_dead else set()
        sheets = {each.name: outward(self.state, each) if each.id in named else self._staged(each) for each in present}
        status = self._status(self.state, sheets)
        if off_stage:
            status["off_stage"] = off_stage
        if stage.tasks is not None and "tasks" in status:
            status["tasks"] = {name: task for name, task in status["tasks"].items() if name in stage.tasks}
        return status

    def _status(self, state: AnyState, sheets: dict[str, Sheet]) -> dict[str, Any]:
        # Reminders read the wall clock, so a look at the past has none.
        reminders = self.game.reminders_at(state, self.clock()) if self._today and state is self.state else []
        return {**self.place(state), "reminders": reminders, "characters": sheets}

    def place(self, state: AnyState) -> dict[str, Any]:
        """`status` without its sheets."""
        titled, title = state.records.fight
        return {
            "name": state.name,
            "system": self.game.system,
            "session": state.session or None,
            "in_session": state.in_session,
            "title": state.title,
            "scene": state.scene,
            "encounter": state.encounters if state.round else None,
            "encounter_title": title if state.round and titled == state.encounters else "",
            "round": state.round or None,
            "day": state.records.day,
            "date": state.records.date,
            "purse": dict(state.records.items.get(PARTY, {})),
            **state.table(),
        }

    def replayer(self) -> "Replayer":
        from .replay import Replayer

        return Replayer(self.timeline, self.redactor)

    @cached_property
    def model(self) -> "ReadModel":
        """The read model of this view's story. One of the past as it was played lives only as long as the view."""
        from .read_model.model import ReadModel, cache_for

        kept = self._caches if self._today or not self.as_played else {}
        if (name := self.timeline.view) not in kept:
            kept[name] = cache_for(self.story.log.db.location if kept is self._caches else "", name)
        return ReadModel(kept[name], self.timeline, self.redactor, self.end)

    def history_of(self, id: str) -> "ReadModel":
        """The model that has the changes to a holder's numbers, or to anyone's. As played, they take a walk."""
        if not self.as_played:
            return self.model
        from .read_model.model import ReadModel

        played = (replayer := self.replayer()).played(*self.recorded(*self.span(None)))
        return ReadModel.of(replayer, (each for each in played if any(id in ("", c.who) for c in each.changes)))

    def entry(self, n: int) -> "EntryView":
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

    def span(self, session: int | None) -> tuple[Position, Position]:
        start, end = (positions.START, self.end) if session is None else positions.session_span(self.timeline, session)
        return start, min(end, self.end)

    def recorded(self, start: Position, end: Position) -> tuple[int, int]:
        """The first and last entries that were recorded while play went from one position to another."""
        last = _last_entry(end, self.head)
        return start[-1] if 0 < start[-1] <= last else start[0], last


def _last_entry(end: Position, head: int) -> int:
    """The entry that had last been recorded when play reached a position."""
    return min(head, end[-2] if end[-1] < 0 else end[-1] - 1)
