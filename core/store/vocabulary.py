"""The vocabulary of format 1. A row that says anything else needs format 2.

Each `format-1-GAME.json` describes what release 0.1.0 reads and judges, and never changes. So a new event, field,
sheet key, house rule or role of a die raises a file's format without anyone having to declare it.
"""

import os
import re
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from ...events.entry import EVERYONE
from .row import Row

_NO_DIGITS = str.maketrans("", "", "0123456789")
_PLAIN_NOTATION = frozenset("0123456789d+- ")
_TERM = r"\s*+[-+−–]?\s*+(?:\d*+d\d++(?:k[hl]\d*+)?|\d++)\s*+(?:\[[^\]]*+\]\s*+)?"
_WEAPON_FEATURE = r" (?:\d*d\d[\d+d-]*|\d+/\d+|major|minor|free|penetrating)(?= |$)"


class Shape(Struct):
    """What a value may be. `items` and `values` name other shapes; `text` and `keys` name a kind of text."""

    null: bool = False
    flag: bool = False
    number: tuple[int, int] | None = None
    text: str = ""
    longest: int = 0
    items: str = ""
    most: int = 0
    keys: str = ""
    values: str = ""
    structs: dict[str, str] = {}  # by tag


class Fields(Struct):
    """A struct's fields, each with the name of its shape."""

    fields: dict[str, str]
    required: frozenset[str]


class Vocabulary(Struct):
    """One game's vocabulary in format 1."""

    columns: dict[str, str]
    shapes: dict[str, Shape]
    structs: dict[str, Fields]
    sheet_keys: dict[str, str]  # with the kind of text that each holds
    rules: frozenset[str]
    roles: frozenset[str]  # the parts of a role between its commas, without their digits
    weapons: frozenset[str]
    words: frozenset[str]  # for fields that hold one of the rules' own terms

    def covers(self, row: Row) -> bool:
        for column, shape in self.columns.items():
            stored = getattr(row, column)
            if stored is not None and not self._fits(msgspec.json.decode(stored), shape):
                return False
        return True

    def _fits(self, value: Any, name: str) -> bool:
        shape, kind = self.shapes[name], type(value)
        if kind is int:
            return shape.number is not None and shape.number[0] <= value <= shape.number[1]
        if kind is str:
            return not 0 < shape.longest < len(value) and (shape.text == "text" or self._knows(shape.text, value))
        if kind is dict:
            return self._fits_mapping(value, shape) if shape.keys else self._fits_struct(value, shape)
        if kind is list:
            within = bool(shape.items) and not 0 < shape.most < len(value)
            return within and all(self._fits(item, shape.items) for item in value)
        return shape.null if value is None else kind is bool and shape.flag

    def _fits_struct(self, value: dict[str, Any], shape: Shape) -> bool:
        tag = "" if "" in shape.structs else value.get("type")
        if tag not in shape.structs:
            return False
        struct = self.structs[shape.structs[tag]]
        for field, held in value.items():
            known = struct.fields.get(field)
            if not (self._fits(held, known) if known else tag and field == "type"):
                return False
        if tag == "amend" and not all(self._amendable(value["command"], path) for path in value.get("only", ())):
            return False
        return value.keys() >= struct.required

    def _amendable(self, command: dict[str, Any], path: str) -> bool:
        """Whether format 1 can amend a path. An amendment does not store a field that it sets back to its default."""
        field, _, key = path.partition(".")
        known = self.structs[f"command {command['type']}"].fields
        return field in known and (not key or (bool(self.shapes[known[field]].keys) and key in command.get(field, ())))

    def _fits_mapping(self, value: dict[str, Any], shape: Shape) -> bool:
        if shape.keys == "role" and sum(role.startswith("rest @") for role in value) == 1:
            return False  # format 1 looks for a lone rester's dice under "rest"
        for key, held in value.items():
            known = self._on_sheet(key, held) if shape.keys == "sheet key" else self._knows(shape.keys, key)
            if not (known and self._fits(held, shape.values)):
                return False
        return True

    def _on_sheet(self, key: str, held: Any) -> bool:
        kind = self.sheet_keys.get(key.rstrip("+-"))
        items = held if isinstance(held, list) else [held]
        if key.rstrip("+-") == "stunts" and not all(str(item).rpartition(" ")[2].isdecimal() for item in items):
            return False  # format 1 reads a cost from every stunt
        return kind is not None and all(self._knows(kind, item) for item in items if isinstance(item, str))

    def _knows(self, kind: str, text: str) -> bool:
        match kind:
            case "character":
                return text.translate(_NO_DIGITS) in ("@", "@.", "")
            case "read":
                return text == EVERYONE or self._knows("character", text)
            case "word":
                return text in self.words
            case "role":
                return self.roles.issuperset(text.translate(_NO_DIGITS).split(", "))
            case "notation":
                return _is_notation(text)
            case "rule":
                return text in self.rules
            case "stranger":  # format 1 names the other side of a relationship, and would print an id as it is
                return not text.startswith("@")
            case "weapon":
                like = re.sub(_WEAPON_FEATURE, "", text.rpartition(": ")[2]) if ": " in text else text
                return like in self.weapons and "d66" not in text
        return kind == "text"


def _is_notation(text: str) -> bool:
    """Whether format 1 reads dice the same. It would roll d66 as one die. Most amounts need no pattern compiled."""
    if "d66" in text.lower():
        return False
    return _PLAIN_NOTATION.issuperset(text) or bool(re.fullmatch(f"(?:{_TERM})+", text, re.IGNORECASE | re.ASCII))


@cache
def first_vocabulary(system: str) -> Vocabulary:
    with open(os.path.join(os.path.dirname(__file__), f"format-1-{system}.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=Vocabulary)
