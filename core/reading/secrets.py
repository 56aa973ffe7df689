"""The one place that takes out what players may not see.

Their story has no secret slots, so their state holds no secrets. What is left to hide is an NPC's numbers,
and the marks that secrets leave on open entries.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events import common as c
from ...events.base import Command
from ...events.entry import Check, Modifier
from ...projections.state import AnyState, Character, Sheet
from .told import Told


def hidden(state: AnyState, id: str | None) -> bool:
    """Whether a character's numbers are the Narrator's alone."""
    character = state.characters.get(id or "")
    return bool(id) and (character is None or character.kind != "pc")


def veil_sheet(state: AnyState, character: Character) -> Sheet:
    if character.kind == "pc":
        return state.sheet(character)
    return {"name": character.name, "kind": "npc", "looks": state.looks(character)}


def veil(told: Told, state: AnyState, open_checks: Sequence[Check] | None = None) -> Told:
    """`open_checks` are the entry's rolls as judged without any secret, where there has been one."""
    checks = [_veil_check(check, state, open_checks) for check in told.checks]
    return replace(
        told,
        command=_veil_command(told.command, state),
        checks=[check for check in checks if check],
        events=[e for e in told.events if e.public or not hidden(state, getattr(e, "who", None))],
    )


def _veil_command(command: Command, state: AnyState) -> Command:
    match command:
        case c.Add() if command.keys.get("kind", "npc" if command.count else "pc") != "pc":
            return replace(command, keys={})
        case c.AddMany():
            return c.AddMany(tuple(replace(sheet, keys={}) for sheet in command.sheets))
        case c.Set() if hidden(state, command.who):
            return replace(command, keys={})
        case c.Adjust() if hidden(state, command.who):
            return replace(command, amounts={})
    return command


def _veil_check(check: Check, state: AnyState, open_checks: Sequence[Check] | None) -> Check | None:
    amount = check.kind in ("damage", "healing")
    if hidden(state, check.who):
        if amount or not check.says:
            return None
        says = check.says.partition(",")[0]
        return Check(check.kind, check.who, check.what, success=check.success, says=says, target=check.target)
    modifiers = [each for each in check.modifiers if not hidden(state, each.of)]
    if open_checks is not None:
        modifiers = _without_secrets(check, modifiers, open_checks)
    if not hidden(state, check.target):
        return replace(check, modifiers=tuple(modifiers))
    if amount and not check.faces:
        return None
    return replace(check, modifiers=tuple(modifiers), tn=None, total=None if amount else check.total)


def _without_secrets(check: Check, modifiers: list[Modifier], open_checks: Sequence[Check]) -> list[Modifier]:
    """A modifier that the open story does not explain keeps its amount, and loses its source."""
    alike = (other for other in open_checks if (other.kind, other.who) == (check.kind, check.who))
    explained = {modifier for other in alike for modifier in other.modifiers}
    rest = sum(each.amount for each in modifiers if each not in explained)
    return [each for each in modifiers if each in explained] + [Modifier(rest, "other")] * bool(rest)
