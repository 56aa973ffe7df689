"""The checks of whether a file is an earlier export of a campaign, which a new export may replace.

An export has no room for a checksum that a spreadsheet would pass over. So the proof is to write it again, from
the log as it then was: whatever can be written again is not lost.
"""

import csv
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec import Struct

from ..history.story import Story
from ..history.timeline import Timeline
from ..queries.view import View
from . import Reading, Record, Sentences, overwrite_checks
from .export_facts import Told, told
from .export_jsonl import read_story
from .jsonl_lines import Line

MOST_TRIES = 30  # keeps the proof linear; each try is a correction that reaches the part in doubt

_UNREADABLE = (ValueError, LookupError, TypeError, RecursionError, csv.Error, sqlite3.Error, msgspec.DecodeError)


class StoryFormat(Struct, frozen=True):
    """One way to export the story in words.

    `read` raises if a file is of another kind.
    """

    name: str
    write: Callable[[View, Iterable[Told], str], int]
    read: Callable[[str, Reading], Iterator[Record]]
    marked_for_players: Callable[[str], bool]
    from_first_release: Callable[[str], bool]


def story_objection(format: StoryFormat, view: View, old: str) -> str | None:
    try:
        whole = Reading(format.from_first_release(old))
        last = max((entry for entry, _ in format.read(old, whole)), default=0)
    except _UNREADABLE:
        if _is_log(old) and format.name == "jsonl":
            return overwrite_checks.other_readers(players=False)
        return overwrite_checks.foreign(f"{format.name} export")
    if last > view.head:
        return overwrite_checks.longer(last, view.head)
    marked = format.marked_for_players(old)
    if marked and not view.players:
        return overwrite_checks.other_readers(players=True)
    proofs = [(True, whole)] if marked else [(view.players, whole), (not view.players, whole)]
    # The first release did not mark the players' copy, and its sums showed more of what secrets had done to a roll.
    if whole.first_release and not marked and (first_secret := view.story.log.first_secret()):
        proofs.append((True, Reading(True, first_secret)))
    for players, reading in proofs:
        if _can_be_written_again(format, view, players, old, last, reading):
            return None if players == view.players else overwrite_checks.other_readers(players)
    return f"has been edited, or {overwrite_checks.PARTED}"


def _can_be_written_again(
    format: StoryFormat, view: View, players: bool, old: str, last: int, reading: Reading
) -> bool:
    """The file does not say when it was made: at its last entry, or after a correction since."""
    log, codec = view.story.log, view.story.codec
    head = max(last, 1)
    later = iter(log.rows(head + 1, view.head))
    with TemporaryDirectory() as scratch:
        for attempt in range(MOST_TRIES):
            then = View(Timeline(Story(log, codec, head, players=players), view.timeline.snapshot_store), None, False)
            format.write(then, told(then), again := os.path.join(scratch, str(attempt)))
            doubt = _first_difference(format.read(old, reading), format.read(again, reading), last)
            os.remove(again)
            if doubt is None:
                return True
            if head == view.head:
                break
            reaching = (row.n for row in later if row.alters and row.alters <= (doubt or row.n))
            head = next(reaching, view.head) if attempt + 2 < MOST_TRIES else view.head
    return False


def _first_difference(old: Iterator[Record], again: Iterator[Record], last: int) -> int | None:
    """The entry at which two exports differ, up to entry `last`: 0 if it is at none in particular."""
    for theirs, ours in zip_longest(old, (each for each in again if each[0] <= last), fillvalue=(0, None)):
        if theirs[0] != ours[0] or not _within(theirs[1], ours[1]):
            return max(theirs[0], ours[0]) if theirs[0] and ours[0] else 0
    return None


def _within(old: Any, new: Any) -> bool:
    """Equal, but for wording and the keys that a later release adds to an object."""
    if old == new:
        return True
    if isinstance(old, Sentences) and isinstance(new, Sentences):
        return old.kept_in(new)
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and _within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_within, old, new))
    return False


def log_objection(old: str, draft: str) -> str | None:
    """A complete log replaces only its own beginning. The draft may be shorter than its campaign, after damage."""
    if not _is_log(old):
        try:
            next(read_story(old, Reading()))
        except (*_UNREADABLE, StopIteration):
            return overwrite_checks.foreign("jsonl export")
        return overwrite_checks.other_readers(players=True)
    ours = _lines(draft)
    for count, text in enumerate(theirs := _lines(old)):
        mine = next(ours, None)
        if mine is None:
            return (
                overwrite_checks.longer(count + 1 + sum(1 for _ in theirs), count)
                if _entry(text)
                else overwrite_checks.EDITED
            )
        if mine.startswith(text):  # the same, or what is left of a line that was cut short
            continue
        entry, own = _entry(text), _entry(mine)
        if entry != own:
            parted = entry and own and entry.entry == own.entry and entry.hash != own.hash
            return overwrite_checks.PARTED if parted else overwrite_checks.EDITED
    return None


def _is_log(path: str) -> bool:
    return _entry(next(_lines(path), "")) is not None


def _lines(path: str) -> Iterator[str]:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        yield from filter(None, map(str.strip, file))


def _entry(text: str) -> Line | None:
    """A line without what it says of the export as a whole."""
    try:
        return msgspec.structs.replace(msgspec.json.decode(text, type=Line), format=0, seal="")
    except (msgspec.DecodeError, RecursionError):
        return None
