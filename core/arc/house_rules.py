"""ARC's house rules: the numbers and choices that a table may change."""

from ...events.arc.events import Deed
from ..rules import common, roll_under
from ..rules.game import HouseRule

# For each deed: the minor levels that it adds to a Bond, and the major level that it can reach.
DEEDS: dict[Deed, tuple[int, int]] = {"inconvenience": (1, 1), "harm": (2, 2), "sacrifice": (4, 3)}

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
