"""ARC's commands and display."""

from ..framework.registry import GameCommands, fight_aliases

COMMANDS = GameCommands(
    "ARC",
    {
        "Play": {
            "arc.checks": "check choose upgrade reroll",
            "arc.calls": "call",
            "arc.health": "damage heal fall rest",
            "arc.growth": "bond xp spell technique",
            "arc.doom": "clock omen",
        },
        "Fight": {"arc.conflicts": "conflict next", "arc.checks": "attack advantage"},
    },
    examples=(
        "add Sefa creative=2 careful=1 guile=2 observe=1 blood=7 guts=9",
        "add Crow --count 3 concerted=1 physique=1 blood=3 guts=2",
        "set Ila damage_bonus=2 survival+=1",
    ),
    evening={
        "t Ila observe careful dice=4": "Make a check with a skill and an Approach",
        "fight Ila=attack Witch=stand": "Start a conflict; `fight end` when it is over",
        "a Ila Witch weaponry careful": "Attack. Without dice=, Rosebook rolls",
        "n": "Pass the turn",
    },
    aliases={
        **fight_aliases("conflict"),
        "a": "attack", "hit": "attack", "dmg": "damage", "c": "spell use", "t": "check", "sleep": "rest long",
        "xp add": "xp gain", "clock tick": "clock advance",
        "spell cast": "spell use", "spell learn": "spell add", "technique learn": "technique add",
    },
    nearest={
        "abandon": "thread close",
        "test": "check",
        "group": "check",
        "fortune": "roll",
        "stunt": "upgrade",
        "conviction": "upgrade",
        "exert": "upgrade",
        "cost": "choose",
        "relationship": "bond",
        "encounter": "conflict",
        "act": "conflict declare",
        "cast": "spell use",
        "usage": "spell",
        "improve": "xp spend",
        "level": "xp spend",
        "fatigue": "damage",
        "corruption": "damage",
        "condition": "note",
        "die": "fall",
    },
)  # fmt: skip
