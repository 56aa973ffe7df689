"""The tests that entries rest on: who passed one, and which one a line means.

A result is read from the test's own slot, however far back that is, so the state keeps none.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import replace

from ...events.base import AND, Cause, Command, Event
from ...events.common import CallForRoll, RollCalled, SceneStarted, SessionStarted
from ...events.common.calls import answered
from ...events.entry import Position, Version, Workings
from ...projections.state import AnyState
from ..errors import Refusal
from ..rules import people
from . import calls
from .story import Slot, Story

LOOK_BACK = 50  # roots, at a time


class StoryResults:
    """The results of a story's tests. `note` gives it those that are decided anew, and not stored yet."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self._known: dict[int, Mapping[str, bool]] = {}
        self._unstored: dict[int, tuple[Version[Event], Workings[Command]]] = {}

    def __call__(self, test: int) -> Mapping[str, bool]:
        if test not in self._known:
            self._known[test] = self._read(test)
        return self._known[test]

    def note(self, version: Version[Event], workings: Workings[Command]) -> None:
        self._unstored[version.slot] = version, workings
        self._known.pop(version.slot, None)

    def _read(self, test: int) -> Mapping[str, bool]:
        story = self.story
        if test in self._unstored:
            version, workings = self._unstored[test]
            return story.codec.game.results(workings, version.events)
        if not (0 < test <= story.head and (slot := story.slot(test)).standing):
            return {}
        return story.codec.game.results(story.workings(test, slot.by), slot.events)


def resting_on(story: Story, after: int) -> dict[int, set[int]]:
    """For each test after a root, the slots that rest on it in any of their versions."""
    log, slots = story.log, defaultdict[int, set[int]](set)
    stored = [(n, story.recorded(n).links) for n in log.holding("links", "causes", after)]
    for changes in map(story.changes, log.holding("changes", "causes", after)):
        stored += ((each.slot, each.links) for each in changes.versions)
    for slot, links in stored:
        for test in links.causes:
            slots[test].add(slot)
    return slots


def may_be_rested_on(story: Story, n: int) -> bool:
    """Whether a slot is a test, or may have been one in another version. That is far quicker than `resting_on`."""
    return n in story.at(n).versions or _is_test(story, n)


def pinned(
    story: Story, state: AnyState, position: Position, command: Command, secret: bool, known: Collection[int] = ()
) -> Command:
    """A command that has just been typed, with the tests that it rests on fixed. `state` is that at its position.

    The `known` tests were checked when it was first typed.
    """
    words = [word for word in people.plurals(command) if people.by_result(word)]
    if not (words or command.because):
        return command

    def checked(entry: int) -> int:
        return entry if entry in known else _test(story, position, entry)

    def gathered(test: int) -> list[int]:
        if test in known:
            return [test]
        calls.require_answers(state, test)
        return calls.tests_of(story, test, position)

    because = checked(command.because.entry) if command.because else 0
    meant = {word: checked(people.test_of(word) or because or latest_test(story, position)) for word in words}
    tests = {word: gathered(test) for word, test in meant.items()}
    for test in {because}.union(*tests.values()) - {0, *known}:
        if story.secret(test) and not secret:
            hint = f"Add --secret, or first `rosebook reveal {test}`."
            raise Refusal(f"That rests on #{test}, a secret test, and would give it away.", hint)

    def fixed(who: str) -> str:
        return AND.join(_numbered(part, tests[part]) if part in tests else part for part in people.parts(who))

    command = people.map_people(command, fixed, lambda who: [fixed(who)])
    if not command.because:
        return command
    passed = command.because.passed
    if passed is None and because in meant.values():  # those who failed or passed follow the test by themselves
        passed = {}
    elif passed is None:
        because = calls.bearing_on(story, because, position, people.named(command))
        passed = _bearing(state, command, StoryResults(story), because)
    return replace(command, because=Cause(because, passed))


def _numbered(word: str, tests: Iterable[int]) -> str:
    """`failed` or `passed` as it is stored: once for each test, as a call has one for each answer."""
    return AND.join(f"{word.partition('#')[0]}#{test}" for test in tests)


def _bearing(state: AnyState, command: Command, results: StoryResults, test: int) -> dict[str, bool]:
    """The results that bear on a command: those of its own characters if they took part, and else everyone's."""
    words = (*people.named(command), *people.plurals(command))
    own = {id for word in words for id in people.members(state, word, results)}
    return {who: passed for who, passed in results(test).items() if who in own} or dict(results(test))


def _test(story: Story, position: Position, entry: int) -> int:
    """The slot of a test that may be rested on, from its own number or that of its amendment or reroll."""
    if entry > story.head:
        raise Refusal(f"There is no entry {entry}.", "`rosebook log` shows the entries and their numbers.")
    n = story.changes(entry).amends or entry
    if story.has_slot(n) and story.follows(n) and not _is_test(story, n):
        n = story.follows(n)
    if not story.stands(n):
        raise Refusal(f"#{n} is undone, so nothing can rest on it.", f"`rosebook redo {n}` brings it back.")
    if story.at(n).position(n) >= position:
        raise Refusal(f"#{n} does not come before that in the story.", "An entry rests on an earlier test.")
    if not (story.has_slot(n) and _is_test(story, n)):
        raise Refusal(f"#{n} is not a test.", "`rosebook log` shows the entries and their numbers.")
    return n


def _is_test(story: Story, n: int) -> bool:
    workings, game = story.workings(n, story.slot(n).by), story.codec.game
    named = isinstance(workings.command, (*game.tests, CallForRoll))
    return named or any(check.kind == "test" for check in workings.checks)


def latest_test(story: Story, position: Position) -> int:
    """The scene's latest test that has a result. One such as `fatigue test failed` is itself only a consequence.

    An answer stands for its whole call.
    """
    results, tests = StoryResults(story), story.codec.game.tests
    for slot in _backwards(story, position):
        if isinstance(slot.events[0], SceneStarted | SessionStarted):
            break
        if isinstance(slot.events[0], RollCalled) and calls.awaited(story, slot.n, position):
            return slot.n
        command = story.asked(slot.n, skim=True)
        if isinstance(command, tests[0] if slot.links.causes else tests) and results(slot.n):
            return answered(command) or slot.n
    hint = "Name the characters, or an earlier test with --because N."
    raise Refusal("Nobody has failed or passed a test in this scene.", hint)


def _backwards(story: Story, position: Position) -> Iterator[Slot]:
    """The slots before a position that have events, the latest first."""
    for last in range(min(position[0], story.head), 0, -LOOK_BACK):
        story.cover(first := max(0, last - LOOK_BACK), last)
        slots = list(story.slots(first, last))
        yield from (slot for slot in reversed(slots) if slot.events and slot.position < position)


def members(story: Story, state: AnyState, typed: str) -> list[str]:
    """The ids that a name, a list or a word stands for at the end of a story."""
    words, end = people.parts(people.characters(state, typed)), (story.head + 1,)
    for index, word in enumerate(words):
        if people.by_result(word):
            test = _test(story, end, people.test_of(word) or latest_test(story, end))
            words[index] = _numbered(word, calls.tests_of(story, test, end))
    return people.members(state, AND.join(words), StoryResults(story))
