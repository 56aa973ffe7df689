"""Text in columns, by the cells that it takes on a terminal."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

# Anything but Latin letters, the arrow, dashes, quotation marks and the ellipsis.
_DOUBTFUL = "[^\x00-\u02ff→\u2010-\u2027]"


def is_narrow(text: str) -> bool:
    """Whether each character surely takes one cell. Only other text is worth loading the tables of widths for."""
    return text.isascii() or text.replace("→", "").isascii() or not re.search(_DOUBTFUL, text)


def width(text: str) -> int:
    if is_narrow(text):
        return len(text)
    import wcwidth

    return wcwidth.width(text, control_codes="ignore")


def padded(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def table(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    """Rows in columns."""
    return [indent + line.rstrip() for line in aligned(rows)]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows with each cell but the last padded to the width of its column."""
    measure: Callable[[str], int]
    pad: Callable[[str, int], str]
    columns = list(zip_longest(*rows, fillvalue=""))[:-1]
    if is_narrow("".join(map("".join, columns))):
        measure, pad = len, str.ljust
    else:
        measure, pad = width, padded
    widths = [max(map(measure, column)) for column in columns]
    return ["  ".join([*map(pad, row[:-1], widths), *row[-1:]]) for row in rows]
