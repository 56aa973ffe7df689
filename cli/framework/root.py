"""The `rosebook` command itself: finding the command that a line names, and running it."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NoReturn

import click

from ...core import Refusal
from ...core.prose import listed, quoted
from ...core.rules import names
from ...core.rules.game import GAMES
from ...events.base import Command
from . import params, registry, secret_flag
from .app import Answer, App
from .command_types import GLOBAL, Recording, campaign_file
from .syntax import PEOPLE, names_in_place, syntax_of

_COMMON = registry.modules(registry.COMMON)
_HELP = ("-h", "--help")
DEFAULT_GAME = next(iter(GAMES))


@cache
def _command(system: str | None, name: str) -> click.Command | None:
    module = registry.typeable(system).get(name)
    return registry.load(module, name) if module else None


def _version(ctx: click.Context, param: click.Parameter, value: bool) -> None:
    if value:
        from importlib.metadata import version

        click.echo(f"rosebook {version('rosebook')}")
        ctx.exit()


class Root(click.Group):
    """The top-level group: the common commands, and those of the campaign's game."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*registry.modules(registry.game_commands(ctx.obj.system_for_help).menu), *_COMMON]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if found := _command(None, cmd_name):
            return found
        system = ctx.obj.system_for_help
        name, *subcommand = registry.game_commands(system).aliases.get(cmd_name, cmd_name).split() or [""]
        found = _command(None, name) or _command(system, name)
        return found.commands[subcommand[0]] if subcommand and isinstance(found, click.Group) else found

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        game = registry.game_commands(ctx.obj.system_for_help)
        start, *rest = registry.COMMON.items()
        for heading, modules in (start, *((f"{h} ({game.title})", m) for h, m in game.menu.items()), *rest):
            commands = [registry.load(module, name) for name, module in registry.modules({heading: modules}).items()]
            with formatter.section(heading):
                formatter.write_dl([(f"{each.name:<12}", each.get_short_help_str(62)) for each in commands])


ROOT = Root(
    "rosebook",
    help="Record a tabletop campaign, roll by roll, and correct any of it later.",
    epilog="`rosebook` alone shows the short lines of an evening, and `rosebook COMMAND --help` has examples. "
    "To begin, try `rosebook demo` or `rosebook new`.",
    params=[
        *GLOBAL,
        params.flag("--version", "Show the version.", expose_value=False, is_eager=True, callback=_version),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def find(app: App, words: Sequence[str]) -> tuple[click.Command, click.Context | None, str, list[str]]:
    """The command that a line names: itself, its parent's context, its name, and the words left for it."""
    command: click.Command = ROOT
    parent: click.Context | None = None
    name, rest = "rosebook", list(words)
    while isinstance(command, click.Group):
        parent, rest = _enter(app, command, name, parent, rest)
        command = _top_level(app, rest.pop(0), rest) if command is ROOT else _subcommand(app, command, parent, rest)
        name = command.name or name
    return command, parent, name, rest


def _subcommand(app: App, group: click.Group, context: click.Context, rest: list[str]) -> click.Command:
    """The subcommand that is named first, which is taken off `rest`, or the obvious one if none is."""
    like_one = names.by_start(rest[0], group.commands) or names.close(rest[0], group.commands)
    if not like_one or (rest[0].lower() not in group.commands and _is_a_name(app, rest[0])):
        from .reader import grammar_of

        rest[:] = grammar_of(app).subcommand(group.name or "", rest) or rest
    return group.get_command(context, rest.pop(0)) or group


def _is_a_name(app: App, word: str) -> bool:
    return _has_campaign(app) and names.is_name(app.state(), word)


def _enter(
    app: App, group: click.Group, name: str, parent: click.Context | None, words: list[str]
) -> tuple[click.Context, list[str]]:
    """Read a group's own options, if any are there. Most lines have none, and need not pay for parsing them."""
    context = click.Context(
        group, parent, name, obj=app, **{"allow_interspersed_args": False, **group.context_settings}
    )
    if "list" in group.commands and not any(names.by_start(word, group.commands) or word in _HELP for word in words):
        words = ["list", *words] if not words or words[0].startswith("-") else words
    if words[:1] == ["-c"] and len(words) > 2 and not words[2].startswith("-"):
        # The usual option. click would first try it as a long one, and load difflib to word that failure.
        _choose_campaign(app, words[:2])
        words = words[2:]
    if words and words[0].startswith("-"):
        with context.scope(cleanup=False):
            words = click.Command.parse_args(group, context, words)
    if not words:
        if group is ROOT:
            from .overview import lines

            click.echo("\n".join(lines(app, app.system_for_help)))
            context.exit()
        context.fail(f"`{name}` needs one of: {listed(group.list_commands(context), 'or')}.")
    return context, words


def _top_level(app: App, typed: str, rest: list[str]) -> click.Command:
    name = typed.lower()
    if found := _command(None, name):
        return found
    if name == "help":
        parse(app, [*(word for word in rest if word.lower() != "help"), "--help"])
    _choose_campaign(app, rest)
    try:
        system = app.campaign.game.system
    except Refusal:
        if (_homes(name) or len(name) == 1) and not {"-h", "--help"} & set(rest):
            raise
        system = next(iter(_homes(name)), DEFAULT_GAME)
    aliases = registry.game_commands(system).aliases
    for count in (2, 1):
        if alias := aliases.get(" ".join((name, *rest)[:count]).lower()):
            name, *rest[: count - 1] = alias.split()
            break
    if found := _command(None, name) or _command(system, name):
        return found
    from .other_words import NEAREST, usual_order

    context = click.Context(ROOT, obj=app)
    if _has_campaign(app) and (
        usual := usual_order(app, [typed, *rest], partial(ROOT.get_command, context), set(aliases))
    ):
        typed, *rest[:] = usual
        return _top_level(app, typed, rest)
    return _not_here(system, name, NEAREST)


def _choose_campaign(app: App, words: Sequence[str]) -> None:
    """The campaign says which game's commands there are, and whom a word names."""
    for option, path in itertools.pairwise((*words, "")):
        if option.startswith("--campaign="):
            option, _, path = option.partition("=")
        if option in ("-c", "--campaign") and path:
            app.choose(campaign_file(params.read_path(path)))


def is_command(app: App, word: str) -> bool:
    """Whether a line can start with this word."""
    system = app.campaign.game.system
    return word.lower() in (*registry.typeable(None), *registry.game_commands(system).aliases, "rosebook") or bool(
        _homes(word.lower())
    )


def _homes(name: str) -> list[str]:
    return [system for system in GAMES if name in registry.typeable(system)]


def _not_here(system: str, name: str, nearest: Mapping[str, str]) -> NoReturn:
    game, homes = registry.game_commands(system), _homes(name)
    here = [*registry.typeable(system), *registry.typeable(None)]
    instead = game.nearest.get(name) or nearest.get(name)
    near = [instead] if instead else [each for each in here if each.startswith(name)]
    near = near or names.close(name, here)
    hint = f"The nearest is `rosebook {near[0]}`." if near else "`rosebook --help` lists the commands."
    if homes:
        titles = listed(registry.game_commands(home).title for home in homes)
        raise click.UsageError(f"This campaign plays {game.title}, and `{name}` belongs to {titles}. {hint}")
    raise click.UsageError(f"There is no command called '{name[:40]}'. {hint}")


def long_form(
    app: App, command: click.Command, path: str, words: list[str], amended: Mapping[str, str] | None = None
) -> list[str]:
    """A command's words as click takes them. Only a line that may be short loads the reader."""
    syntax = syntax_of(command)
    words = syntax.in_order(words)
    loose = syntax.loose(words)
    if loose is None or any(slot.holds.kind == "command" for slot in syntax.slots):
        return words
    placed = syntax.placed(loose)
    people = [slot for slot in syntax.slots if slot.holds.kind in PEOPLE]
    # A recording needs the state anyway. Another command pays for it only if two words could be one name.
    may_misname = bool(people) and len(loose) > (0 if isinstance(command, Recording) else len(syntax.slots))
    _choose_campaign(app, words)
    if amended is None and placed is not None and syntax.is_plain(placed) and not syntax.ends_short(words):
        if not (may_misname and _has_campaign(app)) or names_in_place(
            syntax.widened(app.state(), loose), placed, loose
        ):
            return words
    elif (amended is not None and not loose) or (isinstance(command, Recording) and not _has_campaign(app)):
        return words
    from .reader import read

    reading = read(app, command, path, words, amended)
    return reading.words() if reading else words


def _has_campaign(app: App) -> bool:
    try:
        return bool(app.campaign)
    except Refusal:
        return False


def parse(app: App, words: Sequence[str], *, short: bool = True) -> click.Context:
    """Without `short`, only the long form is taken: reading a short line looks at the Narrator's state."""
    command, parent, name, rest = find(app, words)
    if secret_flag.FLAG in syntax_of(command).options:
        rest, secret = secret_flag.take_flag(rest)
        if secret:  # in front, neither `--` nor an option that lacks its value can swallow it
            rest.insert(0, secret_flag.FLAG)
    path = f"{parent.info_name} {name}" if parent and parent.parent else name
    long = long_form(app, command, path, rest) if short else rest
    try:
        context = command.make_context(name, list(long), parent)
        if long is not rest:
            context.meta["taken as"] = " ".join((path, *map(quoted, long)))
        return context
    except click.NoSuchOption as error:
        if error.option_name[1:2].isdigit():
            raise Refusal("That amount cannot be negative.", "To take something back, use `rosebook undo`.") from None
        raise


def _recordings(app: App, sought: type[Command] = Command) -> Iterator[tuple[str, Recording]]:
    """Each command that records play, with the words that name it. Those named in the `sought` tag load first."""
    system = app.campaign.game.system
    common = [name for name, module in _COMMON.items() if module in registry.COMMON_PLAY]
    recording = (*registry.modules(registry.game_commands(system).menu), *common)
    for name in sorted(recording, key=lambda name: name not in str(sought.__struct_config__.tag)):
        command = _command(None, name) or _command(system, name)
        for each in command.commands.values() if isinstance(command, click.Group) else (command,):
            if isinstance(each, Recording):
                yield name if each is command else f"{name} {each.name}", each


def recording_of(app: App, struct: type[Command]) -> Recording | None:
    """The command that makes this struct."""
    return next((each for _, each in _recordings(app, struct) if each.struct is struct), None)


def path_of(app: App, recording: Recording) -> str:
    return next(path for path, each in _recordings(app, recording.struct) if each is recording)


def run(app: App, words: Sequence[str]) -> Answer | None:
    """Run one line. Raises Refusal, or one of click's exceptions."""
    context = parse(app, words)
    return invoke(context)


def invoke(context: click.Context) -> Answer | None:
    """Run a parsed line. The refusal of a short one says how it was taken."""
    try:
        answer: Answer | None = context.command.invoke(context)
    except Refusal as refusal:
        if taken := context.meta.get("taken as"):
            refusal.hint = f"The line was taken as `{taken[:300]}`. {refusal.hint}".strip()
        raise
    return answer
