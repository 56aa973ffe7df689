"""An entry as the line that would record it, dice included."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict
from msgspec.structs import fields as fields_of_struct

from ...core.prose import quoted
from ...core.rules.game import Namer
from ...events.base import PARTY, Command, followed
from ...events.entry import Rolled
from . import root
from .app import App
from .command_types import Recording, Values
from .fields import Field, fields_of
from .syntax import is_dashed

if TYPE_CHECKING:
    from ...core.queries.view import View

# The start of the field that holds a role's faces, where that is not the role's first word.
_FIELD_STARTS = {"healing": "heal", "courage": "vs", "staying": "vs", "distance": "damage", "fall": "damage"}
_ROLLER = re.compile(r"@\d+(?:\.\d+)?")
_THING = re.compile(r"(?:@[\d.]+~|!)[\d.]+")


def line_of(app: App, view: "View", n: int) -> str:
    """The line, or nothing if no one line makes that entry, or if it is not the players' to see."""
    entry = view.entry(n)
    recording = None if view.players or not view.story.has_slot(n) else root.recording_of(app, type(entry.command))
    if recording is None:
        return ""
    values = _with_dice(recording, entry.command, _dice(view, n, entry.revised_by or n, followed(entry.command)))
    values = recording.unshape(values) if recording.unshape else values
    remarks = entry.remarks
    values |= {"why": remarks.why, "overrule": remarks.overrule, "secret": remarks.secret and entry.secret}
    return " ".join((root.path_of(app, recording), *map(_typeable, _words(recording, values, entry.name))))


def _typeable(word: str) -> str:
    key, equals, value = word.partition("=")
    return f"{key}={quoted(value)}" if equals and value and quoted(key) == key else quoted(word)


def _dice(view: "View", n: int, version: int, follows: int) -> dict[str, Rolled]:
    """An entry's own dice. Those that a follow-up adds to its action are kept there, under its number."""
    story = view.story
    dice = story.workings(n, version).dice
    action = story.workings(follows, follows if view.as_played else story.slot(follows).by).dice if follows else {}
    numbered = {role: rolled for role, rolled in (action | dice).items() if re.search(rf"#{n}\b", role)}
    return {role: rolled for role, rolled in dice.items() if "#" not in role} | numbered


def _with_dice(recording: Recording, command: Command, dice: Mapping[str, Rolled]) -> Values:
    """The fields that are not at their defaults, with the faces that Rosebook rolled among them."""
    defaults = {field.name: field.default for field in fields_of_struct(command)}
    values = {name: value for name, value in asdict(command).items() if value != defaults[name] and value != {}}
    rolled: Values = {}
    by_name = "rolls" if "rolls" in defaults else "each" if "each" in defaults and _is_several(values) else ""
    named: dict[str, Values] = {}
    for own in values.pop(by_name or "each", ()):
        typed = {name: value for name, value in asdict(own).items() if value}
        named.setdefault(typed.pop("who", None) or typed.pop("cast", ("",))[0], {}).update(typed)
    for role, roll in dice.items():
        start = re.split("[ ,-]", role)[0]
        field = f"{_FIELD_STARTS.get(start, start)}_dice"
        field, roller = field if field in defaults else "dice", _ROLLER.search(role)
        if roll.called or not roll.faces or (field not in defaults and not by_name):
            continue
        if "#" in role and roll.faces == values.get("dice"):
            continue
        if by_name and roller and field == "dice":
            if not roll.typed:
                own = named.setdefault(roller[0], {})
                own["dice"] = (*own.get("dice", ()), *roll.faces)
        elif isinstance(defaults[field], tuple) and fields_of(recording)[field].repeats:
            rolled[field] = (*rolled.get(field, ()), roll.faces)
        else:
            rolled[field] = (*rolled.get(field, ()), *roll.faces)
    kept = {name: faces for name, faces in rolled.items() if len(faces) > len(values.get(name, ()))}
    return values | kept | {"by name": named}


def _is_several(values: Values) -> bool:
    return not _ROLLER.fullmatch(values.get("who", ""))


def _words(recording: Recording, values: Values, name_of: Namer) -> list[str]:
    arguments: list[str] = []
    options: list[str] = []
    for field in fields_of(recording).values():
        value = values.get(field.name)
        if field.holds.after_a_name:
            arguments += filter(None, [values.get("name")])
        if value is None or value == "" or (value is False and field.name != "sorcery"):
            continue
        if not field.option:
            arguments += (word for words in _written(field, value, name_of) for word in words)
        elif field.holds.kind == "flag":
            options.append(field.option if value else f"--no-{field.option[2:]}")
        else:
            options += (word for words in _written(field, value, name_of) for word in (field.option, *words))
    for who, typed in values["by name"].items():
        for option, value in typed.items():
            text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
            options += (f"--{option}", f"{_who(who, name_of)}={text}" if who else text)
    return [*options, "--", *arguments] if any(map(is_dashed, arguments)) else [*arguments, *options]


def _written(field: Field, value: Any, name_of: Namer) -> Iterator[list[str]]:
    """The words for each time that a field is given."""
    kind = field.holds.kind
    if isinstance(value, dict):
        pairs = [f"{key}={_sheet_value(each)}" for key, each in value.items()]
        yield [",".join(pairs)] if field.option else pairs
    elif kind == "faces" and not (field.repeats and isinstance(value[0], tuple)):
        yield [",".join(map(str, value))]
    elif isinstance(value, tuple):
        for each in value:
            yield from _written(field, each, name_of)
    elif kind == "by character":
        yield [f"{_who(value.cast[0], name_of)}={value.category}".removesuffix("=")]
    elif hasattr(value, "what"):
        yield [_who(value.who, name_of), value.what]
    elif hasattr(value, "entry"):
        yield [str(value.entry)]
    elif kind in ("character", "characters") or (kind != "text" and _ROLLER.fullmatch(str(value))):
        yield [_who(value, name_of)]
    else:
        yield [name_of(value) if kind != "text" and _THING.fullmatch(str(value)) else str(value)]


def _who(stored: str, name_of: Namer) -> str:
    parts = ("party" if part == PARTY else part[1:] if part[:1] == "*" else name_of(part) for part in stored.split(","))
    return ",".join(parts)


def _sheet_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) or "none" if isinstance(value, tuple | list) else str(value)
