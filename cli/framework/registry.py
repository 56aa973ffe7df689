"""Which commands there are, and where. A command's module is loaded only when it is typed."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any, Generic, TypeVar

import click
from msgspec import Struct

from ...core.rules.game import GAMES

S = TypeVar("S")
T = TypeVar("T")

# For each heading of the help: its modules, and the commands that each holds.
Menu = Mapping[str, Mapping[str, str]]

COMMON: Menu = {
    "Start": {
        "commands.start": "new demo",
        "commands.characters": "add set",
        "commands.define": "define",
        "commands.story": "rule",
    },
    "At the table": {
        "commands.story": "session scene roll",
        "commands.calls": "call-off",
        "commands.play": "play",
        "commands.serve": "serve",
    },
    "The campaign": {
        "commands.notes": "note thread",
        "commands.records": "give spend items about dismiss",
        "commands.days": "day",
        "commands.preparation": "prep",
    },
    "Look": {
        "commands.sheet": "sheet",
        "commands.status": "status",
        "commands.look": "log show why replay",
        "commands.transfer": "search",
    },
    "Correct": {"commands.correct": "undo redo amend insert accept reveal", "commands.check": "reconcile"},
    "Check": {"commands.check": "audit verify rebuild"},
    "Share and keep": {
        "commands.review": "recap stats report",
        "commands.transfer": "export import backup",
        "commands.merge": "merge",
    },
}
# The short lines for a command, each with its module. They are listed in that command's help, and in no menu.
ShortLines = Mapping[str, Mapping[str, str]]
SHORT_LINES: ShortLines = {
    "set": dict.fromkeys(("away", "back", "retire"), "commands.party"),
    "give": dict.fromkeys(("loot", "split"), "commands.records"),
}
# The modules whose commands record play, and so can be amended.
COMMON_PLAY = (
    "commands.characters",
    "commands.define",
    "commands.story",
    "commands.calls",
    "commands.notes",
    "commands.records",
    "commands.days",
)


class GameCommands(Struct, frozen=True):
    """A game's part of the command line, as `COMMANDS` in `cli/<game>/__init__.py`."""

    title: str
    menu: Menu
    examples: tuple[str, ...]  # of `add` and `set`
    evening: Mapping[str, str] = {}  # its four commonest lines, each with what it does
    aliases: Mapping[str, str] = {}  # the letters and obvious words that stand for commands
    short_lines: ShortLines = {}
    nearest: Mapping[str, str] = {}  # for another game's command, what to type here


class Display(Struct, Generic[S, T], frozen=True):
    """How a game's sheets are shown, as `DISPLAY` in `cli/<game>/display.py`. `S` is its sheet, `T` its table."""

    columns: dict[str, Callable[[S], object]]  # of `status`. The last, which has no heading, is their state.
    sections: Callable[[S], Iterable[tuple[str, str]]]  # of `sheet`: a label and a text
    remarks: Callable[[S], Iterable[str]] = lambda sheet: ()  # what else `status` says of a character
    table: Callable[[T], Iterable[str]] = lambda table: ()  # lines about nobody in particular

    def __post_init__(self) -> None:
        state = self.columns.get("", _state)
        self.columns[""] = lambda sheet: ", ".join(filter(None, (absence(sheet), str(state(sheet)))))


def absence(sheet: Any) -> str:
    """`away` or `retired`, or nothing."""
    return "" if sheet["presence"] == "present" or sheet["kind"] != "pc" else str(sheet["presence"])


def _state(sheet: Any) -> str:
    return "" if sheet["state"] == "standing" else str(sheet["state"])


def fight_aliases(group: str) -> dict[str, str]:
    """The aliases of a game whose fights are run by this group of commands, and by `next`."""
    named = {f"fight {word}": f"{group} {word}" for word in ("start", "join", "leave", "end")}
    return {"n": "next", "fight": f"{group} start", "initiative": f"{group} start", **named}


def game_commands(system: str) -> GameCommands:
    found: GameCommands = import_module(f"..{GAMES[system]}", __package__).COMMANDS
    return found


def display(system: str) -> Display[Any, Any]:
    found: Display[Any, Any] = import_module(f"..{GAMES[system]}.display", __package__).DISPLAY
    return found


def modules(menu: Menu) -> dict[str, str]:
    """Each command's module."""
    return {name: module for heading in menu.values() for module, names in heading.items() for name in names.split()}


def typeable(system: str | None) -> dict[str, str]:
    """The module of each command and short line of one game, or with None of those that every game has."""
    game = None if system is None else game_commands(system)
    menu, short = (game.menu, game.short_lines) if game else (COMMON, SHORT_LINES)
    return modules(menu) | {name: module for lines in short.values() for name, module in lines.items()}


def short_lines(system: str, command: str) -> list[click.Command]:
    lines = {**SHORT_LINES.get(command, {}), **game_commands(system).short_lines.get(command, {})}
    return [load(module, name) for name, module in lines.items()]


def load(module: str, name: str) -> click.Command:
    commands = vars(import_module(f"..{module}", __package__)).values()
    return next(each for each in commands if isinstance(each, click.Command) and each.name == name)
