"""The forms of commands that take keys: adding, pasting and editing a character, and defining."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from ....core import Refusal
from ....core.prose import listed
from ....core.queries.view import View
from ....core.rules.common import definitions
from ....core.rules.sheet_keys import Key
from ....events.common import TEXTS, Add
from ...framework import registry
from ...framework.app import App
from ...prompt.tokenizer import split
from ..forms.catalog import Button, button, game_forms, recordings, spoken
from ..forms.command_forms import CommandForm, remarks
from ..forms.controls import Control, Controls, Widget, choice
from ..forms.values import Filled, context_of, needed, parts
from ..forms.wording import for_a_page, quoting

KINDS = {"pc": "Hero", "npc": "NPC", "major": "Major NPC"}
_PROSE = ("description", "notes", "text")


def _reads(key: Key, text: str) -> object:
    with suppress(Refusal):
        return key.read(text)
    return None


def _examples(line: str) -> dict[str, str]:
    return dict(word.split("=", 1) for word in split(line) if "=" in word)


def key_controls(system: str, keys: Mapping[str, Key], filled: Filled, example: str = "") -> list[Control]:
    """A control for each key, and for any other that is filled in. `example` is a line whose values are shown."""
    examples, given = _examples(example), parts(filled, "keys")
    forms = game_forms(system)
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
        short = name in ("player", *forms.short_keys) or bool(key and _reads(key, "1") == 1)
        seldom = name in (*TEXTS, "state", *forms.seldom_keys) or (name.startswith("max_") and name not in given)
        groups.setdefault((seldom, "short" if short else "wide"), []).append(control)
    return [Control("group", width, members=groups[seldom, width], seldom=seldom) for seldom, width in sorted(groups)]


def kind_control(filled: Filled, default: str = "pc") -> Control:
    return choice(
        "keys:kind", "Kind", KINDS if default else {"": "As written"} | KINDS, filled.get("keys:kind", [default])
    )


class AddForm(CommandForm):
    """A new character, or a group of NPCs."""

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled)
        self.verb, self.others = "Add", [button(self.system, "paste")]

    def controls(self) -> list[Control]:
        game, controls = self.view.game, Controls(self.view, self.definition, self.filled)
        name = Control("text", "name", "Name", self.filled.get("name", []))
        count = Control("number", "count", "How many", self.filled.get("count", []), example="A group")
        keys = key_controls(self.system, game.keys, self.filled, registry.game_commands(game.system).examples[0])
        first = Control("group", "pair", members=[name, count])
        return [first, kind_control(self.filled), *keys, *controls.of(controls.fields["why"])]

    def record(self) -> Iterable[str]:
        if "name" not in self.filled:
            raise needed("name", "Name")
        is_default = self.filled.get("keys:kind") == ["pc"]  # for one, while a group's is NPC
        return remarks(self._invoke(self.filled | {"keys:kind": []} if is_default else self.filled))


class PasteForm(CommandForm):
    """The characters of a pasted text, in any format that a sheet file may have."""

    verb = "Add"
    others = (Button("Fill in a form", "add"),)

    def __init__(self, app: App, view: View, filled: Filled) -> None:
        super().__init__(app, view, "paste", filled, recordings(view.game.system)["add"])
        self.note = "One character or many. It takes rows under a header row, JSON and TOML."

    def controls(self) -> list[Control]:
        name = Control("text", "name", "Name", example="If it has none")
        count = Control("number", "count", "How many", example="A group")
        pair = Control("group", "pair", members=[name, count])
        keys = _examples(registry.game_commands(self.system).examples[0])
        rows = [["name", *islice(keys, 3)], ["Wren", *islice(keys.values(), 3)]]
        text = Control("area", "pasted", "Text", example="\n".join(map(", ".join, rows)))
        return [text, pair, kind_control(self.filled, ""), Control("says", "added", self._foreseen(), dependent=True)]

    def _foreseen(self) -> str:
        """Whom the text would add, and as what."""
        if "pasted" not in self.filled:
            return ""
        self.app.pasted = self.filled["pasted"][-1]
        try:
            typed, _ = self.definition.typed(context_of(self.app, self.definition, self.filled | {"path": ["-"]}))
        except Refusal as refusal:
            return quoting(refusal.message)
        sheets = typed.get("sheets") or [Add(**typed)]
        heroes = [each.name for each in sheets if each.keys.get("kind", "npc" if each.count else "pc") == "pc"]
        npcs = [each.name for each in sheets if each.name not in heroes]
        said = [f"{listed(npcs)} will be {'NPCs' if npcs[1:] else 'an NPC'}."] if npcs else []
        if heroes:
            role = "heroes, each with" if heroes[1:] else "a hero, with"
            said.append(f"{listed(heroes)} will be {role} a seat and a sheet that the players see.")
        return " ".join(said)

    def record(self) -> Iterable[str]:
        if "pasted" not in self.filled:
            raise Refusal("There is no text yet.", "Paste it into the box.")
        self.app.pasted = self.filled["pasted"][-1]
        told = self._invoke(self.filled | {"path": ["-"]}).data()
        heroes = [
            f"{name} is taken as a hero, whose sheet the players see." for name in told.get("taken_as_heroes", ())
        ]
        return [*heroes, *map(for_a_page, told.get("unplaced", ()))]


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
        super().__init__(app, view, f"edit {id}", filled, recordings(view.game.system)["set"])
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
            *key_controls(self.system, keys, filled),
            *controls.of(controls.fields["why"]),
            *(Control("hidden", f"was:{key}", values=[text]) for key, text in now.items()),
        ]

    def record(self) -> Iterable[str]:
        was, now = parts(self.filled, "was"), parts(self.filled, "keys")
        changed = {f"keys:{key}": [now.get(key, "")] for key in was | now if was.get(key) != now.get(key)}
        if not changed:
            raise Refusal("Nothing has been changed.")
        others = {name: texts for name, texts in self.filled.items() if ":" not in name}
        return remarks(self._invoke(others | changed | {"who": [self.character.id]}))


class DefineForm(CommandForm):
    """One kind of definition."""

    verb = "Define"

    def __init__(self, app: App, view: View, kind: str, filled: Filled) -> None:
        super().__init__(app, view, f"define {kind}", filled, recordings(view.game.system)["define"])
        self.kind_name = definitions.kind_name(view.game, kind)
        self.kind = definitions.kinds(view.game)[self.kind_name]
        self.note = "For one that is defined already, fill in only what changes."

    def controls(self) -> list[Control]:
        known = list(self.kind.defined(self.view.state))
        name = Control("text", "keys", "Name", [" ".join(self.filled.get("keys", []))], suggestions=known)
        keys = key_controls(self.system, self.kind.keys, self.filled, self.kind.example)
        return [name, *keys] if self.kind.named else keys

    def record(self) -> Iterable[str]:
        if not parts(self.filled, "keys"):
            raise Refusal("There is nothing to define yet.", "Fill in at least one box besides the name.")
        return remarks(self._invoke(self.filled | {"kind": [self.kind_name]}))
