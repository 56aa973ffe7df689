"""The seam between `add --from` and what a game knows of the places that its characters come from."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from ...events.common.characters import Extra
from ..errors import Refusal
from .ruling import AnyRuling

Cells = list[tuple[str, str]]


class Record(Struct):
    """One character as a file has it: where, and each key with its text."""

    place: str
    cells: Cells
    path: list[str] = []  # the tables that it stands in
    items: dict[str, int] = {}
    extras: list[Extra] = []
    unplaced: Cells = []  # what no key holds, by its label; it goes into `notes`
    omitted: list[str] = []  # what to say of anything that is not kept; each follows the character's name
    hero_for: str = ""  # if nobody stated their kind and they are taken as a hero: what they have that suggests it


class Importer:
    """A game's knowledge of outside formats. This one knows none."""

    headings: ClassVar[Mapping[str, str]] = {}  # the books' words for keys, and for columns that `respelled` takes up

    def respelled(self, record: Record) -> Record:
        """A row or table, with the cells that are written as in the books rewritten as `add` takes them."""
        return record

    def holds_blocks(self, text: str) -> bool:
        """Whether a text has a stat block in it, even a faulty one."""
        return False

    def blocks(self, text: str, kind: str) -> Iterator[Record]:
        """The characters of a text's stat blocks. `kind` is the one that was typed, if any."""
        return iter(())

    def actor(self, actor: dict[str, Any], kind: str) -> Record:
        """The character in an actor exported from Foundry. `kind` is the one that was typed, if any."""
        raise Refusal(
            "It is an actor from Foundry, and those are read only in a Blue Rose campaign.",
            "Use CSV, TOML or JSON with the keys that `add --help` lists.",
        )

    def furnish(self, ruling: AnyRuling, who: str, brought: tuple[Extra, ...]) -> None:
        """Emit the events that give a new character their extras."""
        raise Refusal(f"A character of this game brings no {brought[0].kind}.", "Leave `extras` out.")
