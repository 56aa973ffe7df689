"""Finding text in the story. It scans entries as they read, so amendments and secrets need no index."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from ...events.common import Noted, ThreadClosed
from ...projections.ledger import concerned
from ...projections.state import AnyState
from ..errors import Refusal
from ..history import positions
from ..history.codec import encode
from ..history.story import Slot, Story
from ..progress import Progress, metered
from ..rules.names import creator, plain_text
from ..store.blocks import last_of_block
from ..wording.entry_view import EntryView, namer
from ..wording.layout import line
from ..wording.own_words import own_words
from .view import View, by_number

_IDS = re.compile(rb"[@!]\d[\d~.+]*")
_TOLD = ("command", "remarks", "checks")  # the columns from which a slot as recorded is worded, besides its events
_LETTERS = r"[^\W\d_]+"


def matching(view: View, texts: Iterable[str], session: int | None, progress: Progress) -> Iterator[EntryView]:
    wanted = {plain_text(text) or text.strip() for text in texts} - {""}
    if not wanted:
        raise Refusal("There is nothing to search for.", "Type it like `rosebook search miller`.")
    start, end = view.span(session)
    replayer = view.replayer(only_views=True)
    entries: Iterator[EntryView]
    if word := _stored_word(view, wanted):
        sieve = Sieve(view.story, word, progress, midway=start != positions.START)
        entries = replayer.corrected(start, end, undone=True, only=sieve.passes)
    else:
        entries = metered(replayer.corrected(start, end), progress)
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
        if held:
            self._found.add(slot.n)
            return slot.standing
        if slot.events and type(closed := slot.events[0]) is ThreadClosed:  # it repeats the text of another entry
            return self._in_state or closed.entry in self._found
        if not (self._in_state and slot.standing and (self._in_ids or corrected)):
            return False
        stored = self._details(slot) + encode(slot.events)
        named = self._judged_again or self._name_it(state, [*_ids(stored), *concerned(state, slot.events)])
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
            older = [id for id in _ids(b"".join((*stored, encode(state.world)))) if creator(id) < first]
            self._in_ids = self._judged_again or self._name_it(state, [*older, *state.characters.hero_ids])
        self.progress(len(run))

    def _details(self, slot: Slot) -> bytes:
        rows = map(self.story.row, {slot.n, slot.by})
        return b"".join([getattr(row, column) or b"" for row in rows for column in (*_TOLD, "workings")])

    def _name_it(self, state: AnyState, ids: Iterable[str]) -> bool:
        """Whether the word is in the name of any of these, or among a character's tracks."""
        name = namer(state, self.story)
        for id in ids:
            character = state.characters.get(id)
            tracks = state.tracks(character) if character else {}
            if any(map(self._names, (name(id), *tracks, *tracks.values()))):
                return True
        return False

    def _may_hold(self, stored: bytes) -> bool:
        return not stored.isascii() or self._holds(stored)

    def _holds(self, stored: bytes) -> bool:
        return self._encoded in stored.lower() if stored.isascii() else self._says(stored.decode(errors="replace"))

    def _says(self, text: int | str) -> bool:
        return not _missing([self.word], str(text))


def _ids(stored: bytes) -> list[str]:
    return [id.decode() for id in set(_IDS.findall(stored))]
