"""The fold behind the report's book: a page for each person and place, the threads, and the story by day."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ...events import common as c
from ...events.base import Event
from ..state import AnyState
from ..subjects import Subjects
from .gains import in_party
from .inputs import EntryRecord, Wording

_WRITTEN = (c.StartSession, c.EndSession, c.Scene, c.Note, c.OpenThread)
_TURNS = (c.ItemEvent, c.ThreadOpened, c.ThreadClosed)


class Line(Struct, gc=False):
    """An entry as the book quotes it."""

    entry: int
    kind: Literal["session", "scene", "note", "turn"]
    text: str
    secret: bool = False


class Thread(Struct):
    """A promise, debt or mystery. `about` holds the keys of pages."""

    entry: int
    text: str
    secret: bool = False
    about: tuple[str, ...] = ()
    closed_by: int = 0


class Appearance(Struct, gc=False):
    """A scene in which someone had a part, with their first entry in it and how many they had."""

    entry: int
    session: int
    scene: str
    day: int | None
    entries: int = 1


class Page(Struct):
    """All that the story says of one character, place or thing."""

    notes: list[Line] = []
    threads: list[Thread] = []
    appearances: dict[int, Appearance] = {}  # by the scene's place among all scenes


class Book(Struct):
    """The pages go by subjects' ids."""

    pages: dict[str, Page] = {}
    threads: dict[int, Thread] = {}
    days: dict[int, list[Line]] = {}


class BookFold:
    """The book of the entries seen so far. It starts with the threads that are open by then."""

    def __init__(self, wording: Wording, threads: Iterable[Thread]) -> None:
        self.wording, self.book = wording, Book()
        self._scenes: dict[int, Appearance] = {}
        self._scene, self._subjects = 0, Subjects()
        for thread in threads:
            self._open(thread)

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        self._subjects = state.records.subjects
        if entry.lapsed:
            return
        subjects = list(filter(state.exists, map(state.records.subjects.today, c.subjects_of(entry.command))))
        line = self._written(entry, subjects, state) if isinstance(entry.command, _WRITTEN) else None
        for event in entry.events:
            if isinstance(event, _TURNS):
                line = line or self._turn(entry, event, state)
                if isinstance(event, c.ThreadClosed) and event.entry in self.book.threads:
                    self.book.threads[event.entry].closed_by = entry.entry
        for subject in dict.fromkeys((*entry.people, *subjects)) if subjects else entry.people:
            appearances = self._page(subject).appearances
            if self._scene in appearances:
                appearances[self._scene].entries += 1
            else:
                appearances[self._scene] = Appearance(entry.entry, entry.session, state.scene, state.records.day)
        if state.records.day is not None:
            lines = self.book.days.setdefault(state.records.day, [])
            lines += [line] if line else []

    def _page(self, subject: str) -> Page:
        if subject not in self.book.pages:
            self.book.pages[subject] = Page()
        return self.book.pages[subject]

    def _open(self, thread: Thread) -> None:
        self.book.threads[thread.entry] = thread
        for subject in thread.about:
            self._page(subject).threads.append(thread)

    def _written(self, entry: EntryRecord, subjects: list[str], state: AnyState) -> Line | None:
        """Enter a session, scene, note or thread. Returns it as the timeline tells it, if it does."""
        match entry.command:
            case c.StartSession(title):
                self._scene += 1
                return Line(entry.entry, "session", f"Session {entry.session}" + (f": {title}" if title else ""))
            case c.EndSession():
                self._scene += 1
            case c.Scene(title):
                self._scene += 1
                self._scenes[self._scene] = Appearance(entry.entry, entry.session, state.scene, state.records.day, 0)
                return Line(entry.entry, "scene", title, entry.secret)
            case c.Note(text):
                for subject in subjects:
                    self._page(subject).notes.append(Line(entry.entry, "note", text, entry.secret))
                return Line(entry.entry, "note", self.wording.about(entry, text), entry.secret)
            case c.OpenThread(text):
                self._open(Thread(entry.entry, text, entry.secret, tuple(subjects)))
        return None

    def _turn(self, entry: EntryRecord, event: Event, state: AnyState) -> Line | None:
        """The timeline's line for a thread that opens or closes, or for the party's loot."""
        if isinstance(event, c.ItemEvent) and not in_party(state, event.who):
            return None
        return Line(entry.entry, "turn", self.wording.sentence(self.wording.command(entry)), entry.secret)

    def finish(self) -> Book:
        """The book, in which a place also appears in each scene whose title names it."""
        pages, subjects = self.book.pages, self._subjects
        for id in [id for id in pages if subjects[id].into]:
            old, kept = pages.pop(id), self._page(subjects.today(id))
            kept.notes, kept.threads = old.notes + kept.notes, old.threads + kept.threads
            kept.appearances = dict(sorted((old.appearances | kept.appearances).items()))
        places = {_words(subjects[id].name): self._page(id) for id in subjects.named.values()}
        lengths = {len(words) for words in places if words}
        for number, scene in self._scenes.items():
            words = _words(scene.scene)
            for run in (words[at : at + length] for length in lengths for at in range(len(words) - length + 1)):
                if run in places:
                    places[run].appearances.setdefault(number, scene)
        for page in places.values():
            page.appearances = dict(sorted(page.appearances.items()))
        return self.book


def _words(title: str) -> tuple[str, ...]:
    """A title's words, without a first `the`: the Old Mill is in `At Marta's old mill`."""
    return tuple(re.findall(r"\w+", title.casefold().removeprefix("the ")))
