"""Lantern, as the engine sees it."""

from ...events import lantern
from ...events.base import Command, Event, declared
from ...projections.lantern import FOLD, LanternState
from ..rules.common import HOUSE_RULES
from ..rules.game import Game


class Lantern(Game):
    system = "lantern"
    title = "Lantern"
    commands = declared(Command, lantern)
    events = declared(Event, lantern)
    fold = FOLD
    house_rules = HOUSE_RULES

    def empty_state(self):
        return LanternState(world=None)


GAME = Lantern()
