"""Blue Rose's rules."""

from collections.abc import Mapping
from typing import Any

from ...events.base import Command, Data, Value
from ...events.blue_rose import commands as c
from ...events.blue_rose.events import EVENTS
from ...projections.blue_rose import FOLD
from ...projections.blue_rose.state import BlueRoseState
from ...projections.blue_rose.world import World
from ..game import Game, Wording
from ..ruling import AnyRuling
from . import sheet


class BlueRose(Game):
    system = "blue-rose"
    title = "Blue Rose"
    commands = c.COMMANDS
    events = EVENTS
    revisable = (c.Test, c.Attack, c.Cast, c.Act, c.Stunt, c.FatigueTest, c.CorruptionTest, c.ResistFate, c.Joining)
    fold = FOLD
    fold_version = 3
    house_rules = sheet.HOUSE_RULES
    keys = sheet.KEYS
    aliases = sheet.ALIASES
    chapters = (
        "tests", "health", "conviction", "corruption", "relationships", "encounters", "stunts", "actions", "attacks",
        "arcana",
    )  # fmt: skip
    tracks = {
        "health": "Health",
        "max_health": "maximum Health",
        "fatigue": "fatigue",
        "corruption": "corruption",
        "conviction": "Conviction",
        "max_conviction": "maximum Conviction",
        "saved_intensity": "saved Intensity",
        "defense": "Defense",
        "speed": "Speed",
    }

    def empty_state(self) -> BlueRoseState:
        return BlueRoseState(world=World())

    def words(self) -> Mapping[type[Data], Wording]:
        from .words import WORDS

        return WORDS

    def check_sheet(self, ruling: AnyRuling, character: Any, keys: Mapping[str, Value]) -> None:
        sheet.check(ruling, character, keys)

    def revises(self, follow_up: Command) -> bool:
        if not isinstance(follow_up, c.Stunt):
            return True
        from .stunt_table import REVISING

        return follow_up.stunt in REVISING

    def prospects(self, state: Any, command: Command) -> list[str]:
        from .prospects import prospects

        return list(prospects(state, command))


GAME = BlueRose()
