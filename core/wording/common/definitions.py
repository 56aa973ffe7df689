"""The wording for defining things."""

from ....events.base import Data
from ....events.common.definitions import Define, DefineMany
from ...prose import counted, listed
from ...rules import sheet_keys
from ...rules.game import Namer, Wording
from ..phrasing import aside


def _defined(command: Define, name: Namer) -> str:
    thing = f"{command.kind} {command.name}".strip()
    return f"The {thing} is defined{aside(sheet_keys.written(command.keys))}"


def _many(command: DefineMany, name: Namer) -> str:
    things = listed(each.name or f"the {each.kind}" for each in command.definitions)
    return f"The table makes {counted(len(command.definitions), 'definition')}: {things}"


WORDS: dict[type[Data], Wording] = {Define: _defined, DefineMany: _many}
