"""What a printed Blue Rose sheet holds besides the sheet's own keys."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any

from ...core.blue_rose.combat import figures
from ...core.blue_rose.combat.attack_setup import LONG_RANGE
from ...core.blue_rose.rolling import bonuses
from ...core.blue_rose.tables import focuses, stunt_table
from ...core.prose import counted, listed
from ...events.base import Value
from ...projections.blue_rose.character import FATIGUE, REDEMPTION_POINTS, BlueRoseCharacter
from ...projections.blue_rose.in_play import PowerRow
from ...projections.blue_rose.sheets import BlueRoseSheet
from ...projections.blue_rose.state import BlueRoseState

_ARCANUM_TESTS = {"test": "", "tn": "TN ", "fatigue_tn": "fatigue TN "}
_TALENT_FIGURES = {"defense": "Defense", "armor": "armour", "speed": "Speed"}
# The house rules that a weapon may name, with the words for each.
_WEAPON_RULES = {"on_foot": "−{} on foot", "mounted": "−{} mounted", "past_shield": "ignores {} of a shield"}


def extras(state: BlueRoseState, character: BlueRoseCharacter) -> dict[str, Any]:
    return {
        "abilities": figures.ability_bonuses(state, character),
        "bonus": lambda test: bonuses.standing(state, character, focuses.parse(test)),
        "attacks": [_attack(state, each) for each in figures.attacks(state, character)],
        "long_range": LONG_RANGE,
        "fatigue_test": focuses.SELF_DISCIPLINE,
        "rules": state.rules,
        "stunts": _stunts(character),
        "fatigue": FATIGUE[1:],
        "redemption": REDEMPTION_POINTS,
        "tn": lambda tn: figures.target_number(state, tn),
        "fatigue_tn": lambda tn: figures.fatigue_tn(state, character, tn),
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


def _added(amount: object) -> str:
    """A number or dice with its sign."""
    return str(amount) if str(amount).startswith(("+", "-")) else f"+{amount}"


def _attack(state: BlueRoseState, attack: figures.AttackFigures) -> dict[str, str]:
    """The cells of a weapon's row."""
    row, weapon = attack.row, attack.weapon
    damage = " ".join((row["damage"], *map(_added, attack.more_damage)))
    cells = {
        "attack": [" ".join(map(_added, (attack.bonus, *attack.more_dice)))],
        "damage": [damage, "penetrating" if row["penetrating"] else "", "" if row["trained"] else "halved (untrained)"],
        "use": [
            row["range"] and f"{row['range']} yards",
            row["reload"] and f"{row['reload']} reload",
            *(
                words.format(state.number(rule))
                for key, words in _WEAPON_RULES.items()
                if (rule := getattr(weapon, key))
            ),
        ],
    }
    joined = {key: ", ".join(filter(None, parts)).replace("-", "−") for key, parts in cells.items()}
    return {"name": weapon.name[:1].upper() + weapon.name[1:], "test": weapon.tested, **joined}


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
    on = f"on {listed(keys['on'])}" if keys.get("on") else ""
    armed = f"with {listed(keys['with'], 'or')}" if keys.get("with") else ""
    if bonus := keys.get("test"):
        yield f"{bonus:+} {on or 'on tests'}"
    blows = {"to attack": keys.get("attack"), "damage": keys.get("damage")}
    if added := [f"{_added(amount)} {what}" for what, amount in blows.items() if amount]:
        yield f"{' and '.join(added)} {armed}".strip()
    yield from (f"{keys[key]:+} {label}" for key, label in _TALENT_FIGURES.items() if keys.get(key))
    if points := keys.get("stunt_points"):
        yield f"{points:+} SP when you win any {' or '.join(filter(None, (on, armed)))}".strip()
    if keys.get("offered"):
        yield "when it applies"
