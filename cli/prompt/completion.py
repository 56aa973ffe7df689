"""What could come next on a line, for the prompt, the shell and the browser."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import click

from ...core import Refusal
from ...core.prose import quoted
from ...core.rules import names
from ..framework.app import App
from ..framework.command_types import Recording, campaign_file
from ..framework.fields import Argument, Holds, Option, PartialCommand, field_of, fields_of
from ..framework.params import read_path
from ..framework.reader import grammar_of
from ..framework.reading import Reading
from ..framework.root import ROOT
from ..framework.syntax import is_dashed, syntax_of
from .tokenizer import LONGEST_LINE, unfinished

_CURSOR = "\0"


class Cursor:
    """The cursor of a line: in which command, on which of its parameters, and with what typed so far."""

    def __init__(self, app: App, words: list[str], players: bool = False) -> None:
        self.app, self.players = app, players
        self.context = click.Context(ROOT, obj=app, resilient_parsing=True, **ROOT.context_settings)
        self.command: click.Command = ROOT
        self.parameter: Argument | Option | None = None
        self.typed: dict[str, Any] = {}
        self.actor: str | None = None  # who acts, if the word in hand may leave that out
        self.index = 0  # among the words that the parameter takes
        with suppress(Refusal, RecursionError):
            self._read(ROOT, words)

    def _read(self, command: click.Command, words: list[str]) -> None:
        self.command, self.parameter = command, None
        words = self._with_actor(command, words)
        declared = [each for each in command.params if isinstance(each, Argument | Option)]
        holds_a_line = isinstance(command, click.Group) or any(each.holds.kind == "command" for each in declared)
        pair = len(words) > 0 and any(words[-1] in each.opts and each.nargs == 2 for each in command.params)
        cursor = [_CURSOR, ""] if pair else [_CURSOR]
        self.typed, rest = _as_typed(command, [*words, *cursor], interspersed=not holds_a_line)
        if isinstance(path := self.typed.get("campaign"), str) and path != _CURSOR:
            self.app.choose(campaign_file(read_path(path)))
        for parameter in declared:
            if _CURSOR in (values := _words_of(self.typed.get(parameter.name or ""))):
                self.parameter, self.index = parameter, values.index(_CURSOR)
        if isinstance(command, click.Group) and len(rest) > 1:
            name = rest[0].lower()
            found = ROOT if name == "help" else command.get_command(self.context, name)
            self._read(found or click.Command(name), rest[1:-1])
        elif self.parameter and self.parameter.holds.kind == "command":
            self._read(ROOT, list(self.typed[self.parameter.name or ""][:-1]))

    def _with_actor(self, command: click.Command, words: list[str]) -> list[str]:
        """The words after the name of whoever acts, if a short line leaves that out."""
        if self.players or not isinstance(command, Recording) or "who" not in fields_of(command):
            return words
        with suppress(Refusal):
            reading = Reading(self.app, command, words)
            if not any(map(is_dashed, words)) and not (words and reading.is_someone(words[0])):
                actor = grammar_of(self.app).actor(reading, words)
                if actor and words:
                    return [actor, *words]
                self.actor = actor
        return words

    @property
    def holds(self) -> Holds | None:
        """What the word in hand is. A phrase is completed only at its start."""
        if not self.parameter:
            return None
        field = field_of(self.parameter)
        if self.index and (field.phrase or self.parameter.nargs == 2):
            return field.holds.then
        return field.holds

    @property
    def wants_file(self) -> bool:
        return self.holds is not None and self.holds.kind == "file"

    def candidates(self, begun: str) -> list[str]:
        """The words that fit here and start as `begun` does, without any quotes."""
        if begun.startswith("-") and not (isinstance(self.parameter, click.Option) and self.index == 0):
            options = [each for each in self.command.params if isinstance(each, click.Option)]
            flags = [flag for each in options for flag in (*each.opts, *each.secondary_opts)]
            return [flag for flag in (*flags, "--help") if flag.startswith(begun) and flag.startswith("--")]
        try:
            offered = dict.fromkeys(self._offered(begun))
        except Refusal:
            return []
        start = names.plain_text(begun)
        starting = [word for word in offered if names.plain(word).startswith(start)]
        return starting or names.candidates(begun, offered) or self._dashless(begun)

    def _dashless(self, begun: str) -> list[str]:
        """The options, and the words such as `hard`, that a short line can have here."""
        on_a_value = isinstance(self.parameter, click.Option) or (self.holds and self.holds.kind != "character")
        if not (begun and isinstance(self.command, Recording)) or on_a_value or self.players:
            return []
        syntax = syntax_of(self.command)
        options = [flag[2:] + ("" if each.is_flag else "=") for flag, each in syntax.options.items()]
        return [word for word in (*options, *syntax.choices) if word.startswith(begun) and syntax.is_marked(word)]

    def _offered(self, begun: str) -> Iterable[str]:
        holds = self.holds
        if isinstance(self.command, click.Group) and not self.parameter:
            return self.command.list_commands(self.context)
        if holds is None:
            return ()
        words = self._choices(holds)
        if self.actor and (later := syntax_of(self.command).slots[1:]) and later[0].holds.kind != "character":
            words = [*later[0].holds.offered(PartialCommand(self.app.campaign.view(), {"who": self.actor})), *words]
        if holds.kind not in ("keys", "by character"):
            return words
        keys = [f"{word.replace(' ', '-')}=" for word in words]
        values = self._choices(holds.then) if holds.then and "=" in begun else ()
        return [key + value for key in keys for value in values] or keys

    def _choices(self, holds: Holds) -> Sequence[str]:
        if not callable(holds.choices):  # these need no campaign
            return holds.choices
        return holds.offered(
            PartialCommand(self.app.campaign.view(players=self.players), self.typed, players=self.players)
        )


def _as_typed(command: click.Command, words: list[str], interspersed: bool) -> tuple[dict[str, Any], list[str]]:
    """Each parameter's words, neither converted nor checked, and the words left over. A repeated option has a list."""
    plain = click.Command(command.name, params=[_unchecked(each) for each in command.params], add_help_option=False)
    context = click.Context(plain, resilient_parsing=True, allow_interspersed_args=interspersed)
    rest = plain.parse_args(context, words)
    typed = {}
    for each in plain.params:
        name = each.name or ""
        if isinstance(each, click.Argument) or context.get_parameter_source(name) is click.ParameterSource.COMMANDLINE:
            typed[name] = list(context.params[name]) if each.multiple else context.params[name]
    return typed, rest


def _unchecked(parameter: click.Parameter) -> click.Parameter:
    name = parameter.name or ""
    if not isinstance(parameter, click.Option):
        return click.Argument([name], nargs=parameter.nargs, required=False)
    spellings = [*parameter.opts, *parameter.secondary_opts, name]
    if parameter.is_flag:
        return click.Option(spellings, is_flag=True)
    return click.Option(spellings, nargs=parameter.nargs, multiple=parameter.multiple)


def _words_of(value: Any) -> list[Any]:
    """What a parameter was given; of a repeated option, the last time."""
    if isinstance(value, list) and value:
        value = value[-1]
    return list(value) if isinstance(value, tuple) else [value]


def complete(app: App, line: str, *, players: bool = False) -> list[str]:
    """What could replace the last word, quoted as it must be typed. `tokenizer.unfinished` says where that word starts.

    It never refuses, and names no files. With `players`, it offers only what they may see.
    """
    if len(line) > LONGEST_LINE:
        return []
    words, begun, _ = unfinished(line)
    return [typeable(word) for word in Cursor(app, words, players).candidates(begun)]


def typeable(word: str) -> str:
    return word if "'" in word[1:] and quoted(bare := word.replace("'", "")) == bare else quoted(word)
