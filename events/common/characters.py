"""The commands and events for adding characters and changing their sheets."""

from typing import Annotated

from msgspec import Meta

from ..base import MOST_CHARACTERS, Command, Data, Event, Name, Number, Positive, Value, Who

# The keys that every game has for prose.
TEXTS = ("race", "background", "goals", "languages", "description", "notes")


class Extra(Data, frozen=True):
    """What an imported character brings beside their sheet, such as a relationship. Their game says what it means."""

    kind: Name
    name: Name
    keys: dict[str, Value] = {}


class Add(Command, frozen=True, tag="add"):
    name: Name
    keys: dict[str, Value] = {}
    count: Annotated[int, Meta(ge=1, le=MOST_CHARACTERS)] | None = None
    first: int | None = None  # the number that the first of a group takes
    places: tuple[Positive, ...] = ()  # the index in each one's id, where an amendment has changed their order
    items: dict[Name, Positive] = {}  # what each one carries
    extras: tuple[Extra, ...] = ()
    new: bool = False  # it takes over no subject that notes have made
    takes: Who = ""  # the one that it does take over


class AddMany(Command, frozen=True, tag="add-many"):
    sheets: Annotated[tuple[Add, ...], Meta(min_length=1, max_length=MOST_CHARACTERS)]


class Set(Command, frozen=True, tag="set"):
    several = True

    who: Who
    keys: dict[str, Value]


class Adjust(Command, frozen=True, tag="adjust"):
    who: Who
    amounts: dict[str, Number]


class CharacterAdded(Event, frozen=True, tag="character-added"):
    who: Who
    name: str
    keys: dict[str, Value] = {}
    group: str = ""  # the name shared by those added together

    def introduces(self) -> tuple[str, str]:
        return self.who, self.name


class SheetSet(Event, frozen=True, tag="sheet-set"):
    """New values on a sheet. A key that ends in + or - adds to its list or number, or takes from it."""

    who: Who
    keys: dict[str, Value]


class TrackAdjusted(Event, frozen=True, tag="track-adjusted"):
    who: Who
    name: str
    amount: int
