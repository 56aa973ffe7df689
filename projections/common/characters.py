"""The fold for adding characters and changing their sheets."""

from typing import Any

from ...events import common as c
from ...events.base import Value
from ..fold import Fold
from ..state import AnyState, Character
from .subjects import before_sheets
from .texts import write_texts

FOLD = Fold()


@FOLD.on(c.CharacterAdded)
def _character_added(state: AnyState, event: c.CharacterAdded) -> None:
    character = state.create(event.who, event.name, event.keys)
    character.group = event.group
    state.characters.add(character)
    write_texts(state, event.who, event.keys)


FOLD.on(c.SheetSet)(before_sheets)


@FOLD.about(c.SheetSet)
def _sheet_set(state: AnyState, character: Character, event: c.SheetSet) -> None:
    state.assign(character, absolute(state, character, event.keys))
    state.characters.add(character)
    write_texts(state, character.id, event.keys)


def absolute(state: AnyState, character: Character, keys: dict[str, Value]) -> dict[str, Value]:
    """The same keys, with each `+` and `-` worked out."""
    values: dict[str, Value] = {}
    for written, value in keys.items():
        key = written.rstrip("+-")
        if key != written and key not in c.SUBJECT_KEYS:
            now: Any = values[key] if key in values else state.value(character, key)
            adding = written.endswith("+")
            if isinstance(value, tuple):
                gone = set(map(state.identity, value))
                value = (*(item for item in now or () if state.identity(item) not in gone), *(value if adding else ()))
            else:
                value = state.capped(character, key, now + (int(value) if adding else -int(value)))
        values[key] = value
    return values


@FOLD.about(c.TrackAdjusted)
def _track_adjusted(state: AnyState, character: Character, event: c.TrackAdjusted) -> None:
    state.adjust(character, event.name, event.amount)
