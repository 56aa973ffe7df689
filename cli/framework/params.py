"""The arguments and options that commands share."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from ...core import Refusal
from ...core.rules import sheet_keys
from ...events.base import MOST_DICE, Faces
from .fields import Argument, Holds, Option, PartialCommand, Source

MOST_UNDONE = 100_000  # entries in one run, such as 12-15
P = TypeVar("P", Argument, Option)


class _Reader(click.ParamType[Any]):
    """A click type that one function reads. That function's Refusal is the user's error."""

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


def read_small_faces(text: str) -> Faces:
    """Faces of dice with nine sides or fewer, which may be run together: 335."""
    return read_faces(" ".join(text) if text.isdecimal() else text)


def read_pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise Refusal(
            f"'{text[:40]}' is not KEY=VALUE.", 'Put quotes round a name or a value with spaces: weapons="heavy blade".'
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


def characters(draft: PartialCommand, *, groups: bool = False) -> list[str]:
    """Everyone's name: those on stage first, and the dead last."""
    stage = draft.view.stage
    people = sorted(draft.state.characters.values(), key=lambda each: (each.state == "dead", not stage.has(each)))
    return [name for each in people for name in (each.group if groups else "", each.name) if name]


def subjects(draft: PartialCommand) -> list[str]:
    """The characters' names, and then those of the other subjects, the latest first."""
    known = draft.state.records.subjects
    return [*characters(draft), *(known[id].name for id in reversed(known.named.values()))]


def ties(draft: PartialCommand) -> Iterable[str]:
    """The other sides of the actor's relationships."""
    others: Iterable[str] = draft.state.ties(draft.actor)
    return others


def tracks(draft: PartialCommand) -> list[str]:
    """The actor's numbers that `why` and `reconcile` know by one word."""
    return [track for track in draft.state.tracks(draft.actor) if " " not in track]


def choice(choices: Iterable[str] | Source, shown: str = "") -> Holds:
    """One of some fixed words, or of those that a function gives."""
    return Holds("choice", shown, choices=choices if callable(choices) else tuple(choices))


def one_of(*words: str) -> Holds:
    """A choice that the help spells out."""
    return choice(words, "|".join(words))


def faces(count: int = 0, sides: int = 0, *, opposing: bool = False) -> Holds:
    return Holds(
        "faces",
        "FACES",
        read_small_faces if 0 < sides < 10 else read_faces,
        count=count,
        sides=sides,
        opposing=opposing,
    )


def by_character(shown: str, value: Holds) -> Holds:
    return Holds("by character", shown, choices=characters, then=value)


def item_list(choices: Source) -> Holds:
    """A list of items, such as `30 gold, rope`."""
    from ...core.rules.item_lists import words_in  # few commands need it

    return Holds("name", "[N] ITEM", choices=choices, words_in=words_in)


CHARACTER = Holds("character", "NAME", choices=characters)
CHARACTERS = Holds("characters", "NAME", choices=lambda draft: characters(draft, groups=True))
DICE_EXPRESSION = Holds("dice")
ENTRY = Holds("entry", "N", read_entry)
FACES = faces()
FILE = Holds("file", "FILE", read_path)
FLAG = Holds("flag")
NAME = Holds("name")
NUMBER = Holds("number", "N", sheet_keys.whole)
SUBJECT = Holds("name", "SUBJECT", choices=subjects)
ANYONE = Holds("character", "NAME", choices=subjects, any_subject=True)
TEXT = Holds("text")


def argument(field: str, holds: Holds, label: str = "", **more: Any) -> Argument:
    """`field` is that of the command's struct. A form's `label` is by default the field's name."""
    shown = holds.shown or field.upper()
    if more.get("nargs") == -1:
        shown += "..."
    optional = not more.get("required", more.get("nargs") != -1)
    return _holding(Argument, [field], holds, label, metavar=f"[{shown}]" if optional else shown, **more)


def option(names: str, holds: Holds | str, help: str, label: str = "", **more: Any) -> Option:
    """`names` is the option, then the field if that differs. A string for `holds` is the help's word for a text."""
    if isinstance(holds, str):
        holds = Holds("text", holds)
    return _helped(_holding(Option, names.split(), holds, label, metavar=holds.shown, **more), help)


def flag(names: str, help: str, label: str = "", **more: Any) -> Option:
    return _helped(_holding(Option, names.split(), FLAG, label, is_flag=True, **more), help)


def _helped(option: Option, help: str) -> Option:
    option.help = help  # click's constructor would load `inspect` to dedent this one line
    return option


def _holding(kind: type[P], names: list[str], holds: Holds, label: str, **more: Any) -> P:
    if holds.read:
        more["type"] = _Reader(holds.shown, holds.read)
    parameter = kind(names, **more)
    parameter.holds, parameter.label = holds, label
    return parameter


def _as_keys(ctx: click.Context, param: click.Parameter, pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    if twice := next((key for key, count in Counter(key for key, _ in pairs).items() if count > 1), None):
        raise click.BadParameter(f"{twice} is given twice. Put a list's items in one value, with commas.")
    return dict(pairs)


def pairs(keys: Source = lambda draft: draft.view.game.keys, **more: Any) -> Argument:
    return argument("keys", Holds("keys", "KEY=VALUE", read_pair, keys), nargs=-1, callback=_as_keys, **more)


WHO = argument("who", CHARACTER)
TARGET_ARGUMENT = argument("target", CHARACTER.called("TARGET"))
AMOUNT = (
    WHO,
    argument("amount", DICE_EXPRESSION),
    option("--dice --damage-dice dice", FACES, "The faces, if AMOUNT is dice."),
)
DICE = option("--dice", FACES, "The faces rolled at the table, like 3,3,5. Without it, Rosebook rolls.")
MOD = option("--mod", NUMBER, "A further bonus or penalty.", "Modifier")
DAMAGE_DICE = option("--damage-dice", FACES, "The faces of the damage roll.")
DAMAGE_MOD = option("--damage-mod", NUMBER, "A further bonus or penalty to damage.", "Damage modifier")
CALLED_DAMAGE = option(
    "--damage called_damage", NUMBER, "Damage before armour, as a player called it out.", "Damage, as called out"
)
ENCODING = option(
    "--encoding",
    Holds("text", "CODEPAGE", read_encoding),
    "The file's code page, like cp1251, if it is not this computer's.",
)

REMARKS = (
    option("--why", "TEXT", "A reason to keep with the entry.", "Reason"),
    flag("--secret", "Keep it from the players until it is revealed."),
    option("--overrule", "REASON", "Record it even though the rules would refuse.", "Reason to overrule"),
)
BECAUSE = option("--because", ENTRY, "The test that this follows from: correcting that one then ripples here.")
PLAYERS = flag("--players", "Show only what players may see.")
VIEW = (
    PLAYERS,
    option("--at", "POINT", "Just after entry 42, the end of session:3 or encounter:5, or encounter:5/round:2."),
    flag("--as-played", "As the table saw it then, without later corrections."),
)
SESSION = option("--session", NUMBER, "Only this session.")
