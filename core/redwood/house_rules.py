"""Redwood's house rules: the numbers and choices that a table may change."""

from ..rules import common, roll_under
from ..rules.game import HouseRule

HOUSE_RULES = {
    **common.HOUSE_RULES,
    "npc-death": roll_under.NPC_DEATH,
    "sure-above": HouseRule(20, "above this TN a test succeeds without a roll"),
    "hopeless-below": HouseRule(1, "below this TN a test fails without a roll"),
    "most-dice": HouseRule(2, "the most dice rolled for advantage or disadvantage", least=1, most=10),
    "drained-from": HouseRule(18, "the lowest face that is a critical failure when drained", least=1, most=20),
    "npc-tn": HouseRule(7, "an NPC's TN, before their Difficulty"),
    "npc-skill": HouseRule(2, "an NPC's bonus for being skilled"),
    "exertion-die": HouseRule(10, "sides of the die for stress", least=1),
    "damage-die": HouseRule(6, "sides of the damage die of someone with no weapon listed", least=1),
    "usage-shrinks": HouseRule(2, "the highest face that shrinks a usage die"),
    "speed": HouseRule(10, "metres that a character moves in one action"),
}
