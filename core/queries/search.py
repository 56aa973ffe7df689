"""Finding text in the story. It scans entries as they read, so amendments and secrets need no index."""

import re
from collections.abc import Iterable, Iterator

from ..errors import Refusal
from ..history import positions
from ..progress import Progress, metered
from ..rules.names import plain_text
from ..wording.entry_view import EntryView
from ..wording.layout import line
from ..wording.own_words import own_words
from .sieve import Sieve, missing
from .view import View, by_number

_LETTERS = r"[^\W\d_]+"


def matching(view: View, texts: Iterable[str], session: int | None, progress: Progress) -> Iterator[EntryView]:
    wanted = {plain_text(text) or text.strip() for text in texts} - {""}
    if not wanted:
        raise Refusal("There is nothing to search for.", "Type it like `rosebook search miller`.")
    start, end = view.span(session)
    replayer = view.replayer()
    entries: Iterator[EntryView]
    if word := _stored_word(view, wanted):
        sieve = Sieve(view.story, word, progress, midway=start != positions.START)
        entries = replayer.corrected(start, end, undone=True, only=sieve.passes)
    else:
        entries = metered(replayer.corrected(start, end), progress)
    return by_number(entry for entry in entries if _reads(entry, wanted))


def _reads(entry: EntryView, wanted: set[str]) -> bool:
    """Whether each text is in an entry as it is printed, or as `--json` gives it."""
    unprinted = missing(wanted, line(entry))
    return not (unprinted and missing(unprinted, entry.text))


def _stored_word(view: View, wanted: set[str]) -> str:
    """The longest word of the search that only the log can supply, or nothing. Wording may add an `s` to any."""
    words = (word.removesuffix("s") for text in wanted for word in re.findall(_LETTERS, text))
    own = own_words(view.game.system, view.players)
    return max((word for word in words if word not in own), key=len, default="")
