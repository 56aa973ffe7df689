"""What the live table calls ARC's commands, and which it keeps at hand."""

from typing import Any

from ...projections.arc.sheets import ArcSheet
from ..serve.forms.catalog import Fight, GameForms


def _toolbar(status: dict[str, Any]) -> list[str]:
    doom = ["clock advance" if status["moments"] else "clock set", "omen add"]
    doom += ["omen resolve"] if status["omens"] else []
    if status["round"]:
        return ["damage", "heal", "call", "check", "conflict declare", "conflict join", "conflict end", *doom]
    return ["call", "check", "conflict start", "damage", "heal", "rest", *doom]


def _lists(sheet: ArcSheet) -> dict[str, list[tuple[str, str, str]]]:
    return {"Bonds": [(who, f"{it['major']} major, {it['minor']} minor", "") for who, it in sheet["bonds"].items()]}


FORMS = GameForms(
    labels={
        "next": "Pass the turn to", "attack": "Any attack", "conflict start": "Start conflict",
        "conflict end": "End conflict", "conflict join": "Join conflict", "conflict leave": "Leave conflict",
        "conflict declare": "Declare plans", "choose": "Settle a tie", "xp gain": "Award XP", "xp spend": "Spend XP",
        "spell add": "Learn a spell", "spell use": "Use a spell", "spell restore": "Restore a spell",
        "technique add": "Learn a technique", "technique use": "Use a technique",
        "technique restore": "Restore a technique", "clock set": "Set the clock", "clock advance": "Advance the clock",
        "omen add": "Add an Omen", "omen resolve": "Resolve an Omen",
    },
    toolbar=_toolbar,
    on_a_card=("damage", "heal"),
    fight=Fight("conflict start", "conflict join", "next"),
    prominent=("to", "uses", "minutes"),
    seldom_keys=("xp",),
    reminder="It is time to advance the clock.",
    lists=_lists,
)  # fmt: skip
