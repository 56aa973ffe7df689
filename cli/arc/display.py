"""How an ARC sheet is shown."""

from collections.abc import Iterator
from typing import Any

from ...core.prose import counted
from ...projections.arc.character import APPROACHES, HEALTH
from ...projections.arc.world import CATEGORIES
from ...projections.state import Sheet
from ..framework.registry import Display
from ..render.sheets import listing


def _approach(sheet: Sheet, approach: str) -> str:
    now, full = sheet["approaches"][approach], sheet["full"][approach]
    return str(now) if now == full else f"{now}/{full}"


def _state(sheet: Sheet) -> str:
    return "" if sheet["state"] == "standing" else str(sheet["state"])


def _remarks(sheet: Sheet) -> Iterator[str]:
    if sheet["open_tie"]:
        yield "Has a tie to settle"
    if sheet["advantages"]:
        yield f"{counted(sheet['advantages'], 'advantage')} on the next check"


def _sections(sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield "State", _state(sheet)
    for track in HEALTH:
        modifier = f", modifier {sheet[f'{track}_mod']:+}" if sheet[f"{track}_mod"] else ""
        yield track.capitalize(), f"{sheet[track]} of {sheet[f'max_{track}']}{modifier}"
    yield "Approaches", "  ".join(f"{approach.capitalize()} {_approach(sheet, approach)}" for approach in APPROACHES)
    yield "Skills", ", ".join(f"{skill.capitalize()} {rank}" for skill, rank in sheet["skills"].items())
    bonuses = {kind: sheet[f"{kind}_bonus"] for kind in ("damage", "defense")}
    yield "Bonuses", ", ".join(f"{bonus:+} {kind}" for kind, bonus in bonuses.items() if bonus)
    for kind in ("spells", "techniques"):
        uses = (f"{name} ({each['uses']} of {each['max_uses']})" for name, each in sheet[kind].items())
        yield kind.capitalize(), ", ".join(uses)
    bonds = sheet["bonds"].items()
    yield from listing("Bonds", (f"{other}: {bond['major']} major, {bond['minor']} minor" for other, bond in bonds))
    yield "Consequences", ", ".join(map(str, sheet["consequences"]))
    yield "XP", str(sheet["xp"])
    yield from listing("In force", _remarks(sheet))


def _table(status: dict[str, Any]) -> Iterator[str]:
    for category, doing in (*CATEGORIES.items(), (None, "no plan yet")):
        if names := [name for name, plan in status["plans"].items() if plan == category]:
            yield f"  {doing.capitalize()}: {', '.join(names)}"
    if status["doom"]:
        yield "Doomsday Clock: the Doom has arrived."
    elif status["moments"]:
        pace = f"every {status['advance_minutes']} minutes" if status["advance_minutes"] else "after each sitting"
        yield f"Doomsday Clock: {status['moments']} of {counted(status['max_moments'], 'moment')}, advancing {pace}."
    yield from (f"  Omen: {omen}" for omen in status["omens"])


DISPLAY = Display(
    {
        "Blood": lambda sheet: f"{sheet['blood']}/{sheet['max_blood']}",
        "Guts": lambda sheet: f"{sheet['guts']}/{sheet['max_guts']}",
        "Creative": lambda sheet: _approach(sheet, "creative"),
        "Careful": lambda sheet: _approach(sheet, "careful"),
        "Concerted": lambda sheet: _approach(sheet, "concerted"),
        "XP": lambda sheet: sheet["xp"] or "-",
        "": _state,
    },
    _remarks,
    _sections,
    _table,
)
