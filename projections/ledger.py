"""What changed on the sheets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from ..events.base import Event
from .state import AnyState


class Change(Struct, frozen=True, gc=False):
    """`before` is None for a new character. `lost` is the part of a gain that a cap swallowed."""

    who: str
    track: str
    before: Any
    after: Any
    lost: int = 0


def concerned(state: AnyState, events: Iterable[Event]) -> dict[str, None]:
    """Whose tracks these events may move, in order."""
    ids: dict[str, None] = {}
    for event in events:
        who = getattr(event, "who", None)
        ids.update(dict.fromkeys((who,) if who else state.bystanders(event)))
    return ids


class Watch:
    """Made before events are applied to a state, and asked afterwards. `players` see only an NPC's looks."""

    def __init__(self, state: AnyState, events: Sequence[Event], *, players: bool = False) -> None:
        self.state, self.players = state, players
        self.before = {id: figures(state, id, players) for id in concerned(state, events)}
        self.aims: dict[tuple[str, str], int] = {}
        for event in events:
            track, amount = state.aim(event)
            if track:
                key = (getattr(event, "who", ""), track)
                self.aims[key] = self.aims.get(key, 0) + amount

    def changes(self) -> list[Change]:
        found = []
        for id, before in self.before.items():
            for track, after in figures(self.state, id, self.players).items():
                was = before.get(track, 0) if before else None
                aim = self.aims.get((id, track), 0)
                lost = max(0, aim - (after - was)) if aim > 0 and was is not None else 0
                if was != after or lost:
                    found.append(Change(id, track, was, after, lost))
        return found


def figures(state: AnyState, id: str, players: bool = False) -> dict[str, Any]:
    character = state.characters.get(id)
    if character is None:
        return {}
    return {"looks": state.looks(character)} if players and character.kind != "pc" else state.tracks(character)


def compare(old: AnyState, new: AnyState, *, whole: bool = False, players: bool = False) -> list[Change]:
    """How the tracks differ between two states; with `whole`, everything on the sheets."""

    def read(state: AnyState, id: str) -> dict[str, Any]:
        return dict(_flat(state.sheet(state.characters[id]))) if whole else figures(state, id, players)

    found = []
    same_world = not whole or (old.world == new.world and old.rules == new.rules)
    for id in {**old.characters, **new.characters}:
        if id not in old.characters or id not in new.characters:
            found += [Change(id, "in the story", id in old.characters, id in new.characters)] * whole
        elif not same_world or old.characters[id] != new.characters[id]:
            before, after = read(old, id), read(new, id)
            moved = (key for key in {**before, **after} if before.get(key) != after.get(key))
            found += [Change(id, key, before.get(key, 0), after.get(key, 0)) for key in moved]
    return found


def _flat(sheet: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in sheet.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{key} " if prefix or key not in ("abilities", "approaches") else "")
        else:
            yield prefix + key, ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
