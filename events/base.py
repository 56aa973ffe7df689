"""What every command and event is made of, and the limits on their fields."""

from collections.abc import Mapping
from types import ModuleType
from typing import Annotated, TypeVar, cast

from msgspec import Meta, Struct

MOST = 1_000_000
MOST_DICE = 1_000
MOST_CHARACTERS = 1_000
LONGEST_TEXT = 20_000
LONGEST_NAME = 200

Number = Annotated[int, Meta(ge=-MOST, le=MOST)]
Count = Annotated[int, Meta(ge=0, le=MOST)]
Positive = Annotated[int, Meta(ge=1, le=MOST)]
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Faces = tuple[int, ...]

# A character. Callers may give a name; what is stored is the id, such as "@12" or "@12.3".
Who = str
# Where several can be named, a word for several is stored as such, and stands for whoever it fits at that moment.
GROUP = "+"  # after an id: the living members of that character's group
PARTY = "*party"  # the living player characters
FAILED, PASSED = "*failed", "*passed"  # those who failed or passed a test, whose entry follows: "*failed#12"
AND = ","  # between the ids and words of a list

# The value of one key of a sheet.
Value = int | bool | Text | tuple[Name, ...]

FieldNames = tuple[str, ...]


class Data(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """The base of every stored struct.

    An attribute without an annotation describes the class, and is not stored. As a `ClassVar`, msgspec would
    evaluate it again for each struct that inherits it, which doubles the time to prepare a decoder.
    """

    # The fields that hold characters: one, a tuple of them, or a tuple of structs with people of their own.
    people = cast(FieldNames, ("who", "target", "cast"))


class Cause(Data, frozen=True):
    """The test that an entry rests on. Callers give `entry`; Rosebook fills in who had `passed` it, and who not."""

    entry: Positive
    passed: dict[Who, bool] | None = None


class OwnRoll(Data, frozen=True):
    """One character's roll in a test that several make, as faces or as a called-out result."""

    who: Who
    dice: Faces = ()
    total: Number | None = None
    drama: int | None = None
    doubles: bool = False
    mod: Number | None = None  # in an amendment, 0 clears the modifier and None keeps it


class Command(Data, frozen=True, kw_only=True, tag_field="type"):
    """An order, as it was given. A follow-up has a field `follows`: the entry of the action that it revises."""

    # The fields that the clock fills in. An amendment that does not give them keeps them.
    stamps = cast(FieldNames, ("date", "time"))
    # For a field, those that an amendment withdraws by giving it.
    rivals = cast(Mapping[str, FieldNames], {})
    # Whether it is meant to fill tracks up, as a rest is, so that its line leaves out what a cap swallowed.
    fills_up = False
    # Whether `who` may be a word for several. If they each roll, it has a field `each`, of OwnRoll.
    several = False
    # The fields that only say whom it is aimed at, and so may hold a word for several too.
    aimed = cast(FieldNames, ())

    because: Cause | None = None

    def is_always_secret(self) -> bool:
        """Whether it is the Narrator's preparation, which is secret without being asked, and never revealed."""
        return False

    def stated_tn(self) -> int | None:
        """The target number that was typed, which the whole table has heard."""
        return None


class Spoken(Command, frozen=True):
    """A command that the whole table hears. Of any other, players get only what redaction has a case for."""


class Compound(Command, frozen=True):
    """An order that is not stored itself. It is recorded as ordinary entries, under one that closes them."""


def followed(command: Command) -> int:
    """The entry of the action that a follow-up belongs to, or 0 for any other command."""
    return getattr(command, "follows", None) or 0


class Event(Data, frozen=True, tag_field="type"):
    """A fact: what happened, never what a total became."""

    # The track of `who` that this event tries to move by its `amount`, so that `why` can show a gain lost to a cap.
    track = ""
    # Whether its phrase is part of its entry's line. Most events show as a change to a sheet instead.
    aloud = False
    # Whether players may hear of it when it befalls an NPC. Only events without numbers should say so.
    public = False

    def consequences(self) -> "Event | None":
        """This event's part in its entry's verdict."""
        return self

    def introduces(self) -> tuple[str, str] | None:
        """The id of a thing that this event creates, and its name or the id of the character it is named after."""
        return None


D = TypeVar("D", bound=Data)


def declared(base: type[D], *modules: ModuleType) -> tuple[type[D], ...]:
    """The commands or events that these modules or packages define. A base class, which names no tag, is not one."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, base)
        and kind.__module__.startswith(module.__name__)
        and kind.__struct_config__.tag != kind.__name__
    )


def is_plural(who: Who) -> bool:
    """Whether this is a word for several, rather than one character's id."""
    return who[:1] == "*" or (who[:1] == "@" and (who[-1] == GROUP or AND in who))
