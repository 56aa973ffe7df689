"""Lantern's state, and its fold."""

from msgspec import field

from ...events.lantern import Dimmed
from ..common import COMMON
from ..fold import Fold
from ..state import Character, Gauge, State

FOLD = Fold(COMMON)


class Bearer(Character):
    nerve: int = 0
    light: Gauge = field(default_factory=Gauge)


class LanternState(State[Bearer, None]):
    character_type = Bearer


@FOLD.about(Dimmed)
def _dimmed(state, character, event):
    character.light.move(-event.amount)
