"""The forms that add, paste, edit and join characters and other subjects."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from ....core import Refusal
from ....core.prose import listed
from ....core.queries.view import View
from ....core.rules import names, subjects
from ....events.common import SHEETLESS, Add
from ...framework import registry
from ...framework.app import App
from ..forms.catalog import Button, button, game_forms, recordings, spoken
from ..forms.command_forms import CommandForm, remarks
from ..forms.controls import Control, Controls, choice
from ..forms.people import People
from ..forms.values import Filled, context_of, needed, parts
from ..forms.wording import for_a_page, quoting
from .key_controls import as_filled, as_typed, examples_in, key_control, key_controls, only_changed, remembered

KINDS = {"pc": "Hero", "npc": "NPC", "major": "Major NPC"}
ADD_A_PLACE = Button("Add a place or thing", "add", {"keys:kind": [SHEETLESS[0]]})
_PRESENCES = {"present": "Here", "away": "Away this session", "retired": "Retired"}
_WITHOUT_A_SHEET = ("summary", "aliases", "description", "notes")


def _kind(filled: Filled, kinds: Mapping[str, str]) -> Control:
    return choice("keys:kind", "Kind", kinds, filled.get("keys:kind", [next(iter(kinds))]))


def _sheetless_controls(filled: Filled) -> list[Control]:
    keys = (key_control(key, None, parts(filled, "keys").get(key, "")) for key in _WITHOUT_A_SHEET)
    noted = (replace(each, note=each.note or "players never see it") for each in keys)
    return [_kind(filled, {each: spoken(each) for each in SHEETLESS}), *noted]


def _presence(filled: Filled) -> Control:
    return choice("keys:presence", "In the party", _PRESENCES, filled["keys:presence"])


class AddForm(CommandForm):
    """A new character or a group; as it is opened, copies of a defined NPC or a subject without a sheet."""

    verb = "Add"

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled)
        self.model, self.sheetless = (
            "".join(filled.get("keys:like", ())),
            parts(filled, "keys").get("kind") in SHEETLESS,
        )
        if self.model:
            self.plays = True
            self.title, self.note = f"Copies of {self.model}", "What you change under More holds for these alone."
        elif self.sheetless:
            self.title, self.note = ADD_A_PLACE.label, "It gets a page in the book."
        else:
            self.others = [button(self.system, "paste"), ADD_A_PLACE]

    def controls(self) -> list[Control]:
        game, maker, filled = self.view.game, Controls(self.view, self.definition, self.filled), self.filled
        name, why = Control("text", "name", "Name", filled.get("name", [])), maker.of(maker.fields["why"])
        if self.sheetless:
            return [name, *_sheetless_controls(filled), *why]
        count = Control("number", "count", "How many", filled.get("count", []), example="A group")
        first, kinds = Control("group", "pair", members=[name, count]), {"": "As defined"} | KINDS
        example = "" if self.model else registry.game_commands(game.system).examples[0]
        keys = [_kind(filled, kinds if self.model else KINDS), *key_controls(self.system, game.keys, filled, example)]
        keys += [_presence(filled)] if "keys:presence" in filled else []
        if self.model:
            keys = [Control("hidden", "keys:like", values=[self.model]), *(replace(it, seldom=True) for it in keys)]
        return [
            first,
            *keys,
            *(replace(it, label="Keep apart", seldom=True) for it in maker.of(maker.fields["new"])),
            *why,
        ]

    def record(self) -> Iterable[str]:
        if "name" not in self.filled:
            raise needed("name", "Name")
        # Left out, the kind is a hero's for one and an NPC's for a group; but a defined NPC's name makes a copy.
        is_defined = self.model or names.identity(self.filled["name"][-1]) in self.view.state.records.bestiary
        is_default = self.filled.get("keys:kind") == ["pc"] and ("count" in self.filled or not is_defined)
        answer = self._invoke(self.filled | {"keys:kind": []} if is_default else self.filled)
        alike = answer.data()["result"].get("alike", {}).items()
        offers = (f"If {listed(others, 'or')} is {name}, join them under Edit." for name, others in alike if others)
        return [*remarks(answer), *offers]


class PasteForm(CommandForm):
    """The characters of a pasted text, in any format that a sheet file may have."""

    verb, command = "Add", "add"
    others = (Button("Fill in a form", "add"),)

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled | {"path": ["-"]}, recordings(view.game.system)[self.command])
        self.note = "One character or many. It takes rows under a header row, JSON and TOML."

    def controls(self) -> list[Control]:
        keys = examples_in(registry.game_commands(self.system).examples[0])
        rows = [["name", *islice(keys, 3)], ["Wren", *islice(keys.values(), 3)]]
        text, said = Control("area", "pasted", "Text", example="\n".join(map(", ".join, rows))), ""
        if "pasted" in self.filled:
            self.app.pasted = self.filled["pasted"][-1]
            try:
                said = self._foreseen(self.definition.typed(context_of(self.app, self.definition, self.filled))[0])
            except Refusal as refusal:
                said = quoting(refusal.message)
        return [text, *self._details(), Control("says", "added", said, dependent=True)]

    def _details(self) -> list[Control]:
        name = Control("text", "name", "Name", example="If it has none")
        count = Control("number", "count", "How many", example="A group")
        return [Control("group", "pair", members=[name, count]), _kind(self.filled, {"": "As written"} | KINDS)]

    def _foreseen(self, typed: dict[str, Any]) -> str:
        """Whom the text would add, and as what."""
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
        told = self._invoke(self.filled).data()
        heroes = [
            f"{name} is taken as a hero, whose sheet the players see." for name in told.get("taken_as_heroes", ())
        ]
        return [*heroes, *map(for_a_page, told.get("unplaced", ()))]


def _on_sheet(sheet: Mapping[str, Any], key: str) -> object:
    """A key's value. A score may be in one of the sheet's tables, of which the last is whole."""
    tables = (table for table in reversed([*sheet.values()]) if isinstance(table, dict) and table is not sheet["items"])
    return sheet[key] if key in sheet else next((table[key] for table in tables if key in table), None)


class _SubjectForm(CommandForm):
    """A `set` for the subject whose id ends the form's key."""

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled, recordings(view.game.system)["set"])
        self.id = subjects.subject(view.state, key.partition(" ")[2])
        self.name = view.state.name_of(self.id) or ""


class EditForm(_SubjectForm):
    """A character's sheet, or what is known of another subject."""

    verb = "Save"

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled)
        self.title, self.note = f"Edit {self.name}", "It changes from here on."
        if view.story.secret(names.creator(self.id) or 1):
            self.note += " Players see that someone has changed, unless it is Secret."
        self.others = [Button("Join with another name", f"join {self.id}")]

    def controls(self) -> list[Control]:
        keys, records, maker = self.view.game.keys, self.view.state.records, Controls(self.view, self.definition, {})
        if self.id in self.view.state.characters:
            sheet = self.view.sheet(self.id)
            now = {key: as_typed(_on_sheet(sheet, key)) for key in keys if key != "presence" or sheet["kind"] == "pc"}
            own = [_kind(filled := as_filled(now), KINDS), *([_presence(filled)] if "presence" in now else ())]
            own += key_controls(self.system, keys, filled)
        else:
            known = to_builtins(records.subjects[self.id]) | records.texts.get(self.id, {})
            now = {key: as_typed(known.get(key)) for key in ("name", "kind", *_WITHOUT_A_SHEET)}
            own = _sheetless_controls(as_filled(now) | {"keys:kind": [now["kind"]] if now["kind"] else []})
        name = Control("text", "keys:name", "Name", [now["name"]])
        return [name, *own, *maker.of(maker.fields["why"]), *remembered(now)]

    def record(self) -> Iterable[str]:
        return remarks(self._invoke(only_changed(self.filled) | {"who": [self.id]}))


class JoinForm(_SubjectForm):
    """Two subjects that turn out to be one."""

    verb = "Join them"

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled)
        self.title, self.note = f"{self.name} is the same as…", "They get one page, under the other’s name."

    def controls(self) -> list[Control]:
        people, has_sheet = People(self.view, None), self.id in self.view.state.characters
        characters = [] if has_sheet else [*(each.name for each in people.present[::-1]), *people.absent]
        others = [name for name in (*characters, *people.sheetless) if name != self.name]
        return [Control("text", "keys:same_as", "The other", suggestions=others)]

    def record(self) -> Iterable[str]:
        if "keys:same_as" not in self.filled:
            raise needed("keys:same_as", "The other")
        return remarks(self._invoke(self.filled | {"who": [self.id]}))


class LevelForm(CommandForm):
    """A new level for some heroes, and what it adds to their sheets."""

    def controls(self) -> list[Control]:
        gains = (Control("text", f"keys:{key}+", spoken(key)) for key in game_forms(self.system).gains)
        keys = Control("group", "keys", "What each gains: a number, or a name", members=list(gains))
        return [keys if each.widget == "group" else each for each in super().controls()]

    def record(self) -> Iterable[str]:
        return remarks(self._invoke({"keys:level+": ["1"]} | self.filled))
