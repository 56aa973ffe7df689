"""The characters of a sheet file as text, whatever its format, and the keys that they may have."""

from msgspec import Struct

from ...rules import names, sheet_keys
from ...rules.game import Game

_ALIASES = {"count": "count", "character": "name", "character name": "name"}


class Record(Struct):
    """One character as a file has it: where, and each key with its text."""

    place: str
    cells: list[tuple[str, str]]


class Columns:
    """The keys that a game's sheet files may have."""

    def __init__(self, game: Game) -> None:
        self.game, self.aliases = game, {**game.aliases, **_ALIASES}
        self._spellings = {*self.aliases, *map(names.plain, game.keys)}

    def key(self, written: str) -> str:
        return sheet_keys.full_name(written.strip().removesuffix(":"), self.game.keys, self.aliases)

    def knows(self, written: str) -> bool:
        """Whether it is a key in full, as a header would have it."""
        return names.plain_text(written.strip().removesuffix(":")) in self._spellings
