"""What a Blue Rose Narrator can call for: an ability or a focus, or a test against fatigue or corruption."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ...events.base import Command
from ...events.blue_rose import commands as c
from ...events.common.calls import CallForRoll
from ...projections.blue_rose.character import ABILITIES
from ...projections.blue_rose.state import BlueRoseState
from ..errors import Hint, Refusal
from ..rules import names
from ..rules.common.calls import CallRules
from .house_rules import DIFFICULTIES
from .tables import focuses

_SAVES: dict[str, type[Command]] = {"Fatigue": c.FatigueTest, "Corruption": c.CorruptionTest}


def _offered(state: BlueRoseState) -> Iterator[str]:
    heroes = state.characters.heroes()
    own = {focuses.read(focus, hero) for hero in heroes for focus in hero.focuses + hero.improved_focuses}
    listed = {focuses.spelled(ability, each) for ability, row in focuses.FOCUSES.items() for each in row.split(", ")}
    yield from map(focuses.spelled, ABILITIES)
    yield from _SAVES
    yield from sorted(own | listed)


def _resolve(state: BlueRoseState, call: CallForRoll) -> CallForRoll:
    if isinstance(call.tn, str):
        call = replace(call, tn=names.match(call.tn, DIFFICULTIES, "difficulty", "Or give a number."))
    if (save := call.what.strip().capitalize()) in _SAVES:
        if call.tn is None:
            raise Refusal(f"A test against {save.lower()} needs a TN.", Hint("Give it with --tn.", field="tn"))
        return replace(call, what=save)
    return replace(call, what=focuses.read(call.what, state.characters[call.cast[0]]))


def _test(what: str) -> tuple[type[Command], Mapping[str, str]]:
    return (_SAVES[what], {}) if what in _SAVES else (c.Test, {"what": what})


CALL_RULES = CallRules("tn", _offered, _resolve, _test, ("vs", "vs_dice", "vs_total", "toward"))
