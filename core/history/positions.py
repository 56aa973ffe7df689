"""Finding a place in the story: an entry, a session, an encounter or a round."""

import re

from ...events.common import SessionEnded, SessionStarted
from ...events.entry import Position
from ...projections.state import AnyState
from ..errors import Refusal
from ..store.snapshots import FOREVER
from .story import Story
from .timeline import Timeline, after
from .walk import END as END
from .walk import START as START
from .walk import Walk

_SESSION_MARKS = frozenset((SessionStarted, SessionEnded))


def no_entry(entry: int) -> Refusal:
    return Refusal(f"There is no entry {entry}.", "`rosebook log` shows the entries and their numbers.")


def known(story: Story, entry: int) -> int:
    if not 1 <= entry <= story.head:
        raise no_entry(entry)
    return entry


def _after_entry(story: Story, entry: int) -> Position:
    return after(story.at(known(story, entry)).position(entry))


def locate(timeline: Timeline, point: str) -> Position:
    """The position that the story reaches at a point: every slot before it has happened."""
    if point.isascii() and point.isdigit() and len(point) <= 12:  # the usual point needs no pattern compiled
        return _after_entry(timeline.story, int(point))
    pattern = r"#?(\d{1,12})|session:(\d{1,9})|encounter:(\d{1,9})(?:/round:(\d{1,9}))?"
    found = re.fullmatch(pattern, point.lower().replace(" ", ""), re.ASCII)
    if not found:
        raise Refusal(
            f"Cannot read '{point[:40]}' as a point in the story.",
            "Write 42, session:3, encounter:5 or encounter:5/round:2.",
        )
    entry, session, encounter, round = (int(part) if part else None for part in found.groups())
    if entry is not None:
        return _after_entry(timeline.story, entry)
    if session is not None:
        return session_span(timeline, session)[1]
    assert encounter is not None
    start = _reach(timeline, 1, 2 * encounter - 1, "encounter")[0]
    if round is None:
        return _end(timeline, 1, encounter)
    walk = timeline.walk(start)
    for slot in walk:
        state = walk.apply()
        if state.progress()[1] != 2 * encounter - 1:
            break
        if state.round >= round >= 1:
            return after(slot.position)
    raise Refusal(f"Encounter {encounter} has no round {round}.", f"Try --at encounter:{encounter}.")


def session_span(timeline: Timeline, session: int) -> tuple[Position, Position]:
    return _reach(timeline, 0, 2 * session - 1, "session")[0], _end(timeline, 0, session)


def _end(timeline: Timeline, which: int, number: int) -> Position:
    position, state = _reach(timeline, which, 2 * number)
    # One that was never ended stops where the next begins.
    return after(position) if state.progress()[which] == 2 * number else position


def _reach(timeline: Timeline, which: int, mark: int, needed: str = "") -> tuple[Position, AnyState]:
    """The first slot that takes a mark of `State.progress` so far, and a state with the marks just after it."""
    marks = [FOREVER, FOREVER]
    marks[which] = min(mark, FOREVER)
    root, state = timeline.snapshot(timeline.story.head, *marks)
    slots = timeline.story.slots(root, timeline.story.head)
    if which == 0:  # no other event moves a session's mark
        slots = (slot for slot in slots if not _SESSION_MARKS.isdisjoint(map(type, slot.events)))
    walk = Walk(timeline.game.fold, state, slots)
    for slot in walk:
        if walk.apply().progress()[which] >= mark > 0:
            return slot.position, state
    if needed:
        count = (state.session, state.encounters)[which]
        hint = f"The latest is {needed} {count}." if count else f"No {needed} has started yet."
        raise Refusal(f"There is no {needed} {(mark + 1) // 2}.", hint)
    return END, state
