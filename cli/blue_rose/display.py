"""How a Blue Rose sheet is shown."""

from collections.abc import Iterator
from typing import Any

from ...core.errors import counted
from ...projections.blue_rose.hero import FATIGUE, REDEMPTION_POINTS
from ...projections.state import Sheet
from ..registry import Display


def _condition(sheet: Sheet) -> str:
    state = "stable" if sheet["stable"] else sheet["state"]
    words = [state] * (state != "standing") + [sheet["posture"]] * (sheet["posture"] != "on foot" and state != "dead")
    return ", ".join(words + [f"{sheet['stunt_points']} SP"] * bool(sheet["stunt_points"]))


def _remarks(sheet: Sheet) -> Iterator[str]:
    if sheet["dies_in_round"]:
        yield f"Dies on their turn in round {sheet['dies_in_round']} unless healed"
    yield from (f"The {weapon} is not loaded" for weapon in sheet["unloaded"])
    yield from sheet["effects"] if sheet["state"] != "dead" else ()


def _sections(sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield "Level", f"{sheet['level']} {sheet['class']}".strip()
    yield ("Health", ", ".join(filter(None, (f"{sheet['health']} of {sheet['max_health']}", _condition(sheet)))))
    yield "Fatigue", f"{sheet['fatigue']}, {FATIGUE[sheet['fatigue']]}" if sheet["fatigue"] else "0"
    redemption = f", redemption {sheet['redemption']} of {REDEMPTION_POINTS}" if sheet["redemption"] else ""
    yield "Corruption", f"{sheet['corruption']}{', embraced' * sheet['embraced']}{redemption}"
    yield "Conviction", f"{sheet['conviction']} of {sheet['max_conviction']}" if sheet["kind"] == "pc" else ""
    shield = f", {sheet['shield']} shield" if sheet["shield"] != "none" else ""
    yield "Defense", f"{sheet['defense']}, armour {sheet['armor_rating']}{shield}"
    yield "Speed", f"{sheet['speed']}" + (f", flying {sheet['flying']}" if sheet["flying"] else "")
    yield ("Abilities", "  ".join(f"{name[:3].capitalize()} {score}" for name, score in sheet["abilities"].items()))
    improved = sheet["improved_focuses"]
    yield (
        "Focuses",
        ", ".join([*(f for f in sheet["focuses"] if f not in improved), *(f"{f} (improved)" for f in improved)]),
    )
    for key in ("weapons", "trained", "stunts", "arcana"):
        yield key.capitalize(), ", ".join(sheet[key])
    for key in ("calling", "destiny", "fate"):
        yield key.capitalize(), sheet[key]
    for index, (other, each) in enumerate(sheet["relationships"].items()):
        scope = {"group": " (a group)", "self": " (self-centered)"}.get(each.get("scope"), "")
        text = f"{other}{scope}: Intensity {each['intensity']}, {counted(each['points'], 'point')} left"
        yield "" if index else "Bonds", text + (f". “{each['bond']}”" if each["bond"] else "")
    saved = [f"{sheet['saved_intensity']} saved Intensity"] * bool(sheet["saved_intensity"])
    gains = [counted(sheet["relationship_gains"], "relationship gain")] * bool(
        sheet["relationship_gains"] and sheet["kind"] == "pc"
    )
    yield "To place", ", ".join(saved + gains)
    for index, remark in enumerate(_remarks(sheet)):
        yield "" if index else "In force", remark


def _table(status: dict[str, Any]) -> Iterator[str]:
    for name, task in status["tasks"].items():
        yield f"{name}: {task['progress']} of {task['threshold']}"


DISPLAY = Display(
    {
        "Health": lambda sheet: f"{sheet['health']}/{sheet['max_health']}",
        "Def": lambda sheet: sheet["defense"],
        "Fatigue": lambda sheet: sheet["fatigue"] or "-",
        "Corrupt": lambda sheet: sheet["corruption"] or "-",
        "Conviction": lambda sheet: (
            f"{sheet['conviction']}/{sheet['max_conviction']}" if sheet["kind"] == "pc" else "-"
        ),
        "": _condition,
    },
    _remarks,
    _sections,
    _table,
)
