"""The forms that define things and prepare scenes, and those that play a scene's parts."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, cast

from msgspec.structs import replace

from ....core import Refusal
from ....core.prose import listed
from ....core.queries import contents
from ....core.queries.view import View
from ....core.rules.common import definitions
from ....core.rules.common.preparation import copies, roles_of
from ....events.common.definitions import PREPARED_KINDS
from ...framework import registry
from ...framework.app import App
from ...framework.command_types import Recording
from ..forms.catalog import Button, game_forms, label, recordings
from ..forms.command_forms import CommandForm, remarks
from ..forms.controls import FEW_PLACES, Control, Controls, choice
from ..forms.people import People
from ..forms.values import Filled, needed, parts
from .key_controls import as_filled, as_typed, key_control, key_controls, only_changed, remembered
from .sheet_forms import KINDS, PasteForm

MOST_TO_TAP = 6  # of the latest NPCs, for a scene's cast
SCENE_PARTS = {"foes": "Bring on the foes", "loot": "Hand out the loot"}
_SCENE_KEYS = {
    "text": ("Read aloud", "it goes on every screen"),
    "notes": ("Your notes", "players never see them"),
    "people": ("People", "revealed at the start, as is a place"),
    "foes": ("Foes", "tap again for more of one"),
    "loot": ("Loot", "like 12 gold, Bell key"),
}


class DefineForm(CommandForm):
    """One kind of definition. Opened with the name of one, it edits that."""

    verb, _name_label = "Define", "Name"

    def __init__(self, app: App, view: View, kind: str, filled: Filled) -> None:
        super().__init__(app, view, f"define {kind}", filled, recordings(view.game.system)["define"])
        self.kind_name = definitions.kind_name(view.game, kind)
        self.kind, self.name = definitions.kinds(view.game)[self.kind_name], " ".join(filled.get("keys", []))
        self.may_be_secret = self.kind_name not in PREPARED_KINDS
        self.note = "For one that is defined already, fill in only what changes."
        if self.kind_name == "npc":
            self.note = "A sheet for the bestiary, to make copies of. Players never see it."
            self.others = [Button(label(self.system, "paste"), "paste npc")]
        self.now = {} if parts(filled, "keys") else self._defined()
        if self.now:
            self.title, self.verb, self.others = f"Edit {self.name or self.kind_name}", "Save", []
            self.note = "It changes from here on."

    def _defined(self) -> dict[str, str]:
        keys = self.kind.defined(self.view.state).get(self.name)
        now = {} if keys is None else {key: as_typed(keys.get(key)) for key in self.kind.keys}
        return now | {"kind": ""} if now.get("kind") == "npc" else now

    def controls(self) -> list[Control]:
        known = list(self.kind.defined(self.view.state)) if self.may_be_secret else []
        name = Control("hidden" if self.now else "text", "keys", self._name_label, [self.name], suggestions=known)
        keys = self._keys(self.filled | as_filled(self.now))
        return [*([name] if self.kind.named else ()), *keys, *remembered(self.now)]

    def _keys(self, filled: Filled) -> list[Control]:
        kinds = {"": KINDS["npc"], "major": KINDS["major"]}
        held = [each for each in filled.get("keys:kind", ()) if each != "npc"]
        kind = [choice("keys:kind", "Kind", kinds, held)] if self.kind_name == "npc" else []
        return [*kind, *key_controls(self.system, self.kind.keys, filled, self.kind.example)]

    def record(self) -> Iterable[str]:
        if self.kind.named and not self.name:
            raise needed("keys", self._name_label)
        if not (parts(self.filled, "keys") or parts(self.filled, "was")):
            raise Refusal("There is nothing in it yet.", "Fill in at least one more box.")
        return remarks(self._invoke(only_changed(self.filled) | {"kind": [self.kind_name]}))


class SceneForm(DefineForm):
    """A scene to prepare, whose cast is tapped in."""

    verb, _name_label = "Prepare it", "Title"

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, "scene", filled)
        if not self.now:
            self.title, self.note = label(self.system, "prep add"), "It stays secret until you start it."

    def _defined(self) -> dict[str, str]:
        scene = _prepared(self.view).get(self.name)
        return {key: as_typed(scene[key]) for key in self.kind.keys} if scene else {}

    def _keys(self, filled: Filled) -> list[Control]:
        state, given = self.view.state, parts(filled, "keys")
        latest = (state.characters[id] for id in contents.people(self.view))
        npcs = (each.name for each in latest if each.kind != "pc" and not (each.gone or each.group))
        others = dict.fromkeys(islice(npcs, MOST_TO_TAP), False)
        models = dict.fromkeys([each.name for each in state.records.bestiary.values()][::-1][: 2 * MOST_TO_TAP], True)
        places = dict.fromkeys(People(self.view, None).sheetless[:FEW_PLACES], False)
        adds = {"people": others | places, "foes": models | others}
        return [
            replace(key_control(key, None, given.get(key, "")), label=words, note=note, adds=adds.get(key, {}))
            for key, (words, note) in _SCENE_KEYS.items()
        ]


class PasteNpcForm(PasteForm):
    """The defined NPCs of a pasted text."""

    verb, may_be_secret, command = "Define", False, "define"
    others = (Button("Fill in a form", "define npc"),)

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled | {"kind": ["npc"]})
        self.title = "Paste into the bestiary"

    def _details(self) -> list[Control]:
        return [Control("text", "keys", "Name", example="If it has none")]

    def _foreseen(self, typed: dict[str, Any]) -> str:
        found = [each.name for each in typed.get("definitions", ())] or [typed["name"]]
        return f"The bestiary will get {listed(found)}."


def _prepared(view: View) -> dict[str, dict[str, Any]]:
    return {scene["title"]: scene for scene in view.prepared()}


class PreparedForm(CommandForm):
    """Starting or dropping a prepared scene, which it shows whole."""

    may_be_secret = False

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled)
        self.verb, self.note, held = "Start it" if key == "prep start" else "Drop it", "", filled.get("title", [])
        self.scene = _prepared(view).get("".join(held))
        if self.scene and key == "prep start":
            self.title, self.plays = self.scene["title"], True
            self.others = [Button("Edit", "prep add", {"keys": held}), Button("Drop", "prep drop", {"title": held})]
        elif self.scene:
            self.title = f"Drop {self.scene['title']}"

    def controls(self) -> list[Control]:
        if not (scene := self.scene):
            return [choice("title", "Scene", {title: title for title in _prepared(self.view)}, [])]
        shown = [Control("shows", key, words, [as_typed(scene[key])]) for key, (words, _) in _SCENE_KEYS.items()]
        return [Control("hidden", "title", values=[scene["title"]]), *(each for each in shown if each.values[0])]


class ScenePartForm(CommandForm):
    """The `prep foes` or `prep loot` of the scene that is being played: a fight or a looting that names nobody."""

    may_be_secret = False

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        part, fight = key.removeprefix("prep "), game_forms(view.game.system).fight
        own = recordings(view.game.system).get("loot" if part == "loot" else fight.start if fight else "")
        super().__init__(app, view, key, filled, own or cast(Recording, registry.load("commands.preparation", "fight")))
        self.title, self.verb = SCENE_PARTS[part], "Take it" if part == "loot" else "Bring them on"
        self.note, self.quote = "The players will see this.", as_typed(playing(view).get(part))

    def controls(self) -> list[Control]:
        named = {name for name, field in self.fields.items() if not field.option}
        controls = Controls(self.view, self.definition, self.filled, self._fighters()).all()
        return [replace(each, seldom=True) for each in controls if each.name not in (*named, "because")]

    def _fighters(self) -> list[str]:
        state = self.view.state
        roles = roles_of(state.records.playing.scene.keys, "foes") if state.records.playing else ()
        known = (
            state.characters.get(role) or copies(role) for role in roles if role[0] != "@" or role in state.characters
        )
        return [*(each.name for each in state.party()), *(getattr(each, "group", "") or each.name for each in known)]


def playing(view: View) -> dict[str, Any]:
    """The prepared scene that is being played, without the parts that it has had. It is empty if none is."""
    if not (now := view.state.records.playing):
        return {}
    keys = {key: value for key, value in now.scene.keys.items() if value and key not in now.used}
    foes = [view.state.name_of(role) or role for role in roles_of(keys, "foes")]
    return {**keys, "title": now.scene.name, "foes": foes}
