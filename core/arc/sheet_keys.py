"""The keys of an ARC sheet, as `add` and `set` read them."""

from collections.abc import Mapping

from ...events.base import Value
from ...projections.arc.character import APPROACHES, HEALTH, HIGHEST_SCORE, MODIFIERS, SKILLS, STATES
from ..rules import sheet_keys

KEYS = {
    **sheet_keys.COMMON,
    **dict.fromkeys((*APPROACHES, *SKILLS), sheet_keys.number(0, HIGHEST_SCORE)),
    **dict.fromkeys((*HEALTH, "max_blood", "max_guts", "xp"), sheet_keys.number(0)),
    **dict.fromkeys((*MODIFIERS, "damage_bonus", "defense_bonus"), sheet_keys.number(-100, 100)),
    "state": sheet_keys.choice("state", *STATES),
}
ALIASES = {"defence bonus": "defense_bonus", "armor": "defense_bonus", "armour": "defense_bonus"}


def check(ruling: object, character: object, values: Mapping[str, Value]) -> None:
    sheet_keys.check_maxima(values, *HEALTH)
