"""The commands that store the definitions of a TOML, JSON or CSV text."""

from collections.abc import Mapping
from contextlib import suppress

from ....events.base import Value
from ....events.common.definitions import MOST_DEFINITIONS, Define
from ...errors import Refusal
from ...rules import names, sheet_keys
from ...rules.common import definitions
from ...rules.game import Game
from ...rules.importer import Record
from ..text_files import located
from . import formats
from .records import Columns

# What a table keeps beside its definitions. No rule reads it, so it joins their `text`, or the Narrator's `notes`.
_ASIDES = ("notes", "remarks", "comments", "source", "book", "page")


def read_definitions(
    text: str, game: Game, source: str = "The text", kind: str = "", name: str = "", keys: Mapping[str, Value] = {}
) -> tuple[Define, ...]:
    """The definitions in a text. Each has a `kind`, stands in a table named for its kind, or is of the `kind` given.

    `kind` and `name` take only those that fit, and `keys` apply to each."""
    if (kind := kind and definitions.kind_name(game, kind)) == "npc":
        return _npcs(text, game, source, name, keys)
    kinds = [each for called, each in definitions.kinds(game).items() if called != "npc"]
    known = {key: reader for each in kinds for key, reader in each.keys.items()}
    aliases = {alias: key for each in kinds for alias, key in each.aliases.items() if alias not in known}
    columns = Columns(
        "definition", dict.fromkeys(("name", "kind", *_ASIDES), sheet_keys.text()) | known, aliases | {"type": "kind"}
    )
    found: dict[tuple[str, str], tuple[str, Define]] = {}
    try:
        for record in formats.records(source, text, columns):
            try:
                each = _definition(game, record, columns, kind)
                place, first = found.setdefault((each.kind, names.plain(each.name)), (record.place, each))
                if first is not each:
                    raise Refusal(f"{each.name or each.kind} is in {place} as well.", "Define each once.")
            except Refusal as refusal:
                raise located(record.place, refusal) from None
            if len(found) > MOST_DEFINITIONS:
                raise Refusal(f"A file holds at most {MOST_DEFINITIONS:,} definitions.", "Split it.")
    except Refusal as refusal:
        raise located(source, refusal) from None
    chosen = [each for _, each in found.values() if kind in ("", each.kind)]
    if not chosen:
        raise Refusal(f"{source} holds no {kind or 'definition'}.", "Give each a `kind`, a `name` and its keys.")
    if name:
        meant = names.match(name, dict.fromkeys(each.name for each in chosen), "definition in that file")
        chosen = [each for each in chosen if each.name == meant]
    return tuple(
        Define(each.kind, each.name, each.keys | definitions.read(game, Define(each.kind, each.name, dict(keys))).keys)
        for each in chosen
    )


def _npcs(text: str, game: Game, source: str, name: str, keys: Mapping[str, Value]) -> tuple[Define, ...]:
    """A bestiary, from whatever `add --from` reads."""
    from .sheets import read_characters

    known = definitions.kinds(game)["npc"].keys
    return tuple(
        Define(
            "npc",
            str(sheet.keys.get("name", sheet.name)),
            {key: value for key, value in sheet.keys.items() if key in known and (key, value) != ("kind", "pc")},
            sheet.items,
            sheet.extras,
        )
        for sheet in read_characters(text, game, source, name, keys=keys, kind="npc").sheets.values()
    )


def _definition(game: Game, record: Record, columns: Columns, default_kind: str) -> Define:
    if "npc" in (*map(names.plain, record.path), *(names.plain(str(cell)) for _, cell in record.cells)):
        raise Refusal("That is an NPC.", "Put NPCs in a sheet file of their own, for `define npc --from FILE`.")
    cells = columns.filled(record)
    keys: dict[str, Value] = dict(cells)
    if len(keys) < len(cells):
        raise Refusal("A key is given twice.", "Give each key once.")
    name, kind = str(keys.pop("name", "")), str(keys.pop("kind", ""))
    for heading in record.path:
        with suppress(Refusal):
            called = definitions.kind_name(game, heading)
            if not (heading == name and definitions.kinds(game)[called].named):
                kind, name = kind or called, "" if heading == name else name
    if not (kind or default_kind):
        hint = "Give it a `kind`, or name the kind before --from: `define arcanum --from FILE`."
        raise Refusal(f"What kind of thing is {name[:40] or 'this'}?", hint)
    prose = "notes" if definitions.kind_name(game, kind or default_kind) == "scene" else "text"
    if asides := [f"{key.capitalize()}: {keys.pop(key)}" for key in _ASIDES if key in keys and key != prose]:
        keys[prose] = "\n".join(filter(None, (str(keys.get(prose, "")), *asides)))
    return definitions.read(game, Define(kind or default_kind, name, keys))
