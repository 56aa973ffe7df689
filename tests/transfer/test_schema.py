import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from rosebook.core.rules.game import GAMES
from rosebook.core.transfer.jsonl_schema import schema_text
from support import shell

PUBLISHED = Path(__file__).parents[2] / "docs" / "schema"


@pytest.mark.parametrize("system", GAMES)
def test_the_published_schema_is_current(system):
    current = (PUBLISHED / f"{system}.json").read_text("utf-8") == schema_text(system)
    assert current, "Run `make docs`."


@pytest.mark.parametrize("system", GAMES)
def test_the_schema_takes_an_export_and_refuses_what_is_not_one(system):
    shell(f"demo --system {system}")
    shell("export -o log.jsonl")
    validator = Draft202012Validator(json.loads(schema_text(system)))
    entries = [json.loads(line) for line in Path("log.jsonl").read_bytes().splitlines()]
    for entry in (*entries[:12], *entries[-3:]):
        validator.validate(entry)
    assert not validator.is_valid(entries[1] | {"events": [{"type": "wish"}]})
