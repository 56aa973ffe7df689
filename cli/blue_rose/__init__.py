"""Blue Rose's commands and display."""

from ..framework.registry import GameCommands, fight_aliases

COMMANDS = GameCommands(
    "Blue Rose",
    {
        "Play": {
            "blue_rose.ability_tests": "test",
            "blue_rose.calls": "call",
            "blue_rose.stunts": "stunt",
            "blue_rose.conviction": "conviction",
            "blue_rose.health": "damage heal fatigue rest corruption",
            "blue_rose.relationships": "relationship",
        },
        "Fight": {
            "blue_rose.encounters": "encounter next abandon",
            "blue_rose.combat": "attack act",
            "blue_rose.arcana": "cast",
        },
    },
    examples=(
        'add Wren level=2 health=26 dex=3 per=2 focuses="Stealth, Bows" weapons=bow armor=light',
        "add Wolf --count 3 health=12 defense=11 armor=1",
        'add Ulric kind=major health=40 fig=3 weapons="Thorn: heavy blade 2d6+2"',
        "set Aria level=4 max_health=36 focuses+=Riding",
    ),
    evening={
        "t Aria stealth 13 335": "Test against TN 13, with the faces 3, 3 and 5",
        "fight party Bandit": "Roll initiative; `fight end` when it is over",
        "a Bandit 334/25": "Attack on your turn, then the damage dice",
        "n": "Pass the turn",
    },
    aliases={
        **fight_aliases("encounter"), "fight move": "encounter move",
        "a": "attack", "hit": "attack", "dmg": "damage", "c": "cast", "s": "stunt", "t": "test",
        "relationship add": "relationship form", "relationship new": "relationship form",
        "relationship remove": "relationship end", "conviction add": "conviction gain",
        "conviction use": "conviction spend", "corruption gain": "corruption add",
        "breather": "rest breather", "sleep": "rest sleep",
    },
    short_lines={"set": {"level": "blue_rose.levels"}},
    nearest={
        "check": "test",
        "bond": "relationship",
        "conflict": "encounter",
        "reroll": "conviction spend NAME reroll",
        "exert": "conviction spend",
        "fortune": "roll",
        "condition": "note",
        "upgrade": "stunt",
    },
)  # fmt: skip
