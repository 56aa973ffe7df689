"""The way of any command to its rules: a game's own, or the common ones here, one module for each subject."""

from functools import cache

from msgspec.structs import replace

from ....events.base import Command, followed, is_plural
from ....events.common.calls import answered
from ....events.common.causes import Lapsed, NobodyConcerned
from ....projections.state import AnyState
from ...clock import Clock
from .. import people
from ..game import Game, HouseRule, LazyRules, Rules, subject_of
from ..ruling import AnyRuling, Decider

HOUSE_RULES = {"dice": HouseRule("auto", "`table`: Rosebook rolls nothing for a player character", ("auto", "table"))}

_COMMON = LazyRules(__name__)


@cache
def rules_for(game: Game, kind: type[Command]) -> Rules:
    rules = game.rules_for(kind) or _COMMON.find(kind, [subject_of(kind)])
    assert rules, f"{kind.__name__} has no decider"
    return rules


@cache
def _decider(game: Game, kind: type[Command]) -> Decider:
    return rules_for(game, kind).deciders[kind](game)


def resolve(
    game: Game,
    state: AnyState,
    command: Command,
    secret: bool = False,
    *,
    clock: Clock,
    results: people.Results = people.no_results,
) -> Command:
    """The command as it will be stored. Its characters are ids already, or words for several, which it keeps."""
    command = _spell_out(game, state, command, secret, clock, results)
    if state.records.calls and not secret and "call" in command.__struct_fields__:
        from . import calls

        return calls.attached(game, state, command, results)
    return command


def _spell_out(
    game: Game, state: AnyState, command: Command, secret: bool, clock: Clock, results: people.Results
) -> Command:
    if secret and (action := game.follows_in_secret(state, command)):
        command = people.with_fields(command, follows=action)
    who = people.actor(command)
    if getattr(command, "each", ()) and not is_plural(who):
        from .. import several

        several.check_rolls(state, command, [who], {})
        command = several.alone(command, who)
    if not (is_plural(who) or people.plurals(command)):
        return _resolve(game, state, command, clock)

    def members(word: str) -> list[str]:
        """If nobody failed, the line is still read, as it would be for the others."""
        return people.members(state, word, results) or _stand_ins(state, word, results)

    spelled = people.map_people(command, str, members)
    if is_plural(who):
        from .. import several

        resolved = several.resolve(state, spelled, members(who), lambda one: _resolve(game, state, one, clock))
    else:
        resolved = _resolve(game, state, spelled, clock)
    kept = [name for name in people.people_of(type(command)) if getattr(resolved, name, None) == getattr(spelled, name)]
    return replace(resolved, **{name: getattr(command, name) for name in kept})


def _stand_ins(state: AnyState, word: str, results: people.Results) -> list[str]:
    rollers = (who for part in people.parts(word) for who in results(people.test_of(part)))
    return [who for who in rollers if who in state.characters] or list(state.characters)[:1]


def _resolve(game: Game, state: AnyState, command: Command, clock: Clock) -> Command:
    rules, because = rules_for(game, type(command)), command.because
    if stamp := rules.stampers.get(type(command)):
        command = stamp(game)(command, clock())
    if resolver := rules.resolvers.get(type(command)):
        command = resolver(game)(state, command)
    return replace(command, because=because) if because else command


def decide(game: Game, ruling: AnyRuling, command: Command) -> None:
    if (cause := command.because) and not (cause.passed or {}).items() <= ruling.results(cause.entry).items():
        if not followed(command):
            ruling.emit(Lapsed(cause.entry))
            return
        # What a follow-up does is part of its action, and goes only if it is undone.
        ruling.object("cause", f"The result of #{cause.entry} has changed.")
    decider = _decider(game, type(command))
    if answered(command):
        from . import calls

        decider = calls.answering(game, decider)
    if people.holds_several(command):
        _decide_for_several(ruling, command, decider)
    else:
        decider(ruling, command)


def _decide_for_several(ruling: AnyRuling, command: Command, decider: Decider) -> None:
    """Decide a command that holds a list, or a word for several."""
    if words := people.plurals(command):
        _read(ruling, words)
        typed, command = command, people.expanded(ruling.state, command, ruling.results)
        ruling.reads += (named := people.named(command))
        ruling.by_word = set(named).difference(people.singles(typed))
        if any(getattr(typed, name, ()) and not getattr(command, name) for name in ("cast", "targets")):
            ruling.emit(NobodyConcerned())  # left to the game, an empty cast would be the party
            return
    if is_plural(people.actor(command)):
        from .. import several

        several.decide(ruling, command, decider)
    else:
        decider(ruling, command)


def _read(ruling: AnyRuling, words: list[str]) -> None:
    """Note what the members of these words depend on, for the search for ripples."""
    for word in words:
        ruling.reads += ruling.results(people.test_of(word)) if people.by_result(word) else [word]
