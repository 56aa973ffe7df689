"""Answers and refusals as a page says them: with the names of controls, and no line to type."""

import re
from collections.abc import Iterable, Iterator, Mapping

import click

from ....core import Refusal
from ...render import output
from .controls import spoken

_FLAG = r"['“]?(?<![\w-])(--[a-z][a-z-]*)['”]?(?: [A-Z][A-Z=|]*\b)?"
_SENTENCE = r"(?:`[^`]*+`|[^.`]|[.`](?!\s))++\.?\s*"
# What the dialog of a correction says by its title, its boxes and its button.
_DRY_RUN = r"^\(dry run\) .*|^Dry run: nothing was recorded\. ?|^Add --rejudge.*|^ {2}"


def _without_commands(text: str) -> str:
    if "`" not in text:
        return text
    return "".join(each for each in re.findall(_SENTENCE, text) if "`" not in each).rstrip()


def plain(text: str, labels: Mapping[str, str] = {}) -> str:
    """A text with each option by its label in `labels`, or else by its own words."""

    def label(found: re.Match[str]) -> str:
        return f"“{labels.get(found[1]) or found[1][2:].replace('-', ' ').capitalize()}”"

    return re.sub(_FLAG, label, re.sub(r"`(?:rosebook )?([^`]*)`", r"“\1”", text))


def refusal(error: Refusal | click.ClickException, labels: Mapping[str, str]) -> tuple[str, str]:
    """What was wrong, and what to do."""
    message, hint = (error.message, error.hint) if isinstance(error, Refusal) else (error.format_message()[:500], "")
    hint = re.sub(r"” ([^=,.“]{1,80})=(?:FACES|N)\b", r"” for \1", plain(_without_commands(hint), labels))
    return plain(message, labels), re.sub(r"(?<= )([a-z_]+)=", lambda found: f"“{spoken(found[1])}” ", hint)


def _split(lines: Iterable[str]) -> Iterator[str]:
    return (output.safe(part) for line in lines for part in line.replace("\n", "\n    ").split("\n"))


def remarks(lines: Iterable[str], entry: int | None) -> list[str]:
    """What an answer says besides its entry's own line, which the page has from the log."""
    others = _split(line for line in lines if not line.startswith(f"#{entry} "))
    kept = (_without_commands(line).removeprefix("  ") for line in others)
    return [line for line in kept if line.strip() and not re.search(_FLAG, line)]


def preview(lines: Iterable[str]) -> list[str]:
    """What a correction would change. Only its reasons are reworded, since the rest quotes the table's own texts."""
    kept = _split(filter(None, (re.sub(_DRY_RUN, "", line, flags=re.DOTALL) for line in lines)))
    return [plain(line) if line.lstrip().startswith(("Because: ", "A later ")) else line for line in kept]
