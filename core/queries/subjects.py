"""Who or what that was: all that a campaign knows about a subject."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.common import CloseThread, Note, Writing
from ...projections.item_names import item_key
from ...projections.review.account import Account, Line, Meeting
from ...projections.state import Character, Sheet
from ..rules import links, names
from . import belongings
from .threads import Thread, Written, thread, written
from .traces import NameFinder, Traces, looked_up, place, read_off
from .traces import holding as holding
from .viewpoint import Viewpoint

NO_KIND = "other"  # of a subject that nobody has given one


class Named(Struct):
    """A subject in a list."""

    name: str
    kind: str
    summary: str


class Closed(Thread, kw_only=True):
    """A thread that has been closed, and how it ended."""

    ending: str


class Dossier(Struct):
    """All that is known of a subject. `given` has those figures of the `sheet` that are not a blank one's.

    `dealings` are the account's lines about them. With `earlier`, there may be more before those, and more
    `appearances`.
    """

    subject: str
    kind: str
    summary: str = ""
    aliases: list[str] = []
    looks: str = ""
    texts: dict[str, str] = {}
    sheet: Sheet | None = None
    given: dict[str, Any] = {}
    first_met: Meeting | None = None
    last_met: Meeting | None = None
    appearances: list[Meeting] = []
    dealings: list[Line] = []
    earlier: bool = False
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
    traces, earlier = looked_up(view, id, name)
    found = DossierCompiler(view).dossier(id, traces, name)
    found.sheet, found.earlier = view.sheet(id) if id in view.state.characters else None, earlier
    return found


def dossiers(view: Viewpoint, account: Account) -> dict[str, Dossier]:
    """Every subject's, by id, with all of an account's dealings and without sheets."""
    traces, compiler = read_off(view, account, every_subject(view)), DossierCompiler(view)
    return {id: compiler.dossier(id, theirs) for id, theirs in traces.items()}


class DossierCompiler:
    """The maker of dossiers, which sorts a view's bonds and holdings only once."""

    def __init__(self, view: Viewpoint) -> None:
        self.view = view
        self._bonds: dict[str, list[dict[str, Any]]] = {}  # by the plain name of either side
        self._holders: dict[str, dict[str, int]] = {}  # by item
        for bond in bonds(view):
            for name in {names.plain(bond["from"]), names.plain(bond["to"])}:
                self._bonds.setdefault(name, []).append(bond)
        for who, held in belongings.holdings(view).items():
            for item, count in held.items():
                self._holders.setdefault(item_key(item), {})[who] = count

    def dossier(self, id: str, traces: Traces, name: str = "") -> Dossier:
        view, records = self.view, self.view.state.records
        head = named(view, id) if id else Named(name, NO_KIND, "")
        found = Dossier(
            head.name, head.kind, head.summary, list(records.subjects[id].aliases), dealings=traces.dealings
        )
        spellings = [head.name, *found.aliases]
        found.bonds = [
            bond for each in dict.fromkeys(map(names.plain, spellings)) for bond in self._bonds.get(each, ())
        ]
        found.held_by = self._holders.get(item_key(head.name), {})
        if id and view.sees_belongings(id):
            found.items, found.texts = dict(records.items.get(id, {})), dict(records.texts.get(id, {}))
        if character := view.state.characters.get(id):
            found.looks, found.given = view.state.looks(character), _given(view, character)
        scenes: dict[object, Meeting] = {}
        for each in sorted(traces.meetings, key=lambda each: place(view, each.entry)):
            scenes.setdefault((each.session, each.scene, each.day), each)
        found.appearances = list(scenes.values())
        if met := [each for each in found.appearances if each.session] or found.appearances:
            found.first_met, found.last_met = met[0], met[-1]
        if traces.writings or traces.mentions:
            _add_writings(view, found, id, traces)
        return found


def _given(view: Viewpoint, character: Character) -> dict[str, Any]:
    if not view.sees(character):
        return {}
    state, words = view.state, view.game.tracks
    blank = state.tracks(state.create(character.id, character.name, {"kind": character.kind}))
    tracks = {track: value for track, value in state.tracks(character).items() if track in words}
    return {words[track]: value for track, value in tracks.items() if value != blank.get(track)}


def _add_writings(view: Viewpoint, found: Dossier, id: str, traces: Traces) -> None:
    """The notes and threads about a subject, and the lines of other notes that hold one of their names."""
    finder, records = NameFinder([(id, [found.subject, *found.aliases])]), view.state.records
    for n in traces.writings:
        if isinstance(writing := view.story.asked(n), Note):
            filed = id in map(records.subjects.today, writing.about)
            found.notes.append(written(view, n) if filed else _lines_on(view, n, finder))
        elif n in records.threads:
            found.threads.append(thread(view, n))
        else:
            opening, closing = written(view, n), n in traces.closings and view.story.asked(traces.closings[n])
            ending = closing.ending if isinstance(closing, CloseThread) else ""
            found.closed_threads.append(Closed(n, opening.text, opening.secret, due=None, ending=ending))
    filed_or_linked = set(traces.writings)
    found.mentions = [_lines_on(view, n, finder) for n in traces.mentions if n not in filed_or_linked]


def _lines_on(view: Viewpoint, n: int, finder: NameFinder) -> Written:
    """A note with only those of its lines that hold one of these names, or link to it."""
    note, writing = written(view, n), view.story.asked(n)
    assert isinstance(writing, Writing)
    filed = map(view.state.records.subjects.today, writing.about)
    note.of = [name for id in filed if (name := view.state.name_of(id))]
    if "\n" not in note.text:
        return note
    source = writing.source if writing.source and not view.players else note.text
    lines = [links.as_read(line, comments=True) for line in source.splitlines() if finder.within(line)]
    return replace(note, text="\n".join(lines)) if lines else note
