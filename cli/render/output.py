"""Printing answers and errors. Whatever users typed reaches the terminal as plain text."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, TextIO

import click
import msgspec

from ...core import Overrulable, Refusal
from ...core.wording import columns
from ...core.wording.columns import table as table
from ..framework import root
from ..framework.app import Answer, App
from . import console

_NEXT_LINE = "\n    "
_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))} | {9: " ", 10: _NEXT_LINE, 13: ""}
_CONTROLS |= {code: f"\\u{code:04x}" for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}
_STYLES = {
    "33": r"^ *#\d+",
    "32": r"\b(?:Success|Hit|Wins|Flawless|Critical success|succeeds?|hits|wins|beats)\b",
    "31": r"\b(?:Failure|Miss|Loses|Critical failure|fails?|misses|loses(?= to| at)"
    r"|dying|dead|consumed|unconscious|fallen|broken)\b",
    "35": r"\b\d+ stunt points?\b",
    "1": r"\b\d+ → \d+\b",
    "36": r"`[^`]+`",
}
LONG_WORK = 20_000  # entries


def safe(line: str) -> str:
    if line.replace("\n", " ").isprintable():  # as nearly all are, and translating is slow
        return line.replace("\n", _NEXT_LINE)
    return line.translate(_CONTROLS)


def painted(line: str) -> str:
    pattern = "|".join(f"(?P<c{code}>{words})" for code, words in _STYLES.items())
    return re.sub(pattern, lambda found: f"\x1b[{(found.lastgroup or 'c0')[1:]}m{found[0]}\x1b[0m", line)


def say(lines: Iterable[str], stream: TextIO | None = None) -> None:
    """On a terminal, lines break between words, and have colour unless NO_COLOR is set."""
    stream = stream or sys.stdout
    width = console.width(stream)
    if width is None:
        for line in lines:
            stream.write(f"{safe(line)}\n")
    else:
        colour = console.shows_colour(stream)
        for line in lines:
            text = "\n".join(_wrapped(part, max(40, width)) for part in safe(line).split("\n"))
            click.echo(painted(text) if colour else text, stream, color=colour)
    stream.flush()


def _wrapped(line: str, width: int) -> str:
    """A row of a table goes on under its last column, if that leaves room."""
    if columns.width(line) <= width:
        return line
    margin = len(line) - len(line.lstrip())
    gap = line.rfind("  ", margin)
    column = columns.width(line[: gap + 2]) if gap > 0 else width
    indent = " " * (column if column <= width * 3 // 5 else margin + 4 if margin else 2)
    if columns.is_narrow(line):
        import textwrap

        return textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)
    import wcwidth

    return "\n".join(wcwidth.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False))


def _json(data: Mapping[str, Any]) -> Iterator[bytes]:
    yield b"{"
    for index, (key, value) in enumerate(data.items()):
        yield b"%b%b:" % (b"," if index else b"", msgspec.json.encode(key))
        if isinstance(value, Iterator):
            yield b"["
            yield from ((b"," if at else b"") + msgspec.json.encode(item) for at, item in enumerate(value))
            yield b"]"
        else:
            yield msgspec.json.encode(value)
    yield b"}\n"


def _take_notices(app: App) -> list[str]:
    notices, app.notices = list(dict.fromkeys(app.notices)), []
    return notices


def show(app: App, answer: Answer) -> int:
    notices = _take_notices(app)
    if app.json:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(_json({**answer.data(), "notices": notices} if notices else answer.data()))
        sys.stdout.buffer.flush()
    else:
        say(chain(answer.lines(), notices))
    return answer.status


def explain(error: Refusal | click.ClickException) -> tuple[str, str, str]:
    """An error's kind, what was wrong, and what to do."""
    if isinstance(error, Refusal):
        overrule = " To record it anyway, add --overrule REASON." if isinstance(error, Overrulable) else ""
        return error.kind, error.message, (error.hint + overrule).strip()
    context = getattr(error, "ctx", None)
    examples = getattr(context.command, "examples", None) if context else None
    hint = (
        f"For example: `rosebook {examples[0]}`. See `{context.command_path} --help`." if context and examples else ""
    )
    return "usage", error.format_message()[:500], hint


def complain(app: App, error: Refusal | click.ClickException) -> int:
    """The one place that prints an error. Returns the exit status."""
    kind, message, hint = explain(error)
    hint = " ".join(filter(None, (hint, *_take_notices(app))))
    message, hint = (part.encode(errors="replace").decode() for part in (message, hint))
    if app.json:
        show(app, Answer(lambda: {"error": {"kind": kind, "message": message, "hint": hint}}, list))
    say(filter(None, (message, hint)), sys.stderr)
    return 2 if kind == "usage" else 1


def execute(app: App, words: Sequence[str]) -> int:
    """Run one line, print its answer or its error, and return the exit status."""
    try:
        answer = root.run(app, words)
        return show(app, answer) if answer else 0
    except (Refusal, click.ClickException) as error:
        app.json = app.json or "--json" in words
        return complain(app, error)
    except click.exceptions.Exit as exit:
        return exit.exit_code


def system_trouble(error: OSError | KeyboardInterrupt) -> str:
    cause = error.strerror or error if isinstance(error, OSError) else "Stopped"
    return f"{cause}. `rosebook log --last 1` shows what was last recorded."


def kept_out_of(path: str, lines: Iterable[str]) -> Iterable[str]:
    """An answer's lines. If they would land in the pipe that the output went to, they go to standard error."""
    try:
        same = os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        same = False
    if not same:
        return lines
    click.echo("\n".join(lines), err=True)
    return ()


def wants_bar(length: int) -> bool:
    return length >= LONG_WORK and console.width(sys.stderr) is not None


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[int], Any]]:
    """A bar on a terminal, for work that is long enough to want one."""
    if not wants_bar(length):
        yield lambda done: None
        return
    bar: Any
    with click.progressbar(length=length, label=label, file=sys.stderr) as bar:
        yield bar.update
        bar.update(length)
