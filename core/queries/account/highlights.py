"""The few lines of the last session that "Previously" reads aloud."""

from collections import Counter

from ....projections.review.account import Line, Topic
from ....projections.state import AnyState
from ...history.story import Slot, Story
from ..explaining import Explained
from ..redaction import Redactor
from ..replay import Replayer
from ..viewpoint import Viewpoint
from . import session_from, start_before

MOST_LINES = 5
LONGEST_LINE = 240  # characters
FURTHEST_BACK = 500  # entries
# The topics that are told, the most urgent lowest. Only a `task` may tell of a roll: see `_QuickRedactor`.
_RANKS: dict[Topic, int] = {
    "death": -2, "party": -1, "note": 0, "reveal": 0, "fight": 0, "thread": 1, "level": 1, "task": 1, "journey": 2,
    "meeting": 2, "bond": 3,
}  # fmt: skip


class _QuickRedactor(Redactor):
    """A redactor for lines that tell of no roll but an advanced test. To judge each one again would double the time."""

    def explain(self, story: Story, slot: Slot, state: AnyState) -> Explained | None:
        return super().explain(story, slot, state) if any(hasattr(each, "task") for each in slot.events) else None


def highlights(view: Viewpoint) -> list[Line]:
    """The lines that matter most in the session before this one, or in the end of a long one."""
    end = start_before(view, view.end, FURTHEST_BACK) if view.state.in_session else view.end
    start = start_before(view, end, FURTHEST_BACK)
    replayer = Replayer(view.timeline, _QuickRedactor(view.timeline) if view.players else None)
    lines = {each.text: each for each in session_from(view, start, end, replayer).lines if _is_news(view, each)}
    # The latest of each topic comes before the next of any, so that three fights do not crowd out the rest.
    later, ranks = Counter[str](), {}
    for text, line in reversed(lines.items()):
        ranks[text] = _RANKS[line.topic] + later[line.topic]
        later[line.topic] += 1
    chosen = sorted(ranks, key=ranks.__getitem__)[:MOST_LINES]
    return [line for text, line in lines.items() if text in chosen]


def _is_news(view: Viewpoint, line: Line) -> bool:
    """Not a thread that opens, since the open ones are listed anyway, nor a meeting with a mere name."""
    if line.topic not in _RANKS or len(line.text) > LONGEST_LINE or line.thread == line.entry:
        return False
    if line.topic == "meeting":
        return any(view.state.records.subjects[id].summary for id in line.subjects)
    return bool(line.session) or line.kind != "note"
