"""How an ARC sheet is shown."""

from collections.abc import Iterator

from ...core.prose import counted
from ...events.arc.events import Approach
from ...projections.arc.character import APPROACHES
from ...projections.arc.sheets import ArcSheet, ArcTable
from ...projections.arc.world import CATEGORIES
from ..framework.registry import Display
from ..render.sheets import listing


def _approach(sheet: ArcSheet, approach: Approach) -> str:
    now, full = sheet["approaches"][approach], sheet["full"][approach]
    return str(now) if now == full else f"{now}/{full}"


def _state(sheet: ArcSheet) -> str:
    return "" if sheet["state"] == "standing" else sheet["state"]


def _remarks(sheet: ArcSheet) -> Iterator[str]:
    if sheet["open_tie"]:
        yield "Has a tie to settle"
    if sheet["advantages"]:
        yield f"{counted(sheet['advantages'], 'advantage')} on the next check"


def _track(now: int, most: int, modifier: int) -> str:
    return f"{now} of {most}, modifier {modifier:+}" if modifier else f"{now} of {most}"


def _sections(sheet: ArcSheet) -> Iterator[tuple[str, str]]:
    yield "State", _state(sheet)
    yield "Blood", _track(sheet["blood"], sheet["max_blood"], sheet["blood_mod"])
    yield "Guts", _track(sheet["guts"], sheet["max_guts"], sheet["guts_mod"])
    yield "Approaches", "  ".join(f"{approach.capitalize()} {_approach(sheet, approach)}" for approach in APPROACHES)
    yield "Skills", ", ".join(f"{skill.capitalize()} {rank}" for skill, rank in sheet["skills"].items())
    bonuses = {"damage": sheet["damage_bonus"], "defense": sheet["defense_bonus"]}
    yield "Bonuses", ", ".join(f"{bonus:+} {kind}" for kind, bonus in bonuses.items() if bonus)
    for label, powers in (("Spells", sheet["spells"]), ("Techniques", sheet["techniques"])):
        uses = (f"{name} ({each['uses']} of {each['max_uses']})" for name, each in powers.items())
        yield label, ", ".join(uses)
    bonds = sheet["bonds"].items()
    yield from listing("Bonds", (f"{other}: {bond['major']} major, {bond['minor']} minor" for other, bond in bonds))
    yield "Consequences", ", ".join(map(str, sheet["consequences"]))
    yield "XP", str(sheet["xp"])
    yield from listing("In force", _remarks(sheet))


def _table(status: ArcTable) -> Iterator[str]:
    for category, doing in (*CATEGORIES.items(), (None, "no plan yet")):
        if names := [name for name, plan in status["plans"].items() if plan == category]:
            yield f"  {doing.capitalize()}: {', '.join(names)}"
    if status["doom"]:
        yield "Doomsday Clock: the Doom has arrived."
    elif status["moments"] and status["max_moments"]:
        pace = f"every {status['advance_minutes']} minutes" if status["advance_minutes"] else "after each sitting"
        yield f"Doomsday Clock: {status['moments']} of {counted(status['max_moments'], 'moment')}, advancing {pace}."
    yield from (f"  Omen: {omen}" for omen in status["omens"])


DISPLAY = Display[ArcSheet, ArcTable](
    {
        "Blood": lambda sheet: f"{sheet['blood']}/{sheet['max_blood']}",
        "Guts": lambda sheet: f"{sheet['guts']}/{sheet['max_guts']}",
        "Creative": lambda sheet: _approach(sheet, "creative"),
        "Careful": lambda sheet: _approach(sheet, "careful"),
        "Concerted": lambda sheet: _approach(sheet, "concerted"),
        "XP": lambda sheet: sheet["xp"] or "-",
        "": _state,
    },
    _sections,
    _remarks,
    _table,
)
