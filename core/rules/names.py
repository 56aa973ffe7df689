"""Matching what was typed to what it names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from ...events.base import LONGEST_NAME
from ...projections.state import AnyState
from ...projections.subjects import identity as identity
from ..errors import Hint, Refusal
from ..prose import listed, quoted
from .name_index import START, listed_as, listed_with

N = TypeVar("N", bound=str)
T = TypeVar("T")

# Letters with a stroke, and ligatures, do not come apart into a letter and an accent.
_PLAIN = str.maketrans({"’": "'", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})
_LATIN_ACCENTS = r"(?<=[a-zøłđðæœ\u0131])[\u0300-\u036f]+"
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
WORDS_FOR_SEVERAL = ("party", "the party", "all", "failed", "passed")
KEYWORDS = (*WORDS_FOR_SEVERAL, "and", "each", "secret")
_CLOSE = 0.75
_PUNCTUATION = "PSZ"  # Unicode's categories; an accent or a vowel sign is part of its word


def plain_text(text: str) -> str:
    """Text without its letter case, Latin accents and hyphens. In other scripts a mark makes another letter."""
    text = text.casefold()
    if not text.replace("→", "").isascii():
        text = unicodedata.normalize("NFC", re.sub(_LATIN_ACCENTS, "", unicodedata.normalize("NFKD", text)))
        text = text.translate(_PLAIN)
    return " ".join(text.replace("-", " ").replace("_", " ").split())


plain = lru_cache(maxsize=1 << 16)(plain_text)


def is_keyword(typed: str) -> bool:
    """Whether this is a keyword, alone or before a number. It abbreviates no name: `all` is never an Alligator."""
    word = plain(typed)
    stem = word.rstrip("0123456789")
    return word in KEYWORDS or (stem.endswith((" ", "#")) and stem[:-1] in KEYWORDS)


def singulars_of(text: str) -> set[str]:
    """The plain spellings that a text could be the plural of."""
    word = plain(text)
    return {word.removesuffix(ending) + end for ending, end in _PLURAL_ENDINGS if word.endswith(ending)}


def unmarked(text: str) -> str:
    """Text without the marks of any script. Stored entries were decided by it, so a decision compares by this."""
    return "".join(c for c in unicodedata.normalize("NFKD", plain(text)) if not unicodedata.combining(c))


def words_in_text(text: str) -> tuple[str, ...]:
    """The plain words of a text, without punctuation. A number is a word of its own."""
    spaced = "".join(" " if unicodedata.category(c)[0] in _PUNCTUATION else c for c in plain_text(text))
    return tuple(re.findall(r"[0-9]+|[^0-9 ]+", spaced))


words_of = lru_cache(maxsize=1 << 16)(words_in_text)  # for names


@lru_cache(maxsize=1 << 16)
def _run_together(name: str) -> str:
    return "".join(words_of(name))


def candidates(typed: str, names: Iterable[N]) -> list[N]:
    """The names that were perhaps meant: those of `by_start`, else those in which each typed word starts a word."""
    names = list(names)
    if (found := by_start(typed, names)) or is_keyword(typed) or not (wanted := words_of(typed)):
        return found
    names = [name for name in names if wanted[0] in _run_together(name)]
    whole = [name for name in names if _run_together(name) == "".join(wanted)]
    if wanted[0].isdecimal():  # a bare number is an amount or a roll, never Bandit 2
        return whole
    return whole or [name for name in names if _starts_words(wanted, words_of(name))]


def _starts_words(wanted: Sequence[str], words: Sequence[str]) -> bool:
    if not wanted[-1].isdecimal() and "".join(words).startswith("".join(wanted)):
        return True
    left = sorted(words, key=len)
    for start in sorted(wanted, key=len, reverse=True):
        whole = start.isdecimal() or start in KEYWORDS
        word = next((word for word in left if (word == start if whole else word.startswith(start))), None)
        if word is None:
            return False
        left.remove(word)
    return True


def by_start(typed: str, names: Iterable[N]) -> list[N]:
    """An exact name, else those that start so, else `b3` for Bandit 3."""
    wanted = plain(typed)
    starting = [name for name in names if plain(name).startswith(wanted)] if wanted else []
    exact = [name for name in starting if plain(name) == wanted]
    if len(exact) > 1:
        return [name for name in exact if identity(name) == identity(typed)] or exact
    if exact or is_keyword(typed):
        return exact
    if wanted[-1:].isdigit():
        stem = wanted.rstrip("0123456789")
        start, end = stem.strip(), " " + wanted[len(stem) :]
        numbered = [n for n in names if start and plain(n).startswith(start) and plain(n).endswith(end)]
        return [name for name in numbered if plain(name) == start + end] or numbered
    return starting


def within(typed: str, names: Iterable[N]) -> list[N]:
    """The names that have this text in them, from the start of a later word."""
    return (
        [name for name in names if f" {plain(typed)}" in plain(name)] if plain(typed) and not is_keyword(typed) else []
    )


def match(typed: str, names: Iterable[N], what: str, hint: str = "") -> N:
    """The one name that was meant."""
    names = list(names)
    if typed in names:
        return typed
    if found := candidates(typed, names):
        return the_only(typed, found)
    typed = typed[:LONGEST_NAME]
    raise Refusal(f"There is no {what} called '{typed}'.", f"{_suggestion(typed, names)} {hint}".strip())


def the_only(typed: str, found: Sequence[N]) -> N:
    """The one name that was found. Several are refused."""
    if len(found) > 1:
        raise Refusal(f"'{typed[:LONGEST_NAME]}' could be {listed(found, 'or')}.", "Type more of the name.")
    return found[0]


def _suggestion(typed: str, names: Sequence[str]) -> str:
    if near := close(typed, names):
        return f"Did you mean {listed(near, 'or')}?"
    return f"Choose from {listed(names, 'or', most=24)}." if names else ""


def close(typed: str, names: Iterable[N]) -> list[N]:
    """Up to three names that a slip of the fingers could have turned into this, the closest first."""
    from difflib import SequenceMatcher

    wanted = plain(typed[:LONGEST_NAME])
    letters = set(wanted)

    def likeness(spelling: str) -> float:
        if abs(len(spelling) - len(wanted)) > 2 or len(letters.symmetric_difference(spelling)) > 3:
            return 0
        ratio = SequenceMatcher(None, spelling, wanted).ratio()
        # In a short word, one wrong or swapped letter is already a third of it.
        slipped = len(spelling) == len(wanted) <= 4 and spelling[0] == wanted[0] and ratio > 0.6
        return max(ratio, _CLOSE) if slipped else ratio

    scores = {name: max(map(likeness, (plain(name), *words_of(name)))) for name in names}
    best = max(scores.values(), default=0)
    return sorted((n for n in scores if scores[n] >= max(_CLOSE, best - 0.1)), key=lambda n: -scores[n])[:3]


def pick(typed: str, choices: Mapping[str, T], what: str, hint: str = "") -> T:
    return choices[typed if typed in choices else match(typed, choices, what, hint)]


def thing(typed: str, known: Mapping[str, str], what: str, hint: str = "") -> str:
    """The id of an Omen or the like, among names by their ids. Any words from within its name will do."""
    if typed in known:
        return typed
    ids = {name: id for id, name in known.items()}
    if not by_start(typed, ids) and (found := within(typed, ids)):
        return ids[the_only(typed, found)]
    return pick(typed, ids, what, hint)


def _bare(text: str) -> str:
    """Only the plain letters and digits of a text, by which the cast is searched."""
    return re.sub(r"[^\w\0]", "", plain_text(text).replace(" ", ""))


_bare_list = lru_cache(maxsize=4)(_bare)


@lru_cache(maxsize=1 << 12)
def _clues(typed: str) -> tuple[str, str]:
    """What a name must hold, in bare spelling, for `by_start` to find it, and for `candidates` to do so otherwise."""
    typed = typed.replace(START, " ")
    stem, words = plain(typed).rstrip("0123456789"), words_of(typed)
    start = START + _bare(stem or typed)
    if not words or words[0].isdecimal():
        return start, START + _bare(typed) if words else start
    return start, max((_bare(word) for word in words if not word.isdecimal()), key=len) or START


def shortlist(state: AnyState, typed: str, *, anywhere: bool = False) -> list[tuple[str, str, str]]:
    """Ids, names and groups, among which are all that `by_start` finds, or with `anywhere` those that it does not."""
    return listed_with(state.characters, _bare, _clues(typed)[anywhere]) if typed else []


def narrowed(typed: str, names: Sequence[str]) -> list[str]:
    """Those of many names that have any chance of being `candidates`."""
    start, word = (clue.removeprefix(START) for clue in _clues(typed))
    if word not in (text := _bare_list(START.join(names))) and start not in text:
        return []
    spelled = zip(names, text.split(START), strict=False)
    return [name for name, bare in spelled if word in bare or bare.startswith(start)]


def starting(state: AnyState, typed: str) -> list[str]:
    """`by_start`, among the names of the cast."""
    near = [name for _, name, _ in shortlist(state, typed)]
    return near and by_start(typed, near)


def called(state: AnyState, typed: str) -> list[str]:
    """`candidates`, among the names of the cast."""
    if found := starting(state, typed):
        return found
    near = [name for _, name, _ in shortlist(state, typed, anywhere=True)]
    found = near and candidates(typed, near)
    return found or [state.characters[id].name for id in aliased(state, typed) if id in state.characters]


def aliased(state: AnyState, typed: str) -> list[str]:
    """The ids of the subjects who have this as an alias, or else as whole words of one."""
    known = state.records.subjects.aliased
    if not known or is_keyword(typed) or typed.isdecimal():
        return []
    if whole := known.get(identity(typed)):
        return list(whole)
    words = set(words_of(typed)) - {"the", "of", "a", "an"}
    fitting = (alias for alias in narrowed(typed, list(known)) if words and words.issubset(words_of(alias)))
    return list(dict.fromkeys(id for alias in fitting for id in known[alias]))


def is_name(state: AnyState, typed: str) -> bool:
    """Whether this is the whole of a character's name, however it is capitalised or accented."""
    return any(plain(name) == plain(typed) for _, name, _ in shortlist(state, typed))


def _unspaced_identity(text: str) -> str:
    return identity(text).replace(" ", "")


def namesakes(state: AnyState, name: str) -> list[str]:
    """The ids of those whose name has this one's `identity`."""
    alike = listed_as(state.characters, _unspaced_identity, _unspaced_identity(name))
    return [id for id, theirs in alike if identity(theirs) == identity(name)]


def character(state: AnyState, typed: str) -> str:
    """The id of the character meant."""
    if typed in state.characters:
        return typed
    for id, name, _ in shortlist(state, typed):
        if name == typed:
            return id
    found = called(state, typed)
    if (known := state.records.subjects.aliased) and not is_name(state, typed):
        also = (state.characters[id].name for id in known.get(identity(typed), ()) if id in state.characters)
        found = found and [the_only(typed, list(dict.fromkeys((*found, *also))))]
    if len(found) == 1:
        return next(id for id, name, _ in reversed(shortlist(state, found[0])) if name == found[0])
    if not found and (sheetless := state.records.subjects.named.get(identity(typed))):
        name = state.records.subjects[sheetless].name
        raise Refusal(f"{name} has no sheet.", Hint("{} shows what is known.", f"about {quoted(name)}"))
    if not found and (defined := candidates(typed, [each.name for each in state.records.bestiary.values()])):
        hint = Hint("Bring copies on with {}, or a prepared scene's with bare `fight`.", f"add {quoted(defined[0])} x2")
        raise Refusal(f"{defined[0]} is only defined, and not yet in the story.", hint)
    ids = dict(zip(state.characters.names(), state.characters, strict=True))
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
