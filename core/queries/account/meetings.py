"""Whom the party meets, in the account."""

from collections.abc import Iterable
from itertools import islice

from ....events import common as c
from ....projections.review.account import Line, Session
from ...history.verdicts import marked_secret
from ...rules.names import creator
from ...wording.entry_view import EntryView
from ...wording.phrasing import sentence
from ...wording.telling import because, together
from ..stage import LONGEST_SESSION, backwards
from .writer import LineWriter


class Meetings:
    """The NPCs whom the heroes meet in one session."""

    def __init__(self, writer: LineWriter, session: Session) -> None:
        self.writer, self.session = writer, session
        self._met: set[str] = set()
        self.regulars: set[str] = set()  # those who had a part in the session before, and need no introduction
        self._meetings: list[tuple[Line, list[str], bool]] = []  # with whom, and whether it is not for the first time
        self._added_in_play: dict[int, bool] = {}  # by the entry of an `add`

    def meet(self, entry: EntryView, ids: Iterable[str]) -> None:
        """Tell of those NPCs who are new to this session. One with a summary has a line of their own."""
        writer, state = self.writer, self.writer.state
        for id in ids:
            if id in self._met or (id in self.regulars and not isinstance(entry.command, c.Enter)):
                continue
            if id in state.characters and not writer.is_hero(id) and not state.characters[id].gone:
                self._met.add(id)
                again = self._came_on_before(id)
                if not again and (summary := state.records.subjects[id].summary):
                    writer.add(entry, "meeting", because(f"The party meets {together(state, [id])}", summary), [id])
                    continue
                line, _, was_again = self._meetings[-1] if self._meetings else (None, [], False)
                if line is None or line is not writer.lines[-1] or again != was_again:
                    self._meetings.append((writer.add(entry, "meeting"), [], again))
                self._meetings[-1][1].append(id)

    def _came_on_before(self, id: str) -> bool:
        """Whether they were added, in the open, in the course of an earlier session."""
        story, n = self.writer.view.story, creator(id)
        if n not in self._added_in_play:
            place = story.at(n).position(n)
            earlier = n < self.session.entry and not marked_secret(story, n)
            kinds = (type(event) for slot in islice(backwards(story, place), LONGEST_SESSION) for event in slot.events)
            marks = (kind for kind in kinds if kind in (c.SessionStarted, c.SessionEnded))
            self._added_in_play[n] = earlier and next(marks, None) is c.SessionStarted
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
