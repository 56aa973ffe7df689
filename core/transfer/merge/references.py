"""Renumbering: the fields of stored structs that refer to entries, and how each does.

Only the fields declared here are touched, so a user's text stays as it is, whatever numbers it holds.
"""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...rules.game import Game

T = TypeVar("T")

Kind = Literal["entry", "entry set", "position", "subject", "id", "id set", "sheet"]

# By a field's name, or by `Struct.field` where other structs use the name otherwise. A field may hold one such value,
# a tuple of them, or a mapping with them as its keys. A set is a tuple that is kept in order.
_FIELDS: dict[Kind, str] = {
    "entry": (
        "entry follows call caused_by slot amends reveals accepts restores orders "
        "Lapsed.test InsertScript.first Whole.first Merge.after"
    ),
    "entry set": "entries needs causes off Changes.on undoes redoes script ripples hides",
    "position": "place",
    "id": (
        "who target targets cast by of clock mount members mover before beside surprised winner holder giver "
        "assist aid vs_for passed into intensity at_cost_of Reroll.bond Test.vs TurnBegan.first "
        "takes id thread power omen usage Links.uses Workings.dice"
    ),
    "subject": "about other hidden Note.links OpenThread.links",  # an id or else a name, which never starts with an @
    "id set": "reads waived",
    "sheet": "Add.keys Set.keys Define.keys ScenePrepared.keys CharacterAdded.keys SubjectAdded.keys SheetSet.keys",
}
_KINDS = {field: kind for kind, fields in _FIELDS.items() for field in fields.split()}
_NUMBER = re.compile(r"(?<=[@~!#])[0-9]+")


def kind_of(struct: type[Struct], field: str) -> Kind | None:
    return _KINDS.get(f"{struct.__name__}.{field}") or _KINDS.get(field)


@cache
def _kinds(struct: type[Struct]) -> tuple[tuple[str, Kind | None], ...]:
    return tuple((field, kind_of(struct, field)) for field in struct.__struct_fields__)


def person_keys(game: Game) -> set[str]:
    return {name for name, key in game.keys.items() if key.person} | {"people", "foes"}


class Renumbering:
    """A translation of stored structs into another log's numbers. `person_keys` are the sheet keys that hold an id."""

    def __init__(self, number: Callable[[int], int], person_keys: Collection[str]) -> None:
        self.number, self._person_keys = number, person_keys

    def __call__(self, value: T) -> T:
        """A struct, or a tuple of them, renumbered throughout."""
        renumbered: T = self._value(value, None)
        return renumbered

    def text(self, id: str) -> str:
        """An id, a word for several, a die's role or a kind of objection."""
        return _NUMBER.sub(lambda found: str(self.number(int(found[0]))), id)

    def _value(self, value: Any, kind: Kind | None) -> Any:
        if isinstance(value, Struct):
            held = ((field, getattr(value, field), own) for field, own in _kinds(type(value)))
            return replace(value, **{field: self._value(each, own) for field, each, own in held if each})
        if isinstance(value, tuple):
            items = [self._value(item, kind) for item in value]
            return tuple(sorted(items) if kind in ("entry set", "id set") else items)
        if kind is None:
            return value
        if isinstance(value, Mapping):
            return self._sheet(value) if kind == "sheet" else {self._value(key, kind): value[key] for key in value}
        if isinstance(value, str):
            return self.text(value) if kind != "subject" or value.startswith("@") else value
        if kind == "position" and value < 0:
            return -self.number(-value)
        return self.number(value) if kind in ("entry", "entry set", "position") else value

    def _sheet(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        return {key: self._value(held, "subject") if key in self._person_keys else held for key, held in keys.items()}
