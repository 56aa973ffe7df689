"""Sheets in CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ...errors import Refusal
from ...rules.importer import Record
from ..text_files import located
from .records import Columns

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows
_SUMS = ("total", "totals", "grand total", "sum", "average")

Row = tuple[int, list[str]]


def records(text: str, columns: Columns) -> Iterator[Record]:
    if (found := _header(text, columns)) is None:
        hint = "Start with one, like: name,kind"
        if columns.noun == "character":
            hint += ",player. A stat block is read only in a Blue Rose campaign, and needs its abilities and figures."
        raise Refusal("No row is a header with a `name` column.", hint)
    separator, start = found
    rows = (row for row in _rows(text, separator, strict=True) if row[0] >= start)
    _, header = next(rows)
    keys = _keys(header, columns, f"row {start}")
    previous = start
    for number, cells in rows:
        if cells[: len(header)] != header and not _is_comment(number, cells, keys):
            try:
                filled = _filled(cells, keys)
                _check_is_character(filled, set_apart=number > previous + 1 > start + 1 and len(keys) > 1)
            except Refusal as refusal:
                raise located(f"row {number}", refusal) from None
            yield Record(f"row {number}", list(filled.items()))
        previous = number


def _is_comment(number: int, cells: list[str], keys: dict[int, str]) -> bool:
    """`# Wolves` is a comment, and `#1 Fan` a name. `#Wolf` could be either."""
    first = cells[0].strip()
    if not re.match(r"#[^\s#]", first):
        return first.startswith(("#", "```"))
    if first[1].isdigit():
        return False
    if len(keys) > 1 and not any(cell.strip() for cell in cells[1:]):
        return True
    raise Refusal(
        f"row {number}: '{first[:40]}' may be a character, or a row to leave out.",
        "To leave it out, put a space after the #. To add it, take the # away; `set` can rename it afterwards.",
    )


def _filled(cells: list[str], keys: dict[int, str]) -> dict[str, str]:
    filled = {index: cell for index, cell in enumerate(cells) if cell.strip()}
    if (stray := min(filled.keys() - keys.keys(), default=None)) is not None:
        raise Refusal(
            f"'{filled[stray][:40]}', in column {stray + 1}, is under no heading.",
            'Give that column a key. A cell that holds a list needs quotes: "Stealth, Bows".',
        )
    return {keys[index]: cell for index, cell in filled.items()}


def _check_is_character(filled: dict[str, str], set_apart: bool) -> None:
    name = filled.get("name", "").strip()
    if (name.lower().rstrip(":") in _SUMS and "kind" not in filled) or (set_apart and list(filled) == ["name"]):
        raise Refusal(
            f"'{name[:40]}' may be a heading, a footnote or a sum, rather than a character.",
            "Start the row with # and a space to leave it out, or give it a `kind`.",
        )


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    """The rows that are not blank, numbered as a spreadsheet numbers them."""
    number = 0
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                yield number, cells
    except csv.Error as error:
        if strict:
            raise Refusal(f"row {number + 1}: Cannot read it ({error}).", "Check that its quotes pair up.") from None


def has_header(text: str, columns: Columns) -> bool:
    """Whether a row has `name` and another key. A lone `Name` or `Character` may as well head a stat block."""
    return _header(text, columns, fewest=2) is not None


def _header(text: str, columns: Columns, fewest: int = 1) -> tuple[str, int] | None:
    """The header is the row, and the separator is the one, that gives `name` and the most other keys."""
    best, found = 0, None
    for separator in SEPARATORS:
        for number, cells in islice(_rows(text, separator), HEADER_WITHIN):
            known = {columns.key(cell) for cell in set(cells) if columns.knows(cell)}
            score = len(known) * 2 + (len(cells) > 1)
            if "name" in known and len(known) >= fewest and score > best:
                best, found = score, (separator, number)
    return found


def _keys(header: list[str], columns: Columns, place: str) -> dict[int, str]:
    keys: dict[int, str] = {}
    for index, heading in enumerate(header):
        try:
            if heading.strip() and (key := columns.key(heading)):
                if key in keys.values():
                    raise Refusal(f"{key} has two columns.", "Remove one.")
                keys[index] = key
        except Refusal as refusal:
            raise located(f"{place}, column {index + 1}", refusal) from None
    return keys
