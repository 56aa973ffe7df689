"""An actor exported from Foundry's age-system, as a character."""

import re
from typing import Any

from ....projections.blue_rose.character import SPENT, BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ....projections.blue_rose.world import World
from ...errors import Refusal
from ...rules.importer import Record
from ..house_rules import HOUSE_RULES
from . import block_tokens, book_lists
from .block_paragraphs import read_paragraphs
from .foundry_documents import ABILITY_KEYS, Document
from .foundry_figures import Figures
from .foundry_items import ItemReader
from .foundry_modes import Mode, played_mode

BASE = 10  # of Defense and Speed, where an actor states none
_TEXTS = {
    "profession": "class", "ancestry": "race", "background": "background", "goals": "goals", "language": "languages",
    "traits": "description", "threat": "threat",
}  # fmt: skip
_COINS = {"gp": "gold", "sp": "silver", "cp": "copper"}
_ARMOR_LABEL = r"(?i)(?:armou?r(?: rating)?|ar)(?: ?\+ ?tou(?:ghness)?)?"
_ARMOR_RATING = r"(\d{1,3})(?: \(.*\))?\.?|\D*\((?:AR )?(\d{1,3})\)\.?"


def read_actor(fields: dict[str, Any], kind: str) -> Record:
    actor = Document(fields)
    place = actor.name[:40] or "the actor"
    try:
        if actor.text("type") != "char":
            what = actor.text("type")[:40]
            raise Refusal(f"Its type is '{what}', not a character of age-system.", "Export an actor of type `char`.")
        return _Reading(actor, Record(place, [("name", actor.name)])).record(kind)
    except Refusal as fault:
        raise Refusal(f"{place}: {fault.message}", fault.hint) from None


class _Reading:
    """One actor on its way into a record."""

    def __init__(self, actor: Document, record: Record) -> None:
        self._actor, self._system, self._record, self._figures = actor, actor.system, record, Figures(actor)

    def record(self, typed_kind: str) -> Record:
        self._texts()
        stated_kind = typed_kind or ("npc" if "threat" in dict(self._record.cells) else "")
        unlinked = any(self._actor.at(f"{token}.actorLink") is False for token in ("prototypeToken", "token"))
        kind = stated_kind or ("npc" if unlinked else "pc")
        self._put("kind", kind)
        if kind == "pc" and not typed_kind:
            self._record.hero_for = "no Threat"
        mode = self._mode()
        self._numbers(mode)
        self._health(mode)
        if kind == "pc" and (conviction := self._system.number("conviction.value")) is not None:
            pool = _usual_pool(self._system.number("level") or 1)
            (self._put if 0 <= conviction <= pool else self._keep)("conviction", conviction)
        self._secrets(stated_kind)
        ItemReader(self._actor, self._record, self._figures).read()
        self._record.unplaced += self._figures.unplaced
        return self._record

    def _put(self, key: str, value: object) -> None:
        self._record.cells.append((key, str(value)))

    def _keep(self, label: str, text: object) -> None:
        self._record.unplaced.append((label, str(text)))

    def _mode(self) -> Mode:
        mode, in_doubt = played_mode(self._system, self._figures.total("maxHealth", 0))
        if in_doubt:
            self._record.omitted.append(
                f"has figures for several of Foundry's game modes: Health and Defense are those of `{mode.name}`"
            )
        return mode

    def _numbers(self, mode: Mode) -> None:
        system, figures, dexterity = self._system, self._figures, self._figures.scores["dex"]
        for key, ability in ABILITY_KEYS.items():
            if figures.scores[key]:
                self._put(ability, figures.scores[key])
        penalty = max(0, figures.total("armorPenalty", 0))
        defense, speed = (BASE if (n := system.number(f"{key}.base")) is None else n for key in ("defense", "speed"))
        if defense != BASE or mode.defense or figures.changes("defense"):
            self._put("defense", max(0, figures.total("defense", defense, dexterity + mode.defense)))
        self._put("speed", max(0, figures.total("speed", speed, dexterity - penalty)))
        if armor := max(0, figures.total("impactArmor", system.number("armor.impact") or self._written_armor())):
            self._put("armor", armor)
        if penalty:
            self._put("armor_penalty", penalty)
        if level := system.number("level"):
            self._put("level", level)
        if fatigue := system.number("fatigue.entered"):
            self._put("fatigue", min(abs(fatigue), SPENT))

    def _written_armor(self) -> int:
        """The rating that a paragraph of `features` gives, for an actor whose items give none."""
        for label, text in self._record.unplaced if not self._figures.total("impactArmor", 0) else ():
            if re.fullmatch(_ARMOR_LABEL, label) and (rating := re.fullmatch(_ARMOR_RATING, text)):
                if text.isdecimal():
                    self._record.unplaced.remove((label, text))
                return int(rating[1] or rating[2])
        return 0

    def _health(self, mode: Mode) -> None:
        if mode.health <= 0:
            self._record.omitted.append("has no Health in that file: give it with `set`")
            return
        now, most = self._system.number("health.value"), self._figures.total("maxHealth", mode.health)
        self._put("max_health", most)
        if now is None or now == self._system.number("health.set") == 0:  # never filled in
            return
        if now > most:
            self._keep("Health in Foundry", now)
            return
        self._put("health", max(0, now))
        if now <= 0:
            self._record.omitted.append(f"is at 0 Health in that file: to be unhurt, give health={most}")

    def _texts(self) -> None:
        system, record = self._system, self._record
        for path, key in _TEXTS.items():
            if (text := system.prose(path)) and not (key == "threat" and text.lower() in ("none", "0")):
                self._put(key, text)
        read_paragraphs(record, block_tokens.cleaned(system.paragraphs("features")))
        record.unplaced = [(label or "Features", text) for label, text in record.unplaced]
        for path, label in (("socialClass", "Social class"), ("age", "Age")):
            self._keep(label, system.prose(path))
        groups = (str(each.fields) for each in system.each("wgroups") if isinstance(each.fields, str))
        self._put(
            "weapon groups", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", ", ".join(groups) or system.text("wgroups")).title()
        )
        for path, coin in _COINS.items():
            if count := system.number(path):
                book_lists.add_item(record, coin, count)

    def _secrets(self, stated_kind: str) -> None:
        """A hero's notes are open to the players, and one who was only taken for an NPC may yet be made a hero."""
        secret = " ".join(filter(None, map(self._system.prose, ("gmNotes", "secretNote"))))
        if secret and stated_kind in ("npc", "major"):
            self._keep("Narrator's notes", secret)
        elif secret:
            self._record.omitted.append("has secret notes, which are left out: `note --secret` keeps them from players")


def _usual_pool(level: int) -> int:
    state = BlueRoseState(world=World(), rules={name: rule.default for name, rule in HOUSE_RULES.items()})
    return state.max_conviction(BlueRoseCharacter("", "", level=level))
