"""Secrets that come to light, in the account."""

from ....events import common as c
from ....projections.review.account import Line, Session
from ...wording.entry_view import EntryView
from ...wording.phrasing import sentence
from ...wording.telling import because, together
from ..threads import written
from .writer import LineWriter


class Reveals:
    """What one session reveals of the secrets that were recorded before it.

    A `reveal` has no place in the story, so it is found among the entries that the walk steps over.
    """

    def __init__(self, writer: LineWriter, session: Session) -> None:
        self.writer, self.session = writer, session
        self._last: EntryView | None = None  # that the walk came to, and that was not inserted
        self._learned: list[tuple[Line, list[str]]] = []

    def see(self, entry: EntryView, day: int | None) -> None:
        """Tell of those that come before an entry. `day` is the one before it, too."""
        if not entry.inserted:
            self.tell_until(entry.entry, day)
            self._last = entry

    def tell_until(self, end: int, day: int | None) -> None:
        """Tell of those after the last entry seen, and before the entry `end`."""
        story, last = self.writer.view.story, self._last
        if last is None or not last.session or self.session.ended_at:
            return
        for by in range(last.entry + 1, min(end, story.head + 1)):
            n = story.changes(by).reveals
            if 0 < n < self.session.entry and story.stands(by) and story.stands(n) and not story.secret(n):
                line = Line(n, "turn", "", topic="reveal", session=last.session, scene=last.scene, day=day)
                self._word(line)
                self.writer.lines.append(line)

    def _word(self, line: Line) -> None:
        view = self.writer.view
        if isinstance(asked := view.story.asked(line.entry), c.Note) and not asked.file:
            line.text = sentence(f"It comes to light: {written(view, line.entry).text}")
        elif isinstance(asked, c.Add):
            added = view.story.slot(line.entry).events
            self._learned.append((line, [x.who for x in added if isinstance(x, c.CharacterAdded | c.SubjectAdded)]))

    def finish(self) -> None:
        """Those who also had a part in the session need no other introduction."""
        state = self.writer.state
        for line, ids in self._learned:
            if ids := [id for id in ids if state.exists(id) and id not in self.session.meetings]:
                line.text = because(
                    f"The party learns of {together(state, ids)}", state.records.subjects[ids[0]].summary
                )
