"""The day in the story, and how many have passed since a point."""

import re
from typing import Any

from ...events.common import DaySet, SceneStarted
from ...events.entry import Position
from ..errors import Refusal
from ..history import notebook, positions
from ..history.timeline import after
from ..rules import names
from ..rules.common.days import NOT_COUNTED
from .viewpoint import Viewpoint


def day(view: Viewpoint, since: int | str | None) -> dict[str, Any]:
    records = view.state.records
    today = {"day": records.day, "date": records.date, "days": None}
    if since is None:
        return today
    if records.day is None:
        raise Refusal(*NOT_COUNTED)
    position, label = _point(view, str(since))
    if position > view.end:
        raise Refusal(f"{label} comes after that point in the story.", "Leave --at out, or give a later point.")
    then = view.timeline.seek(position)[0].records.day
    if then is None:
        counts = (slot for slot in notebook.slots_holding(view.story, b'"day-set"') if DaySet in map(type, slot.events))
        raise Refusal(
            f"Days were not counted yet at {label}: the count starts at #{next(counts).n}.",
            "Start it earlier with `rosebook insert N day 1`.",
        )
    return today | {"days": records.day - then, "since": label}


def _point(view: Viewpoint, typed: str) -> tuple[Position, str]:
    """A point as `--at` takes it, or else the start of the latest scene whose title matches."""
    if re.match(r"\s*(#?\d+\s*$|(session|encounter)\s*:)", typed, re.IGNORECASE):
        return positions.locate(view.timeline, typed), f"#{typed}" if typed.isdecimal() else typed
    slots = (slot for slot in notebook.slots_holding(view.story, b'"scene-started"') if slot.position < view.end)
    scenes = {event.title: slot for slot in slots for event in slot.events if isinstance(event, SceneStarted)}
    title = names.match(typed, scenes, "scene", "Or give an entry's number, session:3 or encounter:5.")
    return after(scenes[title].position), title
