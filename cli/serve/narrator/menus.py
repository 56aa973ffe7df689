"""Which commands the Narrator's page offers where, and what its buttons call them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import click
from msgspec import Struct

from ....core.rules.common import definitions
from ....core.rules.game import Game
from ...framework import registry
from ...framework.command_types import Recording
from .controls import spoken
from .values import BARE, Filled

# A command that is not named here goes by its own words.
LABELS = {
    "add": "Add a character", "rule": "Change a house rule", "session start": "Start session",
    "session end": "End session", "scene": "New scene", "roll": "Any dice", "call": "Call for a roll",
    "thread open": "Open a thread", "thread close": "Close a thread", "give": "Give an item", "spend": "Spend an item",
    "day": "Day", "call-off": "End a call",
    "next": "Pass the turn to", "abandon": "Abandon an advanced test", "act": "Any action",
    "cast": "Any arcanum", "attack": "Any attack", "group": "Group test", "cost": "Success at a cost",
    "encounter start": "Start encounter", "encounter end": "End encounter", "encounter join": "Join encounter",
    "encounter leave": "Leave encounter", "encounter move": "Change the order", "conflict start": "Start conflict",
    "conflict end": "End conflict", "conflict join": "Join conflict", "conflict leave": "Leave conflict",
    "conflict declare": "Declare plans", "conviction spend": "Spend Conviction", "conviction gain": "Gain Conviction",
    "fatigue add": "Add fatigue", "corruption add": "Add corruption", "corruption resist": "Resist Fate",
    "corruption embrace": "Embrace corruption", "corruption renounce": "Renounce corruption",
    "relationship form": "Form a relationship", "relationship deepen": "Deepen a relationship",
    "relationship weaken": "Weaken a relationship", "relationship end": "End a relationship",
    "relationship rewrite": "Rewrite a Bond", "choose": "Settle a tie", "xp gain": "Award XP", "xp spend": "Spend XP",
    "spell add": "Learn a spell", "spell use": "Use a spell", "spell restore": "Restore a spell",
    "technique add": "Learn a technique", "technique use": "Use a technique",
    "technique restore": "Restore a technique", "clock set": "Set the clock", "clock advance": "Advance the clock",
    "omen add": "Add an Omen", "omen resolve": "Resolve an Omen", "condition add": "Add a condition",
    "condition remove": "End a condition", "usage add": "Add a usage die", "usage roll": "Roll a usage die",
    "usage remove": "Remove a usage die",
}  # fmt: skip
_ON_A_CARD = ("damage", "heal", "condition add", "condition remove", "give", "spend", "note", "dismiss")
# The fields that a character's own dialog fills in with their name.
_SUBJECTS = ("who", "holder", "cast", "mover", "about")


class Button(Struct, frozen=True):
    """A button that opens a dialog, perhaps with some values filled in."""

    label: str
    key: str
    filled: Filled = {}
    note: str = ""


@cache
def sections(system: str) -> dict[str, dict[str, Recording]]:
    """Each command that records play, by its heading in the help and its words."""
    found: dict[str, dict[str, Recording]] = {}
    for heading, modules in (*registry.COMMON.items(), *registry.game_commands(system).menu.items()):
        for name, module in registry.modules({heading: modules}).items():
            if heading in registry.COMMON and module not in registry.COMMON_PLAY:
                continue
            command = registry.load(module, name)
            for each in command.commands.values() if isinstance(command, click.Group) else (command,):
                if isinstance(each, Recording):
                    found.setdefault(heading, {})[name if each is command else f"{name} {each.name}"] = each
    return found


@cache
def recordings(system: str) -> dict[str, Recording]:
    return {path: each for section in sections(system).values() for path, each in section.items()}


def label(path: str) -> str:
    return LABELS.get(path) or spoken(path)


def summary(definition: Recording) -> str:
    """The first sentence of a command's help, unless it speaks of the line's own words."""
    first = (definition.help or "").strip().partition("\n")[0].partition(". ")[0].rstrip(".")
    return "" if "`" in first or "--" in first or "NAME" in first else f"{first}."


def toolbar(status: Mapping[str, Any], heroes: list[str]) -> list[Button]:
    """The controls for the table as it stands."""
    if not status["characters"]:
        return []
    filled: dict[str, Filled] = {
        "call": {"cast": ["party"]},
        "encounter start": {"cast": ["party"]},
        "conflict start": {f"plans:{name}": [BARE] for name in heroes},
    }
    paths = [] if status["in_session"] else ["session start"]
    if status["round"]:
        paths += ["damage", "heal", "call", "test", "check", "condition add", "conflict declare", "note"]
        paths += ["encounter join", "conflict join", "encounter end", "conflict end"]
    else:
        paths += ["scene", "call", "test", "check", "encounter start", "conflict start", "damage", "heal"]
        paths += ["condition add", "rest", "note", "thread open", "give"]
    paths += ["clock advance" if status.get("moments") else "clock set", "omen add"]
    paths += ["omen resolve"] if status.get("omens") else []
    paths += ["usage roll" if status.get("usage") else "usage add"]
    offered = recordings(status["system"])
    buttons = [Button(label(path), path, filled.get(path, {})) for path in paths if path in offered]
    if status["round"]:
        return buttons
    buttons.append(Button("Next day", "day", {"to": ["1" if status["day"] is None else "+1"]}))
    return [*buttons, Button(label("session end"), "session end")] if status["in_session"] else buttons


def everything(game: Game) -> Iterator[tuple[str, list[Button]]]:
    """Every command under its heading. `set` is a character's own, and `define` has a form for each kind."""
    for heading, section in sections(game.system).items():
        paths = [path for path in section if path not in ("set", "define")]
        buttons = [Button(label(path), path) for path in paths]
        if "define" in section:
            buttons.insert(1, Button("Paste a stat block", "paste"))
            buttons += [Button(f"Define {kind}", f"define {kind}") for kind in definitions.kinds(game)]
        yield "Setting up" if heading == "Start" else heading, buttons


def for_character(system: str, name: str, hero: bool) -> tuple[list[Button], list[Button]]:
    """The commands that can be about a character: the usual ones, and the others."""
    buttons = {}
    for path, definition in recordings(system).items():
        fields = [each.name for each in definition.params]
        subject = next((field for field in _SUBJECTS if field in fields), "")
        if subject and path != "set" and not (hero and path == "dismiss"):
            buttons[path] = Button(label(path), path, {subject: [name]})
    return [buttons.pop(path) for path in _ON_A_CARD if path in buttons], list(buttons.values())
