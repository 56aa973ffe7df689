"""Reading the name of a stunt in a short line."""

from collections.abc import Sequence

from ...core.blue_rose.stunts.buying import find, matching
from ...core.blue_rose.tables.stunt_table import STUNTS
from ...core.rules import names
from ..framework.reading import Reading
from ..framework.syntax import is_numeric


def starts_one(reading: Reading, word: str) -> bool:
    if word.startswith("-") or names.candidates(word, STUNTS) or names.close(word, STUNTS):
        return True
    own = (stunt for each in reading.state.characters.mentioning("stunts") for stunt in each.stunts)
    return bool(names.candidates(word, own))


def span(reading: Reading, words: Sequence[str]) -> int:
    if reading.actor is None:
        return len(words)
    for count in range(min(len(words), 8), 0, -1):
        if not is_numeric(words[count - 1]) and matching(reading.state, reading.actor, " ".join(words[:count])):
            return count
    return _unknown_stunt(reading, " ".join(words[: reading.plain_words(words)]))


def _unknown_stunt(reading: Reading, typed: str) -> int:
    find(reading.state, reading.actor, typed)
    return len(typed.split())
