"""Whom the party meets, in the account."""

from collections.abc import Iterable
from functools import cached_property

from ....events import common as c
from ....projections.review.account import Line, Session
from ...history.verdicts import marked_secret
from ...rules.names import creator
from ...wording.entry_view import EntryView
from ...wording.phrasing import sentence
from ...wording.telling import because, together
from .writer import LineWriter

_NO_PLAY = (c.CharacterAdded, c.KeptApart, c.SheetSet, c.Defined, c.Dismissed)  # by an entry's first event


class Meetings:
    """The NPCs whom the heroes meet in one session."""

    def __init__(self, writer: LineWriter, session: Session) -> None:
        self.writer, self.session = writer, session
        self._met: set[str] = set()
        self._meetings: list[tuple[Line, list[str], bool]] = []  # with whom, and whether it is not for the first time
        self._added_in_play: dict[int, bool] = {}  # by the entry of an `add`

    def meet(self, entry: EntryView, ids: Iterable[str]) -> None:
        """Tell of those NPCs who are new to this session. One with a summary has a line of their own."""
        writer, state = self.writer, self.writer.state
        for id in ids:
            if id in self._met or id not in state.characters or writer.is_hero(id) or state.characters[id].gone:
                continue
            if creator(id) > self.session.entry or isinstance(entry.command, c.Enter) or id not in self._regulars:
                self._met.add(id)
                again = self._came_on_before(id) or (creator(id) < self.session.entry and id in self._regulars)
                if not again and (summary := state.records.subjects[id].summary):
                    writer.add(entry, "meeting", because(f"The party meets {together(state, [id])}", summary), [id])
                    continue
                line, _, was_again = self._meetings[-1] if self._meetings else (None, [], False)
                if line is None or line is not writer.lines[-1] or again != was_again:
                    self._meetings.append((writer.add(entry, "meeting"), [], again))
                self._meetings[-1][1].append(id)

    @cached_property
    def _regulars(self) -> set[str]:
        """Those who had a part in the session before, and need no introduction."""
        story, found, slots = self.writer.view.story, set[str](), self.writer.before(self.session.entry)
        for slot in slots if self.session.number > 1 else ():
            first = slot.events[0] if slot.events else None
            if isinstance(first, c.SessionStarted):
                break
            if isinstance(first, c.SessionEnded):
                found.clear()  # of what came between the sessions
            elif not (isinstance(first, _NO_PLAY) or story.secret(slot.n)):
                found.update(slot.links.uses)
        return found

    def _came_on_before(self, id: str) -> bool:
        """Whether they were added, in the open, in the course of an earlier session."""
        story, n = self.writer.view.story, creator(id)
        if n not in self._added_in_play:
            earlier = n < self.session.entry and not marked_secret(story, n)
            self._added_in_play[n] = earlier and self.writer.is_in_session(n)
        return self._added_in_play[n]

    def introduce(self, foes: Iterable[str] = ()) -> None:
        """Word the meetings so far. A fight introduces its own foes, if they are their whole group."""
        introduced, cast = set(foes), self.writer.state.characters
        for line, met, again in self._meetings:
            others = {cast[id].group or id for id in met if id not in introduced}
            if ids := [id for id in met if (cast[id].group or id) in others]:
                line.text = sentence(f"The party meets {together(self.writer.state, ids)}{' again' if again else ''}")
                line.subjects = self.writer.known(ids)
        self._meetings = []
