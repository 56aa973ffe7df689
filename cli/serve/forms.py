"""What a game offers at a seat, and lets it record. Each game has a `SEAT` in `cli/<game>/seat.py`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, Literal

from msgspec import Struct

from ...core import Refusal
from ...core.rules.game import GAMES
from ...events.base import Command
from ...projections.state import AnyState, Character

MOST_MODIFIER = 10


class Control(Struct, frozen=True):
    """One control of a move's form. Its value, after `prefix`, is one more word of the command."""

    kind: Literal["choice", "flag", "number", "text", "dice", "fixed"]
    label: str
    prefix: str = ""  # none for an argument
    choices: Mapping[str, str] = {}  # by value
    chosen: str | None = None
    required: bool = False
    sides: int = 0
    count: int = 0  # of dice; 0 if it varies
    extra: bool = False  # seldom needed, so folded away


class Move(Struct, frozen=True):
    """A button, and the form that it opens."""

    label: str
    words: Sequence[str]
    asks: Sequence[Control] = ()
    verb: str = "Roll"
    figure: str = ""
    note: str = ""

    @property
    def key(self) -> list[str]:
        """What a page calls it, from one entry to the next."""
        return [self.label, *self.words]


class Panel(Struct, frozen=True):
    """Those in the style `now` stand beside the character's latest roll."""

    title: str
    moves: Sequence[Move]
    style: Literal["now", "scores", "list", "folded"] = "list"
    mends: int = 0  # the entry of a roll: the panel is offered only while that has not succeeded


class Seat(Struct, frozen=True):
    """Both functions take the players' state and the seat's character."""

    allowed: Mapping[type[Command], str]  # the commands, each with the fields that a seat may give
    panels: Callable[[Any, Any], Iterable[Panel]]
    check: Callable[[Any, Any, Any], None] = lambda state, hero, command: None  # further limits, once it is resolved


def seat_of(system: str) -> Seat:
    seat: Seat = import_module(f"..{GAMES[system]}.seat", __package__).SEAT
    return seat


def narrators(what: str) -> Refusal:
    return Refusal(f"{what} is for the Narrator to record.")


def _prefix(option: str) -> str:
    return f"{option}=" if option.strip("-") else option


def choice(label: str, option: str, choices: Mapping[str, str], extra: bool = False, start: bool = True) -> Control:
    """With `start`, the first is chosen already. With `--` for the option, each value names a flag."""
    return Control(
        "choice", label, _prefix(option), choices, next(iter(choices), None) if start else None, True, extra=extra
    )


def flag(label: str, word: str, extra: bool = True) -> Control:
    return Control("flag", label, "--", chosen=word.removeprefix("--"), extra=extra)


def number(label: str, option: str, required: bool = False, extra: bool = False) -> Control:
    return Control("number", label, _prefix(option), required=required, extra=extra)


def text(label: str, option: str, required: bool = False, extra: bool = False) -> Control:
    return Control("text", label, _prefix(option), required=required, extra=extra)


def steps(label: str, option: str, values: Iterable[int], extra: bool = False) -> Control:
    """A signed number that starts at 0. A phone's number pad has no minus sign."""
    choices = {str(n or ""): f"{n:+}".replace("-", "−") if n else "0" for n in values}
    return Control("choice", label, _prefix(option), choices, "", extra=extra)


def dice(state: AnyState, label: str, count: int, sides: int, option: str = "--dice", needed: bool = True) -> Control:
    """Faces rolled at the table. Without them Rosebook rolls, if the house rules let it."""
    required = needed and state.rules["dice"] == "table"
    return Control("dice", label, _prefix(option), required=required, sides=sides, count=count)


def someone(state: AnyState, hero: Character, option: str, *, friendly: bool = False, default: str = "") -> Control:
    """A target among the living, the likelier side first. `default` is the label for naming nobody."""
    others = (each for each in state.characters.values() if each.state != "dead" and (friendly or each is not hero))
    # The newest are the likeliest, but a group reads best in its own order.
    ordered = sorted(others, key=lambda each: ((each.kind == "pc") != friendly, -_added(each)[0], _added(each)))
    choices = ({"": default} if default else {}) | {each.id: each.name for each in ordered}
    return Control("choice", "Target", _prefix(option), choices, "" if default else None, not default)


def _added(character: Character) -> list[int]:
    return [int(part) for part in character.id[1:].split(".")]


MODIFIER = steps("Modifier", "--mod", range(-MOST_MODIFIER, MOST_MODIFIER + 1), extra=True)


def any_dice(state: AnyState, hero: Character) -> Move:
    faces = Control("text", "Your own faces, like 3,5", "--dice=", required=state.rules["dice"] == "table")
    return Move("Any dice", ["roll", "--by", hero.id], [text("Dice, like 2d6+1", "", required=True), faces])
