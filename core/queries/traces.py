"""Where the story has a subject. `about` looks one up in the read model, and a book reads all off the account."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from msgspec import Struct

from ...events.common import THREAD, Writing
from ...events.entry import Position
from ...projections.review.account import Account, Line, Meeting, Session
from ..history.timeline import after
from ..rules import names
from ..store.tables import marks
from .account import session_from, start_before
from .threads import written
from .viewpoint import Viewpoint

MOST_DEALINGS = 12  # that `about` looks back for
_MOST_READ = 1_000  # entries, after which it stops looking
_SHORTEST_MENTION = 3  # letters
_NO_DEALING = ("note", "reading", "thread", "meeting")  # a dossier tells these otherwise
_words = lru_cache(maxsize=1024)(names.words_in_text)  # a long note's lines are read for each name in it


class Traces(Struct):
    """The entries and lines that concern a subject, each list in story order."""

    writings: list[int] = []  # the notes and threads that are filed under them, or link to them
    closings: dict[int, int] = {}  # by the entry that opened such a thread: that which closed it
    mentions: list[int] = []  # the notes that hold one of their names
    dealings: list[Line] = []
    meetings: list[Meeting] = []


def subjects_seen(view: Viewpoint, n: int) -> list[str]:
    """The ids of those subjects of a note or thread that this view may know of."""
    writing, state = view.story.asked(n), view.state
    assert isinstance(writing, Writing)
    stored = (*writing.about, *writing.links, *(() if view.players else writing.hidden))
    return list(dict.fromkeys(filter(state.exists, map(state.records.subjects.today, stored))))


def spellings_of(view: Viewpoint, id: str) -> list[str]:
    return [view.state.name_of(id) or "", *view.state.records.subjects[id].aliases]


class NameFinder:
    """A finder of names in a text, as whole words."""

    def __init__(self, subjects: Iterable[tuple[str, list[str]]]) -> None:
        self._ids: dict[tuple[str, ...], list[str]] = {}
        self._lengths: dict[str, set[int]] = {}  # of the names that start with a word
        for id, spellings in subjects:
            for words in filter(None, (names.words_of(each) for each in spellings if len(each) >= _SHORTEST_MENTION)):
                words = words[1:] if words[0] == "the" and words[2:] else words  # The Old Mill is `Marta's old mill`
                self._ids.setdefault(words, []).append(id)
                self._lengths.setdefault(words[0], set()).add(len(words))

    def clues(self) -> list[str]:
        return [max(words, key=len) for words in self._ids]

    def within(self, text: str) -> dict[str, None]:
        words = _words(text)
        runs = (words[at : at + length] for at, word in enumerate(words) for length in self._lengths.get(word, ()))
        return dict.fromkeys(id for run in runs for id in self._ids.get(run, ()))


def holding(view: Viewpoint, kind: str, spellings: list[str]) -> list[tuple[int, int | None, str, int | None]]:
    """The entry, session, scene and day of each note or scene that has one of these names as whole words."""
    clues = (finder := NameFinder([("", spellings)])).clues()
    where = f"t.kind = ? AND ({' OR '.join(['instr(t.plain, ?)'] * len(clues)) or 0}) AND e.id = t.entry"
    rows = view.model.select("e.n, nullif(e.session, 0), e.scene, e.day, t.text", "notes t", where, kind, *clues)
    return [row[:-1] for row in rows if finder.within(row[-1])]


def written_of(view: Viewpoint, id: str, spellings: list[str]) -> Traces:
    """The traces that notes and threads leave of a subject, or of a mere name."""
    ids, traces = view.state.records.subjects.joined_to(id) if id else [], Traces()
    where = f"m.subject IN ({marks(ids)}) AND m.role IN ('filed', 'links') AND e.id = m.entry"
    traces.writings = [n for (n,) in view.model.select("DISTINCT e.n", "mentions m", where, *ids)]
    where = "m.subject > ? AND m.subject < ? AND e.id = m.entry"  # every closing, since those of threads sort together
    closings = view.model.select("m.subject, e.n", "mentions m", where, THREAD, f"{THREAD}~") if traces.writings else ()
    traces.closings = {names.creator(thread): n for thread, n in closings}
    traces.mentions = [n for n, *_ in holding(view, "note", spellings)]
    return traces


def in_play(view: Viewpoint, id: str, columns: str) -> list[Any]:
    """Some columns of the entries of play that a subject has a part in."""
    ids = view.state.records.subjects.joined_to(id) if id else []
    where = f"m.subject IN ({marks(ids)}) AND m.role NOT IN ('kept', 'filed', 'links') AND e.id = m.entry"
    return view.model.select(columns, "mentions m", where, *ids)


def looked_up(view: Viewpoint, id: str, name: str) -> tuple[Traces, bool]:
    """A subject's traces by the read model, with only their latest dealings; and whether there may be earlier ones."""
    spellings = spellings_of(view, id) if id else [name]
    traces, rows = written_of(view, id, spellings), in_play(view, id, "e.n, e.session")
    played, first = [n for n, _ in rows], next((n for n, session in rows if session), 0)
    sessions, read = list[Session](), 0
    while played and len(traces.dealings) < MOST_DEALINGS and read < _MOST_READ:
        sessions.insert(0, latest := _session_around(view, played[-1]))
        traces.dealings[:0] = [each for each in latest.lines if id in each.subjects and each.topic not in _NO_DEALING]
        read += place(view, played[-1])[0] - place(view, latest.entry)[0]
        del played[bisect_left(played, place(view, latest.entry), key=partial(place, view)) :]
    if first in played:
        sessions.insert(0, _session_around(view, first))
    traces.meetings = [each for session in sessions for each in session.meetings.get(id, ())]
    if id not in view.state.characters:
        traces.meetings += [Meeting(*row) for row in holding(view, "scene", spellings)]
    return traces, bool(played)


def place(view: Viewpoint, n: int) -> Position:
    return view.story.at(n).position(n)


def _session_around(view: Viewpoint, n: int) -> Session:
    """The account of the session that an entry is in or follows; of a very long one, the part near that entry."""
    here = place(view, n)
    return session_from(view, start_before(view, after(here), _MOST_READ), (here[0] + _MOST_READ,))


def read_off(view: Viewpoint, account: Account, ids: list[str]) -> dict[str, Traces]:
    """The traces of every subject in an account."""
    traces, finder = defaultdict[str, Traces](Traces), NameFinder((id, spellings_of(view, id)) for id in ids)
    for session in account.sessions:
        for id, meetings in session.meetings.items():
            traces[id].meetings += meetings
    told = {line.thread for line in account.lines() if line.thread == line.entry}
    for n in filter(
        lambda n: n not in told, view.state.records.threads
    ):  # those that were opened before this account starts
        for id in subjects_seen(view, n):
            traces[id].writings.append(n)
    for line in account.lines():
        for id in line.subjects:
            if line.topic not in _NO_DEALING:
                traces[id].dealings.append(line)
            elif line.thread not in (0, line.entry):
                traces[id].closings[line.thread] = line.entry
                traces[id].writings += [line.thread] * (line.thread not in told)
            elif line.topic != "meeting":
                traces[id].writings.append(line.entry)
        for id in finder.within(written(view, line.entry).text) if line.kind == "note" else ():
            traces[id].mentions.append(line.entry)
        for id in finder.within(line.text) if line.kind == "scene" else ():
            if id not in view.state.characters:
                traces[id].meetings.append(Meeting(line.entry, line.session, line.text, line.day))
    return {id: traces[id] for id in ids}
