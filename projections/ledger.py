"""The ledger: the changes on sheets, from one state to another."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from ..events.base import PARTY, Event
from ..events.common import ItemEvent, SubjectsJoined
from .item_names import item_key
from .state import AnyState, Character

# Tells whether players see only how a character looks. The Narrator has none.
Hides = Callable[[Character], bool] | None

# The key of a sheet that only works out the others, and is left out of a list of changes.
WORKED_OUT = "in_play"
_HOLDING = (ItemEvent, SubjectsJoined)


class Change(Struct, frozen=True, gc=False):
    """One figure that moved.

    `before` is None for a new character. `lost` is the part of a gain that a cap swallowed.
    """

    who: str
    track: str
    before: Any
    after: Any
    lost: int = 0
    item: bool = False  # `track` is the name of an item, and `who` may be PARTY


def concerns(state: AnyState, events: Iterable[Event], id: str, besides: Container[type[Event]] = ()) -> bool:
    """Whether a character is among those `concerned` by these events, `besides` those of some kinds."""
    for event in events:
        if type(event) not in besides:
            who = getattr(event, "who", None)
            if (
                who == id
                or (not who and id in state.bystanders(event))
                or (isinstance(event, _HOLDING) and _holder(state, event) == id)
            ):
                return True
    return False


def _holder(state: AnyState, event: ItemEvent | SubjectsJoined) -> str:
    """Whose items an event changes. The subject that it names may have been joined to another."""
    return state.records.subjects.today(event.into if isinstance(event, SubjectsJoined) else event.who)


def concerned(state: AnyState, events: Iterable[Event]) -> dict[str, None]:
    """Whose tracks these events may move, in order."""
    ids: dict[str, None] = {}
    for event in events:
        if who := getattr(event, "who", None):
            ids[who] = None
        elif bystanders := state.bystanders(event):
            ids |= dict.fromkeys(bystanders)
    return ids


def moves_tracks(state: AnyState, events: Iterable[Event]) -> bool:
    """Whether these events may change anybody's tracks or items."""
    return not state.untracked.issuperset(map(type, events))


class Watch:
    """A record of tracks, made before events are applied to a state and asked afterwards what changed."""

    __slots__ = ("aims", "before", "counts", "hides", "state")

    def __init__(self, state: AnyState, events: Sequence[Event], hides: Hides = None) -> None:
        self.state, self.hides = state, hides
        self.before: dict[str, dict[str, Any]] = {}
        self.aims: dict[str, dict[str, int]] = {}  # by character and track
        self.counts: dict[tuple[str, str], int] = {}
        before, untracked = self.before, state.untracked
        for event in events:
            if type(event) in untracked:
                continue
            if isinstance(event, ItemEvent):
                item = state.records.spelling(holder := _holder(state, event), event.item)
                self.counts[holder, item] = state.records.count(holder, item)
                continue
            if isinstance(event, SubjectsJoined):
                records, into = state.records, _holder(state, event)
                for item in records.items.get(records.subjects.today(event.who), ()):
                    self.counts[into, records.spelling(into, item)] = records.count(into, item)
            who = getattr(event, "who", None)
            for id in (who,) if who else state.bystanders(event):
                if id not in before:
                    before[id] = figures(state, id, hides)
            if who in before:
                track, amount = state.aim(event)
                if amount:
                    aims = self.aims.setdefault(who, {})
                    aims[track] = aims.get(track, 0) + amount
        if len(before) > 1:
            self.before = {id: before[id] for id in concerned(state, events) if id in before}

    def changes(self) -> list[Change]:
        found = []
        for id, before in self.before.items():
            now, aims = figures(self.state, id, self.hides), self.aims.get(id) or {}
            if not _comparable(before, now):
                found += [Change(id, track, None, after) for track, after in now.items()]
            elif aims or now != before:
                for track, after in now.items():
                    if (was := before.get(track, 0)) != after or track in aims:
                        lost = max(0, aims[track] - (after - was)) if track in aims and aims[track] > 0 else 0
                        if was != after or lost:
                            found.append(Change(id, track, was, after, lost))
        for (id, item), had in self.counts.items():
            if had != (has := self.state.records.count(id, item)) and _shows_items(self.state, id, self.hides):
                found.append(Change(id, item, had, has, item=True))
        return found

    def differences(self) -> list[Change]:
        """The tracks that `compare` would find changed."""
        now = ((id, figures(self.state, id, self.hides)) for id in self.before)
        moved = {id: after for id, after in now if after != self.before[id] and _comparable(self.before[id], after)}
        in_order = self.state.characters.in_order(moved) if moved else ()
        return [change for each in in_order for change in sheet_changes(each.id, self.before[each.id], moved[each.id])]


def _shows_items(state: AnyState, holder: str, hides: Hides) -> bool:
    if character := state.characters.get(holder):
        return not (hides and hides(character))
    return holder == PARTY or (not hides and state.exists(holder) and not state.records.subjects[holder].into)


def _item_changes(old: AnyState, new: AnyState, hides: Hides = None) -> Iterator[Change]:
    before, after = old.records.items, new.records.items
    for id in {**before, **after} if before != after else ():
        if before.get(id) != after.get(id) and _shows_items(old, id, hides) and _shows_items(new, id, hides):
            for item in {item_key(item): item for item in (*before.get(id, ()), *after.get(id, ()))}.values():
                if (had := old.records.count(id, item)) != (has := new.records.count(id, item)):
                    yield Change(id, item, had, has, item=True)


def figures(state: AnyState, id: str, hides: Hides = None) -> dict[str, Any]:
    character = state.characters.get(id)
    if character is None:
        return {}
    return {"looks": state.looks(character)} if hides and hides(character) else state.tracks(character)


def _comparable(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """Not for a new character, nor for one whose numbers have just been hidden or shown."""
    return bool(before) and ("looks" in before) == ("looks" in after)


def compare(old: AnyState, new: AnyState, *, hides: Hides = None) -> list[Change]:
    """How the tracks differ between two states."""
    found: list[Change] = []
    for id in new.characters.differing(old.characters):
        before, after = figures(old, id, hides), figures(new, id, hides)
        found += sheet_changes(id, before, after) if after and _comparable(before, after) else ()
    return [*found, *_item_changes(old, new, hides)]


def compare_whole(old: AnyState, new: AnyState) -> list[Change]:
    """How everything on the sheets differs, and then what belongs to the table, whose `who` is empty."""
    found = []
    for id in old.unlike(new):
        before, after = old.characters.get(id), new.characters.get(id)
        if before is None or after is None:
            found.append(Change(id, "in the story", before is not None, after is not None))
        else:
            found += sheet_changes(id, old.sheet(before), new.sheet(after), new.bare_tables)
    return [*found, *_item_changes(old, new), *sheet_changes("", _table(old), _table(new))]


def _table(state: AnyState) -> dict[str, Any]:
    days = {"day": state.records.day, "date": state.records.date, "open threads": len(state.records.threads)}
    return {"round": state.round, **days, **state.table(), **dict.fromkeys(state.derived_keys), **state.rules}


def sheet_changes(who: str, old: Mapping[str, Any], new: Mapping[str, Any], bare: Sequence[str] = ()) -> list[Change]:
    """The figures that differ between two sheets. `bare` are the state's `bare_tables`."""
    moved = [key for key in {**old, **new} if key != WORKED_OUT and old.get(key) != new.get(key)]
    before, after = (dict(_flat({key: sheet[key] for key in moved if key in sheet}, bare)) for sheet in (old, new))
    pairs = ((key, before.get(key), after.get(key)) for key in {**before, **after})
    filled = ((key, _or_blank(was, now), _or_blank(now, was)) for key, was, now in pairs if was != now)
    return [Change(who, key, was, now) for key, was, now in filled if was != now]


def _or_blank(value: Any, like: Any) -> Any:
    """For what only one of two sheets has: 0, or no text."""
    return type(like)() if value is None else value


def _flat(sheet: Mapping[str, Any], bare: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """A sheet's figures by single names: `bonds: {Ila: {major: 1}}` gives `major with Ila`."""
    for key, value in sheet.items():
        if not isinstance(value, Mapping):
            yield key, ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
            continue
        for name, item in value.items():
            if isinstance(item, Mapping):
                yield from ((f"{part} with {name}", figure) for part, figure in item.items())
            else:
                yield name if key in bare else f"{key} {name}", item
