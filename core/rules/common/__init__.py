"""The way of any command to its rules: a game's own, or the common ones here, one module for each subject."""

from typing import Any

from msgspec.structs import replace

from ....events.base import Command
from ....projections.state import AnyState
from ...clock import Clock
from .. import people
from ..game import Game, HouseRule, LazyRules, Rules, subject_of
from ..ruling import AnyRuling

HOUSE_RULES = {"dice": HouseRule("auto", "`table`: Rosebook rolls nothing for a player character", ("auto", "table"))}

_COMMON = LazyRules(__name__)


def rules_for(game: Game, kind: type[Command]) -> Rules:
    rules = game.rules_for(kind) or _COMMON.find(kind, [subject_of(kind)])
    assert rules, f"{kind.__name__} has no decider"
    return rules


def resolve(game: Game, state: AnyState, command: Command, secret: bool = False, *, clock: Clock) -> Command:
    """The command as it will be stored. Its characters are ids already, or words for several, which it keeps."""
    if secret and (action := game.follows_in_secret(state, command)):
        follows: dict[str, Any] = {"follows": action}
        command = replace(command, **follows)
    if not people.plurals(command):
        return _resolve(game, state, command, clock)
    members = people.expanded(state, command)
    resolved = _resolve(game, state, members, clock)
    kept = [name for name in people.people_of(type(command)) if getattr(resolved, name, None) == getattr(members, name)]
    return replace(resolved, **{name: getattr(command, name) for name in kept})


def _resolve(game: Game, state: AnyState, command: Command, clock: Clock) -> Command:
    rules = rules_for(game, type(command))
    if stamp := rules.stampers.get(type(command)):
        command = stamp(game, command, clock())
    if resolver := rules.resolvers.get(type(command)):
        command = resolver(game, state, command)
    return command


def decide(game: Game, ruling: AnyRuling, command: Command) -> None:
    if words := people.plurals(command):
        ruling.reads += words
        command = people.expanded(ruling.state, command)
        ruling.reads += people.named(command)
    rules_for(game, type(command)).deciders[type(command)](game, ruling, command)
