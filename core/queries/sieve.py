"""Telling from what is stored which slots may hold a word, so that a search need not word the others."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from operator import attrgetter

from ...events.common import Noted, ThreadClosed
from ...projections.ledger import concerned, moves_tracks
from ...projections.state import AnyState
from ..history.codec import encode
from ..history.story import Slot, Story
from ..progress import Progress
from ..rules.names import creator, plain_text
from ..store.blocks import last_of_block
from ..wording.entry_view import namer

_IDS = re.compile(rb"[@!]\d[\d~.+]*")
_TOLD = ("command", "remarks", "checks")  # the columns from which a slot as recorded is worded, besides its events
_told = attrgetter(*_TOLD)


def missing(wanted: Collection[str], text: str) -> Collection[str]:
    """Those of some plainly spelled texts that another lacks."""
    if text.replace("→", "").isascii():  # then its plain spelling has the same words, and most often is not needed
        lower = text.lower()
        if not [each for each in wanted if each.partition(" ")[0] in lower]:
            return wanted
    plain = plain_text(text)
    return [each for each in wanted if each not in plain and each not in text]


class Sieve:
    """A filter that spares the wording of most slots, for a word that is none of Rosebook's own.

    Such a word comes from the rows that store a slot, or from the state: as a name, or on a sheet.
    It is in the state only after an event has held it, which one may have before a walk that starts `midway`.
    Each question is first put to a whole block of rows, which mostly spares asking it of each slot.
    """

    def __init__(self, story: Story, word: str, progress: Progress, midway: bool) -> None:
        self.story, self.word, self._encoded, self.progress = story, word, word.encode(), progress
        self._in_state, self._read_to = midway, 0
        self._judged_again = story.players and story.log.first_secret() is not None
        self._names = lru_cache(maxsize=None)(self._says)
        self._found: set[int] = set()  # the slots passed that hold the word
        self._named_otherwise: set[str] = set()  # ids
        # Of this block as recorded: the entries whose details hold it, and whether its events or its ids may.
        self._in_details: set[int] = set()
        self._in_events = self._in_ids = False

    def passes(self, state: AnyState, slot: Slot) -> bool:
        """Whether a slot may hold the word. It must be shown every slot in order, the undone ones too."""
        if slot.position[0] > self._read_to:
            self._read_on(state, slot.position[0])
        if corrected := slot.as_recorded is not None:
            held, events = self._holds(self._details(slot)), tuple(self.story.ever(slot.n, slot))
        else:
            held, events = slot.n in self._in_details, slot.events if self._in_events else ()
        if events and self._holds(encode(events)):
            held = True
            if self._holds(encode([event for event in events if not isinstance(event, Noted)])):
                self._in_state = self._in_ids = True
                self._named_otherwise.clear()
        if held:
            self._found.add(slot.n)
            return slot.standing
        if slot.events and type(closed := slot.events[0]) is ThreadClosed:  # it repeats the text of another entry
            return self._in_state or closed.entry in self._found
        if not (self._in_state and slot.standing and (self._in_ids or corrected)):
            return False
        named = (
            self._judged_again
            or self._in_names(state, _ids(self._details(slot) + encode(slot.events)))
            or (moves_tracks(state, slot.events) and self._on_sheets(state, concerned(state, slot.events)))
        )
        self._in_ids |= named
        return named

    def _read_on(self, state: AnyState, first: int) -> None:
        story = self.story
        self._read_to = min(last_of_block(first), story.head)
        story.preload(first, self._read_to)
        run = range(first, self._read_to + 1)
        rows, stored = list(map(story.row, run)), [story.rows.column("events", first - 1, self._read_to)]
        self._in_events, self._in_details = self._may_hold(stored[0]), set()
        for column in _TOLD:
            texts = [text or b"" for text in map(attrgetter(column), rows)]
            stored.append(b"".join(texts))
            if self._may_hold(stored[-1]):
                self._in_details.update(n for n, text in zip(run, texts, strict=True) if self._holds(text))
        if self._in_state:
            older = {id for id in _ids(b"".join((*stored, encode(state.world)))) if creator(id) < first}
            older.update(state.characters.hero_ids)
            self._in_ids = self._judged_again or self._in_names(state, older) or self._on_sheets(state, older)
        self.progress(len(run))

    def _details(self, slot: Slot) -> bytes:
        row = self.story.row(slot.n)
        if slot.as_recorded is None:
            return b"".join(filter(None, _told(row)))
        later = self.story.row(slot.by)
        return b"".join(filter(None, (*_told(row), *_told(later), later.workings)))

    def _in_names(self, state: AnyState, ids: set[str]) -> bool:
        """Whether the word is in the name of any of these. A name gains it only by an event that holds it."""
        if unasked := ids - self._named_otherwise:
            if any(map(self._names, map(namer(state, self.story), unasked))):
                return True
            self._named_otherwise |= unasked
        return False

    def _on_sheets(self, state: AnyState, ids: Iterable[str]) -> bool:
        """Whether it is in the name or among the tracks of any of these characters."""
        for character in filter(None, map(state.characters.get, ids)):
            tracks = state.tracks(character)
            if any(map(self._names, (character.name, *tracks, *tracks.values()))):
                return True
        return False

    def _may_hold(self, stored: bytes) -> bool:
        return not stored.isascii() or self._holds(stored)

    def _holds(self, stored: bytes) -> bool:
        return self._encoded in stored.lower() if stored.isascii() else self._says(stored.decode(errors="replace"))

    def _says(self, text: int | str) -> bool:
        return not missing([self.word], str(text))


def _ids(stored: bytes) -> set[str]:
    return set(map(bytes.decode, set(_IDS.findall(stored))))
