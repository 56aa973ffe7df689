"""The command reference, from the commands themselves. docs/commands.md calls this through cog."""

import click
from rosebook.cli.framework import params, registry
from rosebook.cli.framework.command_types import GLOBAL
from rosebook.core.rules.game import GAMES


def leaves(menu):
    for name, module in registry.modules(menu).items():
        command = registry.load(module, name)
        subcommands = command.commands if isinstance(command, click.Group) else {"": command}
        yield from ((f"{name} {sub}".strip(), leaf) for sub, leaf in subcommands.items())


def _row(option):
    context = click.Context(click.Command("rosebook"))
    names, help = option.get_help_record(context)
    return "| `{}` | {} |".format(*(cell.replace("|", "\\|") for cell in (names, help)))


def _section(name, command, common):
    arguments = [param.metavar for param in command.params if isinstance(param, click.Argument)]
    options = [p for p in command.params if isinstance(p, click.Option) and p not in (*GLOBAL, *params.REMARKS)]
    yield f"### {name}\n\n`{' '.join(('rosebook', name, *arguments))}`\n"
    yield from (" ".join(paragraph.split()) + "\n" for paragraph in command.help.split("\n\n"))
    if new := [option for option in options if option not in common]:
        yield "\n".join(("| Option | Meaning |", "|---|---|", *map(_row, new))) + "\n"
    if again := [f"`{option.opts[0]}`" for option in options if option in common]:
        yield f"{'Also' if new else 'Options'}, as above: {', '.join(again)}.\n"
    common += new
    yield "\n".join(("```sh", *(f"rosebook {example}" for example in command.examples), "```\n"))


def reference():
    menus = {"Any game": registry.COMMON} | {
        registry.game_commands(s).title: registry.game_commands(s).menu for s in GAMES
    }
    lines = []
    for title, menu in menus.items():
        lines.append(f"## {title}\n")
        described = []
        for name, command in leaves(menu):
            lines += _section(name, command, described)
    return "\n".join(lines)
