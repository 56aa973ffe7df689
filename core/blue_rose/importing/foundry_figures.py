"""The numbers of an actor from Foundry's age-system. Its stored totals are stale, so each is worked out again."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ....events.base import MOST
from ...errors import Refusal
from ...rules import names
from ...rules.importer import Cells
from .block_tokens import DASHES
from .foundry_documents import ABILITY_KEYS, Document

_OWN_MODIFIERS = ("itemActivation", "itemDamage")  # they bear only on the item that has them, in use or not
_MODIFIERS = (
    *ABILITY_KEYS, "maxHealth", "defense", "speed", "impactArmor", "armorPenalty", "attackMod", "testMod", "actorDamage"
)  # fmt: skip
# The modifier that each path of an active effect is like.
_PATHS = {
    **{f"abilities.{key}.{end}": key for key in ABILITY_KEYS for end in ("value", "mod", "total")},
    **{f"{key}.{end}": key for key in ("defense", "speed") for end in ("base", "mod", "total")},
    **{f"health.{end}": "maxHealth" for end in ("set", "mod", "max")},
    **{"armor.impact": "impactArmor", "armor.penalty": "armorPenalty"},
    **{"attackMod": "attackMod", "testMod": "testMod", "dmgMod": "actorDamage"},
}
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_TERM = r"([+-]*+)(?:(\d{0,3}+d\d{1,3}+)|(\d{1,7}+)(?:\.0++)?|@(?:abilities\.)?([a-z]++)(?:\.total|\.value)?)(?=[+-]|$)"


class Modifier(NamedTuple):
    """What an item adds to one kind of figure. One of the kind `focus` names that focus."""

    kind: str
    formula: str
    focus: str


def _modifiers(item: Document) -> Iterator[Modifier]:
    """The modifiers that are switched on. Older actors have them under `itemMods`, by their kind."""
    system = item.system
    for each in system.each("modifiers"):
        if each.at("isActive") not in (False, "false") and re.search(r"[\d@]", each.text("formula")):
            yield Modifier(each.text("type"), each.text("formula"), each.text("conditions.focus"))
    if not system.each("modifiers") and isinstance(older := system.at("itemMods"), dict):
        for kind, each in zip(older, system.each("itemMods"), strict=True):
            if each.flag("isActive"):
                yield Modifier(kind, each.text("value"), each.text("name"))


def own_modifiers(item: Document, kind: str) -> list[str]:
    """The formulas that a weapon or a power adds to its own test or damage."""
    return [each.formula for each in _modifiers(item) if each.kind == kind]


class Figures:
    """An actor's scores, and the modifiers and effects on its other numbers."""

    def __init__(self, actor: Document) -> None:
        self.unplaced: Cells = []
        self._level = actor.system.number("level") or 0
        self._formulas: dict[str, list[str]] = {kind: [] for kind in _MODIFIERS}
        self._changes: dict[str, list[tuple[str, str, str]]] = {kind: [] for kind in _MODIFIERS}
        self._on_focus: dict[str, list[str]] = defaultdict(list)
        for item in actor.each("items"):
            for kind, formula, focus in _modifiers(item) if item.in_use else ():
                if kind in self._formulas:
                    self._formulas[kind].append(formula)
                elif kind == "focus" and focus:
                    self._on_focus[names.plain(focus)].append(formula)
                elif kind and kind not in _OWN_MODIFIERS and formula.strip("+-0"):
                    self.unplaced.append((item.name, f"{kind} {formula}"))
        for effect in _effects(actor):
            self._take(effect)
        self.scores = {key: actor.system.number(f"abilities.{key}.value") or 0 for key in ABILITY_KEYS}
        self.scores = {key: self.total(key, score) for key, score in self.scores.items()}

    def _take(self, effect: Document) -> None:
        changes = effect.each("changes") or effect.system.each("changes")
        self.unplaced += [] if changes else [("Effect", effect.name)]
        for change in changes:
            path, mode = change.text("key").partition(".")[2], change.text("mode") or change.text("type") or "add"
            mode = _MODES.get(mode.removesuffix(".0"), mode)
            if path in _PATHS and mode in _MODES.values():
                self._changes[_PATHS[path]].append((mode, path.rpartition(".")[2], change.text("value")))
            else:
                self.unplaced.append((effect.name or "Effect", f"{path} {change.text('value')}"))

    def changes(self, kind: str) -> bool:
        return bool(self._formulas[kind] or self._changes[kind])

    def added(self, kind: str) -> list[str]:
        """The formulas that modifiers and effects add to a roll."""
        return [*self._formulas[kind], *(value for mode, _, value in self._changes[kind] if mode == "add")]

    def on_focus(self, name: str) -> int:
        """What modifiers add to the tests that use a focus."""
        return sum(map(self.fixed, self._on_focus.get(names.plain(name), ())))

    def total(self, kind: str, base: int, besides: int = 0) -> int:
        """A number with its modifiers, and with each effect on its base, on its modifiers or on the whole."""
        modifier = self._changed(kind, ("mod",), sum(self.fixed(formula) for formula in self._formulas[kind]))
        whole = self._changed(kind, ("value", "base", "set"), base) + modifier + besides
        return self._changed(kind, ("total", "max", "impact", "penalty"), whole)

    def _changed(self, kind: str, parts: tuple[str, ...], number: int) -> int:
        for mode in _MODES.values():
            for formula in (value for each, part, value in self._changes[kind] if each == mode and part in parts):
                if mode == "multiply" and re.fullmatch(r"\d?\.\d{1,20}", formula):
                    number = int(number * float(formula))
                    continue
                by = self.fixed(formula)
                results = {"multiply": number * by, "add": number + by, "downgrade": min(number, by)}
                number = max(-MOST, min(MOST, (results | {"upgrade": max(number, by), "override": by})[mode]))
        return number

    def fixed(self, formula: str) -> int:
        """The part of a formula that takes no roll. Its dice are kept as a note."""
        dice, number = self.terms(formula)
        self.unplaced += (
            [("Modifier dice", formula)] if dice and ("Modifier dice", formula) not in self.unplaced[-20:] else []
        )
        return number

    def terms(self, formula: str) -> tuple[str, int]:
        """A formula's dice, each with its sign, and the sum of the rest."""
        text = re.sub(r"\[[^\[\]]*+\]|\s", "", formula.lower().translate(DASHES))
        text = re.sub(r"\((-?\w++|@\w++)\)", r"\1", text)
        known, dice, number, at = self.scores | {"level": self._level}, "", 0, 0
        while at < len(text):
            term = re.compile(_TERM).match(text, at)
            if not term or (term[4] and term[4] not in known):
                raise Refusal(f"The formula '{formula[:40]}' cannot be worked out.", "Make it a number in Foundry.")
            negative, at = term[1].count("-") % 2, term.end()
            if term[2]:
                dice += "" if term[2].startswith("0") else f"{'-' if negative else '+'}{term[2]}"
            else:
                number += (-1 if negative else 1) * (known[term[4]] if term[4] else int(term[3]))
        return dice, number

    def amount(self, formulas: list[str]) -> str:
        """Several formulas as one roll, such as `2d6+3`."""
        terms = [self.terms(formula) for formula in formulas]
        dice, number = "".join(each for each, _ in terms), sum(each for _, each in terms)
        return (dice + (f"{number:+}" if number or not dice else "")).removeprefix("+")


def _effects(actor: Document) -> Iterator[Document]:
    """The effects in force. Up to Foundry 10, an actor has its own copy of each that an item passes on."""
    own = actor.each("effects")
    copied = {effect.text("origin").rpartition(".")[2] for effect in own} - {""}
    passed_on = (
        effect
        for item in actor.each("items")
        if item.text("_id") not in copied and item.in_use
        for effect in item.each("effects")
        if effect.flag("transfer")
    )
    return (effect for effect in (*own, *passed_on) if not effect.flag("disabled"))
