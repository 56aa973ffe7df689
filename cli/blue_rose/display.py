"""How a Blue Rose sheet is shown."""

from collections.abc import Iterator

from ...core.prose import counted
from ...core.rules.sheet_keys import written
from ...projections.blue_rose.character import FATIGUE, REDEMPTION_POINTS
from ...projections.blue_rose.in_play import AttackRow, PowerRow
from ...projections.blue_rose.sheets import BlueRoseSheet, BlueRoseTable
from ..framework.registry import Display
from ..render.sheets import listing, wrap

_SCOPES = {"group": " (a group)", "self": " (self-centered)"}
_REMARK_WIDTH = 76  # `status` indents its remarks by 4
_SECTION_WIDTH = 66  # beside the labels of `sheet`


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
        yield from wrap(remark, _REMARK_WIDTH, "  ")


def _sections(sheet: BlueRoseSheet) -> Iterator[tuple[str, str]]:
    yield from _figures(sheet)
    improved = sheet["improved_focuses"]
    plain = [focus for focus in sheet["focuses"] if focus not in improved]
    yield "Focuses", _joined(*plain, *(f"{focus} (improved)" for focus in improved))
    yield from listing("Weapons", map(_attack, sheet["in_play"]["attacks"]))
    yield from (("Trained", _joined(*sheet["trained"])), ("Stunts", _joined(*sheet["stunts"])))
    yield from listing("Arcana", _powers(sheet["in_play"]["arcana"]))
    yield from listing("Talents", _powers(sheet["in_play"]["talents"]))
    yield "Rhy-bond", sheet["rhy_bond"]
    yield from (("Calling", sheet["calling"]), ("Destiny", sheet["destiny"]), ("Fate", sheet["fate"]))
    yield from listing("Bonds", _bonds(sheet))
    saved, gains = sheet["saved_intensity"], sheet["kind"] == "pc" and sheet["relationship_gains"]
    yield "To place", _joined(saved and f"{saved} saved Intensity", gains and counted(gains, "relationship gain"))
    yield from listing("In force", _in_force(sheet))


def _attack(row: AttackRow) -> str:
    return f"{row['name']}: " + _joined(
        f"{row['attack']:+}",
        row["damage"] if row["trained"] else f"{row['damage']} halved (untrained)",
        row["penetrating"] and "penetrating",
        row["range"] and f"{row['range']} yards",
        row["reload"] and f"{row['reload']} reload",
    )


def _powers(rows: list[PowerRow]) -> Iterator[str]:
    """Each that has keys on lines of its own, and then the bare names."""
    for row in rows:
        if row["keys"]:
            figures = written({key: value for key, value in row["keys"].items() if key != "text"})
            words = ". ".join(filter(None, (figures, str(row["keys"].get("text", "")))))
            yield from wrap(f"{row['name']}: {words}", _SECTION_WIDTH, "  ")
    if bare := _joined(*(row["name"] for row in rows if not row["keys"])):
        yield bare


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
    _sections,
    _remarks,
    _table,
)
