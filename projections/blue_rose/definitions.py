"""The arcana and talents that a table has defined."""

from functools import cache, lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import FieldInfo, asdict, fields, replace

from ...events.base import Value
from ...events.blue_rose.definitions import ArcanumDefined, TalentDefined
from ...events.common.definitions import Defined

D = TypeVar("D", bound=Defined)

DEGREES = ("novice", "apprentice", "journeyman", "expert", "master", "grandmaster", "1", "2", "3")


class Definitions(Struct, omit_defaults=True, gc=False):
    """Each definition as it stands, by its folded name.

    They are kept apart from the world, so that a change to one bears only on the entries that can have read it.
    """

    arcana: dict[str, ArcanumDefined] = {}
    talents: dict[str, TalentDefined] = {}


def folded(name: str) -> str:
    return name.casefold().replace("-", " ").replace("’", "'")


def without_degree(listed: str) -> str:
    """`Scouting`, of `Scouting (Novice)`."""
    name, bracket, degree = listed.removesuffix(")").rpartition(" (")
    return name if bracket and degree.lower() in DEGREES else listed


def find(defined: dict[str, D], listed: str) -> D | None:
    """The definition for an item of a sheet: that of its whole name, or else of the part before the brackets."""
    whole, start = _keys_for(listed)
    return defined.get(whole) or defined.get(start)


@lru_cache(maxsize=1024)
def _keys_for(listed: str) -> tuple[str, str]:
    key = folded(listed)
    return key, key.partition(" (")[0]


def store(defined: dict[str, D], event: D) -> None:
    key = folded(event.name)
    if known := defined.get(key):
        given = {field: value for field, value in asdict(event).items() if value is not None}
        event = replace(known, **given | {"name": known.name})
    defined[key] = event


def keys_of(definition: Defined) -> dict[str, Value]:
    """The keys that a definition has, as `define` takes them."""
    values = ((field.encode_name, getattr(definition, field.name)) for field in _key_fields(type(definition)))
    return {key: value for key, value in values if value}


@cache
def _key_fields(kind: type[Defined]) -> tuple[FieldInfo, ...]:
    return fields(kind)[len(Defined.__struct_fields__) :]
