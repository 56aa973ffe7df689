"""Text in columns, by the cells that it takes on a terminal."""

from collections.abc import Sequence

_OWN_MARKS = dict.fromkeys((ord("→"), *range(0x2010, 0x2028)))  # the arrow, dashes, quotation marks and the ellipsis


def is_narrow(text: str) -> bool:
    """Whether each character surely takes one cell. Only other text is worth loading the tables of widths for."""
    return text.isascii() or max(text.translate(_OWN_MARKS), default="") < "\u0300"


def width(text: str) -> int:
    if is_narrow(text):
        return len(text)
    import wcwidth

    return wcwidth.width(text, control_codes="ignore")


def padded(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def table(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    """Rows in columns."""
    count = max(map(len, rows), default=0)
    widths = [max(width(row[index]) for row in rows if index < len(row)) for index in range(count - 1)]
    return [indent + "  ".join([*map(padded, row[:-1], widths), *row[-1:]]).rstrip() for row in rows]
