"""An actor exported from Foundry's age-system, as a character."""

import re
from contextlib import suppress
from typing import Any

from ....events.base import LONGEST_TEXT, Value
from ....events.common.characters import Extra
from ....projections.blue_rose.character import FOCUS, IMPROVED_FOCUS, MOST_INTENSITY, SPENT, BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ....projections.blue_rose.world import World
from ...errors import Refusal
from ...rules import names
from ...rules.importer import Record
from ..house_rules import HOUSE_RULES
from ..sheet_keys import read_focuses
from ..tables import focuses
from . import book_cells
from .block_weapons import as_weapon_name
from .foundry_figures import ABILITY_KEYS, Document, Figures, modifiers

BASE = 10  # of Defense and Speed, where an actor states none
_TEXTS = {
    "profession": "class", "ancestry": "race", "background": "background", "goals": "goals", "language": "languages",
    "traits": "description", "threat": "threat",
}  # fmt: skip
_COINS = {"gp": "gold", "sp": "silver", "cp": "copper"}
_DEGREES = {"0": "Novice", "1": "Journeyman", "2": "Master"}


def read_actor(fields: dict[str, Any], kind: str) -> Record:
    actor = Document(fields)
    place = actor.name[:40] or "the actor"
    try:
        if actor.text("type") != "char":
            what = actor.text("type")[:40]
            raise Refusal(f"Its type is '{what}', not a character of age-system.", "Export an actor of type `char`.")
        return _Reading(actor, Record(place, [("name", actor.name)]), kind).record()
    except Refusal as fault:
        raise Refusal(f"{place}: {fault.message}", fault.hint) from None


class _Reading:
    """One actor on its way into a record."""

    def __init__(self, actor: Document, record: Record, kind: str) -> None:
        self._actor, self._system, self._record, self._figures = actor, actor.system, record, Figures(actor)
        self._stated_kind = kind or ("npc" if self._system.text("threat").lower() not in ("", "none", "0") else "")
        unlinked = any(actor.at(f"{token}.actorLink") is False for token in ("prototypeToken", "token"))
        self._kind = self._stated_kind or ("npc" if unlinked else "pc")
        owned = (item for item in actor.each("items") if item.text("type") == "focus")
        self._focuses = {names.plain(item.name): _focus_bonus(item) for item in owned}

    def record(self) -> Record:
        self._put("kind", self._kind)
        self._numbers()
        self._health()
        self._texts()
        readers = {
            "focus": self._focus, "weapon": self._weapon, "power": self._power, "relationship": self._relationship,
            "talent": self._talent, "equipment": self._equipment,
        }  # fmt: skip
        items = (item for item in self._actor.each("items") if item.name)
        for item in sorted(items, key=lambda item: not item.system.flag("equiped")):  # the first weapon is wielded
            readers.get(item.text("type"), self._other)(item)
        self._record.unplaced += self._figures.unplaced
        return self._record

    def _put(self, key: str, value: object) -> None:
        self._record.cells.append((key, str(value)))

    def _keep(self, label: str, text: object) -> None:
        self._record.unplaced.append((label, str(text)))

    # The actor's own fields

    def _numbers(self) -> None:
        system, figures = self._system, self._figures
        for key, ability in ABILITY_KEYS.items():
            if figures.scores[key]:
                self._put(ability, figures.scores[key])
        penalty = max(0, figures.total("armorPenalty", 0))
        defense, speed = (system.number(f"{key}.base") for key in ("defense", "speed"))
        if defense not in (None, BASE) or figures.changes("defense"):
            self._put(
                "defense", max(0, figures.total("defense", BASE if defense is None else defense, figures.scores["dex"]))
            )
        self._put(
            "speed", max(0, figures.total("speed", BASE if speed is None else speed, figures.scores["dex"] - penalty))
        )
        if armor := max(0, figures.total("impactArmor", system.number("armor.impact") or 0)):
            self._put("armor", armor)
        if penalty:
            self._put("armor_penalty", penalty)
        if level := system.number("level"):
            self._put("level", level)
        if fatigue := system.number("fatigue.entered"):
            self._put("fatigue", max(0, min(fatigue, SPENT)))
        if self._kind == "pc" and (conviction := system.number("conviction.value")) is not None:
            pool = _usual_pool(level or 1)
            (self._put if 0 <= conviction <= pool else self._keep)("conviction", conviction)

    def _health(self) -> None:
        now, most = self._system.number("health.value"), _full_health(self._system)
        if most:
            most = self._figures.total("maxHealth", most)
            self._put("max_health", most)
        if now is not None and most and now > most:
            self._keep("Health in Foundry", now)
        elif now is not None:
            self._put("health", max(0, now))
        elif not most:
            self._record.omitted.append("has no Health in that file: give it with `set`")

    def _texts(self) -> None:
        system = self._system
        for path, key in _TEXTS.items():
            if (text := system.prose(path)) and not (key == "threat" and text.lower() in ("none", "0")):
                self._put(key, text)
        for path, label in (("features", "Features"), ("socialClass", "Social class"), ("age", "Age")):
            self._keep(label, system.prose(path))
        groups = (str(each.fields) for each in system.each("wgroups") if isinstance(each.fields, str))
        self._put(
            "weapon groups", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", ", ".join(groups) or system.text("wgroups")).title()
        )
        for path, coin in _COINS.items():
            if count := system.number(path):
                book_cells.add_item(self._record, coin, count)
        # A hero's notes are open to the players, and one who was only taken for an NPC may yet be made a hero.
        secret = " ".join(filter(None, map(system.prose, ("gmNotes", "secretNote"))))
        if secret and self._stated_kind in ("npc", "major"):
            self._keep("Narrator's notes", secret)
        elif secret:
            self._record.omitted.append("has secret notes, which are left out: `note --secret` keeps them from players")

    # Items

    def _tested(self, system: Document, ability: str, focus: str) -> str:
        """What a roll tests, or nothing if it names no ability."""
        name = ABILITY_KEYS.get(system.text(ability).lower())
        with suppress(Refusal, IndexError):
            if name and system.text(focus):
                listed = read_focuses(focuses.spelled(name, system.text(focus)))[0]
                return listed if "(" in listed else focuses.spelled(name, listed)
        return focuses.spelled(name) if name else ""

    def _amount(self, item: Document, *more: str) -> str:
        system = item.system
        formula, dice, sides = (system.text(path) for path in ("damageFormula", "nrDice", "diceType"))
        older = [f"{dice}d{sides.removeprefix('d')}", system.text("extraValue")] if dice and sides else []
        ability = [f"@{key}"] if (key := system.ability("dmgAbl")) else []
        own = [formula for kind, formula in modifiers(item) if kind == "itemDamage"]
        base = [formula] if formula else older
        return self._figures.amount([*base, *ability, *own, *more]) if base else ""

    def _focus(self, item: Document) -> None:
        ability = ABILITY_KEYS.get(item.system.text("useAbl").lower(), "")
        with suppress(Refusal):
            ability = ability or focuses.parse(focuses.read(item.name)).ability
        if ability:
            book_cells.add_focus(self._record, ability, item.name, _focus_bonus(item) >= IMPROVED_FOCUS)
        else:
            self._keep("Focus", item.name)

    def _weapon(self, item: Document) -> None:
        system, figures = item.system, self._figures
        try:
            damage = self._amount(item, *figures.added("actorDamage"))
            bonuses = [
                *(each for kind, each in modifiers(item) if kind == "itemActivation"),
                *figures.added("attackMod"),
            ]
            attack = figures.scores.get(system.ability("useAbl"), 0) + sum(map(figures.fixed, bonuses))
        except Refusal as fault:
            raise Refusal(f"{item.name[:40]}: {fault.message}", fault.hint) from None
        if not damage or damage.startswith("-"):
            self._keep("Weapon", f"{item.name} {damage}".strip())
            return
        words = [
            f"{as_weapon_name(item.name)}:",
            f"{attack + self._focuses.get(names.plain(system.text('useFocus')), 0):+}",
            damage,
        ]
        if system.flag("ranged") and (short := system.number("range") or system.number("rangeMax")):
            words.append(f"{short}/{max(short, system.number('rangeMax') or 0)}")
            words += re.findall("major|minor", system.text("reload").lower())[:1]
        self._put("weapons", " ".join([*words, "penetrating"] if system.text("dmgSource") == "penetrating" else words))

    def _power(self, item: Document) -> None:
        system, name = item.system, as_weapon_name(item.name)
        try:
            amount = self._amount(item) if system.flag("causeDamage") or system.flag("causeHealing") else ""
        except Refusal:
            amount = ""
            self._keep(name, system.text("damageFormula"))
        keys: dict[str, Value | None] = {
            "test": self._tested(system, "useAbl", "useFocus"),
            "tn": system.number("targetNumber"),
            "fatigue_tn": system.flag("useFatigue") and system.number("fatigueTN"),
            "vs": system.flag("hasTest") and self._tested(system, "testAbl", "testFocus"),
            "damage" if system.flag("causeDamage") else "heal": amount,
            "penetrating": system.flag("causeDamage") and system.text("dmgSource") == "penetrating",
        }
        self._put("arcana", f"{name},")
        if keys["test"]:
            self._record.extras.append(Extra("arcanum", name, {key: value for key, value in keys.items() if value}))

    def _relationship(self, item: Document) -> None:
        intensity = item.system.number("intensity")
        bond = (item.system.prose("shortDesc") or item.system.prose("longDesc"))[:LONGEST_TEXT]
        if intensity and 0 < intensity <= MOST_INTENSITY:
            self._record.extras.append(Extra("relationship", item.name, {"intensity": intensity, "bond": bond}))
        else:
            self._keep("Relationship", f"{item.name}, Intensity {intensity or 0}. {bond}".strip())

    def _talent(self, item: Document) -> None:
        degree = _DEGREES.get(item.system.text("degree").removesuffix(".0"), item.system.text("degree").capitalize())
        self._put("talents", as_weapon_name(item.name) + (f" ({degree})," if degree else ","))

    def _equipment(self, item: Document) -> None:
        quantity = item.system.number("quantity")
        book_cells.add_item(self._record, item.name, 1 if quantity is None else quantity)

    def _other(self, item: Document) -> None:
        self._keep(item.text("type").capitalize() or "Item", item.name)


def _usual_pool(level: int) -> int:
    state = BlueRoseState(world=World(), rules={name: rule.default for name, rule in HOUSE_RULES.items()})
    return state.max_conviction(BlueRoseCharacter("", "", level=level))


def _focus_bonus(item: Document) -> int:
    stated = item.system.number("initialValue")
    return max(FOCUS if stated is None else stated, IMPROVED_FOCUS if item.system.flag("improved") else 0)


def _full_health(system: Document) -> int | None:
    """The maximum in Blue Rose's mode, `none`, unless that still holds a default and another mode is in use."""
    own, stated = system.number("gameMode.specs.none.health"), system.number("health.set")
    selected = system.number(f"gameMode.specs.{system.text('gameMode.selected')}.health")
    modes = [mode.number("health") for mode in system.each("gameMode.specs")]
    another_in_use = stated == selected and modes.count(selected) == 1 and modes.count(own) > 1
    return stated if another_in_use or not own else own
