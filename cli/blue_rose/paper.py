"""What a printed Blue Rose sheet holds besides the sheet's own keys."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any

from ...core.blue_rose.house_rules import DIFFICULTIES
from ...core.blue_rose.tables import focuses, stunt_table
from ...core.prose import counted, listed
from ...events.base import Value
from ...projections.blue_rose.character import ABILITIES, FATIGUE, REDEMPTION_POINTS, BlueRoseCharacter
from ...projections.blue_rose.in_play import PowerRow
from ...projections.blue_rose.sheets import BlueRoseSheet
from ...projections.blue_rose.state import BlueRoseState

_ARCANUM_TESTS = {"test": "", "tn": "TN ", "fatigue_tn": "fatigue TN "}
_TALENT_FIGURES = {"defense": "Defense", "armor": "armour", "speed": "Speed", "stunt_points": "stunt points"}


def extras(state: BlueRoseState, character: BlueRoseCharacter) -> dict[str, Any]:
    return {
        "focuses": _focuses(character),
        "bonus": lambda test: _bonus(character, focuses.parse(test)),
        "stunts": _stunts(character),
        "fatigue": FATIGUE[1:],
        "redemption": REDEMPTION_POINTS,
        "tns": {name: state.number(f"tn-{name}") for name in DIFFICULTIES},
        "arcanum": lambda keys: ", ".join(_arcanum_effect(keys)),
        "talent": lambda keys: ", ".join(_talent_effect(keys)),
    }


def lists(sheet: BlueRoseSheet) -> dict[str, list[tuple[str, str, str]]]:
    """For a seat: each arcanum and talent, with what it does and its description."""

    def rows(
        powers: list[PowerRow], words: Callable[[Mapping[str, Value]], Iterator[str]]
    ) -> list[tuple[str, str, str]]:
        return [(each["name"], ", ".join(words(each["keys"])), str(each["keys"].get("text", ""))) for each in powers]

    powers = sheet["in_play"]
    return {"Your arcana": rows(powers["arcana"], _whole_arcanum), "Talents": rows(powers["talents"], _talent_effect)}


def _bonus(character: BlueRoseCharacter, tested: focuses.AbilityFocus) -> int:
    return character.score(tested.ability) + character.focus_bonus(tested.listed)


def _focuses(character: BlueRoseCharacter) -> dict[str, list[tuple[str, int]]]:
    """For each ability, its focuses with the whole bonus of a test that uses one."""
    found: dict[str, list[tuple[str, int]]] = {ability: [] for ability in ABILITIES}
    homes = {focus: ability for ability, names in focuses.FOCUSES.items() for focus in names.split(", ")}
    for name in dict.fromkeys((*character.focuses, *character.improved_focuses)):
        tested = focuses.parse(focuses.spelled(homes[name], name) if name in homes else name)
        found[tested.ability].append((tested.focus, _bonus(character, tested)))
    return found


def _stunts(character: BlueRoseCharacter) -> dict[str, list[tuple[int, str]]]:
    """For each table that is of use to them, its stunts by their cost to this character."""
    tables: dict[str, list[stunt_table.StuntRow]] = {}
    for row in sorted(stunt_table.known_to(character).values(), key=lambda row: row.cost):
        tables.setdefault(row.table, []).append(row)
    wanted = {"own": True, "combat": True, "arcane": character.all_arcana(), "exploration": True, "roleplaying": True}
    wanted["relationship"] = bool(character.living_relationships())
    return {
        table: [
            (cost, ", ".join(f"{row.name}+" if row.step else row.name for row in rows))
            for cost, rows in groupby(tables[table], lambda row: row.cost)
        ]
        for table, useful in wanted.items()
        if useful and table in tables
    }


def _whole_arcanum(keys: Mapping[str, Value]) -> Iterator[str]:
    yield from (f"{label}{keys[key]}" for key, label in _ARCANUM_TESTS.items() if keys.get(key))
    yield from _arcanum_effect(keys)


def _arcanum_effect(keys: Mapping[str, Value]) -> Iterator[str]:
    if damage := keys.get("damage"):
        yield f"{damage} {'penetrating ' if keys.get('penetrating') else ''}damage"
    if heal := keys.get("heal"):
        yield f"heals {heal}"
    if resisted := keys.get("vs"):
        yield f"resisted with {resisted}"
    if lasts := str(keys.get("lasts", "")):
        yield f"lasts {counted(int(lasts), 'round') if lasts.isdecimal() else f'the {lasts}'}"
    if action := keys.get("action"):
        yield f"{action} action"
    if tested := keys.get("fatigue_test"):
        yield f"fatigue tests {tested}"
    if keys.get("sorcery"):
        yield "sorcery"


def _talent_effect(keys: Mapping[str, Any]) -> Iterator[str]:
    if bonus := keys.get("test"):
        yield f"{bonus:+} on {listed(each.title() for each in keys.get('on', ())) or 'tests'}"
    damage = str(keys.get("damage", ""))
    blows = [f"{keys['attack']:+} to attack"] if keys.get("attack") else []
    blows += [f"{damage if damage[0] in '+-' else f'+{damage}'} damage"] if damage else []
    if blows:
        yield " and ".join(blows) + (f" with {listed(keys['with'], 'or')}" if keys.get("with") else "")
    yield from (f"{keys[key]:+} {label}" for key, label in _TALENT_FIGURES.items() if keys.get(key))
    if keys.get("offered"):
        yield "when it applies"
