"""The wording for adding characters and changing their sheets."""

from ....events import common as c
from ....events.base import Data, is_plural
from ...prose import listed
from ...rules import sheet_keys
from ...rules.game import Namer, Wording
from ..phrasing import aside, does

_PRESENCES: dict[object, str] = {"away": "{is} away", "present": "{is} back", "retired": "retire{s}"}


def _added(command: c.Add, name: Namer) -> str:
    first, count = command.first or 1, command.count or 0
    last = f" {'and' if count == 2 else 'to'} {first + count - 1}" if count > 1 else ""
    keys = {key: value for key, value in command.keys.items() if key != "like" or value not in ("", command.name)}
    if keys.get("kind") in c.SHEETLESS:
        return f"The story has a new {keys.pop('kind')}, {command.name}{aside(sheet_keys.written(keys, name))}"
    who = command.name + (f" {first}" if count else "") + last
    return f"{who} {'join' if count > 1 else 'joins'} the story{aside(sheet_keys.written(keys, name))}"


def _set(command: c.Set, name: Namer) -> str:
    if len(command.keys) == 1 and (deed := _PRESENCES.get(command.keys.get("presence"))):
        return does(command.who, name, deed)
    if "same_as" in command.keys:
        return "Two subjects turn out to be one"
    who = name(command.who)
    if command.keys.get("level+") == 1:
        gains = {key: value for key, value in command.keys.items() if key != "level+"}
        return does(command.who, name, "gain{s} a level") + aside(sheet_keys.written(gains, name))
    if command.keys.keys() == {"name"}:
        return f"{who} goes by that name from now on"
    if command.keys and all(
        key.rstrip("+-") in c.SUBJECT_KEYS or value in c.SHEETLESS for key, value in command.keys.items()
    ):
        return f"More is known of {who}{aside(sheet_keys.written(command.keys, name))}"
    changes = f"Sheets change for {who}" if is_plural(command.who) else f"{who}'s sheet changes"
    return changes + aside(sheet_keys.written(command.keys, name))


def _adjusted(command: c.Adjust, name: Namer) -> str:
    amounts = ", ".join(f"{track} {amount:+}" for track, amount in command.amounts.items())
    return f"{name(command.who)}'s sheet is brought in line with paper{aside(amounts)}"


WORDS: dict[type[Data], Wording] = {
    c.Add: _added,
    c.AddMany: lambda x, name: f"{listed(sheet.name for sheet in x.sheets)} join the story",
    c.Set: _set,
    c.Adjust: _adjusted,
    c.CharacterAdded: "{name} joins",
    c.SheetSet: "{who}'s sheet changes",
    c.TrackAdjusted: "{who}'s {name} moves by {amount}",
}
