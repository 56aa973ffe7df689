"""One way of taking a short line, and what a game adds to the reading of lines."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from ...core import Refusal
from ...core.prose import listed, quoted
from ...core.rules import names, people
from .app import App
from .fields import Field
from .syntax import Syntax, is_dashed, syntax_of


class Unclear(Refusal):
    """A refusal of a line that could mean two things, which no other reading of it overrides."""


class Unplaced(Refusal):
    """A word for which a reading has no place, or a place for which it has no word."""


class Reading:
    """A line's long form, as far as its words have been taken."""

    def __init__(self, app: App, command: click.Command, words: Sequence[str], path: str = "") -> None:
        self.app, self.command, self.line_words = app, command, words
        self.path = path  # the words that name the command, for messages
        self.syntax: Syntax = syntax_of(command)
        self.slots = tuple(self.syntax.slots)  # those still to fill
        self._state: list[Any] = []  # fetched once, and shared with the forks
        self.at = 0  # among the line's words
        self.arguments: tuple[str, ...] = ()
        self.options: tuple[str, ...] = ()
        self.values: dict[str, str] = {}  # the latest for each field
        self.dashed = {word.partition("=")[0] for word in words if is_dashed(word)}
        self.short = False  # whether anything was taken otherwise than click would take it
        self.implied = False  # whether the actor was left out

    def fork(self) -> "Reading":
        other = object.__new__(Reading)
        other.__dict__ = self.__dict__ | {"values": dict(self.values)}
        return other

    def advanced(self, count: int) -> "Reading":
        """A fork that has taken so many more words."""
        other = self.fork()
        other.at += count
        return other

    @property
    def state(self) -> Any:
        if not self._state:
            self._state.append(self.syntax.widened(self.app.state(), self.line_words))
        return self._state[0]

    @property
    def struct(self) -> type | None:
        return getattr(self.command, "struct", None)

    @property
    def actor(self) -> Any:
        """The character whom the line is about; of several, the first."""
        typed, state = self.values.get("who", ""), self.state
        if typed not in state.characters and (found := names.called(state, typed)):
            typed = names.character(state, found[0])
        return state.characters.get(typed)

    def place(self, slot: Field, *words: str) -> None:
        self.arguments += words
        self.values[slot.name] = " ".join(words)

    def has(self, flag: str) -> bool:
        return flag in self.syntax.options

    def is_given(self, *flags: str) -> bool:
        return any(flag in self.dashed or flag in self.options for flag in flags)

    def give(self, flag: str, *values: str) -> None:
        """Add an option that was typed in a short way."""
        option = self.syntax.options[flag]
        by_name = "=" in "".join(values) and option.holds.kind in ("faces", "number")
        if not (option.multiple or by_name) and self.is_given(*option.opts):
            raise Refusal(f"That line gives {flag} twice.", "Give it once.")
        self.short = True
        self.keep(flag, *values)

    def keep(self, flag: str, *values: str) -> None:
        option = self.syntax.options[flag]
        self.options += (flag, *values)
        self.values[option.name or ""] = values[-1] if values else ""

    def is_someone(self, typed: str) -> bool:
        """Whether this names a character, or several."""
        if typed in self.state.characters or names.plain(typed.partition("#")[0]) in names.WORDS_FOR_SEVERAL:
            return True
        if names.called(self.state, typed) or people.groups_called(self.state, typed):
            return True
        return bool(items := people.items_of(typed)) and all(map(self.is_someone, items))

    def plain_words(self, words: Sequence[str]) -> int:
        """How many words come before a number or an option. The first always counts."""
        marked = (n for n, word in enumerate(words) if n and (is_dashed(word) or self.syntax.is_marked(word)))
        return next(marked, len(words))

    def ways_to_give(self, number: str) -> str:
        """The hint for a number that has no place: the options that could take it."""
        signed, amount = not number[0].isdecimal(), self.values.get("amount", "")[:40]
        if amount and self.has("--dice") and (signed or amount.isdecimal()):
            return f"Give the amount as one word, like {amount}{'' if signed else '+'}{number}."
        kinds = ("number",) if signed else ("number", "target number", "faces", "by character")
        fitting = (each for each in self.syntax.options.values() if each.holds.kind in kinds)
        options = {each.opts[0][2:]: each.holds.kind for each in fitting if not self.is_given(*each.opts)}
        if "by character" in options.values():
            return f"Say whose it is: NAME={number}."
        usual = [name for name in options if name in ("dice", "total", "difficulty")] or list(options)
        ways = listed((f"{name}={number}" for name in usual), "or")
        return f"Type {ways}." if ways else f"See `rosebook {self.path} --help` for what it takes."

    def words(self) -> list[str]:
        return [*self.arguments, *self.options]

    def line(self) -> str:
        return " ".join((self.path, *map(quoted, self.words())))


class Grammar:
    """What a game adds to the reading of short lines, as `GRAMMAR` in `cli/<game>/short_lines.py`."""

    def actor(self, reading: Reading, words: Sequence[str]) -> str | None:
        """The name of whoever acts if the line does not say."""
        return None

    def span(self, reading: Reading, field: str, words: Sequence[str]) -> int | None:
        """How many of these words make the field's value, where the game knows. It refuses if none do."""
        return None

    def check_value(self, reading: Reading, flag: str, taken: Sequence[str], words: Sequence[str]) -> None:
        """Refuse if these words cannot start an option's next value, where the game can say what should."""

    def number(self, reading: Reading, word: str) -> None:
        """Take an unsigned number, or faces."""
        raise Refusal(f"It is not clear what {word[:20]} is.", reading.ways_to_give(word[:20]))

    def signed(self, reading: Reading, word: str) -> str | None:
        """The option that `+2` is for."""
        return next(filter(reading.has, ("--difficulty", "--damage-mod")), None)

    def meant(self, reading: Reading, flag: str) -> str:
        """The option that one typed without dashes stands for, at this place in the line."""
        return flag

    def word(self, reading: Reading, words: Sequence[str]) -> int:
        """Take what the game knows by itself at the start of these words, and return how many that is."""
        between_sides = reading.command.name == "start" and reading.arguments and reading.slots
        if between_sides and words[0].lower() in ("vs", "vs.", "versus", "against"):
            reading.short = True
            return 1
        return 0

    def by_name(self, value: str) -> str:
        """The option that `Aria=456` is for."""
        return "--mod" if value[0] in "+-" else "--dice"

    def subcommand(self, group: str, words: list[str]) -> list[str] | None:
        """The words with the subcommand that they leave out, where it is obvious."""
        return None


def latest_roller(reading: Reading, latest: Mapping[str, int], roll: str) -> str:
    """The name of whoever made the latest `roll`, for a follow-up that names nobody. `latest` has each one's entry."""
    entry = max(latest.values(), default=0)
    rollers: list[str] = [reading.state.name_of(id) for id in latest if latest[id] == entry]
    if not rollers:
        raise Refusal(f"Nobody has a {roll} to follow up.", f"Record the {roll} first.")
    if len(rollers) > 1:
        words = " ".join(map(quoted, reading.line_words))
        raise Refusal(f"That could follow the {roll} of {listed(rollers, 'or')}.", f"Put the name before `{words}`.")
    return rollers[0]


def longest(words: Sequence[str], choices: Sequence[str]) -> int:
    """The most words from the start that together start one of the choices."""
    counts = range(min(len(words), 12), 0, -1)
    return next((count for count in counts if names.by_start(" ".join(words[:count]), choices)), 0)
