"""The seam between the engine and a game, and the registry of games."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property, partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import Struct

from ...events.base import MOST, Command, Data, Event, Value, is_plural
from ...events.entry import Workings
from ...events.outcomes import COMMON_OUTCOMES, Outcome
from ...projections.fold import Fold
from ...projections.state import AnyState
from . import names, party, people
from .ruling import AnyRuling

if TYPE_CHECKING:
    from .definition_kinds import DefinitionKind
    from .importer import Importer
    from .sheet_keys import Key

GAMES = {"blue-rose": "blue_rose", "arc": "arc", "redwood": "redwood"}
COMMON_FOLD_VERSION = 2  # as a game's `fold_version`, for the part of the state that all games have

T = TypeVar("T")
H = TypeVar("H", bound=Callable[..., Any])
# For each kind of command, what gives its handler in a game.
Handlers = dict[type[Command], Callable[["Game"], Callable[..., Any]]]

# Gives the name of a character, or of another thing, from its id.
Namer = Callable[[str], str]


class Lead(Struct, gc=False):
    """A command's words, with what a headline needs to go on from them to its rolls."""

    words: str
    leads_in: bool = True  # a lone roll follows them without a label
    attack: bool = False  # its roll hits or misses
    tested: str = ""  # of a plain test: what is tested
    around: tuple[str, str] | None = None  # of damage or healing: the words before its amount, and those after
    label: str = ""  # of the actor's own roll, if not what is tested
    untargeted: str = ""  # the words without the command's `targets`


# A template whose {fields} are those of the struct, with names for ids; or a function of the struct.
Wording = str | Callable[[Any, Namer], str | Lead]


class HouseRule(Struct, frozen=True):
    """A setting that a table may change with `rule`."""

    default: int | str
    about: str
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = MOST
    before: int | str | None = None  # its value in campaigns that are older than it, if not the default


class Rules:
    """One module's table of how its commands are resolved and decided.

    A handler registered `with_game` takes the game as a further, first argument.
    """

    def __init__(self) -> None:
        self.deciders: Handlers = {}
        self.resolvers: Handlers = {}
        self.stampers: Handlers = {}
        self.spellers: dict[type[Command], tuple[Callable[[Any], object], Callable[..., Any]]] = {}

    def decides(self, *kinds: type[Command], with_game: bool = False) -> Callable[[H], H]:
        """Register `decide(ruling, command)`."""
        return _registers(self.deciders, kinds, with_game)

    def resolves(self, *kinds: type[Command], with_game: bool = False) -> Callable[[H], H]:
        """Register `resolve(state, command) -> command`, which runs once, before the command is stored.

        It spells out abbreviations and pins down what was meant at the time, such as `follows`.
        """
        return _registers(self.resolvers, kinds, with_game)

    def spells_out(self, *kinds: type[Command], when: Callable[[Any], object] = lambda typed: True) -> Callable[[H], H]:
        """Register `spell(state, resolved) -> command`, for a command whose amounts or people show to the players.

        It makes explicit all that the command leaves to the state. An open one must come out alike without secrets.
        `when` picks the commands of these kinds, as typed, that leave anything to it. It gives None for one that
        is meant to disclose.
        """

        def register(function: H) -> H:
            self.spellers |= dict.fromkeys(kinds, (when, function))
            return function

        return register

    def speller(self, typed: Command) -> Callable[[AnyState, Any], Command | None] | None:
        when, spell = self.spellers.get(type(typed), (None, None))
        return spell if when and when(typed) else None

    def stamps(self, *kinds: type[Command]) -> Callable[[H], H]:
        """Register `stamp(command, now) -> command`, which fills in the date or time before it is resolved."""
        return _registers(self.stampers, kinds, with_game=False)


def _registers(table: Handlers, kinds: Iterable[type[Command]], with_game: bool) -> Callable[[H], H]:
    def register(function: H) -> H:
        table.update(dict.fromkeys(kinds, lambda game: partial(function, game) if with_game else function))
        return function

    return register


class LazyRules(Rules):
    """The rules of a package, whose modules are imported only as their commands come up."""

    def __init__(self, package: str) -> None:
        super().__init__()
        self._package = package

    def find(self, kind: type[Command], modules: Iterable[str]) -> Rules | None:
        """Import these modules in turn, until one's `RULES` decides the command."""
        for module in modules:
            if kind in self.deciders:
                break
            rules = import_module(f".{module}", self._package).RULES
            self.deciders |= rules.deciders
            self.resolvers |= rules.resolvers
            self.stampers |= rules.stampers
            self.spellers |= rules.spellers
        return self if kind in self.deciders else None


def subject_of(kind: type[Data]) -> str:
    """The name of the module that defines a common command or event, which its rules and wording share."""
    return kind.__module__.rpartition(".")[2]


def provided(system: str, module: str, name: str, default: T) -> T:
    """What a game may provide, or else the default. `core.hints` is `core/<game>/hints.py`, loaded only now."""
    return getattr(_module(system, module), name, default)


@cache
def _module(system: str, module: str) -> ModuleType | None:
    floor, _, inner = module.partition(".")
    path = f"rosebook.{floor}.{GAMES[system]}.{inner}"
    try:
        return import_module(path)
    except ModuleNotFoundError as error:
        if error.name != path:
            raise
        return None


class Game:
    """All that the engine knows of a game. `core/<game>/__init__.py` subclasses it, and names an instance `GAME`."""

    system: ClassVar[str]
    title: ClassVar[str]
    commands: ClassVar[tuple[type[Command], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    fold: ClassVar[Fold]
    house_rules: ClassVar[Mapping[str, HouseRule]]
    fold_version = 1  # raise it when the shape of its state changes: older snapshots are then ignored
    decider_modules: ClassVar[tuple[str, ...]] = ("rules",)  # those that hold `RULES`; each is loaded when first needed
    tracks: ClassVar[Mapping[str, str]] = {}  # tracks and keys of the sheet in words, where those differ
    moved_by: ClassVar[Mapping[str, str]] = {}  # for a track, the command that moves it
    revisable: ClassVar[tuple[type[Command], ...]] = ()  # the commands that a follow-up can revise
    overrides: ClassVar[tuple[type[Command], ...]] = ()  # common commands that its own rules decide
    pauses: ClassVar[tuple[type[Command], ...]] = ()  # the commands after which its reminders are said
    positional_roles: ClassVar[tuple[str, ...]] = ()  # format 1 kept these dice by their place, not their roller

    def __init__(self) -> None:
        self._rules = LazyRules(type(self).__module__)
        self.fold_version += 100 * COMMON_FOLD_VERSION

    @cached_property
    def keys(self) -> Mapping[str, "Key"]:
        """The keys of a sheet."""
        from .sheet_keys import COMMON

        return provided(self.system, "core.sheet_keys", "KEYS", COMMON)

    @cached_property
    def aliases(self) -> Mapping[str, str]:
        """Other names for keys."""
        return provided(self.system, "core.sheet_keys", "ALIASES", {})

    @cached_property
    def outcomes(self) -> Mapping[str, Outcome]:
        """The ways for its rolls to end, by code."""
        return provided(self.system, "events.outcomes", "OUTCOMES", COMMON_OUTCOMES)

    def new_state(self) -> AnyState:
        """The state before entry 1, which then replaces each house rule that its release knew."""
        state = self.empty_state()
        state.rules = {
            name: rule.default if rule.before is None else rule.before for name, rule in self.house_rules.items()
        }
        return state

    def empty_state(self) -> AnyState:
        raise NotImplementedError

    def rollers(self, workings: Workings[Command]) -> Mapping[str, str]:
        """For each of the `positional_roles` that these workings use, today's role, which ends in its roller's id."""
        return {}

    def pinned(self, command: Command) -> Command:
        """A format 1 command with what it left implicit spelled out, so that an amendment cannot shift it."""
        return command

    def follows_in_secret(self, state: AnyState, command: Command) -> int | None:
        """The action that a follow-up typed with --secret belongs to, where an open one would follow another."""
        return None

    @property
    def tests(self) -> tuple[type[Command], ...]:
        """The commands that `failed` and `passed` go by: the plain test first, and then those of a special kind."""
        return tuple(kind for kind in self.commands if kind.several and "each" in kind.__struct_fields__)

    def results(self, workings: Workings[Command], events: Sequence[Event]) -> Mapping[str, bool]:
        """Who passed a slot's test, and who did not. Where several make it, their opponent has no one result."""
        command, results = workings.command, dict[str, bool]()
        opponents = people.others(command) if is_plural(people.actor(command)) else ()
        for check in workings.checks:
            if check.kind == "test" and check.who and check.success is not None and check.who not in opponents:
                results.setdefault(check.who, check.success)
        return results

    def rolling_as_groups(self, events: Sequence[Event]) -> Collection[str]:
        """Those whose roll, in an entry with these events, is made for their whole group."""
        return ()

    def words(self) -> Mapping[type[Data], Wording]:
        """The words of each command and event. Players read a command's as they are: they hold no number of a sheet."""
        return provided(self.system, "core.wording", "WORDS", {})

    def importer(self) -> "Importer":
        """What it knows of stat blocks and other outside formats."""
        from .importer import Importer

        return provided(self.system, "core.importing", "IMPORTER", Importer())

    def definition_kinds(self) -> Mapping[str, "DefinitionKind"]:
        """What `define` can define in this game alone."""
        return provided(self.system, "core.definition_kinds", "KINDS", {})

    def definitions_read(self, state: AnyState, ids: Iterable[str], events: Iterable[Event]) -> list[object]:
        """The definitions that a decision about these characters, which led to these events, may have read."""
        return []

    def check_sheet(self, ruling: AnyRuling, character: Any, keys: Mapping[str, Value]) -> None:
        """Refuse keys of `add` or `set` that do not fit together. For `add`, `character` is None."""
        party.check_presence(character, keys)
        provided(self.system, "core.sheet_keys", "check", _nothing)(ruling, character, keys)

    def hints(self, state: AnyState, command: Command) -> list[str]:
        """What the table can do next, or must not forget, said once after an entry. Each names whom it is for."""
        return [*provided(self.system, "core.hints", "hints", _nothing)(state, command), *party.hints(state, command)]

    def fight(self, cast: tuple[str, ...], typed: Command | None = None) -> Command | None:
        """The command that starts a fight of these characters, if the game has one.

        With a command as `typed`, it is that one with this cast, if that is such a command and names nobody.
        """
        return None

    def revises(self, follow_up: Command) -> bool:
        """Whether a follow-up changes how its action is decided. One that does not stores no version of it."""
        return True

    def reminders_at(self, state: AnyState, now: datetime) -> list[str]:
        """What has fallen due at the table by now. It is said in `status`, and after each of the `pauses`."""
        return []

    def rules_for(self, kind: type[Command]) -> Rules | None:
        """The game's own rules for a command, or None if it leaves that to the common rules."""
        if kind in self._rules.deciders or kind in self.commands or kind in self.overrides:
            return self._rules.find(kind, self.decider_modules)
        return None


def _nothing(*given: object) -> tuple[str, ...]:
    return ()


def load(system: str) -> Game:
    game: Game = import_module(f"..{names.pick(system, GAMES, 'game')}", __package__).GAME
    return game
