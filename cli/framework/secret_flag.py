"""Recognising an attempt at `--secret`. One that is missed would be recorded in the open, where players read it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ...core import Refusal
from .fields import Field
from .syntax import Syntax

FLAG = "--secret"
_BREAK = "\ud800"  # between two words; no typed text can hold it
_DASH = r"[-\u00ad\u2010-\u2015\u2212\u2e3a\u30fc\ufe58\ufe63\uff0d]"
_DASHED_WORD = (
    rf"[ {_BREAK}]?[(\[]?(?P<dashes>(?:{_DASH}[ {_BREAK}]?(?={_DASH})){{0,5}}+{_DASH}|(?<=[ {_BREAK}])/(?=\w+{_BREAK}))"
    rf"(?P<gap>[\s\u200b{_BREAK}]*+)(?P<word>[a-zA-Z]{{3,9}}+)(?![\w'’]\w|\w)(?P<closes>[^\w{_BREAK}]*+(?={_BREAK}))?"
)
_ORDINARY = ("sec", "secure", "secrecy", "secrets", "secretly", "secrete", "secreted", "secretary")
_LONE = ', with a space in them: "secret "'
_BEFORE_A_TEXT = (f"{_BREAK}note", f"{_BREAK}scene", f"{_BREAK}start")


def take_flag(words: Sequence[str]) -> tuple[list[str], bool]:
    """The words without `--secret`, however it was typed, and whether it was there. A doubtful one is refused."""
    line = _BREAK.join(("", *words, ""))
    lowered = line.lower()
    if not any(part in lowered for part in ("sec", "ret", "cet")):  # one slip of the fingers leaves one of these
        return list(words), False
    doubtful: list[str] = []

    def without_flag(found: re.Match[str]) -> str:
        if _is_attempt(found):
            if found["word"].lower() == "secret" and _ends_a_text(found) and not _is_glued(found):
                return ""
            doubtful.append(found[0].replace(_BREAK, " ").strip()[:40])
        return found[0]

    left = re.sub(_DASHED_WORD, without_flag, line)
    if doubtful and left == line:
        raise Refusal(
            f"'{doubtful[0]}' looks like {FLAG}, so nothing was recorded.",
            f"To keep it from the players, end the line with {FLAG}. If they may read it, leave that dash out.",
        )
    return left.split(_BREAK)[1:-1], left != line


def is_bare_flag(word: str) -> bool:
    """Whether a word is `secret` without a dash, whatever its letter case, brackets or full stop."""
    return word.strip(".,;:!?()[]").lower() == "secret"


def check_last_words(syntax: Syntax, words: list[str]) -> None:
    """Refuse a long form whose free text ends in a separate `secret`. After `--`, as from a form, all is text."""
    if "--" in words or FLAG in words or not any("secret" in word.lower() for word in words):
        return
    for slot, given in syntax.placed(syntax.loose(words) or []) or ():
        if not (text := _free_text(slot, given)):
            continue
        if is_bare_flag(text[-1]) or (slot.holds.kind == "dice" and text[-1].lower() == "secretly"):
            raise Refusal(
                f"'{text[-1]}' could ask for a secret entry, or be the last word of a text that players may read.",
                # A shell drops the quotes round a single word, so only a space in them shows that they were there.
                f"Type {FLAG} for the one. For the other, put quotes round the text{'' if text[1:] else _LONE}.",
            )


def _free_text(slot: Field, words: list[str]) -> list[str]:
    """An argument's words, if they are free text that could do without the last of them."""
    if slot.holds.kind == "keys":
        name = [*takewhile(lambda word: "=" not in word, words)] if slot.holds.shown.startswith("NAME") else []
        return name if name[1:] else []
    if not slot.phrase or (slot.required and len(words) < 2):
        return []
    return words[1:] if slot.holds.then else words


def _is_attempt(found: re.Match[str]) -> bool:
    """`top-secret` and `the hall - secret doors and all` are prose."""
    word, dashes = found["word"].lower(), found["dashes"]
    if not _resembles_secret(word):
        return False
    if len(dashes) > 1:
        return not (found["gap"] and word in _ORDINARY)
    if not (found["gap"] or _is_glued(found)):
        return True
    if word in _ORDINARY or (dashes == "-" and _is_glued(found)):
        return False
    opens_a_text = found.start() == 0 or found.string.endswith(_BEFORE_A_TEXT, 0, found.start())
    return _ends_a_text(found) or (opens_a_text and dashes != "-")


def _resembles_secret(word: str) -> bool:
    if "secret".startswith(word):
        return True
    if len(set(word) ^ set("secret")) > 2:
        return False
    from difflib import SequenceMatcher

    return SequenceMatcher(None, word, "secret").ratio() >= 0.8


def _is_glued(found: re.Match[str]) -> bool:
    return found.string[found.start("dashes") - 1].isalnum()


def _ends_a_text(found: re.Match[str]) -> bool:
    """A shell makes words of an unquoted text, so only an option may follow what is not a word of its own."""
    if found["closes"] is None:
        return False
    following = found.string[found.end() + 1 : found.end() + 2]
    stands_alone = _BREAK not in found["gap"] and not _is_glued(found)
    return stands_alone or not following or bool(re.match(_DASH, following))
