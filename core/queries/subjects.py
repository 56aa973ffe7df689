"""All that a campaign knows about one person, place or thing, and its threads."""

from typing import Any

from ...projections.state import Character
from ..errors import Refusal
from ..history import notebook
from ..rules import names
from ..rules.common.notes import known_subjects
from .viewpoint import Viewpoint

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
    things = [item for held in belongings.holdings(view).values() for item in held]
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
    opened = [n for n, kind in filed if kind == "thread"]
    holdings = belongings.holdings(view)
    return {
        "subject": name,
        "sheet": view.sheet(character.id) if character else None,
        "notes": [_line(view, n) for n, kind in filed if kind == "note"],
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


def _filed(view: Viewpoint, subjects: list[str]) -> list[tuple[int, str]]:
    """The entry and kind of each note and thread about any of these."""
    where = (
        f"m.subject IN ({', '.join('?' * len(subjects))}) AND m.role = 'filed' AND t.entry = m.entry AND e.id = m.entry"
    )
    return view.model.select("DISTINCT e.n, t.kind", "mentions m CROSS JOIN notes t", where, *subjects)


def _mentions(view: Viewpoint, name: str) -> list[int]:
    """The notes without a subject that hold a name, as all those of a format 1 campaign are."""
    words = names.words_of(name)
    if len(name) < _SHORTEST_MENTION or not words:
        return []
    where = "t.kind = 'note' AND instr(t.plain, ?) AND e.id = t.entry"
    rows = view.model.select("e.n, t.text", "notes t", where, max(words, key=len))
    held = (n for n, text in rows if f" {' '.join(words)} " in f" {' '.join(names.words_of(text))} ")
    return [n for n in held if not view.story.slot(n).events]


def _last_met(view: Viewpoint, character: Character) -> dict[str, Any] | None:
    where = "m.subject = ? AND m.role = 'met' AND e.id = m.entry"
    rows = view.model.select("e.n, nullif(e.session, 0), e.scene, e.day", "mentions m", where, character.id)
    return dict(zip(("entry", "session", "scene", "day"), rows[-1], strict=True)) if rows else None
