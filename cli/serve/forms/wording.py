"""Which of Rosebook's own texts a page may show."""

from collections.abc import Iterable

from ...framework.command_types import Recording
from ...framework.fields import fields_of
from ...render import output


def for_a_page(text: str) -> str:
    """A text whole, or nothing if it names a command or an option: it was then written for a terminal."""
    return "" if "`" in text or "--" in text else text


def helpful(text: str, definition: Recording) -> str:
    """A sentence of a command's help, unless it speaks of the words of a line."""
    words = {"NAME"}.union(
        *((each.holds.shown or name.upper()).split() for name, each in fields_of(definition).items())
    )
    return "" if any(len(word) > 2 and word in text for word in words if word.isupper()) else for_a_page(text)


def quoting(text: str) -> str:
    """A text that quotes what was entered, with a page's quotation marks."""
    return "".join(f"“{part}”" if at % 2 else part for at, part in enumerate(text.split("`")))


def shown(lines: Iterable[str]) -> list[str]:
    return [part for line in lines if line.strip() for part in output.safe(line.removeprefix("  ")).split("\n")]
