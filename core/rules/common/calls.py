"""The rules for a call for a roll, and for the tests that answer one. A game has its part in `core/<game>/calls.py`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from ....events.base import Command
from ....events.common.calls import CALL, CallAnswered, CalledOff, CallForRoll, CallOff, RollCalled, answered
from ....projections.state import AnyState
from ...errors import Hint, Refusal
from .. import people
from ..game import Game, Rules
from ..ruling import AnyRuling, Decider

RULES = Rules()


class CallRules(Struct, frozen=True):
    """The tests that a game's Narrator can call for."""

    figure: str  # the field that says how hard a test is: `tn` or `difficulty`
    offered: Callable[[Any], Iterable[str]]  # given the state, the tests by their names
    resolve: Callable[[Any, CallForRoll], CallForRoll]  # given the state too, it spells out the test and its figure
    test: Callable[[str], tuple[type[Command], Mapping[str, str]]]  # the command that makes a test, and its fields
    other_uses: Sequence[str] = ()  # the fields that make it another test, such as an opposed one
    difficulties: range = range(0)


def call_rules(game: Game) -> CallRules:
    rules: CallRules = import_module(".calls", type(game).__module__).CALL_RULES
    return rules


@RULES.resolves(CallForRoll, with_game=True)
def _resolve_call(game: Game, state: AnyState, command: CallForRoll) -> CallForRoll:
    rules = call_rules(game)
    if not command.cast:
        raise Refusal("That calls on nobody.", Hint("Name those who roll, or the party.", field="cast"))
    if rules.figure == "tn" and command.difficulty:
        raise Refusal(f"A test in {game.title} has a TN.", Hint("Give it with --tn.", field="tn"))
    if rules.figure != "tn" and command.tn is not None:
        hint = Hint("Add to it with --difficulty.", field="difficulty")
        raise Refusal(f"In {game.title}, each character has their own TN.", hint)
    if command.difficulty and command.difficulty not in (span := rules.difficulties):
        hint = Hint("It is added to the TN, so a harder task has a lower number.", field="difficulty")
        raise Refusal(f"Difficulty runs from {span[-1]:+} to {span[0]:+}.", hint)
    return rules.resolve(state, command)


def _in_the_open(ruling: AnyRuling) -> None:
    if ruling.secret:
        hint = Hint("Keep only its TN from them with --hide-tn, or test in secret.", field="hide_tn")
        raise Refusal("The players must hear a call.", hint)


@RULES.decides(CallForRoll)
def _call(ruling: AnyRuling, command: CallForRoll) -> None:
    _in_the_open(ruling)
    cast = [ruling.who(id) for id in command.cast]
    for character in cast:
        if character.gone:
            raise Refusal(
                f"{character.name} is {character.state}, and cannot roll.", Hint("Leave them out.", field="cast")
            )
    ruling.emit(RollCalled(ruling.entry, command.cast, command.what, command.tn, command.difficulty, command.hide_tn))
    ruling.result["waiting"] = [each.name for each in cast]


@RULES.resolves(CallOff)
def _resolve_call_off(state: AnyState, command: CallOff) -> CallOff:
    if not state.records.calls:
        raise Refusal("No call for a roll is open.", Hint("Make one like {}.", "call party", blank="WHAT"))
    return replace(command, entry=command.entry or next(reversed(state.records.calls)))


@RULES.decides(CallOff)
def _call_off(ruling: AnyRuling, command: CallOff) -> None:
    _in_the_open(ruling)
    ruling.emit(CalledOff(_open_call(ruling, command.entry or 0).entry))


def _open_call(ruling: AnyRuling, entry: int) -> RollCalled:
    call: RollCalled | None = ruling.state.records.calls.get(entry)
    if call is None:
        raise Refusal(
            f"#{entry} is not an open call for a roll.", Hint("`rosebook call` lists those that are.", field="entry")
        )
    ruling.uses.append(f"{CALL}{entry}")
    return call


def _unset(command: Command, names: Iterable[str]) -> dict[str, Any]:
    return {each.name: each.default for each in fields(command) if each.name in names}


def without_figure(game: Game, command: Command) -> Command:
    """A test that leaves it to its call how hard it is."""
    return replace(command, **_unset(command, [call_rules(game).figure]))


def answerable(game: Game, state: AnyState, command: Command, members: Iterable[str]) -> list[RollCalled]:
    """The open calls that ask all of these characters for this resolved test, the latest first."""
    rules, rollers = call_rules(game), set(members)
    if not rollers or replace(command, **_unset(command, rules.other_uses)) != command:
        return []

    def asks_for_it(call: RollCalled) -> bool:
        kind, fixed = rules.test(call.what)
        return type(command) is kind and all(getattr(command, name) == value for name, value in fixed.items())

    return [call for call in reversed(state.records.calls.values()) if rollers <= set(call.cast) and asks_for_it(call)]


def attached(game: Game, state: AnyState, command: Command, results: people.Results) -> Command:
    """A test as the answer to a call that waits for it, unless it was given another TN or difficulty."""
    if answered(command):
        return command
    bare, figure = without_figure(game, command), call_rules(game).figure
    for call in answerable(game, state, command, people.members(state, people.actor(command), results)):
        if bare == command or getattr(command, figure) == getattr(call, figure):
            return people.with_fields(bare, call=call.entry)
    return command


def answering(game: Game, decide: Decider) -> Decider:
    """A test's decider, for one character's answer. The call gives the TN, so amending the call ripples here."""

    def answer(ruling: AnyRuling, command: Command) -> None:
        call, character = _open_call(ruling, answered(command)), ruling.who(people.actor(command))
        if character.id not in call.cast:
            raise Refusal(f"The call in #{call.entry} does not wait for {character.name}.", "Each rolls once for it.")
        ruling.emit(CallAnswered(character.id, call.entry))
        if without_figure(game, command) == command:
            figure = call_rules(game).figure
            command = replace(command, **{figure: getattr(call, figure)})
        decide(ruling, command)

    return answer
