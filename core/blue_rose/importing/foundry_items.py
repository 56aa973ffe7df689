"""The items of an actor from Foundry's age-system: its focuses, weapons, powers, relationships and the rest."""

import re
from contextlib import suppress

from ....events.base import LONGEST_TEXT, Value
from ....events.common.characters import Extra
from ....projections.blue_rose.character import FOCUS, IMPROVED_FOCUS, MOST_INTENSITY
from ...errors import Refusal
from ...rules import names
from ...rules.importer import Record
from ..sheet_keys import read_focuses
from ..tables import focuses
from ..tables.stunt_table import STUNTS
from . import book_cells, book_lists
from .block_weapons import as_weapon_name
from .foundry_documents import ABILITY_KEYS, Document
from .foundry_figures import Figures, own_modifiers

_DEGREES = {"0": "Novice", "1": "Journeyman", "2": "Master"}
_ACTIONS = {"noaction": "free", "minor": "minor", "minoraction": "minor", "major": "major", "majoraction": "major"}
_SLOW_RELOAD = "d6minor"
_LEAST_FATIGUE_TN = 9  # where Foundry works it out from a power's cost


class ItemReader:
    """Puts an actor's items into its record."""

    def __init__(self, actor: Document, record: Record, figures: Figures) -> None:
        self._items = [item for item in actor.each("items") if item.name]
        self._record, self._figures = record, figures
        self._focuses = {
            names.plain(item.name): _stated_bonus(item) + figures.on_focus(item.name)
            for item in self._items
            if item.text("type") == "focus"
        }
        self._on_tests = sum(map(figures.fixed, figures.added("testMod")))
        self._on_attacks = self._on_tests + sum(map(figures.fixed, figures.added("attackMod")))
        self._on_damage = figures.amount(figures.added("actorDamage"))

    def read(self) -> None:
        readers = {
            "focus": self._focus, "weapon": self._weapon, "power": self._power, "relationship": self._relationship,
            "talent": self._talent, "stunts": self._stunt, "equipment": self._equipment,
        }  # fmt: skip
        for item in sorted(self._items, key=lambda item: not item.system.flag("equiped")):  # the first is wielded
            try:
                readers.get(item.text("type"), self._other)(item)
            except Refusal as fault:
                raise Refusal(f"{item.name[:40]}: {fault.message}", fault.hint) from None
        self._keep_bonus("every test but a weapon's", self._on_tests)

    def _put(self, key: str, text: str) -> None:
        self._record.cells.append((key, text))

    def _keep(self, label: str, text: str) -> None:
        self._record.unplaced.append((label, text))

    def _keep_bonus(self, tests: str, bonus: int) -> None:
        """A bonus that no key of a sheet holds."""
        if bonus:
            self._keep("Bonus", f"{bonus:+} on {tests}")
            self._record.omitted.append(f"has {bonus:+} on {tests}, which a sheet cannot hold: roll with --mod {bonus}")

    def _amount(self, item: Document, *more: str) -> str:
        system = item.system
        formula, dice, sides = (system.text(path) for path in ("damageFormula", "nrDice", "diceType"))
        older = [f"{dice}d{sides.removeprefix('d')}", system.text("extraValue")] if dice and sides else []
        ability = [f"@{key}"] if (key := system.ability("dmgAbl")) else []
        base = [formula] if formula else older
        return self._figures.amount([*base, *ability, *own_modifiers(item, "itemDamage"), *more]) if base else ""

    def _own_bonus(self, item: Document) -> int:
        return sum(map(self._figures.fixed, own_modifiers(item, "itemActivation")))

    def _focus(self, item: Document) -> None:
        ability = ABILITY_KEYS.get(item.system.text("useAbl").lower(), "")
        with suppress(Refusal):
            ability = ability or focuses.parse(focuses.read(item.name)).ability
        if not ability:
            self._keep("Focus", item.name)
            return
        bonus = self._focuses[names.plain(item.name)]
        book_cells.add_focus(self._record, ability, item.name, bonus >= IMPROVED_FOCUS)
        self._keep_bonus(f"{item.name} tests", bonus - max(FOCUS, min(bonus, IMPROVED_FOCUS)))

    def _weapon(self, item: Document) -> None:
        system, damage = item.system, self._amount(item, self._on_damage)
        attack = self._figures.scores.get(system.ability("useAbl"), 0) + self._own_bonus(item) + self._on_attacks
        attack += self._focuses.get(names.plain(system.text("useFocus")), 0)
        if damage in ("", "0") or damage.startswith("-"):
            self._keep("Weapon", f"{item.name} {attack:+} {system.text('damageFormula')}".strip())
            return
        words = [f"{as_weapon_name(item.name)}:", f"{attack:+}", damage]
        words += self._missile(item) if system.flag("ranged") else []
        self._put("weapons", " ".join([*words, "penetrating"] if system.text("dmgSource") == "penetrating" else words))

    def _missile(self, item: Document) -> list[str]:
        """A weapon's ranges and reload."""
        short, long = (max(0, self._figures.fixed(item.system.text(path))) for path in ("range", "rangeMax"))
        words, reload = [f"{short or long}/{max(short, long)}"] if short or long else [], item.system.text("reload")
        if reload == _SLOW_RELOAD:
            self._keep(item.name, "reloads in 1d6 minor actions, taken as a major one")
            reload = "major"
        return [*words, _ACTIONS[reload.lower()]] if reload.lower() in _ACTIONS else words

    def _power(self, item: Document) -> None:
        system, name, harms = item.system, as_weapon_name(item.name), item.system.flag("causeDamage")
        try:
            amount = (
                self._amount(item, self._on_damage if harms else "") if harms or system.flag("causeHealing") else ""
            )
        except Refusal:
            amount = ""
            self._keep(name, system.text("damageFormula"))
        if system.at("hasRoll") in (False, "false"):
            effect = amount and f"({amount} {'damage' if harms else 'healing'})"
            self._keep(name, f"{item.description} {effect}".strip() or "a special quality")
            return
        action, tires_with = _ACTIONS.get(system.text("castTime").lower()), system.text("ablFatigue")
        keys: dict[str, Value | None] = {
            "test": _tested(system, "useAbl", "useFocus"),
            "tn": system.number("targetNumber"),
            "fatigue_tn": system.flag("useFatigue") and _fatigue_tn(system),
            "fatigue_test": system.flag("useFatigue") and tires_with != "will" and _tested(system, "ablFatigue"),
            "action": action != "major" and action,
            "vs": system.flag("hasTest") and _tested(system, "testAbl", "testFocus"),
            "damage" if harms else "heal": amount,
            "penetrating": harms and system.text("dmgSource") == "penetrating",
        }
        self._put("arcana", f"{name},")
        self._keep_bonus(name, self._own_bonus(item))
        if keys["test"]:
            self._record.extras.append(Extra("arcanum", name, {key: value for key, value in keys.items() if value}))

    def _relationship(self, item: Document) -> None:
        intensity, bond = item.system.number("intensity"), item.description[:LONGEST_TEXT]
        if intensity and 0 < intensity <= MOST_INTENSITY:
            self._record.extras.append(Extra("relationship", item.name, {"intensity": intensity, "bond": bond}))
        else:
            self._keep("Relationship", f"{item.name}, Intensity {intensity or 0}. {bond}".strip())

    def _talent(self, item: Document) -> None:
        degree = _DEGREES.get(item.system.text("degree").removesuffix(".0"), item.system.text("degree").capitalize())
        self._put("talents", as_weapon_name(item.name) + (f" ({degree})," if degree and "(" not in item.name else ","))

    def _stunt(self, item: Document) -> None:
        """Foundry's own importer leaves every cost at its default, so only a stunt of the actor's own takes one."""
        name, cost = item.name.removesuffix("."), item.system.number("stuntPoints")
        is_own = not re.search(r"[(\d]", name) and not names.by_start(name, STUNTS)
        self._put("stunts", f"{name} ({cost} SP)," if is_own and cost else f"{name},")

    def _equipment(self, item: Document) -> None:
        quantity = item.system.number("quantity")
        book_lists.add_item(self._record, item.name, 1 if quantity is None else quantity)

    def _other(self, item: Document) -> None:
        self._keep(item.text("type").capitalize() or "Item", item.name)


def _tested(system: Document, ability: str, focus: str = "") -> str:
    """What a roll tests, or nothing if it names no ability."""
    name = ABILITY_KEYS.get(system.text(ability).lower())
    with suppress(Refusal, IndexError):
        if name and system.text(focus):
            listed = read_focuses(focuses.spelled(name, system.text(focus)))[0]
            return listed if "(" in listed else focuses.spelled(name, listed)
    return focuses.spelled(name) if name else ""


def _fatigue_tn(system: Document) -> int | None:
    if system.at("inputFatigueTN") in (False, "false"):
        return _LEAST_FATIGUE_TN + (system.number("powerPointCost") or 0) // 2
    return system.number("fatigueTN")


def _stated_bonus(focus: Document) -> int:
    stated = focus.system.number("initialValue")
    return max(FOCUS if stated is None else stated, IMPROVED_FOCUS if focus.system.flag("improved") else 0)
