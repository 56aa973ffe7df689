"""The tiny game in tests/lantern/ has only what "Adding a game" in docs/architecture.md asks for."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from rosebook.core.rules.game import GAMES

LANTERN = Path(__file__).parents[1] / "lantern"
FLOORS = ("events", "projections", "core", "cli")
PROGRAM = f"""
from importlib import import_module
for floor in {FLOORS}:
    import_module(f"rosebook.{{floor}}").__path__.append({str(LANTERN)!r} + "/" + floor)
import_module("rosebook.core.rules.game").GAMES["lantern"] = "lantern"
import_module("rosebook.cli.main").main()
"""


@pytest.fixture
def table(new_table, monkeypatch):
    """Moth is entry 2, the Wisp 3, the session 4, and Moth's failure 5."""
    for floor in FLOORS:
        package = import_module(f"rosebook.{floor}")
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(LANTERN / floor)])
    monkeypatch.setitem(GAMES, "lantern", "lantern")
    table = new_table("lantern")
    table.given("add Moth nerve=1 light=4\nadd Wisp kind=npc light=77\nsession start\ndare Moth --dice 2")
    return table


def test_a_campaign_of_it_can_be_started(tmp_path):
    done = subprocess.run([sys.executable, "-c", PROGRAM, "new", "--system", "lantern"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Lantern" in done.stdout


def test_it_is_recorded_corrected_and_audited(table):
    assert table.text("dare mo dice=3") == (
        "#6 Moth dares the dark and fails: 3 +1 Nerve = 4 against 5. Moth: light 3 → 2.\n"
    )
    assert "Was: Moth loses 1 light" in table.text("amend 2 nerve=2")
    assert table.findings() == [(6, "ripple")]
    table.given("undo\nundo\nset Moth light+=9 max_light+=1")
    assert table.sheet("Moth", "nerve", "light", "max_light") == (1, 4, 5)
    assert "nothing is open" in table.text("audit")
    assert "belongs to Blue Rose" in table.refused("stunt Moth")


@pytest.mark.parametrize(
    "line", ["status", "sheet Moth", "log", "why Moth light", "about Moth", "search moth", "stats", "replay", "recap"]
)
def test_it_is_shown_to_the_narrator_and_without_an_npcs_numbers_to_the_players(table, line):
    assert "Moth" in table.text(line)
    assert "77" not in table.text(line if line == "recap" else f"{line} --players")


def test_it_is_reported_printed_and_exported(table):
    for line, file, expected in (
        ("report", "report.html", "dares the dark"),
        ("sheet Moth", "moth.html", "3 of 4"),
        ("export --format csv", "rolls.csv", "Failure"),
        ("export", "log.jsonl", "dimmed"),
    ):
        table.text(f"{line} -o {file}")
        assert expected in Path(file).read_text(encoding="utf-8")


def test_it_is_served(table, served):
    assert served.send("narrator", "dare Moth --dice 6")["entry"] == 6
    for page in ("narrator", "players", "Moth"):
        assert served.get(page).status_code == 200
        assert "Moth dares the dark and succeeds" in str(next(served.news(page)))
