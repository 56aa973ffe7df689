"""Rendering one macro of the live table's templates."""

from typing import Any

from .. import pages


def part(template: str, macro: str, *values: Any) -> str:
    return str(getattr(pages.environment(__package__).get_template(f"{template}.html").module, macro)(*values))
