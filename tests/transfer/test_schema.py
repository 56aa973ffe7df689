import json
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from rosebook.core.rules.game import GAMES
from rosebook.core.transfer.jsonl_schema import schema_text
from support import shell

PUBLISHED = Path(__file__).parents[2] / "docs" / "schema"


def test_the_published_schemas_are_current():
    """Written in a process of their own, as `make docs` does: `typing` caches a union in the first order seen."""
    subprocess.run([sys.executable, "-m", "rosebook.core.transfer.jsonl_schema", "."], check=True)
    for name in (f"{system}.json" for system in GAMES):
        current = (PUBLISHED / name).read_text("utf-8") == Path(name).read_text("utf-8")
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
