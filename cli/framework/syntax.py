"""A command's arguments and options as a table, and the test of whether a line is in its long form."""

from collections.abc import Sequence
from functools import lru_cache

import click

from ...core.rules import names
from ...core.rules.people import JOINING, groups_called
from ...projections.state import AnyState
from .fields import Argument, Field, Option, field_of

PEOPLE = ("character", "characters")
FREE_TEXT = ("text", "command")

# For each argument, the words that click would give it.
Placed = list[tuple[Field, list[str]]]


class Syntax:
    """A command's arguments in order, and its options by each of their flags."""

    def __init__(self, command: click.Command) -> None:
        self.slots = [field_of(each) for each in command.params if isinstance(each, Argument)]
        options = [each for each in command.params if isinstance(each, Option)]
        self.options = {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}
        self.choices: dict[str, str] = {}  # a word that only an option takes, such as `hard`, with that option
        for each in reversed(options):
            if not callable(each.holds.choices):
                self.choices |= dict.fromkeys(each.holds.choices, each.opts[0])

    def widened(self, state: AnyState, words: Sequence[str]) -> AnyState:
        """The state to look for names in: with any subjects without a sheet, if the command takes them."""
        if not (state.records.subjects.named and any(slot.holds.any_subject for slot in self.slots)):
            return state
        from ...core.rules.subjects import among

        return among(state, *(word for word in words if not (self.is_marked(word) or is_dashed(word))))

    def dashless(self, word: str) -> str:
        """The flag that `charge` or `tn=13` stands for, or nothing."""
        flag = "--" + word.partition("=")[0].lower().replace("_", "-")
        # `undo all` does not ask for every ripple in full.
        misleads = flag == "--all" and any(slot.holds.kind == "entry" for slot in self.slots)
        return flag if flag in self.options and flag != "--campaign" and not misleads else ""

    def is_marked(self, word: str) -> bool:
        """Whether a word can be something other than a part of a name."""
        return bool("=" in word or is_numeric(word) or self.dashless(word) or word.lower() in self.choices)

    def loose(self, words: Sequence[str]) -> list[str] | None:
        """The words that are no dashed option or its value. None if only click can answer, as for --help."""
        loose, skipped = [], 0
        for word in words:
            if skipped:
                skipped -= 1
            elif not is_dashed(word):
                loose.append(word)
            elif option := self.options.get(word.partition("=")[0]):
                skipped = 0 if option.is_flag else option.nargs - ("=" in word)
            else:
                return None
        return loose

    def ends_short(self, words: Sequence[str]) -> bool:
        """Whether the line ends before an option of two values has them both."""
        return any(self.options[word].nargs == 2 for word in words[-2:] if word in self.options)

    def placed(self, loose: list[str]) -> Placed | None:
        """None if there are too few words, or too many."""
        placed, at = [], 0
        for index, slot in enumerate(self.slots):
            count = max(0, len(loose) - at - len(self.slots[index + 1 :])) if slot.repeats or slot.phrase else 1
            placed.append((slot, loose[at : at + count]))
            if slot.required and not placed[-1][1]:
                return None
            at += count
        return placed if at >= len(loose) else None

    def in_order(self, words: list[str]) -> list[str]:
        """The words with a choice that came after the names put before them: `rest party sleep`."""
        if len(self.slots) != 2 or self.slots[1].holds.kind not in PEOPLE or not (loose := self.loose(words)):
            return words
        choices = self.slots[0].holds.choices
        if callable(choices) or names.by_start(loose[0], choices):
            return words
        at = next((at for at, word in enumerate(words) if word in loose and word.lower() in choices), 0)
        return [words[at], *words[:at], *words[at + 1 :]] if at else words

    def is_plain(self, placed: Placed) -> bool:
        """Whether every word could be what its place says, whoever is in the campaign."""
        for slot, words in placed:
            kind = slot.holds.kind
            if kind in FREE_TEXT or (kind == "dice" and slot.phrase) or (kind in ("name", "file") and not slot.phrase):
                continue
            if any(map(self.is_marked if slot.phrase or kind in PEOPLE else self.dashless, words)):
                return False
            if kind == "keys" and not all("=" in word for word in words):
                return False
            if kind == "by character" and any("=" not in word for word in words[1:]):
                return False
        return True


syntax_of = lru_cache(maxsize=256)(Syntax)


def is_numeric(word: str) -> bool:
    """Whether a word is written as a number or as faces: `13`, `+2`, `3,3,5` or `334/25`."""
    digits = word[1:] if word.startswith(("-", "+", "−", "–")) else word
    return digits[:1] not in ("", ",") and not digits.strip("0123456789,/")


def is_dashed(word: str) -> bool:
    """Whether a word is written as an option. `-1` and `- a list` are not."""
    first = word.lstrip("-")[:1]
    return word[:1] == "-" and len(word) > 1 and not (first.isdecimal() or first.isspace())


def names_in_place(state: AnyState, placed: Placed, loose: list[str]) -> bool:
    """Whether each word in a character's place names one beyond doubt, and starts no longer name."""
    phrases = [words for slot, words in placed if slot.phrase and slot.holds.kind not in FREE_TEXT]
    ends = [words[-1] for words in phrases if len(words) > 1]
    if any(word.lower() in names.WORDS_FOR_SEVERAL or "," in word or names.called(state, word) for word in ends):
        return False
    if any(groups_called(state, word) for word in ends):
        return False
    for index, word in enumerate(loose):
        if not any(word in words for slot, words in placed if slot.holds.kind in PEOPLE):
            continue
        found, after = names.starting(state, word), loose[index + 1 : index + 2]
        if after and after[0].lower() in JOINING:
            return False
        if len(found) != 1:
            several = word in names.WORDS_FOR_SEVERAL or state.characters.group(word)
            if not several or (after and (phrases or after[0].isdecimal())) or _starts_a_name(state, word, after):
                return False
        elif phrases and (names.plain(found[0]) != names.plain(word) or _starts_a_name(state, word, after)):
            return False
    return True


def _starts_a_name(state: AnyState, word: str, after: list[str]) -> bool:
    if not after:
        return False
    aliases = state.records.subjects.aliased
    return bool(names.starting(state, both := f"{word} {after[0]}") or (aliases and names.aliased(state, both)))
