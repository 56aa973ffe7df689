"""The commands and events of every game."""

from typing import Annotated

from msgspec import Meta

from .base import MOST_CHARACTERS, Command, Event, Faces, Name, Number, Positive, Text, Value, Who


class Begin(Command, frozen=True, tag="new"):
    system: Name
    name: Name


class Add(Command, frozen=True, tag="add"):
    name: Name
    keys: dict[str, Value] = {}
    count: Annotated[int, Meta(ge=1, le=MOST_CHARACTERS)] | None = None
    first: int | None = None  # the number that the first of a group takes
    places: tuple[Positive, ...] = ()  # the index in each one's id, where an amendment has changed their order


class AddMany(Command, frozen=True, tag="add-many"):
    sheets: Annotated[tuple[Add, ...], Meta(min_length=1, max_length=MOST_CHARACTERS)]


class Set(Command, frozen=True, tag="set"):
    who: Who
    keys: dict[str, Value]


class Adjust(Command, frozen=True, tag="adjust"):
    who: Who
    amounts: dict[str, Number]


class StartSession(Command, frozen=True, tag="session-start"):
    title: Name = ""
    date: Name = ""
    time: Name = ""  # filled in by a game whose rules go by the time at the table


class EndSession(Command, frozen=True, tag="session-end"):
    pass


class Scene(Command, frozen=True, tag="scene"):
    title: Name


class Note(Command, frozen=True, tag="note"):
    text: Text


class Roll(Command, frozen=True, tag="roll"):
    expression: Text
    who: Who | None = None
    dice: Faces = ()


class SetRule(Command, frozen=True, tag="rule"):
    name: Name
    value: Number | Name


class CampaignBegan(Event, frozen=True, tag="campaign-began"):
    name: str
    rules: dict[str, int | str]


class CharacterAdded(Event, frozen=True, tag="character-added"):
    who: Who
    name: str
    keys: dict[str, Value] = {}
    group: str = ""  # the name shared by those added together


class SheetSet(Event, frozen=True, tag="sheet-set"):
    """A key that ends in + or - adds to its list or number, or takes from it."""

    who: Who
    keys: dict[str, Value]


class TrackAdjusted(Event, frozen=True, tag="track-adjusted"):
    who: Who
    name: str
    amount: int


class SessionStarted(Event, frozen=True, tag="session-started"):
    date: str
    title: str = ""


class SessionEnded(Event, frozen=True, tag="session-ended"):
    pass


class SceneStarted(Event, frozen=True, tag="scene-started"):
    title: str


class RuleChanged(Event, frozen=True, tag="rule-changed"):
    name: str
    value: int | str


COMMANDS = (Begin, Add, AddMany, Set, Adjust, StartSession, EndSession, Scene, Note, Roll, SetRule)
EVENTS = (
    CampaignBegan,
    CharacterAdded,
    SheetSet,
    TrackAdjusted,
    SessionStarted,
    SessionEnded,
    SceneStarted,
    RuleChanged,
)
