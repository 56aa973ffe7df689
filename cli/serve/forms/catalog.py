"""The commands that have forms, what pages call them, and what a game adds in its `cli/<game>/forms.py`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click
from msgspec import Struct

from ....core.rules.game import GAMES
from ....events.base import Command
from ...framework import registry
from ...framework.command_types import Recording
from ...prompt.tokenizer import split
from .values import Filled, filled_from

# A command that is named neither here nor by its game goes by its own words.
LABELS = {
    "add": "Add a character", "rule": "Change a house rule", "session start": "Start session", "set": "Edit",
    "session end": "End session", "scene": "New scene", "roll": "Any dice", "call": "Call for a roll",
    "thread open": "Open a thread", "thread close": "Close a thread", "give": "Give an item", "spend": "Spend an item",
    "call-off": "End a call", "paste": "Paste from a spreadsheet", "prep add": "Prepare a scene",
    "prep start": "Start a prepared scene", "prep drop": "Drop a prepared scene", "define npc": "Define an NPC",
    "away": "Mark as away", "back": "Back in the party", "split": "Split from the purse", "level": "Level up",
}  # fmt: skip


class Button(Struct, frozen=True):
    """A button that opens a dialog, perhaps with some values filled in."""

    label: str
    key: str
    filled: Filled = {}


class Fight(Struct, frozen=True):
    """The commands of a game's turn order. The first two take the fighters as their first argument."""

    start: str
    join: str
    next: str


class GameForms(Struct, frozen=True):
    """What a game tells the live table, as `FORMS` in `cli/<game>/forms.py`. It may leave out any part, or the file."""

    labels: Mapping[str, str] = {}  # of its commands
    toolbar: Callable[[Any], Iterable[str]] | None = None  # given the status, the commands to keep at hand
    on_a_card: Sequence[str] = ()  # the commands at the foot of each character's card
    usual: Sequence[str] = ()  # those that head a character's own dialog
    fight: Fight | None = None
    prominent: Collection[str] = ()  # the options that a form shows at once, while the others wait under More
    seldom_keys: Collection[str] = ()  # what play changes or the rules work out, and so a new sheet seldom states
    short_keys: Collection[str] = ()  # those besides numbers that need only a small box
    gains: Sequence[str] = ()  # the keys that a level adds to
    reminder: str = ""  # in place of the game's reminders, if those name a line to type
    lists: Callable[[Any], Mapping[str, Iterable[tuple[str, str, str]]]] | None = None  # for a seat, from its sheet


@cache
def game_forms(system: str) -> GameForms:
    name = f"...{GAMES[system]}.forms"
    found: GameForms = import_module(name, __package__).FORMS if find_spec(name, __package__) else GameForms()
    return found


@cache
def sections(system: str) -> dict[str, dict[str, Recording]]:
    """Each command that records play, by its heading in the help and its words. The short lines come last."""
    found: dict[str, dict[str, Recording]] = {}
    for heading, modules in (*registry.COMMON.items(), *registry.game_commands(system).menu.items()):
        for name, module in registry.modules({heading: modules}).items():
            if heading in registry.COMMON and module not in (*registry.COMMON_PLAY, "commands.preparation"):
                continue
            command = registry.load(module, name)
            for each in command.commands.values() if isinstance(command, click.Group) else (command,):
                if isinstance(each, Recording):
                    found.setdefault(heading, {})[name if each is command else f"{name} {each.name}"] = each
    short = (each for command in registry.SHORT_LINES for each in registry.short_lines(system, command))
    return found | {"The party": {each.name or "": each for each in short if isinstance(each, Recording)}}


@cache
def recordings(system: str) -> dict[str, Recording]:
    return {path: each for section in sections(system).values() for path, each in section.items()}


def path_of(system: str, kind: type[Command]) -> str:
    """The words of the command that makes a struct, if one does. `prep` makes only some of its own."""
    found = (path for path, each in recordings(system).items() if each.struct is kind and not path.startswith("prep "))
    return next(found, "")


def spoken(word: str) -> str:
    """A word of the command line as a label: `heavy-blades`, `max_hp`."""
    if not word.islower() or word[1:].isdecimal():  # a name, or a die
        return word
    words = word.replace("-", " ").replace("_", " ").capitalize().split()
    return " ".join(each.upper() if each.lower() in ("hp", "xp", "tn") else each for each in words)


def label(system: str, path: str) -> str:
    return game_forms(system).labels.get(path) or LABELS.get(path) or spoken(path)


def button(system: str, path: str, filled: Filled | None = None) -> Button:
    return Button(label(system, path), path, filled or {})


def remedy_button(system: str, line: str) -> Button:
    """The button that opens a command's form, filled in as a line has it. Any other line is its form's key."""
    words, known = split(line), recordings(system)
    for length in (2, 1):
        if (path := " ".join(words[:length])) in known and path != "define":
            named = ", ".join(word for word in words[length:] if not word.startswith("-") and "=" not in word)
            named = ": ".join(filter(None, (label(system, path), named)))
            return Button(named, path, filled_from(known[path], words[length:]))
    return Button(line.capitalize(), line)
