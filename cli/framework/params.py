"""The arguments and options that commands share."""

import os
from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from ...core import Refusal
from ...core.rules import sheet_keys
from ...events.base import MOST_DICE, Faces


class Reading(click.ParamType[Any]):
    """A parameter that one function reads. That function's Refusal is the user's error."""

    def __init__(self, name: str, read: Callable[[str], Any]) -> None:
        self.name, self.read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.read(value) if isinstance(value, str) else value
        except Refusal as refusal:
            self.fail(str(refusal), param, ctx)


def read_faces(text: str) -> Faces:
    parts = text.replace(",", " ").replace(";", " ").split()
    if not 0 < len(parts) <= MOST_DICE:
        raise Refusal(f"Give from 1 to {MOST_DICE:,} faces.", "Write them like 3,3,5.")
    return tuple(map(sheet_keys.whole, parts))


def read_pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise Refusal(
            f"'{text[:40]}' is not KEY=VALUE.", 'Put quotes round a value with spaces: weapons="heavy blade".'
        )
    return key.strip(), value


def read_entry(text: str) -> int:
    return sheet_keys.whole(text.removeprefix("#"), 0, 10**12)


def read_path(text: str) -> str:
    """Neither the prompt nor a Windows shell expands `~`. A name like Excel's `~$party.csv` is not a home folder."""
    return os.path.expanduser("~") + text[1:] if text == "~" or text.startswith(("~/", "~" + os.sep)) else text


def read_encoding(text: str) -> str:
    try:
        "a".encode(text)
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding called '{text[:40]}'.", "Give one like cp1251 or utf-8.") from None
    return text


PATH = Reading("FILE", read_path)
PATH_WORDS = ("FILE", "JSONL")  # in the help; a parameter that is shown so is a PATH
NUMBER = Reading("N", sheet_keys.whole)
FACES = Reading("FACES", read_faces)
PAIR = Reading("KEY=VALUE", read_pair)
ENTRY = Reading("N", read_entry)


def argument(field: str, metavar: str = "", **more: Any) -> click.Argument:
    """`field` is that of the command's struct."""
    shown = (metavar or field.upper()) + "..." * (more.get("nargs") == -1)
    if shown in PATH_WORDS:
        more.setdefault("type", PATH)
    optional = not more.get("required", more.get("nargs") != -1)
    return click.Argument([field], metavar=f"[{shown}]" if optional else shown, **more)


def option(names: str, type: click.ParamType[Any] | str, help: str, **more: Any) -> click.Option:
    """`names` is the option, then the field if that differs. A string for `type` names what the text is."""
    if isinstance(type, str):
        return click.Option(names.split(), metavar=type, type=PATH if type in PATH_WORDS else None, help=help, **more)
    return click.Option(names.split(), type=type, help=help, **more)


def flag(names: str, help: str, **more: Any) -> click.Option:
    return click.Option(names.split(), is_flag=True, help=help, **more)


def _as_keys(ctx: click.Context, param: click.Parameter, pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    if twice := next((key for key, count in Counter(key for key, _ in pairs).items() if count > 1), None):
        raise click.BadParameter(f"{twice} is given twice. Put a list's items in one value, with commas.")
    return dict(pairs)


def pairs(**more: Any) -> click.Argument:
    return argument("keys", "KEY=VALUE", nargs=-1, type=PAIR, callback=_as_keys, **more)


WHO = argument("who", "NAME")
DICE = option("--dice", FACES, "The faces rolled at the table, like 3,3,5. Without it, Rosebook rolls.")
MOD = option("--mod", NUMBER, "A further bonus or penalty.")
DAMAGE_DICE = option("--damage-dice", FACES, "The faces of the damage roll.")
DAMAGE_MOD = option("--damage-mod", NUMBER, "A further bonus or penalty to damage.")
CALLED_DAMAGE = option("--damage called_damage", NUMBER, "Damage before armour, as a player called it out.")
ENCODING = option(
    "--encoding", Reading("CODEPAGE", read_encoding), "The file's code page, like cp1251, if it is not this computer's."
)

REMARKS = (
    option("--why", "TEXT", "A reason to keep with the entry."),
    flag("--secret", "Keep it from the players until it is revealed."),
    option("--overrule", "REASON", "Record it even though the rules would refuse."),
)
PLAYERS = flag("--players", "Show only what players may see.")
VIEW = (
    PLAYERS,
    option("--at", "POINT", "Just after entry 42, the end of session:3 or encounter:5, or encounter:5/round:2."),
    flag("--as-played", "As the table saw it then, without later corrections."),
)
SESSION = option("--session", NUMBER, "Only this session.")
