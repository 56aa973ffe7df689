"""What Blue Rose's commands can be completed with."""

from collections.abc import Iterator

from ...core.blue_rose.hints import within_reach
from ...core.blue_rose.sheet_keys import DIFFICULTIES
from ...core.blue_rose.tables import focuses
from ...core.blue_rose.tables.action_table import ACTIONS
from ...core.rules import names
from ...projections.blue_rose.character import ABILITIES
from ..prompt.completion import Place, Sources, assignments, characters, hyphenated


def _tests(place: Place) -> Iterator[str]:
    """The character's own focuses come first."""
    if place.parameter and place.parameter.name == "what" and place.index:
        return
    hero = place.character
    own = (*hero.focuses, *hero.improved_focuses)
    yield from (focus if "(" in focus else hyphenated([focus])[0] for focus in own)
    yield from ABILITIES
    for ability, listed in focuses.FOCUSES.items():
        for focus in listed.split(", "):
            yield focuses.spelled(ability, focus) if focus == "Psychic" else hyphenated([focus])[0]


def _stunts(place: Place) -> list[str]:
    """Those that are affordable now: with the roll's points, and then with a relationship's."""
    if place.index:
        return []
    _, rows, with_intensity = within_reach(place.state, place.character.id)
    payer = place.typed.get("intensity")
    payers = names.candidates(payer, with_intensity) if isinstance(payer, str) else with_intensity
    rows += [row for other in payers for row in with_intensity[other]]
    return hyphenated(row.name for row in rows)


def _on_sheet(key: str, place: Place) -> list[str]:
    return [item.partition(":")[0] for item in place.state.sheet(place.character)[key]]


SOURCES: Sources = {
    "WHAT": _tests,
    "FOCUS": _tests,
    "STUNT": _stunts,
    "ACTION": lambda place: hyphenated(ACTIONS),
    "TN": lambda place: DIFFICULTIES,
    "WEAPON": lambda place: _on_sheet("weapons", place),
    "ARCANUM": lambda place: () if place.index else _on_sheet("arcana", place),
    "BENEFIT": lambda place: ("reroll", "dodge", "surge", "recover", "stabilize", "resist", "other"),
    "THIRD": lambda place: place.state.ties(place.character),
    "form OTHER": characters,
    "NAME=FACES": assignments,
    "NAME=N": assignments,
}
