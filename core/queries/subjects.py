"""All that a campaign knows about one person, place or thing, and its threads."""

from collections.abc import Iterator
from typing import Any

from ...events import common as c
from ...projections.state import Character
from ..errors import Refusal
from ..history import notebook
from ..history.story import Slot
from ..history.timeline import after
from ..rules import names
from ..rules.common.notes import known_subjects
from ..store import sifting
from ..store.shortcuts import FILED
from .stage import named_in
from .viewpoint import Viewpoint

# Entries that speak of a character, and are no meeting with them.
_BOOKKEEPING = (c.Noted, c.ThreadOpened, c.SheetSet, c.TrackAdjusted, c.Dismissed)
_SHORTEST_MENTION = 3  # letters


def _line(view: Viewpoint, n: int) -> dict[str, Any]:
    secret = {"secret": True} if not view.players and view.story.secret(n) else {}
    return {"entry": n, "text": notebook.text_of(view.story, n), **secret}


def threads(view: Viewpoint, last: int | None = None) -> list[dict[str, Any]]:
    return [_line(view, n) for n in list(view.state.records.threads)[-(last or 0) :]]


def about(view: Viewpoint, typed: str) -> dict[str, Any]:
    from . import belongings

    state, bonds = view.state, _bonds(view)
    known = known_subjects(state, typed if names.is_name(state, typed) else None)
    # The other side of a relationship, or an item, may have no sheet and no note.
    things = [item for held in belongings.items(view, None)["holders"].values() for item in held]
    taken = set(map(names.plain, known))
    others = [
        name for name in dict.fromkeys((*(bond["to"] for bond in bonds), *things)) if names.plain(name) not in taken
    ]
    matched = typed in state.characters or names.candidates(typed, [*known, *others])
    if typed in state.characters:
        name = state.characters[typed].name
    else:
        name = names.match(typed, [*known, *others], "subject") if matched else " ".join(typed.split())
    mentions = _mentions(view, name)
    if not (matched or mentions):
        names.match(typed, [*known, *others], "subject", 'Make one with `rosebook note TEXT --about "NAME"`.')
        raise Refusal(f"Nothing is known about '{typed}'.")
    character, plain = state.characters.get(known.get(name, "")), names.plain(name)
    spellings = [each for each in state.records.subjects if names.plain(each) == plain]
    filed = _filed(view, [character.id, *spellings] if character else spellings)
    opened = [slot.n for slot in filed if isinstance(slot.events[0], c.ThreadOpened)]
    holdings = belongings.items(view, None)["holders"]
    return {
        "subject": name,
        "sheet": view.sheet(character.id) if character else None,
        "notes": [_line(view, slot.n) for slot in filed if isinstance(slot.events[0], c.Noted)],
        "mentions": [_line(view, n) for n in mentions],
        "threads": [_line(view, n) for n in opened if n in state.records.threads],
        "closed_threads": [_line(view, n) for n in opened if n not in state.records.threads],
        "bonds": [bond for bond in bonds if plain in (names.plain(bond["from"]), names.plain(bond["to"]))],
        "items": holdings.get(name, {}) if character else {},
        "held_by": {who: held[item] for who, held in holdings.items() for item in held if names.plain(item) == plain},
        "last_met": _last_met(view, character) if character else None,
    }


def _bonds(view: Viewpoint) -> list[dict[str, Any]]:
    state = view.state
    return [
        {"from": each.name, "to": other, "strength": strength}
        for each in filter(view.sees, state.with_ties())
        for other, strength in state.ties(each).items()
    ]


def _filed(view: Viewpoint, subjects: list[str]) -> list[Slot]:
    """The notes and threads about any of these."""
    slots = {
        slot.position: slot
        for subject in subjects
        for slot in notebook.slots_holding(view.story, b'"about":[', notebook.stored(subject), among=FILED)
        if slot.position < view.end and any(subject in getattr(event, "about", ()) for event in slot.events)
    }
    return [slots[position] for position in sorted(slots)]


def _mentions(view: Viewpoint, name: str) -> list[int]:
    """The notes without a subject that hold a name, as all those of a format 1 campaign are."""
    story, words = view.story, names.words_of(name)
    longest = max(name.split(), key=len, default="")
    if len(name) < _SHORTEST_MENTION or not words:
        return []
    found = sifting.eventless(story.log.db, longest, story.head)
    numbers = {story.changes(n).amends or n for n in found}
    slots = (story.slot(n) for n in numbers if story.has_slot(n) and not (view.players and story.secret(n)))
    notes = (slot for slot in slots if slot.standing and not slot.events and slot.position < view.end)
    return [
        slot.n
        for slot in sorted(notes, key=lambda slot: slot.position)
        if isinstance(note := story.asked(slot.n), c.Note)
        and f" {' '.join(words)} " in f" {' '.join(names.words_of(note.text))} "
    ]


def _last_met(view: Viewpoint, character: Character) -> dict[str, Any] | None:
    story, id = view.story, notebook.stored(character.id)

    def meetings(numbers: Iterator[int] | list[int]) -> Iterator[Slot]:
        for slot in (story.slot(n) for n in numbers if story.has_slot(n) and not (view.players and story.secret(n))):
            played = slot.standing and not (slot.events and isinstance(slot.events[0], _BOOKKEEPING))
            if played and slot.position < view.end and character.id in named_in(slot):
                yield slot

    latest = next(meetings(sifting.linked(story.log.db, id, min(story.head, view.end[0]))), None)
    since = latest.n if latest else 0
    corrections = sifting.versioned(story.log.db, [id], story.head, since)
    revised = [version.slot for n in corrections for version in story.changes(n).versions]
    found = [*meetings([*revised, names.creator(character.id)]), *([latest] if latest else [])]
    if not found:
        return None
    slot = max(found, key=lambda slot: slot.position)
    then = view.timeline.seek(after(slot.position))[0]
    session = then.session if then.in_session else None
    return {"entry": slot.n, "session": session, "scene": then.scene, "day": then.records.day}
