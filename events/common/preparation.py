"""The commands and events for what the Narrator prepares: a bestiary, and scenes. Players see none of it."""

from typing import Literal

from ..base import Command, Compound, Event, Name, Value
from .characters import Extra
from .definitions import Defined

PreparedPart = Literal["scene", "foes", "loot", "drop"]


class StartPrepared(Compound, frozen=True):
    """Start a prepared scene, by words of its title."""

    title: Name


class Fight(Compound, frozen=True):
    """Bring on the foes of the prepared scene that is being played, and start the fight."""


class Loot(Compound, frozen=True):
    """The party takes the loot of the prepared scene that is being played."""


class UsePrepared(Command, frozen=True, tag="prep-use"):
    """Note that a part of a prepared scene has been played, or that the scene is dropped."""

    title: Name
    part: PreparedPart

    def is_always_secret(self) -> bool:
        return True


class NpcDefined(Defined, frozen=True, tag="npc-defined"):
    keys: dict[str, Value] = {}
    items: dict[str, int] = {}
    extras: tuple[Extra, ...] = ()


class ScenePrepared(Defined, frozen=True, tag="scene-prepared"):
    keys: dict[str, Value] = {}


class PreparedUsed(Event, frozen=True, tag="prepared-used"):
    title: str
    part: PreparedPart
