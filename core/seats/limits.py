"""The limits on what a seat records. They are judged on the players' view, so a refusal tells no secret."""

from msgspec.structs import fields, replace

from ...events.base import Command, followed
from ...events.common import Roll
from ...projections.state import Character
from ..errors import Refusal
from ..queries import preflight
from ..queries.view import View
from ..rules import people
from ..rules.ruling import AnyRuling
from . import own_part
from .calls import as_answer
from .moves import MOST_MODIFIER
from .rules import narrator_only, seat_rules

AT_ANY_SEAT: dict[type[Command], str] = {Roll: "expression who dice", **own_part.ALLOWED}
# All that a seat learns when something that it cannot see is in the way.
UNEXPLAINED = "That cannot be recorded from your seat just now.", "Ask the Narrator."


def permitted(view: View, hero: Character, asked: Command) -> Command:
    """The command to record for a seat. Its names, and what it follows, are those that the players know."""
    allowed = {**AT_ANY_SEAT, **seat_rules(view.game).allowed}.get(type(asked))
    if allowed is None:
        raise narrator_only("That")
    if _given(asked).difference(allowed.split(), ("follows", "call")):
        raise narrator_only("Part of that")
    asked = people.identify(view.state, asked)
    if any(map(people.by_result, people.plurals(asked))):
        raise narrator_only("A line for those who failed or passed")
    if type(asked) in own_part.ALLOWED:
        command = own_part.resolved(view, hero, asked)
        _attempt(view, command)
        return command
    actors = [getattr(asked, "who", None)] if hasattr(asked, "who") else people.named(asked)
    if set(actors) != {hero.id}:
        raise Refusal(f"This seat acts only as {hero.name}.")
    if abs(getattr(asked, "mod", 0)) > MOST_MODIFIER:
        raise narrator_only(f"A modifier beyond {MOST_MODIFIER}")
    asked = as_answer(view, hero, asked)
    named = followed(asked)
    command = preflight.resolved(view, replace(asked, follows=None) if named else asked)
    if named and named != followed(command):
        raise Refusal(f"#{named} is no longer {hero.name}'s latest roll.", "Nothing was spent.")
    seat_rules(view.game).check(view.state, hero, command)
    if {check.who for check in _attempt(view, command).checks} & {
        each.id for each in view.heroes(view.state) if each.id != hero.id
    }:
        raise narrator_only("Another player's roll")
    follows = followed(command)
    return replace(asked, follows=follows) if follows else asked


def _given(command: Command) -> set[str]:
    """The fields that are not at their defaults."""
    defaults = {
        each.name: each.default_factory() if callable(each.default_factory) else each.default
        for each in fields(command)
    }
    return {name for name, default in defaults.items() if getattr(command, name) != default}


def _attempt(view: View, command: Command) -> AnyRuling:
    try:
        return preflight.attempt(view, command)
    except Refusal as refusal:
        if preflight.rests_on_hidden_sheets(view, command, refusal):
            raise Refusal(*UNEXPLAINED) from None
        raise
