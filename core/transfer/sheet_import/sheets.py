"""The commands that add the characters of a text: a sheet file, stat blocks, or actors from Foundry."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.base import LONGEST_TEXT, MOST_CHARACTERS, Value
from ....events.common import Add, AddMany
from ...errors import Refusal
from ...prose import listed
from ...rules import names, sheet_keys
from ...rules.game import Game
from ...rules.importer import Record
from ..text_files import located
from . import csv, formats, json_toml
from .formats import MOST_BYTES
from .records import Columns

_ALIASES = {"count": "count", "character": "name", "character name": "name"}
MOST_NOTICES = 12


class Imported(Struct):
    """The characters of a text, by their places in it, and what to tell whoever adds them."""

    sheets: dict[str, Add]
    notices: list[str]
    taken_as_heroes: dict[str, str]  # those who are heroes only by a guess, with what they have that suggests it

    @property
    def command(self) -> Add | AddMany:
        """The one command that adds them all."""
        sheets = tuple(self.sheets.values())
        return sheets[0] if len(sheets) == 1 else AddMany(sheets)


def read_characters(
    text: str,
    game: Game,
    source: str = "The text",
    name: str = "",
    count: int | None = None,
    keys: Mapping[str, Value] = {},
    kind: str = "",
) -> Imported:
    """The characters of a text in any format that `add --from` reads. `source` is what refusals call the text.

    `name` takes only that one, or names one who has no name. `count` and `keys` apply to each.
    `kind` is that of those for whom neither the text nor the keys give one."""
    if len(text) > MOST_BYTES:
        raise Refusal(f"{source} is too large.", f"The limit is {MOST_BYTES // 10**6} MB: split it.")
    typed = sheet_keys.read(keys.items(), game.keys, game.aliases)
    reader = _Reader(game, name or str(typed.get("name", "")), str(typed.get("kind", "npc" if count else kind)))
    try:
        found = list(reader.sheets(reader.records(source, text)))
    except Refusal as refusal:
        raise located(source, refusal) from None
    if not found:
        raise Refusal(f"{source} holds no characters.", "Give each a `name`, and the keys that `add --help` lists.")
    if name:
        hint = "To add one under another name, give name=NAME." if len(found) == 1 else ""
        meant = names.match(name, dict.fromkeys(sheet.name for _, sheet in found), "character in that file", hint)
        found = [(record, sheet) for record, sheet in found if sheet.name == meant]
    sheets = {
        f"{source}, {record.place}": replace(
            sheet, keys=sheet.keys | typed, count=sheet.count if count is None else count
        )
        for record, sheet in found
    }
    notices = [notice for record, sheet in found for notice in _notices(record, sheet.name, "notes" in typed)]
    if len(notices) > MOST_NOTICES:
        notices[MOST_NOTICES:] = [f"And {len(notices) - MOST_NOTICES} more like these: `sheet NAME` shows the notes."]
    heroes = {str(typed.get("name", sheet.name)): record.hero_for for record, sheet in found if record.hero_for}
    return Imported(sheets, notices, heroes)


def _notices(record: Record, name: str, replaced: bool) -> Iterator[str]:
    if labels := dict.fromkeys(label[:40] or "other text" for label, text in record.unplaced if text):
        fate = "Replaced by the notes that you gave" if replaced else "Kept in notes"
        yield f"{fate}, for {name}: {listed(labels)}."
    yield from (f"{name} {remark}." for remark in record.omitted)


class _Reader:
    """The way from a text to its sheets. `name` and `kind` are those that were typed beside it, if any."""

    def __init__(self, game: Game, name: str, kind: str) -> None:
        self._game, self._importer, self._name, self._kind = game, game.importer(), name, kind
        self._columns = Columns("character", game.keys, {**game.aliases, **self._importer.headings, **_ALIASES})

    def records(self, source: str, text: str) -> Iterator[Record]:
        format = formats.format_of(source, text)
        if format == "json":
            parsed = json_toml.from_json(text)
            actors = parsed if isinstance(parsed, list) else [parsed]
            if actors and all(map(_is_actor, actors)):
                return (self._importer.actor(actor, self._kind) for actor in actors)
            return json_toml.records(parsed, self._columns)
        if format == "csv" and not csv.has_header(text, self._columns) and self._importer.holds_blocks(text):
            return self._importer.blocks(text, self._kind)
        return formats.records(source, text, self._columns)

    def sheets(self, records: Iterable[Record]) -> Iterator[tuple[Record, Add]]:
        places: dict[str, tuple[int, str]] = {}
        for index, written in enumerate(records):
            if index == MOST_CHARACTERS:
                raise Refusal(f"A sheet file holds at most {MOST_CHARACTERS:,} characters.", "Split it.")
            try:
                record = self._importer.respelled(replace(written, cells=self._columns.filled(written)))
                sheet = self._sheet(record)
                if not sheet.count:
                    first, place = places.setdefault(names.identity(sheet.name), (index, record.place))
                    if first != index:
                        raise Refusal(
                            f"{sheet.name} is in {place} as well.", "Give each character a name of their own."
                        )
            except Refusal as refusal:
                raise located(written.place, refusal) from None
            yield record, sheet

    def _sheet(self, record: Record) -> Add:
        known = {**self._game.keys, "count": sheet_keys.number(1, MOST_CHARACTERS)}
        values = sheet_keys.read(record.cells, known, {})
        name, count = values.pop("name", self._name), values.pop("count", None)
        if not name:
            raise Refusal("This character has no name.", "Give one under `name`, above a stat block, or before --from.")
        kept = [f"{label}: {text}" if label else text for label, text in record.unplaced if text]
        if notes := "\n".join(filter(None, (str(values.get("notes", "")), *kept))):
            values["notes"] = notes[:LONGEST_TEXT]
        if len(notes) > LONGEST_TEXT:
            record.omitted.append(f"has more text than notes hold, so it stops at {LONGEST_TEXT:,} characters")
        extras = tuple(record.extras)
        return Add(str(name), values, count if isinstance(count, int) else None, items=record.items, extras=extras)


def _is_actor(node: Any) -> bool:
    """Whether a JSON value is a document from Foundry, of whatever system."""
    if not (isinstance(node, dict) and isinstance(node.get("type"), str)):
        return False
    return node["type"] == "char" or any(isinstance(node.get(key), dict) for key in ("system", "data"))
