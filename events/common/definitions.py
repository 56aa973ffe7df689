"""The commands for defining things, and the base of the events that store a definition."""

from typing import Annotated

from msgspec import Meta

from ..base import Event, Name, Positive, Spoken, Value
from .characters import Extra

MOST_DEFINITIONS = 5_000  # in one entry
PREPARED_KINDS = ("npc", "scene")


class Define(Spoken, frozen=True, tag="define"):
    """Define something, or change these keys of its definition. A kind that a campaign has only one of has no name."""

    kind: Name
    name: Name = ""
    keys: dict[str, Value] = {}
    items: dict[Name, Positive] = {}  # of an NPC, as in `Add`
    extras: tuple[Extra, ...] = ()

    def is_always_secret(self) -> bool:
        return self.kind in PREPARED_KINDS


class DefineMany(Spoken, frozen=True, tag="define-many"):
    definitions: Annotated[tuple[Define, ...], Meta(min_length=1, max_length=MOST_DEFINITIONS)]

    def is_always_secret(self) -> bool:
        return self.definitions[0].is_always_secret()


class Defined(Event, frozen=True):
    """The base of an event that defines a named thing. A key that is None stays as it was, and "" takes it away."""

    name: str
    entry: int
