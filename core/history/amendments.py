"""Amendments that change only some fields or keys of a command."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import fields, replace

from ...events.base import Command, OwnRoll
from ...events.corrections import Amend
from ..errors import Refusal
from ..prose import listed


def patched(command: Command, changes: Mapping[str, Any]) -> Command:
    """A copy with these fields. Of `keys`, only those given change."""
    known = command.__struct_fields__
    if unknown := [name for name in changes if name not in known]:
        raise Refusal(f"That entry has no {listed(unknown, 'or')} to change.", "Give a whole command instead.")
    withdrawn = {rival for name, value in changes.items() if value for rival in command.rivals.get(name, ())}
    declared = fields(command) if withdrawn else ()
    values = {field.name: field.default for field in declared if field.name in withdrawn} | dict(changes)
    if "keys" in changes:
        replaced = {key.rstrip("+-") for key in changes["keys"]}
        had = getattr(command, "keys")  # noqa: B009
        kept = {key: value for key, value in had.items() if key in changes["keys"] or key.rstrip("+-") not in replaced}
        values["keys"] = kept | changes["keys"]
    return replace(command, **values)


def _merged(old: Sequence[OwnRoll], new: Sequence[OwnRoll]) -> tuple[OwnRoll, ...]:
    rolls = {roll.who: roll for roll in old}
    for roll in new:
        had = rolls.get(roll.who, roll)
        rolled = roll if roll.dice or roll.total is not None else replace(had, drama=roll.drama or had.drama)
        mod = had.mod if roll.mod is None else roll.mod
        rolls[roll.who] = replace(rolled, mod=mod, doubles=rolled.doubles or roll.doubles)
    return tuple(rolls.values())


def amended(command: Command, amendment: Amend[Command]) -> Command:
    new = amendment.command
    if not amendment.only or type(new) is not type(command):
        return new
    changes: dict[str, Any] = {}
    for path in amendment.only:
        name, _, key = path.partition(".")
        value = getattr(new, name)
        if name == "each":  # the others keep their rolls
            value = _merged(getattr(command, name), value)
        changes[name] = {**changes.get(name, {}), key: value[key]} if key else value
    return patched(command, changes)
