"""Close looks: at one number, and at a paper sheet."""

import copy
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from ...events.base import PARTY, Event
from ...events.common import CharacterAdded, SheetSet
from ...projections.item_names import item_key
from ...projections.ledger import Change, concerns
from ...projections.state import AnyState, Character, Sheet
from ..errors import Refusal
from ..history.story import Slot
from ..rules import names, sheet_keys
from ..rules.common.items import holder
from ..wording.entry_view import EntryView
from . import belongings
from .viewpoint import Viewpoint


def _track(view: Viewpoint, character: Character, typed: str, tracks: Collection[str]) -> str:
    """A track by its name, its name in words, or the other side of a bond."""
    choices = {track.partition(" with ")[2]: track for track in tracks if " with " in track}
    choices |= {track: track for track in tracks}
    kind, _, other = typed.replace(":", ".").partition(".")
    if other and names.plain(kind) in ("relationship", "relationships", "intensity", "bond", "bonds"):
        typed = other.removesuffix(".intensity")
    return names.pick(view.game.aliases.get(names.plain(typed), typed), choices, f"track of {character.name}")


def _history(
    view: Viewpoint, id: str, tracks: Callable[[str], bool], once: Callable[[Slot], bool] | None = None
) -> Iterator[EntryView]:
    """The entries that move some of a character's tracks, among others, and the corrected ones that `once` did."""
    if view.as_played:
        return view.replayer().played(*view.recorded(*view.span(None)))

    def touches(state: AnyState, slot: Slot) -> bool:
        revised = slot.by != slot.n and id in slot.links.uses
        return revised or not slot.standing or concerns(state, slot.events, id, state.untracked)

    def moves(slot: Slot, changes: Sequence[Change]) -> bool:
        for change in changes:
            if change.who == id and tracks(change.track):
                return True
        return once is not None and (not slot.standing or slot.by != slot.n) and once(slot)

    joined = view.story.at(names.creator(id)).position(names.creator(id))
    replayer = view.replayer()
    return replayer.corrected(joined, view.end, undone=bool(once), only=touches, keep=moves, watched=id)


def why(view: Viewpoint, name: str, typed: str) -> dict[str, Any]:
    id = holder(view.state, name)
    if id == PARTY:
        return _why_item(view, id, _item(view, id, typed, "item of the party"))
    character = view.state.characters[id]
    figures = view.figures(view.state, id)
    held = view.state.records.items.get(id, {}) if view.sees(character) else {}
    if whole := next((item for item in held if item_key(item) == item_key(typed)), None):
        return _why_item(view, id, whole)
    try:
        track = _track(view, character, typed, figures)
    except Refusal:
        if not (view.sees(character) and names.candidates(typed, belongings.ever_held(view, id))):
            raise
        return _why_item(view, id, _item(view, id, typed, f"item of {character.name}"))
    changes, undone = [], []
    is_it = cache(lambda stored: view.state.track(character, stored) == track)

    def once_did(slot: Slot) -> bool:
        return not slot.standing if view.players else _aims(view, view.story.ever(slot.n, slot), id, track)

    for entry in _history(view, id, is_it, once_did):
        for change in entry.changes:
            if change.who == id and not change.item and is_it(change.track):
                changes.append(_step(entry, change))
        if (not entry.standing or entry.revised_by) and _once_aimed_at(view, entry, character.id, track):
            undone.append(_undone_step(entry, len(changes)))
    now, label = figures[track], view.game.tracks.get(track, track)
    return {"character": character.name, "track": label, "now": now, "changes": changes, "undone": undone}


def _item(view: Viewpoint, id: str, typed: str, what: str) -> str:
    """One of a holder's items: of those that they have, or else of all that they have had."""
    held = view.state.records.items.get(id, {})
    return names.match(typed, held if names.candidates(typed, held) else sorted(belongings.ever_held(view, id)), what)


def _why_item(view: Viewpoint, id: str, item: str) -> dict[str, Any]:
    changes, undone, key = [], [], item_key(item)
    for entry in belongings.item_entries(view, item, undone=True):
        changes += [
            _step(entry, each) for each in entry.changes if each.item and (each.who, item_key(each.track)) == (id, key)
        ]
        if (not entry.standing or entry.revised_by) and _once_aimed_at(view, entry, id, key):
            undone.append(_undone_step(entry, len(changes)))
    name, now = "The party" if id == PARTY else view.state.name_of(id), view.state.records.count(id, item)
    return {"character": name, "track": item, "now": now, "changes": changes, "undone": undone}


def _undone_step(entry: EntryView, after_change: int) -> dict[str, Any]:
    mark = f"changed by #{entry.revised_by}" if entry.standing else "undone"
    return {**_step(entry, None), "mark": mark, "after_change": after_change}


def _once_aimed_at(view: Viewpoint, entry: EntryView, id: str, track: str) -> bool:
    """Whether an entry no longer touches a track that one of its versions did. Players see no other versions."""
    if view.players:
        seen = id == PARTY or view.sees(view.state.characters[id])
        return seen and not entry.standing and _aims(view, view.story.last_events(entry.entry), id, track)
    return not _aims(view, entry.events, id, track) and _aims(view, view.story.ever(entry.entry), id, track)


def _aims(view: Viewpoint, events: Iterable[Event], id: str, track: str) -> bool:
    return any(
        view.state.aim(event)[0] == track or (isinstance(event, SheetSet | CharacterAdded) and track in event.keys)
        for event in events
        if getattr(event, "who", None) == id
    )


def _step(entry: EntryView, change: Change | None) -> dict[str, Any]:
    cause = entry.headline + (f" ({entry.remarks.why})" if entry.remarks.why else "")
    step = {"entry": entry.entry, "session": entry.session or None, "date": entry.date, "cause": cause}
    return step | ({"before": change.before, "after": change.after, "lost": change.lost} if change else {})


def _numbers(sheet: Sheet) -> dict[str, Any]:
    """A sheet's whole numbers, with those of its tables such as the abilities. Only tracks have a history."""
    tables = (sheet, *(value for value in sheet.values() if isinstance(value, dict)))
    return {key: value for table in reversed(tables) for key, value in table.items() if type(value) is int}


def reconcile(view: Viewpoint, character: Character, paper: dict[str, int | str]) -> dict[str, Any]:
    now = _numbers(view.sheet(character.name)) | view.figures(view.state, character.id)
    wanted = {_track(view, character, key, now): sheet_keys.whole(str(value)) for key, value in paper.items()}
    if not wanted:
        raise Refusal("There is nothing to compare.", "Give the paper's numbers, like health=22.")
    for track in wanted:
        if not isinstance(now[track], int):
            raise Refusal(f"{track} is not a number.", "Change it with `rosebook set`.")
    rows: dict[str, dict[str, Any]] = {
        track: {"track": track, "paper": value, "log": now[track], "last_agreed": None, "since": []}
        for track, value in wanted.items()
        if value != now[track]
    }
    for entry in _history(view, character.id, lambda track: track in rows) if rows else ():
        for change in entry.changes:
            row = rows.get(change.track) if change.who == character.id else None
            if row and change.after == row["paper"]:
                row["last_agreed"], row["since"] = entry.entry, []
            elif row:
                row["since"].append(_step(entry, change))
    return {
        "character": character.name,
        "agrees": not rows,
        "differences": list(rows.values()),
        "adjustment": _adjustment(view, character, wanted) if rows else {},
    }


def _adjustment(view: Viewpoint, character: Character, wanted: dict[str, int]) -> dict[str, int]:
    """What brings each track to its figure. Maxima go first, since moving one can move what it caps."""
    state, amounts = copy.deepcopy(view.state), {}
    character = state.characters[character.id]
    for track in sorted(wanted, key=lambda track: not track.startswith("max_")):
        if amount := wanted[track] - int(state.tracks(character).get(track, wanted[track])):
            state.adjust(character, track, amount)
            amounts[track] = amount
    return amounts
