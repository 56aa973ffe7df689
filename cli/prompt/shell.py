"""Completion in bash, zsh and fish: click's scripts, with the prompt's candidates."""

import os
import re

import click
from click.shell_completion import CompletionItem, get_completion_class

from ..framework.app import App
from ..framework.root import ROOT
from .completion import Cursor

# No space after KEY=, where the value is still to come.
_BASH_KEYS = "    [[ ${COMPREPLY[0]} == *= ]] && compopt -o nospace\n    return 0\n"


def serve(app: App, variable: str) -> int:
    """Answer the shell, which has put such as `bash_source` or `bash_complete` in the variable."""
    name, _, wanted = os.environ[variable].partition("_")
    kind = get_completion_class(name)
    if kind is None or wanted not in ("source", "complete"):
        click.echo(f"Set {variable} to bash_source, zsh_source or fish_source.", err=True)
        return 2
    shell = kind(ROOT, {}, "rosebook", variable)
    if wanted == "source":
        script = shell.source()
        click.echo(script.replace("    return 0\n", _BASH_KEYS) if name == "bash" else script, nl=False)
    elif "COMP_WORDS" in os.environ and "COMP_CWORD" in os.environ:
        items = _items(app, *shell.get_completion_args(), name == "bash")
        click.echo("\n".join(map(shell.format_completion, items)))
    return 0


def _items(app: App, words: list[str], begun: str, bash: bool) -> list[CompletionItem[str]]:
    cursor = Cursor(app, words)
    if found := [word for word in cursor.candidates(begun) if word.isprintable() and "\\" not in word]:
        return [CompletionItem(_for_bash(word) if bash else word) for word in found]
    return [CompletionItem(begun, type="file")] if cursor.wants_file else []


def _for_bash(word: str) -> str:
    """bash puts a candidate on the line as it is, but for one backslash of every two."""
    within_quotes = os.environ["COMP_WORDS"].count('"') % 2
    return re.sub(r'["$`]' if within_quotes else r"[^\w=,.+:/-]", r"\\\\\g<0>", word)
