"""Who or what that was: all that a campaign knows about one subject, and the list of them all."""

from typing import Any

from msgspec import Struct

from ...events.common import THREAD, CloseThread, Writing
from ...projections.item_names import item_key
from ...projections.state import Character, Sheet
from ..rules import links, names
from ..store.tables import marks
from . import belongings
from .threads import Thread, Written, thread, written
from .viewpoint import Viewpoint

NO_KIND = "other"  # of a subject that nobody has given one
_SHORTEST_MENTION = 3  # letters


class Named(Struct):
    """A subject in a list."""

    name: str
    kind: str
    summary: str


class Meeting(Struct):
    """When and where a subject was met."""

    entry: int
    session: int | None
    scene: str
    day: int | None


class Dealing(Struct):
    """Something that passed between a subject and the party. A `fight` is told by its first entry with both in it."""

    entry: int
    session: int | None
    scene: str
    text: str
    fight: bool


class Closed(Thread, kw_only=True):
    """A thread that has been closed, and how it ended."""

    ending: str


class Dossier(Struct):
    """All that is known of a subject. `given` has those figures of the `sheet` that are not a blank one's."""

    subject: str
    kind: str
    summary: str = ""
    aliases: list[str] = []
    texts: dict[str, str] = {}
    sheet: Sheet | None = None
    given: dict[str, Any] = {}
    first_met: Meeting | None = None
    last_met: Meeting | None = None
    dealings: list[Dealing] = []
    bonds: list[dict[str, Any]] = []
    items: dict[str, int] = {}
    held_by: dict[str, int] = {}
    threads: list[Thread] = []
    closed_threads: list[Closed] = []
    notes: list[Written] = []
    mentions: list[Written] = []


def named(view: Viewpoint, id: str) -> Named:
    state, subject = view.state, view.state.records.subjects[id]
    character = state.characters.get(id)
    kind = (character.kind if view.sees(character) else "npc") if character else subject.kind or NO_KIND
    return Named(state.name_of(id) or "", kind, subject.summary)


def every_subject(view: Viewpoint) -> list[str]:
    return [*view.state.characters, *view.state.records.subjects.named.values()]


def bonds(view: Viewpoint) -> list[dict[str, Any]]:
    state = view.state
    return [
        {"from": each.name, "to": other, "strength": strength}
        for each in filter(view.sees, state.with_ties())
        for other, strength in state.ties(each).items()
    ]


def dossier(view: Viewpoint, id: str, name: str = "") -> Dossier:
    """That of a subject; or without an `id`, of a mere `name`, such as an item's or one that notes hold."""
    state, known = view.state, view.state.records.subjects
    head = named(view, id) if id else Named(name, NO_KIND, "")
    found, ids = Dossier(head.name, head.kind, head.summary, list(known[id].aliases)), known.joined_to(id) if id else []
    spellings = {names.plain(each) for each in (head.name, *found.aliases)}
    found.bonds = [each for each in bonds(view) if {names.plain(each["from"]), names.plain(each["to"])} & spellings]
    holdings, key = belongings.holdings(view), item_key(head.name)
    found.held_by = {who: held[item] for who, held in holdings.items() for item in held if item_key(item) == key}
    if id and view.sees_belongings(id):
        found.items, found.texts = dict(state.records.items.get(id, {})), dict(state.records.texts.get(id, {}))
    if character := state.characters.get(id):
        found.sheet, found.given = view.sheet(id), _given(view, character)
    _add_writings(view, found, ids)
    _add_meetings(view, found, ids, character)
    return found


def _given(view: Viewpoint, character: Character) -> dict[str, Any]:
    if not view.sees(character):
        return {}
    state, words = view.state, view.game.tracks
    blank = state.tracks(state.create(character.id, character.name, {"kind": character.kind}))
    tracks = {track: value for track, value in state.tracks(character).items() if track in words}
    return {words[track]: value for track, value in tracks.items() if value != blank.get(track)}


def _add_writings(view: Viewpoint, found: Dossier, ids: list[str]) -> None:
    """The notes and threads about a subject, and the lines of other notes that hold one of their names."""
    where = f"m.subject IN ({marks(ids)}) AND m.role IN ('filed', 'links') AND t.entry = m.entry AND e.id = m.entry"
    rows = view.model.select("e.n, t.kind, m.role", "mentions m CROSS JOIN notes t", where, *ids)
    filed, spellings = {n for n, _, role in rows if role == "filed"}, [found.subject, *found.aliases]
    for n, kind in (kinds := {n: kind for n, kind, _ in rows}).items():
        if kind == "note":
            found.notes.append(written(view, n) if n in filed else _lines_on(view, n, spellings))
        elif n in view.state.records.threads:
            found.threads.append(thread(view, n))
        else:
            opening = written(view, n)
            found.closed_threads.append(Closed(n, opening.text, opening.secret, due=None, ending=_ending(view, n)))
    found.mentions = [_lines_on(view, n, spellings) for n, *_ in holding(view, "note", spellings) if n not in kinds]


def _ending(view: Viewpoint, opened: int) -> str:
    where = "m.subject = ? AND e.id = m.entry"
    closings = (view.story.asked(n) for (n,) in view.model.select("e.n", "mentions m", where, f"{THREAD}{opened}"))
    return next((each.ending for each in closings if isinstance(each, CloseThread)), "")


def holding(view: Viewpoint, kind: str, spellings: list[str]) -> list[tuple[int, int | None, str, int | None]]:
    """The entry, session, scene and day of each note or scene that has one of these names as whole words."""
    spellings = [each for each in spellings if len(each) >= _SHORTEST_MENTION and names.words_of(each)]
    clues = [max(names.words_of(each), key=len) for each in spellings]
    where = f"t.kind = ? AND ({' OR '.join(['instr(t.plain, ?)'] * len(clues)) or 0}) AND e.id = t.entry"
    rows = view.model.select("e.n, nullif(e.session, 0), e.scene, e.day, t.text", "notes t", where, kind, *clues)
    return [row[:-1] for row in rows if _holds(row[-1], spellings)]


def _holds(text: str, spellings: list[str]) -> bool:
    words = f" {' '.join(names.words_in_text(text))} "
    return any(f" {' '.join(names.words_of(each))} " in words for each in spellings)


def _lines_on(view: Viewpoint, n: int, spellings: list[str]) -> Written:
    """A note with only those of its lines that hold one of these names, or link to it."""
    note, writing = written(view, n), view.story.asked(n)
    source = writing.source if isinstance(writing, Writing) and writing.source and not view.players else note.text
    lines = [links.as_read(line, comments=True) for line in source.splitlines() if _holds(line, spellings)]
    return Written(n, "\n".join(lines), note.secret) if lines and "\n" in note.text else note


def _add_meetings(view: Viewpoint, found: Dossier, ids: list[str], character: Character | None) -> None:
    """A place is also met in a scene that is named for it. A hero is of the party, and has no dealings with it."""
    where = f"m.subject IN ({marks(ids)}) AND m.role IN ('met', 'dealt', 'follows') AND e.id = m.entry"
    of_party = character is not None and character.kind == "pc" and view.sees(character)
    columns = f"e.n, nullif(e.session, 0), e.scene, e.day{'' if of_party else ', m.role, e.encounter, e.text'}"
    rows, fights = view.model.select(columns, "mentions m", where, *ids), set[int]()
    for n, session, scene, _, role, encounter, text in () if of_party else rows:
        if role != "met" and encounter not in fights:
            found.dealings.append(Dealing(n, session, scene, text, bool(encounter)))
            fights.update([encounter] if encounter else ())
    if not character and (scenes := holding(view, "scene", [found.subject, *found.aliases])):
        rows = sorted([*rows, *scenes], key=lambda row: view.story.at(row[0]).position(row[0]))
    in_play = [row for row in rows if row[1]] or rows
    found.first_met, found.last_met = (Meeting(*in_play[at][:4]) if rows else None for at in (0, -1))
