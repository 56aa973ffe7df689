"""What a campaign remembers beside its sheets: items, the day, threads, subjects, calls and preparation.

No roll reads any of it, but for the call that it answers.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from ..events.common import (
    THREAD,
    CalendarDefined,
    CharacterAdded,
    Date,
    ItemLost,
    KeptApart,
    NpcDefined,
    ScenePrepared,
    SubjectsJoined,
    ThreadClosed,
)
from ..events.common.calls import CALL, CallAnswered, CalledOff, RollCalled
from .item_names import item_key
from .subjects import Subjects

ITEMS = "items of "  # before a holder's id: the key by which a decision says that it read what they have
CALENDAR = "calendar"
BESTIARY = "npc "  # the same, before a defined NPC's `identity`, in hex so that a merge sees no id in it
# The first event of every entry whose verdict depends on the records.
READERS = frozenset(
    (ItemLost, ThreadClosed, CalendarDefined, CallAnswered, CalledOff, CharacterAdded, KeptApart, SubjectsJoined)
)


class Playing(Struct, frozen=True, omit_defaults=True):
    """The prepared scene that is being played, and those of its foes and loot that have been `used`."""

    scene: ScenePrepared
    used: tuple[str, ...] = ()


class Records(Struct, omit_defaults=True, gc=False):
    """Counts and small indexes: notes and threads stay in the log. The quickest to compare come first."""

    for_players: bool = False  # the fold then leaves out the secret parts of open entries
    day: int | None = None  # None until days are counted
    calendar: CalendarDefined | None = None
    last_scene: str = ""  # where the last session that had a scene left off
    fight: tuple[int, str] = (0, "")  # the number and title of the last encounter that was given one
    dismissed: dict[str, None] = {}  # since the last session ended, whether or not they are back
    calls: dict[int, RollCalled] = {}  # those that are open, each with only the characters yet to roll
    threads: dict[int, int | None] = {}  # by the entry that opened each that is open, in story order: the day it is due
    items: dict[str, dict[str, int]] = {}  # by holder: a character's id, or PARTY. No count is 0.
    known_items: dict[str, str] = {}  # by `item_key`, the first spelling of every item that anyone has had
    playing: Playing | None = None
    scenes: dict[str, ScenePrepared] = {}  # those yet to be played, by the `identity` of their titles
    bestiary: dict[str, NpcDefined] = {}
    subjects: Subjects = field(default_factory=Subjects)
    texts: dict[str, dict[str, str]] = {}  # the prose of each sheet, by id and key

    def copy(self) -> "Records":
        """Records that can be folded on their own. The fold replaces a holder's items and a sheet's texts whole."""
        return replace(
            self,
            dismissed=self.dismissed.copy(),
            threads=self.threads.copy(),
            items=self.items.copy(),
            known_items=self.known_items.copy(),
            scenes=self.scenes.copy(),
            bestiary=self.bestiary.copy(),
            subjects=self.subjects.copy(),
            texts=self.texts.copy(),
        )

    def holds(self, id: str) -> bool:
        """Whether this is the id of an open thread or call, or of a subject without a sheet."""
        if id.startswith("@"):
            return bool(self.subjects[id].name)
        if id.startswith(CALL):
            return int(id.removeprefix(CALL)) in self.calls
        return id.startswith(THREAD) and int(id.removeprefix(THREAD)) in self.threads

    def read(self, key: str) -> object:
        """What a decision saw here, given one of its links. The search for ripples compares that."""
        if key.startswith(ITEMS):
            return self.held_by(key.removeprefix(ITEMS))
        if key.startswith(BESTIARY):
            return self.bestiary.get(bytes.fromhex(key.removeprefix(BESTIARY)).decode())
        if key.startswith("@"):
            return self.subjects.today(key)
        if key.startswith(CALL):
            return self.calls.get(int(key.removeprefix(CALL)))
        return self.calendar if key == CALENDAR else self.holds(key)

    def held_by(self, holder: str) -> dict[str, int]:
        return self.items.get(holder) or self.items.get(self.subjects.today(holder), {})

    def spelling(self, holder: str, item: str) -> str:
        """The name under which a holder has an item, or else this one."""
        held, key = self.held_by(holder), item_key(item)
        return item if item in held else next((name for name in held if item_key(name) == key), item)

    def count(self, holder: str, item: str) -> int:
        return self.held_by(holder).get(self.spelling(holder, item), 0)

    @property
    def date(self) -> str | None:
        """Today's date, such as `3 Seed 320`, if days are counted and there is a calendar."""
        return date_of(self.calendar, self.day) if self.calendar and self.day is not None else None


def date_of(calendar: CalendarDefined, day: int) -> str:
    months, start = calendar.months, calendar.start or Date()
    into_year = sum(month.days for month in months[: start.month - 1]) + start.day - 1
    years, rest = divmod(into_year + day - 1, sum(month.days for month in months))
    for month in months:
        if rest < month.days:
            break
        rest -= month.days
    return f"{rest + 1} {month.name}" + ("" if start.year is None else f" {start.year + years} {start.era}".rstrip())
