"""How a Redwood sheet is shown."""

from collections.abc import Iterator

from ...core.prose import counted
from ...projections.redwood.conditions import CONDITIONS, parts
from ...projections.redwood.sheets import RedwoodSheet, RedwoodTable
from ..framework.registry import Display
from ..render.sheets import listing


def _state(sheet: RedwoodSheet) -> str:
    states: list[str] = [] if sheet["state"] == "standing" else [sheet["state"]]
    return ", ".join([*states, "broken"] if sheet["broken"] else states)


def _remarks(sheet: RedwoodSheet) -> Iterator[str]:
    for condition in sheet["conditions"] if sheet["state"] != "dead" else ():
        yield f"{condition.capitalize()}: {CONDITIONS[parts(condition)[0]].about}"


def _skill(sheet: RedwoodSheet, skill: str) -> str:
    marks = sheet["marks"].get(skill)
    return f"{skill} {sheet['skills'][skill]}" + (f" ({counted(marks, 'mark')})" if marks else "")


def _sections(sheet: RedwoodSheet) -> Iterator[tuple[str, str]]:
    yield "State", _state(sheet)
    yield "HP", f"{sheet['hp']} of {sheet['max_hp']}"
    yield "Stress", f"{sheet['stress']} of {sheet['stress_limit']}" if sheet["stress_limit"] else ""
    yield "Difficulty", "" if sheet["difficulty"] is None else str(sheet["difficulty"])
    scores = (f"{name.capitalize()} {score}" for name, score in sheet["attributes"].items())
    yield "Attributes", "  ".join(scores) if any(sheet["attributes"].values()) else ""
    yield "Skills", ", ".join(_skill(sheet, skill) for skill in sheet["skills"])
    yield "Weapon", sheet["weapon"]
    yield "Armour", str(sheet["armor"] or "")
    yield "Speed", f"{sheet['speed']} metres"
    yield from listing("Conditions", _remarks(sheet))


def _table(status: RedwoodTable) -> Iterator[str]:
    if dice := [f"{name} {f'd{sides}' if sides else 'spent'}" for name, sides in status["usage"].items()]:
        yield f"Usage: {', '.join(dice)}"


DISPLAY = Display[RedwoodSheet, RedwoodTable](
    {
        "HP": lambda sheet: f"{sheet['hp']}/{sheet['max_hp']}",
        "Stress": lambda sheet: f"{sheet['stress']}/{sheet['stress_limit']}" if sheet["stress_limit"] else "-",
        "Armour": lambda sheet: sheet["armor"] or "-",
        "Marks": lambda sheet: sum(sheet["marks"].values()) or "-",
        "": _state,
    },
    _sections,
    _remarks,
    _table,
)
