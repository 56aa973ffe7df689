"""The fields of a document exported from Foundry's age-system, read whatever their type."""

import html
import re
from typing import Any

from msgspec import Struct

from ....projections.blue_rose.character import ABILITIES
from ...errors import Refusal
from .block_tokens import DASHES

ABILITY_KEYS = dict(zip(("acc", "comm", "cons", "dex", "fight", "int", "per", "str", "will"), ABILITIES, strict=True))


class Document(Struct):
    """An actor, an item or an effect, any of whose fields may be absent or of another type."""

    fields: Any

    def at(self, path: str) -> Any:
        node = self.fields
        for step in path.split("."):
            node = node.get(step) if isinstance(node, dict) else None
        return node

    @property
    def system(self) -> "Document":
        return Document(self.at("system") or self.at("data"))

    @property
    def name(self) -> str:
        return " ".join((self.text("name") or self.text("label")).split())

    def text(self, path: str) -> str:
        value = self.at(path)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return "" if value is None or isinstance(value, dict | list | bool) else str(value).strip()

    def paragraphs(self, path: str) -> str:
        """A field of HTML as plain text, without the sections that Foundry hides from players."""
        shown = re.sub(r"(?is)<section\b[^<>]{0,200}?secret.*?(?:</section>|$)", "", self.text(path))
        listed = re.sub(r"(?i)<li>(?:<p>)?([^<>:]{1,80})(?:</p>)?</li>\s*+(?=<li>)", r"\1, ", shown)
        broken = re.sub(r"(?i)<br ?/?>|</t[dh]>", "\n", re.sub(r"(?i)</(?:p|li|div|h\d|tr)>", "\n\n", listed))
        return html.unescape(re.sub(r"@\w++\[[^\[\]]*+\]\{([^{}]*+)\}", r"\1", re.sub(r"<[^<>]*+>", "", broken)))

    def prose(self, path: str) -> str:
        """The same on one line."""
        return " ".join(self.paragraphs(path).split())

    @property
    def description(self) -> str:
        return self.system.prose("shortDesc") or self.system.prose("longDesc")

    @property
    def in_use(self) -> bool:
        """Whether an item's modifiers and effects count for its owner."""
        return self.system.flag("equiped") or self.system.flag("activate")

    def ability(self, path: str) -> str:
        """The key of the ability that a field names, or nothing for `no-abl`."""
        key = self.text(path).lower()
        if key not in ("", "no-abl", *ABILITY_KEYS):
            raise Refusal(f"{path} is '{key[:40]}', which is no ability in Blue Rose.", "Choose another in Foundry.")
        return "" if key == "no-abl" else key

    def flag(self, path: str) -> bool:
        return self.at(path) in (True, "true")

    def number(self, path: str) -> int | None:
        value = self.at(path)
        if value is None or value == "":
            return None
        found = re.fullmatch(r"([+-]?\d{1,7})(?:\.0+)?", self.text(path).translate(DASHES))
        if not found:
            raise Refusal(f"{path} is '{str(value)[:40]}', which is no whole number.", "Mend it in Foundry.")
        return int(found[1])

    def each(self, path: str) -> list["Document"]:
        held = self.at(path)
        return (
            [Document(each) for each in (held.values() if isinstance(held, dict) else held)]
            if isinstance(held, dict | list)
            else []
        )
