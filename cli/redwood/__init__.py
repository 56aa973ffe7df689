"""Redwood's commands and display."""

from ..framework.registry import GameCommands

COMMANDS = GameCommands(
    "Redwood",
    {
        "Play": {
            "redwood.attribute_tests": "test group fortune attack",
            "redwood.calls": "call",
            "redwood.exertion": "exert cost",
            "redwood.health": "damage heal die rest",
            "redwood.conditions": "condition",
            "redwood.usage": "usage",
            "redwood.skills": "improve",
        }
    },
    examples=(
        'add Sorrel grit=9 quick=11 wits=12 spirit=10 shine=8 skills="Lore 2, Bows 1" hp=9 stress_limit=12 weapon=d8',
        "add Cat --count 2 difficulty=3 hp=6 armor=1 skills=Stalking",
        'set Puka armor=1 skills+="Climbing 1"',
    ),
    evening={
        "t Puka quick dice=6": "Test an attribute",
        "a Puka Bear grit": "Attack. Without dice=, Rosebook rolls",
        "exert Puka reroll": "Take stress to roll a failure again",
        "rest": "Clear the party's stress",
    },
    aliases={
        "a": "attack", "hit": "attack", "dmg": "damage", "t": "test", "sleep": "rest",
        "condition end": "condition remove",
    },
    short_lines={"prep": {"fight": "commands.preparation"}},
    nearest={
        "abandon": "thread close",
        "check": "test",
        "act": "test",
        "stunt": "exert",
        "conviction": "exert",
        "cast": "exert NAME --for spell",
        "spell": "exert NAME --for spell",
        "technique": "exert NAME --for ability",
        "reroll": "exert NAME --reroll",
        "upgrade": "exert NAME --reroll",
        "choose": "cost",
        "advantage": "test NAME ATTRIBUTE --advantage 1",
        "fatigue": "condition",
        "corruption": "condition",
        "fall": "die",
        "xp": "improve",
        "level": "improve",
        "clock": "usage",
        **dict.fromkeys(("encounter", "conflict", "next"), "scene"),
        **dict.fromkeys(("relationship", "bond", "omen"), "note"),
    },
)  # fmt: skip
