"""The writer of one session's lines, which the parts of the account share."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ....events.common import SessionEnded, SessionStarted
from ....projections.review.account import Kind, Line, Topic
from ....projections.state import AnyState
from ...history.story import Slot
from ...wording.entry_view import EntryView
from ..stage import LONGEST_SESSION, backwards
from ..viewpoint import Viewpoint

_KINDS: dict[Topic, Kind] = {"session": "session", "scene": "scene", "note": "note", "reading": "note"}


class LineWriter:
    """The lines so far. `state` keeps pace with the walk. A line that is left without a text is dropped in the end."""

    def __init__(self, view: Viewpoint, state: AnyState) -> None:
        self.view, self.state, self.lines = view, state, list[Line]()

    def add(self, entry: EntryView, topic: Topic, text: str = "", subjects: Iterable[str] = ()) -> Line:
        line = Line(
            entry.entry, _KINDS.get(topic, "turn"), text, entry.secret, topic=topic, subjects=self.known(subjects),
            session=entry.session or None, scene=self.state.scene, day=self.state.records.day,
        )  # fmt: skip
        self.lines.append(line)
        return line

    def known(self, subjects: Iterable[str]) -> tuple[str, ...]:
        """Today's ids for those of these subjects that the reader knows of."""
        today = self.view.state
        return tuple(dict.fromkeys(filter(today.exists, map(today.records.subjects.today, subjects))))

    def is_hero(self, id: str) -> bool:
        """Not one who is an NPC today and never had a player: they were most likely added without `kind=npc`."""
        cast = self.state.characters
        if id not in cast.hero_ids:
            return False
        return bool((hero := cast[id]).player) or (id in self.view.state.characters.hero_ids and self.view.sees(hero))

    def before(self, n: int) -> Iterator[Slot]:
        """The slots before an entry, the latest first, for as far back as a session can be."""
        story = self.view.story
        return islice(backwards(story, story.at(n).position(n)), LONGEST_SESSION)

    def is_in_session(self, n: int) -> bool:
        """Whether a session is under way just before an entry."""
        kinds = (type(event) for slot in self.before(n) for event in slot.events)
        return next((kind for kind in kinds if kind in (SessionStarted, SessionEnded)), None) is SessionStarted
