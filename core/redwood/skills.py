"""Skills, which improve as a session ends."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events.common import EndSession
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.character import RedwoodCharacter
from ...projections.redwood.state import RedwoodState
from ..errors import Hint
from ..prose import quoted
from ..rules import names, roll_under
from ..rules.common import sessions
from ..rules.game import Rules
from .ruling import RedwoodRuling

RULES = Rules()


def read_skill(typed: str, characters: Iterable[RedwoodCharacter]) -> str:
    """The skill meant, among those of these characters."""
    characters = list(characters)
    known = dict.fromkeys(skill for character in characters for skill in character.skills)
    hint = Hint("A sheet gains one with {}.", f"set {quoted(characters[0].name)}", blank='skills+="Lore 1"')
    return names.match(typed, known, f"skill of {characters[0].name}'s" if len(characters) == 1 else "skill", hint)


@RULES.decides(EndSession)
def _end_session(ruling: RedwoodRuling, command: EndSession) -> None:
    sessions.end_session(ruling, command)
    if ruling.reports:  # it reads the whole cast
        ruling.result["marks"] = {each.name: each.marked() for each in ruling.state.with_marks()}


@RULES.resolves(c.Improve)
def _resolve_improve(state: RedwoodState, command: c.Improve) -> c.Improve:
    return replace(command, skill=read_skill(command.skill, [state.characters[command.who]]))


@RULES.decides(c.Improve)
def _improve(ruling: RedwoodRuling, command: c.Improve) -> None:
    roll_under.alive(ruling, command.who)
    ruling.emit(e.Improved(command.who, command.skill, command.amount))
    ruling.result["rank"] = ruling.who(command.who).skills.get(command.skill, 0) + command.amount
