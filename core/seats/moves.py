"""The moves on offer to a character: commands with some fields fixed, and others left for the player to give."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from ...events.base import Command
from ...events.common import Roll
from ...projections.state import AnyState, Character

MOST_MODIFIER = 10


class Dice(Struct, frozen=True):
    """The dice whose faces a field takes."""

    count: int  # 0 if it varies
    sides: int


class Input(Struct, frozen=True):
    """A field that a move asks for, and how the move limits it. Its kind and label are in its command's definition."""

    field: str
    note: str = ""  # what the field means in this move
    choices: Mapping[str, str] | None = None  # labels by value; "" leaves the field out
    default: str | None = None
    best: str = ""  # the choice with the highest score, at which the Narrator's form starts
    label: str = ""  # of a field that its command has no parameter for, and so takes as it is
    only: str | None = None  # its one value, which the player gives or leaves out
    dice: Dice | None = None
    required: bool = False
    seldom: bool = False
    aim: Literal["", "friend", "foe"] = ""  # of a target: the likelier side
    oneself: bool = False  # whether the character may be their own target
    several: bool = False  # of targets


class Move(Struct, frozen=True):
    """One thing that a character can do now."""

    label: str
    command: type[Command]
    fixed: Mapping[str, object]
    inputs: Sequence[Input] = ()
    verb: str = "Roll"
    figure: str = ""
    note: str = ""
    attack: int | None = None  # of an attack: how good it is, beside the character's others

    @property
    def follows(self) -> int:
        """The entry of the roll that it follows up, or 0."""
        entry = self.fixed.get("follows")
        return entry if isinstance(entry, int) else 0

    @property
    def key(self) -> str:
        """Its name from one entry to the next. A follow-up of another roll has another."""
        if call := self.fixed.get("call"):
            return answer_key(call)
        return "|".join([self.label, str(self.command.__struct_config__.tag), *map(str, self.fixed.values())])


def answer_key(call: object) -> str:
    """The key of the move that answers the call in an entry."""
    return f"call {call}"


class Panel(Struct, frozen=True):
    """A titled group of moves. Those in the style `now` stand beside the character's latest roll, `answer` above."""

    title: str
    moves: Sequence[Move]
    style: Literal["answer", "now", "scores", "list"] = "list"
    folded: bool = False


def choice(field: str, choices: Mapping[str, str], note: str = "", *, seldom: bool = False, label: str = "") -> Input:
    """A choice that starts at its first value."""
    return Input(field, note, choices, next(iter(choices), None), label=label, required=True, seldom=seldom)


def scores(field: str, scored: Mapping[str, int]) -> Input:
    """A choice among some of a character's scores."""
    choices = {name: f"{name.capitalize()} {score}" for name, score in scored.items()}
    return Input(field, choices=choices, best=max(scored, key=scored.__getitem__), required=True)


def signed(field: str, values: Iterable[int], *, seldom: bool = False) -> Input:
    """A number that starts at 0, as a choice: a phone's number pad has no minus sign."""
    choices = {str(n or ""): f"{n:+}".replace("-", "−") if n else "0" for n in values}
    return Input(field, choices=choices, default="", seldom=seldom)


def faces(state: AnyState, count: int, sides: int, note: str = "", field: str = "dice", needed: bool = True) -> Input:
    """Faces rolled at the table. Without them Rosebook rolls, if the house rules let it."""
    return Input(field, note, dice=Dice(count, sides), required=needed and state.rules["dice"] == "table")


def target(
    field: str = "target", *, friendly: bool = False, nobody: str = "", optional: bool = False, **more: Any
) -> Input:
    """A target among the living, whom `Targets` lists. `nobody` is the label of the choice that leaves it out."""
    choices, required = {"": nobody} if nobody else {}, not (nobody or optional)
    return Input(field, choices=choices, required=required, aim="friend" if friendly else "foe", **more)


MODIFIERS = range(-MOST_MODIFIER, MOST_MODIFIER + 1)
MODIFIER = signed("mod", MODIFIERS, seldom=True)


def any_dice(state: AnyState, hero: Character) -> Move:
    own = Input("dice", "your own faces, like 3,5", required=state.rules["dice"] == "table")
    return Move("Any dice", Roll, {"who": hero.id}, [Input("expression", "like 2d6+1", required=True), own])
