"""Redwood's rules."""

from collections.abc import Mapping
from typing import Any

from ...events.base import Command, Data, Value
from ...events.common import EndSession
from ...events.redwood import commands as c
from ...events.redwood.events import EVENTS
from ...projections.redwood import FOLD
from ...projections.redwood.state import RedwoodState, World
from ..game import Game, Wording
from ..ruling import AnyRuling
from . import sheet


class Redwood(Game):
    system = "redwood"
    title = "Redwood"
    commands = c.COMMANDS
    events = EVENTS
    revisable = (c.Test, c.GroupTest, c.Fortune, c.Attack)
    overrides = (EndSession,)
    fold = FOLD
    fold_version = 2
    house_rules = sheet.HOUSE_RULES
    keys = sheet.KEYS
    aliases = sheet.ALIASES
    chapters = ("tests", "health", "exertion", "usage", "upkeep")
    tracks = {"hp": "HP", "max_hp": "maximum HP", "stress": "stress", "broken": "broken"}

    def empty_state(self) -> RedwoodState:
        return RedwoodState(world=World())

    def words(self) -> Mapping[type[Data], Wording]:
        from .words import WORDS

        return WORDS

    def check_sheet(self, ruling: AnyRuling, character: Any, keys: Mapping[str, Value]) -> None:
        sheet.check(character, keys)

    def prospects(self, state: Any, command: Command) -> list[str]:
        from .prospects import prospects

        return list(prospects(state, command))


GAME = Redwood()
