"""Where in the story the other copy's entries go: at its end, unless one belongs before something of ours.

One goes before the end of the session that it was played in, before the close of the call that it answers, and before
a later change of ours to the same key. The entries before it go along, so that their own order holds.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ....events import common as c
from ....events.entry import Position
from ...history.story import Slot, Story
from ...history.timeline import Timeline
from ...history.walk import END
from ...rules.names import creator
from .conflicts import Conflict, overruled
from .copies import Copies

# Whose or what it is, and the key.
Setting = tuple[str, str]

_SESSION_MARKS = (c.SessionStarted, c.SessionEnded)


class Placement:
    """The positions of the entries that are about to arrive, by our numbers."""

    def __init__(self, copies: Copies) -> None:
        self.copies, self.conflicts, self.overtaken = copies, list[Conflict](), set[int]()
        self._ours = list(copies.ours.slots(copies.shared - 1, copies.ours.head))
        theirs = copies.theirs.slots(copies.shared - 1, copies.theirs.head)
        self._theirs = {copies.lineage.number(slot.n): slot for slot in theirs if slot.standing}
        self._new = [copies.lineage.number(n) for n in copies.lineage.new]
        self._before = dict.fromkeys(self._new, END)
        self._after = {n: self._latest_needed(n) for n in self._new}
        self._by_settings()
        self._by_moments()
        self.positions = self._positions()

    def _position(self, n: int) -> Position:
        return self.copies.ours.at(n).position(n) if n <= self.copies.ours.head else ()

    def _latest_needed(self, n: int) -> Position:
        if not (slot := self._theirs.get(n)):
            return ()
        needed = {self.copies.theirs.follows(slot.n), *slot.links.causes, *map(creator, slot.links.uses)} - {0}
        return max((self._position(self.copies.lineage.number(each)) for each in needed), default=())

    def _go_before(self, n: int, position: Position) -> None:
        """Unless it, or one before it, has to come after that."""
        if n in self._before and position > self._floors[n]:
            self._before[n] = min(self._before[n], position)

    def _by_settings(self) -> None:
        copies = self.copies
        own = {slot.n: dict(_settings(copies.ours, slot)) for slot in self._ours if slot.n > copies.shared}
        other = {
            n: dict(_settings(copies.theirs, slot, copies)) for n, slot in self._theirs.items() if n > copies.shared
        }
        setters: defaultdict[Setting, list[int]] = defaultdict(list)
        for n, settings in own.items():
            for setting in settings:
                setters[setting].append(n)
        disputed = {setting for n in self._new for setting in other.get(n, ()) if setting in setters}
        lists = ([n for n, settings in side.items() if not disputed.isdisjoint(settings)] for side in (own, other))
        order, values = copies.in_order(*lists), own | other
        latest: dict[Setting, int] = {}  # of ours so far, and then of ours still to come
        for n in order:
            if n in self._after:
                self._after[n] = max([self._after[n], *(self._position(latest[s]) for s in values[n] if s in latest)])
            else:
                latest |= dict.fromkeys(values[n], n)
        self._floors = dict(zip(self._new, accumulate(map(self._after.__getitem__, self._new), max), strict=True))
        latest = {}
        for n in reversed(order):
            if n not in self._after:
                latest |= dict.fromkeys(values[n], n)
            for setting in latest.keys() & values[n] if n in self._after else ():
                self._go_before(n, self._position(latest[setting]))
        self._note_overruled(order, values, disputed)

    def _note_overruled(self, order: list[int], values: dict[int, dict[Setting, Any]], disputed: set[Setting]) -> None:
        """Name each key to which the copies last gave different values."""
        last: dict[tuple[Setting, bool], int] = {(s, n in self._after): n for n in order for s in values[n]}
        for setting in sorted(disputed):
            own, arriving = last.get((setting, False)), last.get((setting, True))
            if own and arriving and self.copies.concurrent(own, arriving):
                lost, won = (arriving, own) if self._before[arriving] <= self._position(own) else (own, arriving)
                was, now = values[lost][setting], values[won][setting]
                if was != now and _RELATIVE not in (was, now):
                    self.conflicts.append(overruled(lost, setting[1], lost, was, won, now))

    def _by_moments(self) -> None:
        ends: dict[int, Position] = {}  # of our sessions and calls, by the entry that began each
        for session, slot in _sessions(self.copies.here, {slot.n: slot for slot in self._ours}, self.copies.shared):
            if session is not None and any(isinstance(each, _SESSION_MARKS) for each in slot.events):
                ends.setdefault(session, slot.position)
        closings = [slot for slot in self._ours if slot.events and isinstance(slot.events[0], _CLOSE_CALLS)]
        for session, slot in _sessions(self.copies.there, self._theirs, self.copies.shared):
            n = self.copies.lineage.number(slot.n)
            if session in ends and n in self._after:
                if any(isinstance(each, c.SessionEnded) for each in slot.events):
                    self.overtaken.add(n)
                elif not any(isinstance(each, c.SessionStarted) for each in slot.events):
                    self._go_before(n, ends[session or 0])
            for answer in (each for each in slot.events if isinstance(each, c.CallAnswered)):
                called = self._position(call := self.copies.lineage.number(answer.call))
                later = (
                    each
                    for each in closings
                    if each.position > called and getattr(each.events[0], "call", call) == call
                )
                if called and (closing := next(later, None)):
                    self._go_before(n, closing.position)

    def _positions(self) -> dict[int, Position]:
        copies, first = self.copies, self.copies.ours.head + 1
        anchors = dict(zip((slot.position for slot in self._ours[1:]), self._ours, strict=False))
        bounds = accumulate(map(self._before.__getitem__, reversed(self._new)), min)
        positions: dict[int, Position] = {}
        for n, bound in zip(self._new, reversed(list(bounds)), strict=True):
            if place := copies.theirs.changes(copies.arriving[n]).place:
                anchor = copies.lineage.number(place[-3])
                start = positions.get(anchor) or self._position(anchor) if copies.numbers(place[-3:-2]) else (anchor,)
                positions[n] = (*start, -copies.lineage.number(-place[-2]), n)
            elif bound == END:
                positions[n] = (n,)
            else:
                positions[n] = (*(anchors[bound].position if bound in anchors else (copies.shared,)), -first, n)
        return positions


_RELATIVE = object()  # the value of a key that is added to or taken from
_CLOSE_CALLS = (c.SceneStarted, *_SESSION_MARKS, c.CalledOff)


def _settings(story: Story, slot: Slot, copies: Copies | None = None) -> Iterator[tuple[Setting, Any]]:
    """The keys of sheets, definitions and rules to which a slot gives a value. With `copies`, it is theirs."""
    for event in map(copies.renumber, slot.events) if copies and _sets(slot) else slot.events:
        if isinstance(event, c.SheetSet):
            for key, value in event.keys.items():
                yield (event.who, key.rstrip("+-")), _RELATIVE if key.endswith(("+", "-")) else value
        elif isinstance(event, c.RuleChanged):
            yield ("rule", event.name), event.value
    if any(isinstance(event, c.Defined | c.CalendarDefined) for event in slot.events):
        command = story.asked(slot.n)
        for each in command.definitions if isinstance(command, c.DefineMany) else (command,):
            if isinstance(each, c.Define):
                yield from (((f"{each.kind} {each.name.casefold()}", key), value) for key, value in each.keys.items())


def _sets(slot: Slot) -> bool:
    return any(isinstance(event, c.SheetSet) for event in slot.events)


def _sessions(timeline: Timeline, slots: dict[int, Slot], shared: int) -> Iterator[tuple[int | None, Slot]]:
    """The slots since the copies parted, each with the entry that began the session before it. 0 began before."""
    session = 0 if timeline.state(shared - 1).in_session else None
    for n, slot in slots.items():
        yield session, slot
        for event in slot.events:
            if isinstance(event, _SESSION_MARKS):
                session = n if isinstance(event, c.SessionStarted) else None
