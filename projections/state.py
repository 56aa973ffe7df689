"""The base of every game's state, with the questions that it answers for the engine."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct, field
from msgspec.json import encode
from msgspec.structs import asdict, replace

from ..events.base import GROUP as GROUP
from ..events.base import PARTY, Event, Value
from ..events.common import TEXTS, ItemEvent
from .cast import Cast, decoder_of
from .item_names import item_key
from .records import Records

# Each game declares its own sheet and table as a TypedDict.
Sheet = Mapping[str, Any]
Tracks = dict[str, int | str]
Kind = Literal["pc", "npc", "major"]
Presence = Literal["present", "away", "retired"]
# Whether a character can act. Each game uses some of these.
LifeState = Literal["standing", "unconscious", "fallen", "dying", "dead", "consumed"]

LOOKS = ((1.0, "unhurt"), (0.75, "scratched"), (0.5, "hurt"), (0.25, "badly hurt"), (0.0, "barely standing"))


class Character(Struct, omit_defaults=True, gc=False):
    """The part of a character that every game has."""

    id: str
    name: str
    kind: Kind = "pc"
    player: str = ""
    group: str = ""
    state: LifeState = "standing"
    presence: Presence = "present"

    @property
    def absent(self) -> bool:
        """Whether they are a hero who is away or retired."""
        return self.presence != "present" and self.kind == "pc"

    @property
    def gone(self) -> bool:
        """Whether they are out of the story for good."""
        return self.state == "dead"

    def assign_plainly(self, keys: Mapping[str, Value]) -> None:
        """Set each field that a key names, unless it is a gauge or a table."""
        for key, value in keys.items():
            if key in self.__struct_fields__ and not isinstance(getattr(self, key), Gauge | dict):
                setattr(self, key, value)

    def named_gauges(self) -> Mapping[Any, "Gauge"]:
        """The numbers that stay under a maximum, whose key starts with `max_`."""
        return {name: held for name, held in asdict(self).items() if isinstance(held, Gauge)}


C = TypeVar("C", bound=Character)
W = TypeVar("W")
_NOBODY: Cast[Any] = Cast()
_NO_RECORDS = Records()


class State(Struct, Generic[C, W], kw_only=True, gc=False):
    """All that the fold knows at one position in the story.

    A decision may read `rules`, `world`, and the characters that it asks its Ruling for. The search for ripples
    relies on that. Reading any other field takes `Ruling.reads_all()`, but for `records`, which has its own keys.
    """

    character_type: ClassVar[type[Any]]
    # The tables of a sheet whose rows go by their own names in a list of changes: `dexterity`.
    bare_tables: ClassVar[tuple[str, ...]] = ()
    # The keys of `table` that only repeat others, and are left out of a list of changes.
    derived_keys: ClassVar[tuple[str, ...]] = ()
    # Frequent events that move nobody's tracks or items, so that the ledger need not watch them.
    untracked: ClassVar[frozenset[type[Event]]] = frozenset()

    world: W
    characters: Cast[C] = field(default_factory=Cast)
    rules: dict[str, int | str] = {}
    name: str = ""
    session: int = 0
    in_session: bool = False
    title: str = ""
    date: str = ""
    scene: str = ""
    encounters: int = 0
    round: int = 0  # 0 outside action time
    records: Records = field(default_factory=Records)

    def __post_init__(self) -> None:
        self.characters.holds_only(self.character_type)

    def copy(self) -> Self:
        """A state that can be folded on its own. It shares whatever is replaced rather than changed."""
        rest = encode(replace(self, characters=_NOBODY, records=_NO_RECORDS))
        copy: Self = decoder_of(type(self)).decode(rest)
        copy.characters, copy.records = self.characters.copy(), self.records.copy()
        return copy

    def encoded(self) -> bytes:
        """The state as a snapshot stores it."""
        self.characters.settle()
        return encode(self)

    @property
    def texts(self) -> dict[str, dict[str, str]]:
        """The prose of each sheet, by id and key."""
        return self.records.texts

    def same_but_for_records(self, other: "State[C, W]") -> bool:
        """Whether every roll would be judged alike in both states."""
        return replace(self, records=other.records) == other

    def defines_alike(self, other: Self) -> bool:
        """Whether both states have the same definitions, in a game that has any."""
        return True

    def unlike(self, other: "State[C, W]") -> list[str]:
        """The ids of those whose sheets may differ in another state: first this one's in order, then the other's."""
        ours, theirs = self.characters, other.characters
        if self.rules != other.rules or not self.defines_alike(other):
            return list(dict.fromkeys((*ours, *theirs)))
        differing = ours.differing(theirs)
        if self.world == other.world:
            return differing
        in_world = re.findall(r"@[0-9.]*[0-9]", encode((self.world, other.world)).decode())
        known = ours.in_order((*differing, *ours.hero_ids, *in_world))
        return [*(each.id for each in known), *(id for id in differing if id not in ours)]

    def create(self, id: str, name: str, keys: Mapping[str, Value]) -> C:
        """A new character, with these keys of `add`."""
        character: C = self.character_type(id, name)
        self.assign(character, keys)
        return character

    def assign(self, character: C, keys: Mapping[str, Any]) -> None:
        """Apply the keys of `set`, within the floors and caps of the game."""
        character.assign_plainly(keys)
        for name, gauge in character.named_gauges().items():
            gauge.set(keys.get(name), keys.get(f"max_{name}"))

    def sheet(self, character: C) -> Sheet:
        fields = {name: held for name, held in asdict(character).items() if name not in ("id", "group")}
        return {**fields, **self.tracks(character), **dict.fromkeys(TEXTS, ""), **self.texts.get(character.id, {})}

    def tracks(self, character: C) -> Tracks:
        """The figures that move in play, by the names that `why`, `reconcile` and charts use."""
        return {**_gauged(character), "state": character.state}

    def track(self, character: C, stored: str) -> str:
        """Today's name for a track that an entry stored, which may hold a name that has changed."""
        return stored

    def health_fraction(self, character: C) -> float:
        """How much of their health is left, from 0 to 1."""
        return min((gauge.share() for gauge in character.named_gauges().values()), default=1.0)

    def value(self, character: C, key: str) -> Any:
        """What `key+=` and `key-=` start from."""
        figures = _gauged(character)
        return figures[key] if key in figures else getattr(character, key)

    def capped(self, character: C, key: str, value: int) -> int:
        """Where `key+=` stops, for a key whose maximum `assign` would raise to fit."""
        gauge = character.named_gauges().get(key)
        return min(value, gauge.most) if gauge else value

    def identity(self, item: str) -> str:
        """What makes two items of a list the same one."""
        return item.casefold()

    def adjust(self, character: C, track: str, amount: int) -> None:
        self.assign(character, {track: self.capped(character, track, self.value(character, track) + amount)})

    def aim(self, event: Event) -> tuple[str, int]:
        """The track that an event tries to move, and by how much."""
        if isinstance(event, ItemEvent):
            return item_key(event.item), 0
        return event.track, getattr(event, "amount", 0)

    def holds(self, id: str) -> bool:
        """Whether a thing that an entry uses has been created."""
        return id in self.characters

    def exists(self, id: str) -> bool:
        """As `holds`, for a thing of the game's or of the records."""
        return self.holds(id) or self.records.holds(id)

    def party(self) -> list[C]:
        """The heroes present: the living player characters who are neither away nor retired."""
        return [each for each in self.characters.heroes() if not each.gone and each.presence == "present"]

    def away(self) -> list[C]:
        """The living heroes who are missing this session."""
        return [each for each in self.characters.heroes() if not each.gone and each.presence == "away"]

    def members(self, word: str) -> list[str]:
        """The ids that a word for several stands for."""
        if word == PARTY:
            return [each.id for each in self.party()]
        one = self.characters.get(word.removesuffix(GROUP))
        if one is None or not one.group:
            return [one.id] if one else []
        return [id for id in self.characters.group(one.group) if self.characters[id].state != "dead"]

    def effect_of(self, event: Event) -> Event | None:
        """What an event would come to in this state. Two that come to the same are the same verdict."""
        return replace(event, item=item_key(event.item)) if isinstance(event, ItemEvent) else event.consequences()

    def name_of(self, id: str) -> str | None:
        if id == PARTY:
            return "the party"
        character = self.characters.get(id.removesuffix(GROUP))
        if character is None:
            subject = self.records.subjects[id]
            return self.name_of(subject.into) if subject.into else subject.name or None
        return character.group if character.group and id.endswith(GROUP) else character.name

    def bystanders(self, event: Event) -> Iterable[str]:
        """Whose tracks an event without a `who` may move."""
        return ()

    def table(self) -> Mapping[str, Any]:
        """The keys of `status` that are not about one character. Players see them too."""
        return {"turn": None, "order": []}

    def ties(self, character: C) -> dict[str, int]:
        """To whom the character is bonded, and how strongly."""
        return {}

    def with_ties(self) -> list[C]:
        """Those who may have `ties`."""
        return []

    def looks(self, character: C) -> str:
        """All that players learn of an NPC's health."""
        if character.state != "standing":
            return character.state
        health_fraction = self.health_fraction(character)
        return next(word for least, word in LOOKS if health_fraction >= least)

    def unspent(self) -> dict[int, tuple[str, str]]:
        """By entry: who has won something that will lapse, and what. The audit lists what did lapse."""
        return {}

    def progress(self) -> tuple[int, int]:
        """Marks that only rise: 2N - 1 during session N and 2N after it, and the same for encounters."""
        return 2 * self.session - self.in_session, 2 * self.encounters - bool(self.round)

    def dies_at_once(self, character: C) -> bool:
        """Whether going down kills a character, in a game with the house rule `npc-death`."""
        return character.kind == "npc" and self.rules["npc-death"] == "at-once"

    def number(self, rule: str) -> int:
        return int(self.rules[rule])


AnyState = State[Any, Any]


def _gauged(character: Character) -> dict[str, int]:
    gauges = character.named_gauges().items()
    return {key: figure for name, gauge in gauges for key, figure in ((name, gauge.now), (f"max_{name}", gauge.most))}


def clamp(value: int, least: int, most: int) -> int:
    return least if value < least else most if value > most else value


class Gauge(Struct, gc=False, array_like=True):
    """A number that stays between 0 and its maximum."""

    now: int = 0
    most: int = 0

    def move(self, amount: int) -> None:
        self.now = clamp(self.now + amount, 0, self.most)

    def set(self, now: int | None, most: int | None) -> None:
        """Set either number. A value above the maximum raises it, and a higher maximum raises the value as much."""
        was, self.most = self.most, max(self.most, now or 0) if most is None else max(0, most)
        self.now = clamp(self.now + max(0, self.most - was) if now is None else now, 0, self.most)

    def share(self) -> float:
        return self.now / self.most if self.most else 1.0
