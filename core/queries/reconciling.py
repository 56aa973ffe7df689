"""Holding a paper sheet against the log."""

import copy
from typing import Any

from msgspec import Struct

from ...projections.state import Character, Sheet
from ..errors import Refusal
from ..rules import sheet_keys
from .histories import Step, steps, track_meant
from .viewpoint import Viewpoint


class Discrepancy(Struct):
    """A number that differs, the entry at which the log last had the paper's figure, and the changes since."""

    track: str
    paper: int
    log: int
    last_agreed: int | None
    since: list[Step]


class Reconciliation(Struct):
    """How a paper sheet differs from the log. `adjustment` would bring the log in line with it."""

    character: str
    agrees: bool
    differences: list[Discrepancy]
    adjustment: dict[str, int]


def _numbers(sheet: Sheet) -> dict[str, Any]:
    """A sheet's whole numbers, with those of its tables such as the abilities. Only tracks have a history."""
    tables = (sheet, *(value for value in sheet.values() if isinstance(value, dict)))
    return {key: value for table in reversed(tables) for key, value in table.items() if type(value) is int}


def reconcile(view: Viewpoint, character: Character, paper: dict[str, int | str]) -> Reconciliation:
    now = _numbers(view.sheet(character.name)) | view.figures(view.state, character.id)
    wanted = {track_meant(view, character, key, now): sheet_keys.whole(str(value)) for key, value in paper.items()}
    if not wanted:
        raise Refusal("There is nothing to compare.", "Give the paper's numbers, like health=22.")
    for track in wanted:
        if not isinstance(now[track], int):
            raise Refusal(f"{track} is not a number.", "Change it with `rosebook set`.")
    found = [
        _discrepancy(view, character, track, value, now[track])
        for track, value in wanted.items()
        if value != now[track]
    ]
    return Reconciliation(character.name, not found, found, _adjustment(view, character, wanted) if found else {})


def _discrepancy(view: Viewpoint, character: Character, track: str, paper: int, log: int) -> Discrepancy:
    moved = steps(view, character.id, track)[0]
    agreed = max((at for at, step in enumerate(moved) if step.after == paper), default=-1)
    return Discrepancy(track, paper, log, moved[agreed].entry if agreed >= 0 else None, moved[agreed + 1 :])


def _adjustment(view: Viewpoint, character: Character, wanted: dict[str, int]) -> dict[str, int]:
    """What brings each track to its figure. Maxima go first, since moving one can move what it caps."""
    state, amounts = copy.deepcopy(view.state), {}
    character = state.characters[character.id]
    for track in sorted(wanted, key=lambda track: not track.startswith("max_")):
        if amount := wanted[track] - int(state.tracks(character).get(track, wanted[track])):
            state.adjust(character, track, amount)
            amounts[track] = amount
    return amounts
