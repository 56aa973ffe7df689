"""The forms of commands that take keys: adding, pasting and editing a character, and defining."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ....core import Refusal
from ....core.queries.view import View
from ....core.rules.common import definitions
from ....core.rules.sheet_keys import Key
from ....events.common import TEXTS
from ...framework import registry
from ...framework.app import Answer, App
from ...prompt.tokenizer import split
from . import menus
from .command_forms import CommandForm
from .controls import Control, Controls, Widget, choice, spoken
from .values import Filled, parts

KINDS = {"pc": "Hero", "npc": "NPC", "major": "Major NPC"}
_PROSE = ("description", "notes", "text")
# What play changes or the rules work out, and so a new sheet seldom states.
_SELDOM = {
    *TEXTS,
    *("state", "fatigue", "corruption", "redemption", "embraced", "conviction", "flying", "armor_penalty", "stunts"),
    *("improved_focuses", "rhy_bond", "calling", "destiny", "fate", "stress", "broken", "conditions", "xp"),
}


def _reads(key: Key, text: str) -> object:
    with suppress(Refusal):
        return key.read(text)
    return None


def key_controls(keys: Mapping[str, Key], filled: Filled, example: str = "") -> list[Control]:
    """A control for each key, and for any other that is filled in. `example` is a line whose values are shown."""
    examples, given = dict(word.split("=", 1) for word in split(example) if "=" in word), parts(filled, "keys")
    groups: dict[tuple[bool, str], list[Control]] = {}
    for name in dict.fromkeys((*keys, *given)):
        if name in ("name", "kind"):
            continue
        key, values = keys.get(name), [given.get(name, "")]
        widget: Widget = "area" if name in _PROSE or "\n" in values[0] else "text"
        if key and _reads(key, "yes") is True:
            control = Control("select", f"keys:{name}", spoken(name), values, {"": "–", "yes": "Yes", "no": "No"})
        else:
            control = Control(widget, f"keys:{name}", spoken(name), values, example=examples.get(name, ""))
        short = name in ("player", "class") or bool(key and _reads(key, "1") == 1)
        seldom = name in _SELDOM or (name.startswith("max_") and name not in given)
        groups.setdefault((seldom, "short" if short else "wide"), []).append(control)
    return [Control("group", width, members=groups[seldom, width], seldom=seldom) for seldom, width in sorted(groups)]


def kind_control(filled: Filled, default: str = "pc") -> Control:
    return choice(
        "keys:kind", "Kind", KINDS if default else {"": "As written"} | KINDS, filled.get("keys:kind", [default])
    )


class AddForm(CommandForm):
    """A new character, or a group of NPCs."""

    verb = "Add"
    others = (menus.Button("Paste a stat block", "paste"),)

    def controls(self) -> list[Control]:
        game, controls = self.view.game, Controls(self.view, self.definition, self.filled)
        name = Control("text", "name", "Name", self.filled.get("name", []))
        count = Control("number", "count", "How many", self.filled.get("count", []), example="A group")
        keys = key_controls(game.keys, self.filled, registry.game_commands(game.system).examples[0])
        first = Control("group", "pair", members=[name, count])
        return [first, kind_control(self.filled), *keys, *controls.of(controls.fields["why"])]

    def answer(self, dry_run: bool) -> Answer:
        if "name" not in self.filled:
            raise Refusal("“Name” is needed.")
        if self.filled.get("keys:kind") == ["pc"]:  # the default for one, while a group's is NPC
            return self._invoke(self.filled | {"keys:kind": []})
        return self._invoke(self.filled)


class PasteForm(CommandForm):
    """The characters of a pasted text, in any format that a sheet file may have."""

    verb = "Add"
    others = (menus.Button("Fill in a form", "add"),)

    def __init__(self, app: App, view: View, filled: Filled) -> None:
        super().__init__(app, view, "paste", menus.recordings(view.game.system)["add"], filled)
        self.title, self.note = "Paste a stat block", "One character or many. Spreadsheet rows and JSON work too."

    def controls(self) -> list[Control]:
        name = Control("text", "name", "Name", example="If it has none")
        count = Control("number", "count", "How many", example="A group")
        pair = Control("group", "pair", members=[name, count])
        return [Control("area", "pasted", "Text"), pair, kind_control(self.filled, "")]

    def answer(self, dry_run: bool) -> Answer:
        if "pasted" not in self.filled:
            raise Refusal("There is no text yet.", "Paste it into the box.")
        self.app.pasted = self.filled["pasted"][-1]
        return self._invoke(self.filled | {"path": ["-"]})


def _on_sheet(sheet: Mapping[str, Any], key: str) -> str:
    """A key's value as it would be typed. A score may be in one of the sheet's tables, of which the last is whole."""
    tables = (table for table in reversed([*sheet.values()]) if isinstance(table, dict) and table is not sheet["items"])
    value = sheet[key] if key in sheet else next((table[key] for table in tables if key in table), None)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {rank}" for name, rank in value.items())
    return ", ".join(value) if isinstance(value, list | tuple) else "" if value is None else str(value)


class EditForm(CommandForm):
    """A character's sheet. It records only what was changed in the form, since play may have changed the rest."""

    verb = "Save"

    def __init__(self, app: App, view: View, id: str, filled: Filled) -> None:
        super().__init__(app, view, f"edit {id}", menus.recordings(view.game.system)["set"], filled)
        self.character = view.character(id)
        self.title, self.note = f"Edit {self.character.name}", "The sheet changes from here on."

    def controls(self) -> list[Control]:
        keys, sheet = self.view.game.keys, self.view.sheet(self.character.id)
        now = {key: _on_sheet(sheet, key) for key in keys}
        filled = {f"keys:{key}": [text] for key, text in now.items()}
        controls = Controls(self.view, self.definition, {})
        return [
            Control("text", "keys:name", "Name", [now["name"]]),
            kind_control(filled),
            *key_controls(keys, filled),
            *controls.of(controls.fields["why"]),
            *(Control("hidden", f"was:{key}", values=[text]) for key, text in now.items()),
        ]

    def answer(self, dry_run: bool) -> Answer:
        was, now = parts(self.filled, "was"), parts(self.filled, "keys")
        changed = {f"keys:{key}": [now.get(key, "")] for key in was | now if was.get(key) != now.get(key)}
        if not changed:
            raise Refusal("Nothing has been changed.")
        remarks = {name: texts for name, texts in self.filled.items() if ":" not in name}
        return self._invoke(remarks | changed | {"who": [self.character.id]})


class DefineForm(CommandForm):
    """One kind of definition."""

    verb = "Define"

    def __init__(self, app: App, view: View, kind: str, filled: Filled) -> None:
        super().__init__(app, view, f"define {kind}", menus.recordings(view.game.system)["define"], filled)
        self.kind_name = definitions.kind_name(view.game, kind)
        self.kind = definitions.kinds(view.game)[self.kind_name]
        self.note = "For one that is defined already, fill in only what changes."

    def controls(self) -> list[Control]:
        known = list(self.kind.defined(self.view.state))
        name = Control("text", "keys", "Name", [" ".join(self.filled.get("keys", []))], suggestions=known)
        keys = key_controls(self.kind.keys, self.filled, self.kind.example)
        return [name, *keys] if self.kind.named else keys

    def answer(self, dry_run: bool) -> Answer:
        if not parts(self.filled, "keys"):
            raise Refusal("There is nothing to define yet.", "Fill in at least one box besides the name.")
        return self._invoke(self.filled | {"kind": [self.kind_name]})
