"""What could come next on a line, for the prompt, the shell and the browser."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from ...core import Refusal
from ...core.prose import quoted
from ...core.rules import names
from ...core.rules.game import GAMES
from ..framework.app import App
from ..framework.command_types import campaign_file
from ..framework.params import read_path
from ..framework.root import ROOT
from .tokenizer import LONGEST_LINE, unfinished

if TYPE_CHECKING:
    from ...core.queries.view import View

_CURSOR = "\0"


class Place:
    """Where the cursor stands: in which command, on which of its parameters, and with what typed so far."""

    def __init__(self, app: App, words: list[str], players: bool = False) -> None:
        self.app, self.players = app, players
        self.context = click.Context(ROOT, obj=app, resilient_parsing=True, **ROOT.context_settings)
        self.command: click.Command = ROOT
        self.parameter: click.Parameter | None = None
        self.typed: dict[str, Any] = {}
        self.index = 0  # among the words that the parameter takes
        self.begun = ""  # the word in hand
        with suppress(Refusal, RecursionError):
            self._read(ROOT, words)

    def _read(self, command: click.Command, words: list[str]) -> None:
        self.command, self.parameter = command, None
        holds_a_line = isinstance(command, click.Group) or command.name in ("amend", "insert")
        pair = len(words) > 0 and any(words[-1] in each.opts and each.nargs == 2 for each in command.params)
        self.typed, rest = _as_typed(command, [*words, _CURSOR, *[""] * pair], interspersed=not holds_a_line)
        if isinstance(path := self.typed.get("campaign"), str) and path != _CURSOR:
            self.app.choose(campaign_file(read_path(path)))
        for parameter in command.params:
            if _CURSOR in (values := _words_of(self.typed.get(parameter.name or ""))):
                self.parameter, self.index = parameter, values.index(_CURSOR)
        if isinstance(command, click.Group) and len(rest) > 1:
            name = rest[0].lower()
            found = ROOT if name == "help" else command.get_command(self.context, name)
            self._read(found or click.Command(name), rest[1:-1])
        elif holds_a_line and self.parameter and self.parameter.name == "words":
            self._read(ROOT, list(self.typed["words"][:-1]))

    @property
    def wants(self) -> str:
        """The word for it in the help: NAME, WHAT, FILE."""
        if not self.parameter:
            return "COMMAND" if isinstance(self.command, click.Group) else ""
        words = (self.parameter.metavar or self.parameter.type.name).translate(str.maketrans("", "", "[].")).split()
        return words[min(self.index, len(words) - 1)]

    @cached_property
    def view(self) -> "View":
        return self.app.campaign.view(players=self.players)

    @property
    def state(self) -> Any:
        return self.view.state

    @property
    def character(self) -> Any:
        """Whom the command is about."""
        return self.named("who" if "who" in self.typed else "name")

    def named(self, field: str) -> Any:
        """The character that a parameter names. Players get nothing from an NPC's sheet."""
        name = self.typed.get(field)
        character = self.view.character(name if isinstance(name, str) else "")
        if self.players and character.kind != "pc":
            raise Refusal("That sheet is the Narrator's.")
        return character

    def candidates(self, begun: str) -> list[str]:
        """The words that fit here and start as `begun` does, without any quotes."""
        self.begun = begun
        if begun.startswith("-") and not (isinstance(self.parameter, click.Option) and self.index == 0):
            options = [each for each in self.command.params if isinstance(each, click.Option)]
            flags = [flag for each in options for flag in (*each.opts, *each.secondary_opts)]
            return [flag for flag in (*flags, "--help") if flag.startswith(begun) and flag.startswith("--")]
        try:
            offered = dict.fromkeys(self._offered())
        except Refusal:
            return []
        start = names.plain_text(begun)
        starting = [word for word in offered if names.plain(word).startswith(start)]
        return starting or names.candidates(begun, offered)

    def _offered(self) -> Iterable[str]:
        if self.wants == "COMMAND" and isinstance(self.command, click.Group):
            return self.command.list_commands(self.context)
        if "|" in self.wants:
            return self.wants.split("|")
        sources = {**SOURCES, **_sources_of(self.app.campaign.game.system)}
        keys = (self.parameter and self.parameter.name, f"{self.command.name} {self.wants}", self.wants)
        return next((sources[key](self) for key in keys if key in sources and key), ())


# By a parameter's field, or by its word in the help, perhaps after a command's name.
# A game has its own, as SOURCES in `cli/<game>/completion.py`.
Sources = Mapping[str, Callable[[Place], Iterable[str]]]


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


def _sources_of(system: str) -> Sources:
    sources: Sources = import_module(f"..{GAMES[system]}.completion", __package__).SOURCES
    return sources


def hyphenated(words: Iterable[str]) -> list[str]:
    """Names from the rules, as they are typed without quotes."""
    return [word.lower().replace(" ", "-") for word in words]


def characters(place: Place) -> list[str]:
    """The dead come last. Where several can be named, so can a group."""
    people = sorted(place.state.characters.values(), key=lambda each: each.state == "dead")
    several = place.parameter is not None and place.parameter.name == "cast"
    return [name for each in people for name in (each.group * several, each.name) if name]


def assignments(place: Place) -> list[str]:
    return [f"{name.replace(' ', '-')}=" for name in characters(place)]


def _rule_values(place: Place) -> Iterable[str]:
    return names.pick(place.typed["name"], place.view.game.house_rules, "house rule").choices


def _tracks(place: Place) -> list[str]:
    return [track for track in place.state.tracks(place.character) if " " not in track]


SOURCES: Sources = {
    "NAME": characters,
    "TARGET": characters,
    "OTHER": lambda place: place.state.ties(place.character),
    "add NAME": lambda place: (),
    "rule NAME": lambda place: place.view.game.house_rules,
    "rule VALUE": _rule_values,
    "KEY=VALUE": lambda place: (f"{key}=" for key in place.app.campaign.game.keys),
    "reconcile KEY=VALUE": lambda place: (f"{track}=" for track in _tracks(place)),
    "TRACK": lambda place: (*_tracks(place), *place.state.ties(place.character)),
}


def complete(app: App, line: str, *, players: bool = False) -> list[str]:
    """What could replace the last word, quoted as it must be typed. `words.unfinished` says where that word starts.

    It never refuses, and names no files. With `players`, it offers only what they may see.
    """
    if len(line) > LONGEST_LINE:
        return []
    words, begun, _ = unfinished(line)
    return [typeable(word) for word in Place(app, words, players).candidates(begun)]


def typeable(word: str) -> str:
    return word if "'" in word[1:] and quoted(bare := word.replace("'", "")) == bare else quoted(word)
