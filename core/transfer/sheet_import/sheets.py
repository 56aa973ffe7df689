"""Sheet files: one character, a party or a bestiary, with the keys of `add`."""

import os
import re
from collections.abc import Iterable, Mapping

from ....events.base import MOST_CHARACTERS, Value
from ....events.common import Add
from ...errors import Refusal
from ...rules import names, sheet_keys
from ...rules.game import Game
from ...rules.sheet_keys import read as read_keys
from ..text_files import Notify, located, read_text
from . import csv, json_toml
from .records import Columns, Record

MOST_BYTES = 2_000_000
_EMPTY = ("", "-", "–", "—")


def read_sheets(path: str, game: Game, encoding: str | None, notify: Notify) -> dict[str, Add]:
    """The characters of a TOML, JSON or CSV file, by their places in it."""
    text, columns = read_text(path, "sheet file", MOST_BYTES, encoding, notify), Columns(game)
    read = {"json": json_toml.json_records, "toml": json_toml.toml_records, "csv": csv.records}[_kind(path, text)]
    try:
        sheets = _sheets(read(text, columns), columns)
    except Refusal as refusal:
        raise located(path, refusal) from None
    if not sheets:
        raise Refusal(f"{path} holds no characters.", "Give each a `name`, and the keys that `add --help` lists.")
    return {f"{path}, {place}": sheet for place, sheet in sheets.items()}


def chosen(
    sheets: dict[str, Add], game: Game, name: str = "", count: int | None = None, keys: Mapping[str, Value] = {}
) -> dict[str, Add]:
    """The sheets with what was typed beside --from: only the one named, so many of each, and these keys for all."""
    if name:
        meant = names.match(name, dict.fromkeys(sheet.name for sheet in sheets.values()), "character in that file")
        sheets = {place: sheet for place, sheet in sheets.items() if sheet.name == meant}
    typed = read_keys(keys.items(), game.keys, game.aliases)
    return {
        place: Add(sheet.name, sheet.keys | typed, sheet.count if count is None else count)
        for place, sheet in sheets.items()
    }


def _kind(path: str, text: str) -> str:
    ending = os.path.splitext(path)[1][1:].lower()
    if ending in ("json", "toml", "csv"):
        return ending
    if re.match(r"\s*+(\{|\[\s*+\{)", text):
        return "json"
    return "toml" if re.search(r"^(?!sep=)[\w-]++ *+=", text, re.MULTILINE) else "csv"


def _sheets(records: Iterable[Record], columns: Columns) -> dict[str, Add]:
    sheets: dict[str, Add] = {}
    places: dict[str, str] = {}
    for record in records:
        try:
            sheet = _sheet(record, columns)
            if not sheet.count and (first := places.setdefault(names.plain(sheet.name), record.place)) != record.place:
                raise Refusal(f"{sheet.name} is in {first} as well.", "Give each character a name of their own.")
        except Refusal as refusal:
            raise located(record.place, refusal) from None
        sheets[record.place] = sheet
        if len(sheets) > MOST_CHARACTERS:
            raise Refusal(f"A sheet file holds at most {MOST_CHARACTERS:,} characters.", "Split it.")
    return sheets


def _sheet(record: Record, columns: Columns) -> Add:
    """An empty cell, or a lone dash, leaves its key unset."""
    cells = [(columns.key(key), text) for key, text in record.cells]
    filled = [(key, text if key == "name" else _whole(text)) for key, text in cells if text.strip() not in _EMPTY]
    known = {**columns.game.keys, "count": sheet_keys.number(1, MOST_CHARACTERS)}
    values: dict[str, Value] = read_keys(filled, known, {})
    if "name" not in values:
        raise Refusal("This character has no name.", "Give one under `name`.")
    name, count = values.pop("name"), values.pop("count", None)
    return Add(str(name), values, count if isinstance(count, int) else None)


def _whole(text: str) -> str:
    """A spreadsheet may show 2 as 2.00 or 2,0. Three zeros could be thousands, so they stay to be refused."""
    found = re.fullmatch(r"([+−–-]?\d+)[.,]00?", text.strip())
    return found[1] if found else text
