"""The wording for defining things."""

from ....events.base import Data
from ....events.common.definitions import Define, DefineMany
from ...prose import counted, listed
from ...rules import sheet_keys
from ...rules.game import Namer, Wording
from ..phrasing import aside, sentence


def _defined(command: Define, name: Namer) -> str:
    keys = aside(sheet_keys.written(command.keys, name))
    if command.kind == "scene":
        parts = (f"{key.capitalize()}: {sheet_keys.said(key, value, name)}" for key, value in command.keys.items())
        return " ".join(map(sentence, (f"Prepared: {command.name}", *parts)))
    thing = f"{'NPC' if command.kind == 'npc' else command.kind} {command.name}".strip()
    return f"The {thing} is defined{keys}"


def _many(command: DefineMany, name: Namer) -> str:
    things = listed(each.name or f"the {each.kind}" for each in command.definitions)
    return f"The table makes {counted(len(command.definitions), 'definition')}: {things}"


WORDS: dict[type[Data], Wording] = {Define: _defined, DefineMany: _many}
