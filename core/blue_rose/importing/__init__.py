"""Characters from where Blue Rose's tables keep them: the books' stat blocks, spreadsheets, and Foundry."""

from collections.abc import Iterator
from typing import Any

from ....events.common.characters import Extra
from ...rules.importer import Importer, Record
from ...rules.ruling import AnyRuling
from . import book_cells, extras, foundry, stat_blocks


class BlueRoseImporter(Importer):
    """What `add --from` knows in a Blue Rose campaign."""

    headings = book_cells.HEADINGS

    def respelled(self, record: Record) -> Record:
        return book_cells.respelled(record)

    def holds_blocks(self, text: str) -> bool:
        return stat_blocks.holds_blocks(text)

    def blocks(self, text: str, kind: str) -> Iterator[Record]:
        return stat_blocks.blocks(text, kind)

    def actor(self, actor: dict[str, Any], kind: str) -> Record:
        return foundry.read_actor(actor, kind)

    def furnish(self, ruling: AnyRuling, who: str, brought: tuple[Extra, ...]) -> None:
        extras.furnish(ruling, who, brought)


IMPORTER = BlueRoseImporter()
