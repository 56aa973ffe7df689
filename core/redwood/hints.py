"""Hints: what the table can do next, or must not forget."""

from collections.abc import Iterator

from ...events import common
from ...events.base import Command, followed
from ...events.redwood import commands as c
from ...projections.redwood.state import RedwoodState
from ..prose import counted, listed, quoted
from ..rules import people


def hints(state: RedwoodState, command: Command) -> Iterator[str]:
    if isinstance(command, c.Testing) or followed(command):
        yield from _after_test(state, command)
    elif isinstance(command, c.RollUsage) and (die := state.world.usage.get(command.usage)):
        yield f"{die.name} is at d{die.sides}." if die.sides else f"{die.name} is spent."
    elif isinstance(command, common.EndSession):
        yield from _marked(state)
    elif isinstance(command, common.Add) and command.keys.get("kind", "npc" if command.count else "pc") == "pc":
        missing = (key for key in ("hp", "stress_limit") if not {key, f"max_{key}"} & command.keys.keys())
        yield from (f"No {key} was given, so it is 0: `set {quoted(command.name)} {key}=N`." for key in missing)


def _after_test(state: RedwoodState, command: Command) -> Iterator[str]:
    rollers = state.world.last_tests if isinstance(command, c.GroupTest) else people.named(command)
    tests = [test for id in rollers if (test := state.world.last_tests.get(id))]
    latest = max((test.entry for test in tests), default=0)
    for test in (test for test in tests if test.entry == latest):
        character = state.characters[test.who]
        name = quoted(character.name)
        if character.kind != "pc" or character.state != "standing":
            continue
        if test.grade == "critical-failure":
            yield f"{character.name} must `exert {name}`, or suffer some other hindrance."
        elif test.grade == "critical-success" and isinstance(command, c.Test | c.GroupTest | c.Fortune):
            yield f"{character.name} gains some further effect."


def _marked(state: RedwoodState) -> Iterator[str]:
    for character in state.with_marks():
        if character.state != "dead" and character.presence != "retired" and (marks := character.marked()):
            skills = listed((f"{skill} ({counted(count, 'mark')})" for skill, count in marks.items()), most=200)
            line = f"improve {quoted(character.name)} {quoted(next(iter(marks)))}"
            yield f"{character.name} may improve {skills}: `{line}`."
