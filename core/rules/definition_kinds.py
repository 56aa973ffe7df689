"""What `define` needs to know of each kind of thing that can be defined."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from ...events.base import Value
from ...events.common.definitions import Define
from .ruling import AnyRuling
from .sheet_keys import Key


class DefinitionKind(Struct, frozen=True):
    """One kind of definition, such as an arcanum."""

    keys: Mapping[str, Key]
    decide: Callable[[AnyRuling, Define], None]  # emits the event for a command whose keys have been read
    defined: Callable[[Any], Mapping[str, Mapping[str, Value]]]  # from a state: the keys in force, by name
    example: str  # what follows `define KIND`
    named: bool = True  # otherwise a campaign has only one, whose name is ""
    aliases: Mapping[str, str] = {}  # for keys
    resolve: Callable[[Any, Define], Define] = lambda state, command: command  # spells out the names in its keys
    synonyms: tuple[str, ...] = ()  # for the kind
