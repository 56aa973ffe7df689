"""Rendering one macro of the live table's templates."""

from typing import Any

from ...events.common import UsePrepared
from ...events.corrections import Whole
from .. import pages
from .footnotes import footnotes

_PAGES = pages.environment(__package__)
_PAGES.globals.update(footnotes=footnotes)
_PAGES.tests.update(
    whole=lambda entry: isinstance(entry.command, Whole),
    bookkeeping=lambda entry: isinstance(entry.command, UsePrepared) and entry.command.part != "drop",
)


def part(template: str, macro: str, *values: Any) -> str:
    return str(getattr(_PAGES.get_template(f"{template}.html").module, macro)(*values))
