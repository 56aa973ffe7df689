"""What a command's parameters hold. Parsing, help, completion and the pages' forms all read this."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

import click
from msgspec import Struct
from msgspec.structs import replace

from ...core import Refusal

if TYPE_CHECKING:
    from ...core.queries.view import View

Kind = Literal[
    "character",  # one who exists
    "characters",  # one, or a group's name for all of it
    "by character",  # NAME=VALUE; `then` is the value
    "faces",  # of dice rolled at the table
    "dice",  # an expression such as 2d6+1, or a plain number
    "number",
    "target number",  # a number, or one of its choices
    "entry",
    "choice",
    "name",  # of something that may be new; its choices are only suggestions
    "text",
    "keys",  # KEY=VALUE; its choices are the keys
    "file",
    "flag",
    "command",  # the words of another command
]


class PartialCommand:
    """A command that is partly filled in: what its choices depend on.

    `typed` has the words so far, by field. With `players`, the view is theirs and NPCs' sheets are closed.
    """

    def __init__(self, view: "View", typed: Mapping[str, Any], *, players: bool = False) -> None:
        self.view, self.typed, self.players = view, typed, players

    @property
    def state(self) -> Any:
        return self.view.state

    @property
    def actor(self) -> Any:
        """Whom the command is about."""
        return self.named("who" if "who" in self.typed else "name")

    def named(self, field: str) -> Any:
        """The character that a field names."""
        name = self.typed.get(field)
        character = self.view.character(name if isinstance(name, str) else "")
        if self.players and character.kind != "pc":
            raise Refusal("That sheet is the Narrator's.")
        return character


Source = Callable[[PartialCommand], Iterable[str]]  # called only when choices are wanted; it may refuse


class Holds(Struct, frozen=True):
    """The kind of value that a parameter takes, how it is read, and where its choices come from."""

    kind: Kind
    shown: str = ""  # its word in the help; an argument's default is its field's name
    read: Callable[[str], Any] | None = None  # its Refusal is the user's error
    choices: tuple[str, ...] | Source = ()
    count: int = 0  # of dice; 0 if it varies
    sides: int = 0  # 0 if it varies
    opposing: bool = False  # faces that someone other than the actor rolls
    after_a_name: bool = False  # of keys: the words before the first are a name
    any_subject: bool = False  # a place or the like will do for a character
    then: "Holds | None" = None  # what follows: a second word, or the value after =
    words_in: Callable[[str], list[str]] | None = None  # splits a page's box, which is otherwise one quoted word

    def called(self, shown: str) -> "Holds":
        return replace(self, shown=shown)

    def offered(self, draft: PartialCommand) -> list[str]:
        """The choices, likeliest first. There are none while a field that they depend on names nobody."""
        try:
            return list(dict.fromkeys(self.choices(draft) if callable(self.choices) else self.choices))
        except Refusal:
            return []


class Argument(click.Argument):
    """A click argument that knows what it holds."""

    holds: Holds
    label: str


class Option(click.Option):
    """A click option that knows what it holds."""

    holds: Holds
    label: str


class Field(Struct, frozen=True):
    """One parameter of a command, for code that builds or reads a line."""

    name: str
    holds: Holds
    label: str
    option: str  # such as --with; empty for an argument
    help: str
    required: bool
    repeats: bool  # it takes several values
    phrase: bool  # its words make one value, so it needs no quotes


def field_of(parameter: Argument | Option) -> Field:
    name, holds = parameter.name or "", parameter.holds
    is_list = holds.kind in ("character", "characters", "by character", "keys", "entry", "command")
    return Field(
        name,
        holds,
        parameter.label or name.replace("_", " ").capitalize(),
        next((flag for flag in parameter.opts if flag.startswith("--")), ""),
        getattr(parameter, "help", None) or "",
        parameter.required,
        repeats=parameter.multiple or (parameter.nargs == -1 and is_list),
        phrase=parameter.nargs == -1 and not is_list,
    )


def fields_of(command: click.Command) -> dict[str, Field]:
    """A command's fields by name, as declared. `-c` and `--json` are not among them."""
    declared = (each for each in command.params if isinstance(each, Argument | Option) and each.expose_value)
    return {field.name: field for field in map(field_of, declared)}


def rolls_of(command: click.Command) -> list[Field]:
    """The fields for the actor's faces, in the order in which they are rolled."""
    return [each for each in fields_of(command).values() if each.holds.kind == "faces" and not each.holds.opposing]
