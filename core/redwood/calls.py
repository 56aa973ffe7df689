"""What a Redwood Narrator can call for: an attribute, to which each player may bring a skill, or fortune."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...events.base import Command
from ...events.common.calls import CallForRoll
from ...events.redwood import commands as c
from ...projections.redwood.character import ATTRIBUTES
from ...projections.redwood.state import RedwoodState
from ..rules import names
from ..rules.common.calls import CallRules
from .rolls import SIDES

_FORTUNE = "Fortune"
_TESTS = (*map(str.capitalize, ATTRIBUTES), _FORTUNE)
_OTHER_USES = ("vs", "vs_difficulty", "or_die")


def _resolve(state: RedwoodState, call: CallForRoll) -> CallForRoll:
    return replace(call, what=names.match(call.what, _TESTS, "test", "Each player picks their own skill."))


def _test(what: str) -> tuple[type[Command], Mapping[str, str]]:
    return (c.Fortune, {}) if what == _FORTUNE else (c.Test, {"attribute": what.lower()})


CALL_RULES = CallRules("difficulty", lambda state: _TESTS, _resolve, _test, _OTHER_USES, range(-SIDES, SIDES + 1))
