"""Answers and refusals as a page says them: with the names of controls, and no line to type."""

import re
from collections.abc import Iterable, Iterator, Mapping

import click

from ....core import Refusal
from ...render import output

_FLAG = r"'?(?<![\w-])(--[a-z][a-z-]*)'?(?: [A-Z][A-Z=|]*\b)?"
_SENTENCE = r"(?:`[^`]*+`|[^.`]|[.`](?!\s))++\.?\s*"
# What the dialog of a correction says by its title, its boxes and its button.
_DRY_RUN = r"^\(dry run\) .*|^Dry run: nothing was recorded\. ?|^Add --rejudge.*|^ {2}"


def _without_commands(text: str) -> str:
    if "`" not in text:
        return text
    return "".join(each for each in re.findall(_SENTENCE, text) if "`" not in each).rstrip()


def refusal(error: Refusal | click.ClickException, labels: Mapping[str, str]) -> tuple[str, str]:
    """What was wrong, and what to do. `labels` are those of the form's controls, by their options."""

    def label(found: re.Match[str]) -> str:
        return f"“{labels.get(found[1]) or found[1][2:].replace('-', ' ').capitalize()}”"

    message, hint = (error.message, error.hint) if isinstance(error, Refusal) else (error.format_message()[:500], "")
    message = re.sub(r"`(?:rosebook )?([^`]*)`", r"“\1”", message)
    return re.sub(_FLAG, label, message), re.sub(_FLAG, label, _without_commands(hint))


def _split(lines: Iterable[str]) -> Iterator[str]:
    return (output.safe(part) for line in lines for part in line.split("\n"))


def remarks(lines: Iterable[str], entry: int | None) -> list[str]:
    """What an answer says besides its entry's own line, which the page has from the log."""
    others = _split(line for line in lines if not line.startswith(f"#{entry} "))
    plain = (_without_commands(line).removeprefix("  ") for line in others)
    return [line for line in plain if line.strip() and not re.search(_FLAG, line)]


def preview(lines: Iterable[str]) -> list[str]:
    return list(_split(filter(None, (re.sub(_DRY_RUN, "", line, flags=re.DOTALL) for line in lines))))
