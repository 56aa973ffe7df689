"""Rendering one macro of the live table's templates."""

from typing import Any

from .. import pages
from .footnotes import footnotes

_PAGES = pages.environment(__package__)
_PAGES.globals.update(footnotes=footnotes)


def part(template: str, macro: str, *values: Any) -> str:
    return str(getattr(_PAGES.get_template(f"{template}.html").module, macro)(*values))
