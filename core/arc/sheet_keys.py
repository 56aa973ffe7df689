"""The keys of an ARC sheet, and the house rules."""

from ...projections.arc.character import APPROACHES, HEALTH, HIGHEST_SCORE, MODIFIERS, SKILLS, ArcCharacter
from ...projections.arc.state import ArcState
from ..rules import common, roll_under, sheet_keys
from ..rules.game import HouseRule
from ..rules.ruling import Ruling

ArcRuling = Ruling[ArcState, ArcCharacter]

# For each deed: the minor levels that it adds to a Bond, and the major level that it can reach.
DEEDS = {"inconvenience": (1, 1), "harm": (2, 2), "sacrifice": (4, 3)}

HOUSE_RULES = {
    **common.HOUSE_RULES,
    "npc-death": roll_under.NPC_DEATH,
    "upgrade-cost": HouseRule(3, "the Blood or Guts that an upgrade takes"),
    "upgrade-steps": HouseRule(1, "steps that an upgrade gives, from failure through tie to success", least=1, most=2),
    "bond-minors": HouseRule(4, "minor levels that make a major one", least=1),
    "bond-most": HouseRule(3, "the highest major level of a Bond", least=1),
    **{f"{deed}-adds": HouseRule(adds, f"minor Bond levels for {deed}") for deed, (adds, _) in DEEDS.items()},
    **{f"{deed}-reaches": HouseRule(to, f"the major level that {deed} can reach") for deed, (_, to) in DEEDS.items()},
    "helpers": HouseRule(1, "how many can assist on one check"),
    "reroll-cost": HouseRule(1, "minor Bond levels that a reroll takes"),
    "standing-ground": HouseRule(1, "penalty on an attack made near an enemy who stands ground"),
}

KEYS = {
    **sheet_keys.COMMON,
    **dict.fromkeys((*APPROACHES, *SKILLS), sheet_keys.number(0, HIGHEST_SCORE)),
    **dict.fromkeys((*HEALTH, "max_blood", "max_guts", "xp"), sheet_keys.number(0)),
    **dict.fromkeys((*MODIFIERS, "damage_bonus", "defense_bonus"), sheet_keys.number(-100, 100)),
    "state": sheet_keys.choice("state", "standing", "fallen", "dead"),
}
ALIASES = {"defence bonus": "defense_bonus", "armor": "defense_bonus", "armour": "defense_bonus"}
