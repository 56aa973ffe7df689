"""The day in the story, and how many have passed since a point."""

import re

from msgspec import UNSET, Struct, UnsetType

from ...events.entry import Position
from ..errors import Refusal
from ..history import positions
from ..history.timeline import after
from ..rules import names
from ..rules.common.days import NOT_COUNTED
from .threads import Thread, come_due
from .viewpoint import Viewpoint


class Day(Struct):
    """Today and the threads that have come `due`; or the `days` that have passed `since` a point."""

    day: int | None
    date: str | None
    days: int | None = None
    since: str | UnsetType = UNSET
    due: list[Thread] | UnsetType = UNSET


def day(view: Viewpoint, since: int | str | None) -> Day:
    records = view.state.records
    if since is None:
        return Day(records.day, records.date, due=come_due(view) or UNSET)
    if records.day is None:
        raise Refusal(*NOT_COUNTED)
    position, label = _point(view, str(since))
    if position > view.end:
        raise Refusal(f"{label} comes after that point in the story.", "Leave --at out, or give a later point.")
    then = view.timeline.seek(position)[0].records.day
    if then is None:
        first = view.model.select("e.n", "", "e.day IS NOT NULL")[0][0]
        raise Refusal(
            f"Days were not counted yet at {label}: the count starts at #{first}.",
            "Start it earlier with `rosebook insert N day 1`.",
        )
    return Day(records.day, records.date, records.day - then, label)


def _point(view: Viewpoint, typed: str) -> tuple[Position, str]:
    """A point as `--at` takes it, or else the start of the latest scene whose title matches."""
    if re.match(r"\s*(#?\d+\s*$|(session|encounter)\s*:)", typed, re.IGNORECASE):
        return positions.locate(view.timeline, typed), f"#{typed}" if typed.isdecimal() else typed
    scenes = dict(view.model.select("t.text, e.n", "notes t", "t.kind = 'scene' AND e.id = t.entry"))
    title = names.match(typed, scenes, "scene", "Or give an entry's number, session:3 or encounter:5.")
    return after(view.story.at(scenes[title]).position(scenes[title])), title
