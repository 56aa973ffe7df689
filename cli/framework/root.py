"""The `rosebook` command itself: finding the command that a line names, and running it."""

import itertools
from collections.abc import Sequence
from functools import cache
from typing import NoReturn

import click

from ...core import Refusal
from ...core.prose import listed
from ...core.rules.game import GAMES
from ...events.base import Command
from . import params, registry, secret_flag
from .app import Answer, App
from .command_types import GLOBAL, Recording, campaign_file

_COMMON = registry.modules(registry.COMMON)
DEFAULT_GAME = next(iter(GAMES))


@cache
def _command(system: str | None, name: str) -> click.Command | None:
    module = (_COMMON if system is None else registry.modules(registry.game_commands(system).menu)).get(name)
    return registry.load(module, name) if module else None


def _system_for_help(app: App) -> str:
    try:
        return app.campaign.game.system
    except Refusal:
        return DEFAULT_GAME


def _version(ctx: click.Context, param: click.Parameter, value: bool) -> None:
    if value:
        from importlib.metadata import version

        click.echo(f"rosebook {version('rosebook')}")
        ctx.exit()


class Root(click.Group):
    """The top-level group: the common commands, and those of the campaign's game."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*registry.modules(registry.game_commands(_system_for_help(ctx.obj)).menu), *_COMMON]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(None, cmd_name) or _command(_system_for_help(ctx.obj), cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        game = registry.game_commands(_system_for_help(ctx.obj))
        start, *rest = registry.COMMON.items()
        for heading, modules in (start, *((f"{h} ({game.title})", m) for h, m in game.menu.items()), *rest):
            commands = [registry.load(module, name) for name, module in registry.modules({heading: modules}).items()]
            with formatter.section(heading):
                formatter.write_dl([(f"{each.name:<12}", each.get_short_help_str(62)) for each in commands])


ROOT = Root(
    "rosebook",
    help="Record a tabletop campaign, roll by roll, and correct any of it later.",
    epilog="`rosebook COMMAND --help` has examples. To begin, try `rosebook demo` or `rosebook new`.",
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
        typed = rest.pop(0)
        command = _top_level(app, typed, rest) if command is ROOT else command.get_command(parent, typed) or command
        name = command.name or typed
    return command, parent, name, rest


def _enter(
    app: App, group: click.Group, name: str, parent: click.Context | None, words: list[str]
) -> tuple[click.Context, list[str]]:
    """Read a group's own options, if any are there. Most lines have none, and need not pay for parsing them."""
    context = click.Context(
        group, parent, name, obj=app, **{"allow_interspersed_args": False, **group.context_settings}
    )
    if words and words[0].startswith("-"):
        with context.scope(cleanup=False):
            words = click.Command.parse_args(group, context, words)
    if not words:
        if group is ROOT:
            click.echo(context.get_help())
            context.exit()
        context.fail(f"`{name}` needs one of: {listed(group.list_commands(context), 'or')}.")
    return context, words


def _top_level(app: App, typed: str, rest: list[str]) -> click.Command:
    name = typed.lower()
    if found := _command(None, name):
        return found
    if name == "help":
        parse(app, [*(word for word in rest if word.lower() != "help"), "--help"])
    for option, path in itertools.pairwise(rest):
        if option in ("-c", "--campaign"):  # the campaign says which game's commands there are
            app.choose(campaign_file(params.read_path(path)))
    try:
        system = app.campaign.game.system
    except Refusal:
        if _homes(name) and not {"-h", "--help"} & set(rest):
            raise
        system = next(iter(_homes(name)), DEFAULT_GAME)
    return _command(system, name) or _not_here(system, name)


def _homes(name: str) -> list[str]:
    return [system for system in GAMES if name in registry.modules(registry.game_commands(system).menu)]


def _not_here(system: str, name: str) -> NoReturn:
    from difflib import get_close_matches

    game, homes = registry.game_commands(system), _homes(name)
    here = [*registry.modules(game.menu), *_COMMON]
    near = [game.nearest[name]] if name in game.nearest else [each for each in here if each.startswith(name)]
    near = near or get_close_matches(name, here, n=1, cutoff=0 if homes else 0.5)
    hint = f"The nearest is `rosebook {near[0]}`." if near else "`rosebook --help` lists the commands."
    if homes:
        titles = listed(registry.game_commands(home).title for home in homes)
        raise click.UsageError(f"This campaign plays {game.title}, and `{name}` belongs to {titles}. {hint}")
    raise click.UsageError(f"There is no command called '{name[:40]}'. {hint}")


def parse(app: App, words: Sequence[str]) -> click.Context:
    command, parent, name, rest = find(app, words)
    if any(secret_flag.FLAG in each.opts for each in command.params):
        rest, secret = secret_flag.take_flag(rest)
        if secret:  # in front, neither `--` nor an option that lacks its value can swallow it
            rest.insert(0, secret_flag.FLAG)
    try:
        return command.make_context(name, rest, parent)
    except click.NoSuchOption as error:
        if error.option_name[1:2].isdigit():
            raise Refusal("That amount cannot be negative.", "To take something back, use `rosebook undo`.") from None
        raise


def recording_of(app: App, struct: type[Command]) -> Recording | None:
    """The command that makes this struct."""
    system = app.campaign.game.system
    common = [name for name, module in _COMMON.items() if module in registry.COMMON_PLAY]
    for name in (*registry.modules(registry.game_commands(system).menu), *common):
        command = _command(None, name) or _command(system, name)
        for each in command.commands.values() if isinstance(command, click.Group) else (command,):
            if isinstance(each, Recording) and each.struct is struct:
                return each
    return None


def run(app: App, words: Sequence[str]) -> Answer | None:
    """Run one line. Raises Refusal, or one of click's exceptions."""
    context = parse(app, words)
    answer: Answer | None = context.command.invoke(context)
    return answer
