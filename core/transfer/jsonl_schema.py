"""The JSON Schema of a jsonl export's lines. `python -m rosebook.core.transfer.schema FOLDER` writes every game's."""

import json
import sys
from pathlib import Path

import msgspec

from ..history.codec import Codec
from ..rules import game as games
from .jsonl_lines import entry_type


def schema_text(system: str) -> str:
    game = games.load(system)
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of the export of a {game.title} campaign",
    }
    schema = msgspec.json.schema(entry_type(Codec(game)))
    # A line for each definition keeps the file short, and its diffs readable.
    definitions = ",\n".join(
        f"    {json.dumps(name)}: {json.dumps(each)}" for name, each in schema.pop("$defs").items()
    )
    return json.dumps(heading | schema, indent=2).removesuffix("\n}") + f',\n  "$defs": {{\n{definitions}\n  }}\n}}\n'


if __name__ == "__main__":
    for name in games.GAMES:
        Path(sys.argv[1], f"{name}.json").write_text(schema_text(name), encoding="utf-8")
