"""How a Blue Rose sheet is shown."""

import textwrap
from collections.abc import Iterator

from ...core.prose import counted
from ...projections.blue_rose.character import FATIGUE, REDEMPTION_POINTS
from ...projections.blue_rose.sheets import BlueRoseSheet, BlueRoseTable
from ..framework.registry import Display
from ..render.sheets import listing

_SCOPES = {"group": " (a group)", "self": " (self-centered)"}
_REMARK_WIDTH = 76  # `status` indents its remarks by 4


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _condition(sheet: BlueRoseSheet) -> str:
    if sheet["state"] != "standing":
        return "stable" if sheet["stable"] else sheet["state"]
    points = sheet["stunt_points"] and f"{sheet['stunt_points']} SP"
    return _joined(sheet["posture"] != "on foot" and sheet["posture"], points)


def _in_force(sheet: BlueRoseSheet) -> list[str]:
    if sheet["state"] == "dead":
        return []
    clock = [f"Dies on their turn in round {sheet['dies_in_round']} unless healed"] if sheet["dies_in_round"] else []
    return [*clock, *(f"The {weapon} is not loaded" for weapon in sheet["unloaded"]), *sheet["effects"]]


def _remarks(sheet: BlueRoseSheet) -> Iterator[str]:
    for remark in _in_force(sheet):
        yield from textwrap.wrap(remark, _REMARK_WIDTH, subsequent_indent="  ")


def _sections(sheet: BlueRoseSheet) -> Iterator[tuple[str, str]]:
    yield from _figures(sheet)
    improved = sheet["improved_focuses"]
    plain = [focus for focus in sheet["focuses"] if focus not in improved]
    yield "Focuses", _joined(*plain, *(f"{focus} (improved)" for focus in improved))
    for key in ("weapons", "trained", "stunts", "arcana"):
        yield key.capitalize(), _joined(*sheet[key])
    yield from (("Calling", sheet["calling"]), ("Destiny", sheet["destiny"]), ("Fate", sheet["fate"]))
    yield from listing("Bonds", _bonds(sheet))
    saved, gains = sheet["saved_intensity"], sheet["kind"] == "pc" and sheet["relationship_gains"]
    yield "To place", _joined(saved and f"{saved} saved Intensity", gains and counted(gains, "relationship gain"))
    yield from listing("In force", _in_force(sheet))


def _figures(sheet: BlueRoseSheet) -> Iterator[tuple[str, str]]:
    redemption = sheet["redemption"] and f"redemption {sheet['redemption']} of {REDEMPTION_POINTS}"
    shield = sheet["shield"] != "none" and f"{sheet['shield']} shield"
    yield "Level", f"{sheet['level']} {sheet['class']}".strip()
    yield "Health", _joined(f"{sheet['health']} of {sheet['max_health']}", _condition(sheet))
    yield "Fatigue", f"{sheet['fatigue']}, {FATIGUE[sheet['fatigue']]}" if sheet["fatigue"] else "0"
    yield "Corruption", _joined(str(sheet["corruption"]), sheet["embraced"] and "embraced", redemption)
    yield "Conviction", f"{sheet['conviction']} of {sheet['max_conviction']}" if sheet["kind"] == "pc" else ""
    yield "Defense", _joined(str(sheet["defense"]), f"armour {sheet['armor_rating']}", shield)
    yield "Speed", _joined(str(sheet["speed"]), sheet["flying"] and f"flying {sheet['flying']}")
    yield "Abilities", "  ".join(f"{name[:3].capitalize()} {score}" for name, score in sheet["abilities"].items())


def _bonds(sheet: BlueRoseSheet) -> Iterator[str]:
    for other, each in sheet["relationships"].items():
        scope, left = _SCOPES.get(each.get("scope", ""), ""), counted(each["points"], "point")
        yield f"{other}{scope}: Intensity {each['intensity']}, {left} left"
        if each["bond"]:
            yield f"  “{each['bond']}”"


def _table(status: BlueRoseTable) -> Iterator[str]:
    for name, task in status["tasks"].items():
        yield f"{name}: {task['progress']} of {task['threshold']}"


DISPLAY = Display[BlueRoseSheet, BlueRoseTable](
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
