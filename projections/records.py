"""What a campaign remembers beside its sheets: items, the day, threads, subjects and open calls.

No roll reads any of it, but for the call that it answers.
"""

from msgspec import Struct
from msgspec.structs import replace

from ..events.common import THREAD, CalendarDefined, Date, ItemLost, ThreadClosed
from ..events.common.calls import CALL, CallAnswered, CalledOff, RollCalled
from .item_names import item_key

ITEMS = "items of "  # before a holder's id: the key by which a decision says that it read what they have
CALENDAR = "calendar"
# The first event of every entry whose verdict depends on the records.
READERS = frozenset((ItemLost, ThreadClosed, CalendarDefined, CallAnswered, CalledOff))


class Records(Struct, omit_defaults=True, gc=False):
    """Counts and small indexes: notes and threads stay in the log. The quickest to compare come first."""

    day: int | None = None  # None until days are counted
    calendar: CalendarDefined | None = None
    last_scene: str = ""  # where the last session that had a scene left off
    fight: tuple[int, str] = (0, "")  # the number and title of the last encounter that was given one
    dismissed: dict[str, None] = {}  # since the last session ended, whether or not they are back
    calls: dict[int, RollCalled] = {}  # those that are open, each with only the characters yet to roll
    threads: dict[int, None] = {}  # the entries that opened those still open, in story order
    items: dict[str, dict[str, int]] = {}  # by holder: a character's id, or PARTY. No count is 0.
    known_items: dict[str, str] = {}  # by `item_key`, the first spelling of every item that anyone has had
    subjects: dict[str, None] = {}  # the places and things that notes and threads are about
    texts: dict[str, dict[str, str]] = {}  # the prose of each sheet, by id and key

    def copy(self) -> "Records":
        """Records that can be folded on their own. The fold replaces a holder's items and a sheet's texts whole."""
        return replace(
            self,
            dismissed=self.dismissed.copy(),
            threads=self.threads.copy(),
            items=self.items.copy(),
            known_items=self.known_items.copy(),
            subjects=self.subjects.copy(),
            texts=self.texts.copy(),
        )

    def holds(self, id: str) -> bool:
        """Whether this is the id of an open thread or call."""
        if id.startswith(CALL):
            return int(id.removeprefix(CALL)) in self.calls
        return id.startswith(THREAD) and int(id.removeprefix(THREAD)) in self.threads

    def read(self, key: str) -> object:
        """What a decision saw here, given one of its links. The search for ripples compares that."""
        if key.startswith(ITEMS):
            return self.items.get(key.removeprefix(ITEMS))
        if key.startswith(CALL):
            return self.calls.get(int(key.removeprefix(CALL)))
        return self.calendar if key == CALENDAR else self.holds(key)

    def spelling(self, holder: str, item: str) -> str:
        """The name under which a holder has an item, or else this one."""
        held, key = self.items.get(holder, ()), item_key(item)
        return item if item in held else next((name for name in held if item_key(name) == key), item)

    def count(self, holder: str, item: str) -> int:
        return self.items.get(holder, {}).get(self.spelling(holder, item), 0)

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
