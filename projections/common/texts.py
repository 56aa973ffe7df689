"""The texts of a sheet, which every game has. No rule reads them, so they are kept apart from the characters."""

from collections.abc import Mapping
from typing import TypedDict

from ...events.base import Value
from ...events.common.characters import TEXTS
from ..state import AnyState


class SheetTexts(TypedDict):
    """The part of a sheet that is only prose."""

    race: str
    background: str
    goals: str
    languages: str
    description: str
    notes: str


def texts_of(state: AnyState, id: str) -> SheetTexts:
    texts = state.texts.get(id, {})
    return {
        "race": texts.get("race", ""),
        "background": texts.get("background", ""),
        "goals": texts.get("goals", ""),
        "languages": texts.get("languages", ""),
        "description": texts.get("description", ""),
        "notes": texts.get("notes", ""),
    }


def write_texts(state: AnyState, id: str, keys: Mapping[str, Value]) -> None:
    if not keys.keys().isdisjoint(TEXTS):
        texts = state.texts.get(id, {}) | {key: str(keys[key]) for key in TEXTS if key in keys}
        state.texts[id] = {key: text for key, text in texts.items() if text}
