"""The letters and obvious words that stand for commands, in each game."""

_EVERYWHERE = {"a": "attack", "hit": "attack", "dmg": "damage"}


def _fight(group: str) -> dict[str, str]:
    named = {f"fight {word}": f"{group} {word}" for word in ("start", "join", "leave", "end")}
    return {"n": "next", "fight": f"{group} start", "initiative": f"{group} start", **named}


ALIASES: dict[str, dict[str, str]] = {
    "blue-rose": {
        **_EVERYWHERE,
        **_fight("encounter"),
        "c": "cast",
        "s": "stunt",
        "t": "test",
        "fight move": "encounter move",
        "relationship add": "relationship form",
        "relationship new": "relationship form",
        "relationship remove": "relationship end",
        "conviction add": "conviction gain",
        "conviction use": "conviction spend",
        "corruption gain": "corruption add",
        "breather": "rest breather",
        "sleep": "rest sleep",
    },
    "arc": {
        **_EVERYWHERE,
        **_fight("conflict"),
        "c": "spell use",
        "t": "check",
        "xp add": "xp gain",
        "sleep": "rest long",
        "clock tick": "clock advance",
        "spell cast": "spell use",
        "spell learn": "spell add",
        "technique learn": "technique add",
    },
    "redwood": {**_EVERYWHERE, "t": "test", "condition end": "condition remove", "sleep": "rest"},
}
