"""The rows and tables of a file as text, whatever its format, and the keys that they may have."""

import re
from collections.abc import Mapping

from ...rules import names, sheet_keys
from ...rules.importer import Cells, Record
from ...rules.sheet_keys import Key

_EMPTY = ("", "-", "–", "—")


class Columns:
    """The keys that a file may have. `noun` is what each of its records is."""

    def __init__(self, noun: str, keys: Mapping[str, Key], aliases: Mapping[str, str]) -> None:
        self.noun, self.keys, self.aliases = noun, keys, aliases
        self._spellings = {*aliases, *map(names.plain, keys)}

    def key(self, written: str) -> str:
        return sheet_keys.full_name(written.strip().removesuffix(":"), self.keys, self.aliases)

    def knows(self, written: str) -> bool:
        """Whether it is a key in full, as a header would have it."""
        return names.plain_text(written.strip().removesuffix(":")) in self._spellings

    def filled(self, record: Record) -> Cells:
        """A record's cells under their keys' full names. An empty cell, or a lone dash, leaves its key unset."""
        cells = [(self.key(key), text) for key, text in record.cells]
        return [(key, text if key == "name" else _whole(text)) for key, text in cells if text.strip() not in _EMPTY]


def _whole(text: str) -> str:
    """A spreadsheet may show 2 as 2.00 or 2,0. Three zeros could be thousands, so they stay to be refused."""
    found = re.fullmatch(r"([+−–-]?\d+)[.,]00?", text.strip())
    return found[1] if found else text
