"""Matching what was typed to what it names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from ...events.base import GROUP, LONGEST_NAME, PARTY, Data, is_plural
from ...projections.state import AnyState
from ..errors import Refusal
from ..prose import listed

D = TypeVar("D", bound=Data)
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


def characters(state: AnyState, typed: str) -> str:
    """The id of the character meant, or the stored word for a group or the party."""
    if typed in state.characters or (is_plural(typed) and state.name_of(typed)):
        return typed
    people = state.characters.values()
    found = candidates(typed, {person.group or person.name for person in people})
    members = [person.id for person in people if [person.group] == found]
    if members and not any(plain(person.name) == plain(typed) for person in people):
        newest = creator(members[-1])
        return str(next(id for id in members if creator(id) == newest)) + GROUP
    if plain(typed) in ("party", "the party", "all") and not found:
        return PARTY
    return character(state, typed)


@cache
def people_of(kind: type[Data]) -> tuple[str, ...]:
    return tuple(field for field in kind.people if field in kind.__struct_fields__)


def map_people(data: D, one: Callable[[str], str], many: Callable[[str], Iterable[str]]) -> D:
    """A copy with each character passed through `one`, or through `many` where there may be several."""
    changed: dict[str, Any] = {}
    for field in people_of(type(data)):
        value = getattr(data, field)
        if isinstance(value, str):
            changed[field] = one(value)
        elif value and isinstance(value[0], str):
            changed[field] = tuple(dict.fromkeys(id for item in value for id in many(item)))
        elif value:
            changed[field] = tuple(map_people(item, one, many) for item in value)
    return replace(data, **changed) if changed else data


def identify(state: AnyState, command: D) -> D:
    """The command with ids in place of names."""
    return map_people(command, lambda name: character(state, name), lambda name: [characters(state, name)])


def expanded(state: AnyState, command: D) -> D:
    """The command with the members in place of each word for several."""

    def members(who: str) -> list[str]:
        if not is_plural(who):
            return [who]
        if found := state.members(who):
            return found
        if who == PARTY:
            raise Refusal("There is no living player character.", "Name those whom it concerns.")
        raise Refusal(f"Every {state.name_of(who) or 'one'} is dead.", "Add more with `rosebook add NAME --count N`.")

    return map_people(command, str, members)


def plurals(data: Data) -> list[str]:
    """The words for several that a command holds."""
    return [who for who in _people(data) if is_plural(who)]


def named(data: Data) -> list[str]:
    """The characters that a command or event holds. A group is held by one of its members, and the party by none."""
    return [who.removesuffix(GROUP) for who in _people(data) if who[:1] != "*"]


def _people(data: Data) -> list[str]:
    ids: list[str] = []
    for field in people_of(type(data)):
        value = getattr(data, field)
        for item in (value,) if isinstance(value, str) else value or ():
            ids += [item] if isinstance(item, str) else _people(item)
    return ids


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
