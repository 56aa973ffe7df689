"""What an ARC Guide can call for: a skill, with an Approach or leaving that to each player."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...events.arc import commands as c
from ...events.base import Command
from ...events.common.calls import CallForRoll
from ...projections.arc.character import APPROACHES, SKILLS
from ...projections.arc.state import ArcState
from ..errors import Refusal
from ..rules import names
from ..rules.common.calls import CallRules
from .checks import DIFFICULTIES, skill_and_approach

_AND = " and "


def _offered(state: ArcState) -> list[str]:
    pairs = (f"{skill.capitalize()}{_AND}{approach.capitalize()}" for skill in SKILLS for approach in APPROACHES)
    return [*map(str.capitalize, SKILLS), *pairs]


def _resolve(state: ArcState, call: CallForRoll) -> CallForRoll:
    match call.what.lower().replace(_AND, " ").split():
        case [skill]:
            return replace(call, what=names.match(skill, SKILLS, "skill").capitalize())
        case [skill, approach]:
            return replace(call, what=_AND.join(map(str.capitalize, skill_and_approach(skill, approach))))
    raise Refusal("A check takes a skill and one Approach.", "Without the Approach, each player picks theirs.")


def _test(what: str) -> tuple[type[Command], Mapping[str, str]]:
    return c.SkillCheck, dict(zip(("skill", "approach"), what.lower().split(_AND), strict=False))


CALL_RULES = CallRules("difficulty", _offered, _resolve, _test, difficulties=DIFFICULTIES)
