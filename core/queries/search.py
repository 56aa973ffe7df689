"""Finding text in the story. It scans entries as they read, so amendments and secrets need no index."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...events.common import Noted, ThreadClosed
from ...projections.ledger import concerned
from ...projections.state import AnyState
from ..errors import Refusal
from ..history import positions
from ..history.codec import encode
from ..history.story import Slot, Story
from ..progress import Progress, metered
from ..rules.names import plain_text
from ..store.log import PAGE
from ..store.row import Row
from ..wording.entry_view import EntryView, namer
from ..wording.layout import line
from ..wording.own_words import own_words
from .view import View, by_number

_IDS = re.compile(rb'[",]([\w@.]*[@~!]\d[\d@~!.+]*)')
_LETTERS = r"[^\W\d_]+"


def matching(view: View, texts: Iterable[str], session: int | None, progress: Progress) -> Iterator[EntryView]:
    wanted = {plain_text(text) or text.strip() for text in texts} - {""}
    if not wanted:
        raise Refusal("There is nothing to search for.", "Type it like `rosebook search miller`.")
    start, end = view.span(session)
    entries: Iterator[EntryView]
    if word := _stored_word(view, wanted):
        sieve = Sieve(view.story, word, progress, midway=start != positions.START)
        entries = view.replayer().corrected(start, end, undone=True, only=sieve.passes)
    else:
        entries = metered(view.replayer().corrected(start, end), progress)
    return by_number(entry for entry in entries if _reads(entry, wanted))


def _reads(entry: EntryView, wanted: set[str]) -> bool:
    """Whether each text is in an entry as it is printed, or as `--json` gives it."""
    missing = _missing(wanted, line(entry))
    return not (missing and _missing(missing, entry.text))


def _missing(wanted: Iterable[str], text: str) -> list[str]:
    plain = plain_text(text)
    return [each for each in wanted if each not in plain and each not in text]


def _stored_word(view: View, wanted: set[str]) -> str:
    """The longest word of the search that only the log can supply, or nothing. Wording may add an `s` to any."""
    words = (word.removesuffix("s") for text in wanted for word in re.findall(_LETTERS, text))
    own = own_words(view.game.system, view.players)
    return max((word for word in words if word not in own), key=len, default="")


def _stored(row: Row) -> bytes:
    parts = (row.command, row.events, row.changes, row.remarks, row.checks, row.workings)
    return b"".join(filter(None, parts))


class Sieve:
    """A filter that spares the wording of most slots, for a word that is none of Rosebook's own.

    Such a word comes from the rows that store a slot, or from the state: as a name, or on a sheet.
    It is in the state only after an event has held it, which one may have before a walk that starts `midway`.
    """

    def __init__(self, story: Story, word: str, progress: Progress, midway: bool) -> None:
        self.story, self.word, self._encoded, self.progress = story, word, word.encode(), progress
        self._in_state, self._read_to = midway, 0
        self._judged_again = story.players and story.log.first_secret() is not None
        self._names = lru_cache(maxsize=None)(self._says)

    def passes(self, state: AnyState, slot: Slot) -> bool:
        """Whether a slot may hold the word. It must be shown every slot in order, the undone ones too."""
        story, root = self.story, slot.position[0]
        if root > self._read_to:
            self._read_to = min(root + PAGE - 1, story.head)
            story.preload(root, self._read_to)
            self.progress(self._read_to - root + 1)
        stored = _stored(story.row(slot.n))
        if slot.by != slot.n:
            stored += _stored(story.row(slot.by))
        if self._holds(stored):
            events = (event for event in story.ever(slot.n, slot) if not isinstance(event, Noted))
            self._in_state = self._in_state or self._holds(encode(list(events)))
            return slot.standing
        if not slot.standing:
            return False
        if slot.events and type(slot.events[0]) is ThreadClosed:  # it repeats the text of another entry
            return True
        return self._in_state and (self._judged_again or self._from_state(state, slot, stored))

    def _from_state(self, state: AnyState, slot: Slot, stored: bytes) -> bool:
        name = namer(state, self.story)
        words: list[int | str] = [name(id.decode()) for id in set(_IDS.findall(stored))]
        for id in concerned(state, slot.events):
            if character := state.characters.get(id):
                tracks = state.tracks(character)
                words += (character.name, *tracks, *tracks.values())
        return any(map(self._names, words))

    def _holds(self, stored: bytes) -> bool:
        return self._encoded in stored.lower() if stored.isascii() else self._says(stored.decode(errors="replace"))

    def _says(self, text: int | str) -> bool:
        return not _missing([self.word], str(text))
