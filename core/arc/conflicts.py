"""Conflicts: who is in one, what each plans, and whose turn that makes it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...events.arc import commands as c
from ...events.arc import events as e
from ...events.common import EncounterTitled
from ...projections.arc.character import ArcCharacter
from ...projections.arc.state import ArcState
from ...projections.arc.world import CATEGORIES, Conflict
from ..errors import Hint, Refusal
from ..prose import quoted
from ..rules import names, roll_under
from ..rules.game import Rules
from .ruling import ArcRuling

RULES = Rules()
_NO_CONFLICT = ("No conflict is going.", Hint("Start one with {}.", "conflict start", blank="NAME=PLAN..."))
_SYNONYMS: dict[str, e.Category] = {
    "stand ground": "stand", "standing ground": "stand", "non harmful": "act", "harmless": "act", "support": "act",
    "technique": "spell", "move far": "move",
}  # fmt: skip


def _current(ruling: ArcRuling) -> Conflict:
    conflict = ruling.state.world.conflict
    if conflict is None:
        raise Refusal(*_NO_CONFLICT)
    ruling.uses.append(conflict.id)
    return conflict


def _category(typed: str) -> e.Category:
    if not typed:
        return ""
    return _SYNONYMS.get(names.plain(typed)) or names.match(typed, CATEGORIES, "plan")


@RULES.resolves(c.StartConflict, c.JoinConflict, c.Declare)
def _resolve_plans(state: ArcState, command: c.Planning) -> c.Planning:
    if not any(plan.cast for plan in command.plans):
        raise Refusal("Nobody is named.", "Name those who take part, like Ila=attack.")
    return replace(command, plans=tuple(c.Plan(plan.cast, _category(plan.category)) for plan in command.plans))


def _planners(ruling: ArcRuling, command: c.Planning) -> Iterator[tuple[ArcCharacter, e.Category]]:
    """Each character named, with their plan. One of a group who is named again takes the later plan."""
    for id, category in {id: plan.category for plan in command.plans for id in plan.cast}.items():
        roll_under.alive(ruling, id)
        yield ruling.who(id), _category(category)


def _require_within(ruling: ArcRuling, conflict: Conflict, character: ArcCharacter) -> None:
    if character.id not in conflict.plans:
        hint = Hint("They join it with {}.", f"conflict join {quoted(character.name)}")
        ruling.object("outside", f"{character.name} is not in the conflict.", hint)


@RULES.decides(c.StartConflict)
def _start(ruling: ArcRuling, command: c.StartConflict) -> None:
    if ruling.state.world.conflict:
        hint = Hint("End it with {}, or add to it with `rosebook conflict join NAME`.", "conflict end")
        ruling.object("conflict", "A conflict is going already.", hint)
    conflict = Conflict(
        f"!{ruling.entry}", {character.id: category for character, category in _planners(ruling, command)}
    )
    ruling.emit(e.ConflictStarted(conflict.id), *(e.Declared(id, plan) for id, plan in conflict.plans.items()))
    if title := command.title.strip():
        ruling.emit(EncounterTitled(title))
    ruling.result["order"] = [ruling.who(id).name for id in conflict.order()]


@RULES.decides(c.JoinConflict)
def _join(ruling: ArcRuling, command: c.JoinConflict) -> None:
    conflict = _current(ruling)
    for character, category in _planners(ruling, command):
        if character.id in conflict.plans:
            ruling.object(
                "within", f"{character.name} is in the conflict already.", Hint("Use {}.", "conflict declare")
            )
        ruling.emit(e.Declared(character.id, category))


@RULES.decides(c.Declare)
def _declare(ruling: ArcRuling, command: c.Declare) -> None:
    conflict = _current(ruling)
    for character, category in _planners(ruling, command):
        if not category:
            raise Refusal(f"{character.name} has no plan there.", f"Write it like {quoted(character.name)}=attack.")
        _require_within(ruling, conflict, character)
        ruling.emit(e.Declared(character.id, category))


@RULES.decides(c.LeaveConflict)
def _leave(ruling: ArcRuling, command: c.LeaveConflict) -> None:
    conflict = _current(ruling)
    for character in map(ruling.who, command.cast):
        _require_within(ruling, conflict, character)
        ruling.emit(e.ConflictLeft(character.id))


@RULES.decides(c.EndConflict)
def _end(ruling: ArcRuling, command: c.EndConflict) -> None:
    _current(ruling)
    ruling.emit(e.ConflictEnded())


@RULES.resolves(c.Next)
def _resolve_next(state: ArcState, command: c.Next) -> c.Next:
    if command.round:
        return command
    if not (conflict := state.world.conflict):
        raise Refusal(*_NO_CONFLICT)
    coming = list(state.waiting())[1:]
    acted = {*conflict.checked, *conflict.cast}.intersection(state.sharing_the_turn())
    who = command.who or next((id for id in coming if id not in acted), None)
    return c.Next(who, state.round if who in coming else state.round + 1)


@RULES.decides(c.Next)
def _next(ruling: ArcRuling, command: c.Next) -> None:
    conflict = _current(ruling)
    if command.who:
        _require_within(ruling, conflict, ruling.who(command.who))
    first = (id for id in conflict.order() if ruling.who(id).state == "standing")
    who = command.who or next(first, None)
    ruling.emit(e.TurnBegan(command.round, command.who, None if command.who else who))
    ruling.result |= {"round": command.round, "turn": ruling.who(who).name if who else None}
