"""Matching what was typed to what it names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from ...events.base import LONGEST_NAME
from ...projections.state import AnyState
from ..errors import Refusal
from ..prose import listed

N = TypeVar("N", bound=str)
T = TypeVar("T")

# Letters with a stroke, and ligatures, do not come apart into a letter and an accent.
_PLAIN = str.maketrans(
    {"-": " ", "_": " ", "’": "'", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


def plain_text(text: str) -> str:
    """Text without its letter case, accents and hyphens."""
    text = text.casefold()
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(text.translate(_PLAIN).split())


plain = lru_cache(maxsize=1 << 16)(plain_text)


def candidates(typed: str, names: Iterable[N]) -> list[N]:
    """The names that were perhaps meant: an exact one, else those that start so, else `b3` for Bandit 3."""
    wanted = plain(typed)
    starting = [name for name in names if plain(name).startswith(wanted)] if wanted else []
    found = [name for name in starting if plain(name) == wanted] or starting
    if wanted[-1:].isdigit() and not (found and plain(found[0]) == wanted):
        stem = wanted.rstrip("0123456789")
        start, end = stem.strip(), " " + wanted[len(stem) :]
        return [n for n in names if start and plain(n).startswith(start) and plain(n).endswith(end)]
    return found


def match(typed: str, names: Iterable[N], what: str, hint: str = "") -> N:
    """The one name that was meant."""
    names = list(names)
    if typed in names:
        return typed
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    typed = typed[:LONGEST_NAME]
    if found:
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.", "Type more of the name.")
    raise Refusal(f"There is no {what} called '{typed}'.", f"{_suggestion(typed, names)} {hint}".strip())


def _suggestion(typed: str, names: Sequence[str]) -> str:
    from difflib import get_close_matches

    by_plain = {plain(name): name for name in names}
    if close := get_close_matches(plain(typed), by_plain, n=3):
        return f"Did you mean {listed((by_plain[name] for name in close), 'or')}?"
    return f"Choose from {listed(names, 'or', most=24)}." if names else ""


def pick(typed: str, choices: Mapping[str, T], what: str, hint: str = "") -> T:
    return choices[typed if typed in choices else match(typed, choices, what, hint)]


def thing(typed: str, known: Mapping[str, str], what: str, hint: str = "") -> str:
    """The id of an Omen or the like, among names by their ids. Any words from within its name will do."""
    if typed in known:
        return typed
    ids = {name: id for id, name in known.items()}
    within = [name for name in ids if plain(typed) and f" {plain(typed)}" in plain(name)]
    if within and not candidates(typed, ids):
        if len(within) > 1:
            raise Refusal(f"'{typed}' could be {listed(within, 'or')}.", "Type more of the name.")
        return ids[within[0]]
    return pick(typed, ids, what, hint)


def character(state: AnyState, typed: str) -> str:
    """The id of the character meant."""
    if typed in state.characters:
        return typed
    for person in state.characters.values():
        if person.name == typed:
            return str(person.id)
    ids = {person.name: id for id, person in state.characters.items()}
    return pick(typed, ids, "character", "" if ids else "Add one with `rosebook add NAME`.")


def new_name(typed: str, what: str = "name") -> str:
    """A name for a new thing, tidied."""
    name = " ".join(typed.split())
    if not plain(name) or len(name) > LONGEST_NAME or re.search(r"^[@~]|[\x00-\x1f\x7f-\x9f]", name):
        raise Refusal(
            f"'{name[:40]}' will not do as a {what}.",
            f"Use 1 to {LONGEST_NAME} printable characters, and do not start with @ or ~.",
        )
    return name


def creator(id: str) -> int:
    """The entry that made a thing, or 0. An id ends in its number, and perhaps a dot and an index."""
    found = re.search(r"[@~!](\d+)(?:\.\d+)?\+?$", id)
    return int(found[1]) if found else 0
