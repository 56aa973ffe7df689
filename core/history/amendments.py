"""Amendments that change only some fields or keys of a command."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import fields, replace

from ...events.base import Command, OwnRoll
from ...events.corrections import Amend
from ..errors import Refusal
from ..prose import listed


def patched(command: Command, changes: Mapping[str, Any]) -> Command:
    """A copy with these fields. Of `keys`, only those given change, and None takes one away."""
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
        values["keys"] = {key: value for key, value in (kept | changes["keys"]).items() if value is not None}
    return replace(command, **values)


def _merged(old: Sequence[OwnRoll], new: Sequence[OwnRoll]) -> tuple[OwnRoll, ...]:
    rolls = {roll.who: roll for roll in old}
    for roll in new:
        had = rolls.get(roll.who, roll)
        rolled = roll if roll.dice or roll.total is not None else replace(had, drama=roll.drama or had.drama)
        mod = had.mod if roll.mod is None else roll.mod
        rolls[roll.who] = replace(rolled, mod=mod, doubles=rolled.doubles or roll.doubles)
    return tuple(rolls.values())


def differences(old: Command, new: Command) -> tuple[str, ...] | None:
    """The paths of the fields and keys that differ, or None if changing those would not make one into the other."""
    if type(new) is not type(old):
        return None
    paths = [name for name in old.__struct_fields__ if name != "keys" and getattr(old, name) != getattr(new, name)]
    was, now = getattr(old, "keys", {}), getattr(new, "keys", {})
    paths += [f"keys.{key}" for key in was | now if was.get(key) != now.get(key)]
    return tuple(paths) if _with_paths(old, new, paths) == new else None


def changed_paths(recorded: Command, amendment: Amend[Command]) -> tuple[str, ...] | None:
    """What an amendment changes, or None for everything. One of an older format is held against the entry itself."""
    return amendment.only or (
        differences(recorded, amendment.command) if amendment.changed is None else amendment.changed
    )


def value_at(command: Command, path: str) -> Any:
    name, _, key = path.partition(".")
    return getattr(command, name, {}).get(key) if key else getattr(command, name, None)


def amended(recorded: Command, amendments: Sequence[Amend[Command]], merged: bool) -> Command:
    """A command with its amendments. Where two copies' have been `merged`, each counts only for what it changed."""
    command = recorded
    for each in amendments:
        paths = changed_paths(recorded, each) if merged or each.changed == () else each.only or None
        if paths != ():
            whole = paths is None or type(each.command) is not type(command)
            command = each.command if whole else _with_paths(command, each.command, paths or ())
    return command


def _with_paths(command: Command, new: Command, paths: Sequence[str]) -> Command:
    changes: dict[str, Any] = {}
    for path in paths:
        name, _, key = path.partition(".")
        value = value_at(new, path)
        if name == "each":  # the others keep their rolls
            value = _merged(getattr(command, name), value)
        changes[name] = {**changes.get(name, {}), key: value} if key else value
    return patched(command, changes)
