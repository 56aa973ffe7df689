"""What a quick command may not load. Imports are most of its time."""

import subprocess
import sys

import pytest

# Runs the program, and lists its modules where it would exit.
PROBE = """
import os, sys
from rosebook.cli.main import main
os._exit = lambda status: print(status, *sys.modules, file=sys.stderr)
main()
"""
GAMES = {"blue-rose": "blue_rose", "arc": "arc", "redwood": "redwood"}
LIBRARIES = (
    "chardet dateutil difflib jinja2 markdown_it platformdirs prompt_toolkit sqlite_utils starlette wcwidth yaml"
)
NEVER = "cli.pages cli.prompt cli.serve core.reports core.seats core.transfer"
FOR_RECORDING = "cli.framework.receipts core.recording.recorder core.wording.layout"
FOR_LOOKING_BACK = "core.queries core.recording.corrections"
FOR_SHORT_LINES = "cli.framework.reader"
FOR_FIGHTS = "core.blue_rose.combat core.blue_rose.tables.action_table"
FOR_STUNTS = "core.blue_rose.stunts core.blue_rose.tables.stunt_table"
FOR_SHEET_KEYS = "core.arc.sheet_keys core.blue_rose.sheet_keys"
PLAIN = (FOR_LOOKING_BACK, FOR_SHORT_LINES, FOR_FIGHTS, FOR_STUNTS, FOR_SHEET_KEYS)


def modules_of(line):
    done = subprocess.run([sys.executable, "-c", PROBE, *line.split()], capture_output=True, text=True)
    status, *modules = done.stderr.split()
    assert status == "0", done.stderr
    return {module.removeprefix("rosebook.") for module in modules}


@pytest.mark.parametrize(
    ("system", "line", "unwanted"),
    [
        ("blue-rose", "test Aria stealth --tn 11 --dice 1,2,4", PLAIN),
        ("blue-rose", "-c game.rosebook test Aria stealth --dice 1,2,4", PLAIN),
        ("blue-rose", "t aria stealth 13 124", (FOR_LOOKING_BACK, FOR_FIGHTS, FOR_STUNTS, FOR_SHEET_KEYS)),
        ("blue-rose", "give Aria 3 gold", (FOR_FIGHTS, FOR_STUNTS, FOR_SHEET_KEYS)),
        ("blue-rose", "cast Aria Light --test arcane --tn 9 --dice 1,2,4", (FOR_LOOKING_BACK, "core.blue_rose.combat")),
        ("blue-rose", "note Onward", (*PLAIN, "cli.render.sheets")),
        ("blue-rose", "session start", (FOR_FIGHTS, FOR_STUNTS, FOR_SHEET_KEYS, "projections.blue_rose.sheets")),
        ("blue-rose", "undo", ("core.queries", FOR_FIGHTS, FOR_STUNTS)),
        ("arc", "check Aria trade creative --dice 6", PLAIN),
        ("redwood", "test Aria quick --dice 15", PLAIN),
        *((system, "status", (FOR_RECORDING, FOR_FIGHTS, FOR_STUNTS, FOR_SHEET_KEYS)) for system in GAMES),
    ],
)
def test_a_command_loads_only_what_it_needs(new_table, system, line, unwanted):
    new_table(system).when("add Aria")
    loaded = modules_of(line)
    other_games = [f"events.{package}" for name, package in GAMES.items() if name != system]
    assert f"core.{GAMES[system]}" in loaded
    needless = loaded & {*" ".join((LIBRARIES, NEVER, *unwanted)).split(), *other_games}
    assert not needless
