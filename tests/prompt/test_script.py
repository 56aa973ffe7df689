from importlib.resources import files
from pathlib import Path

import pytest
from rosebook.cli.prompt import script
from rosebook.core.rules.game import GAMES

EVENING = """# Zoë's first evening

add Zoë health=20 str=-1 focuses="Stealth, Bows"
rosebook damage Zoë 5  # a fall
note Zoë's café
"""
EARLIER = "session start --date 2025-11-02\ndamage Aria 4\nsession end\n"


def saved(text, encoding="utf-8", name="evening.txt"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_is_recorded_however_it_was_saved(table, encoding, ending):
    text = EVENING.replace("\n", ending).replace('"Stealth, Bows"', "“Stealth, Bows”")
    assert table.when(f"play {saved(text, encoding)}") == {"entries": 3, "first": 6, "last": 8}
    assert table.sheet("Zoë", "health") == 15
    assert table.campaign.view().entry(8).text == "Note: Zoë's café."


def test_the_undo_that_it_names_takes_it_back(table):
    before = table.status()
    assert "`rosebook undo 6-8` takes them back" in table.text(f"play {saved(EVENING)}")
    table.when("undo 6-8")
    assert table.status() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("heal Nobody 3", "no character called"),
        ("heal Aria 3 --bogus", "No such option"),
        ("dance", "no command called"),
        ('scene "The mill', "never closed"),
        ("reconcile Aria health=1", "1 on paper"),
        ("play evening.txt", "cannot be part of a script"),
        ("--json export -o out.csv", "cannot be part of a script"),
        ("replay --step", "cannot be part of a script"),
        ("help", "cannot ask for help"),
        ("-c other.rosebook next", "open here already"),
    ],
)
def test_a_fault_names_its_line_and_nothing_is_recorded(table, line, cause):
    error = table.refused(f"play {saved(EVENING + line)}")
    assert "evening.txt, line 6" in error
    assert cause in error
    assert table.when("add Zoë") == {"added": ["Zoë"]}


def test_an_earlier_session_takes_its_place_and_date_and_one_undo_takes_it_back(table):
    table.when(f"play --after 4 {saved(EARLIER)}")
    assert (table.status()["session"], table.sheet("Aria", "health")) == (2, 26)
    assert {entry.date for entry in table.campaign.view().replay(1)} == {"2025-11-02"}
    table.when("undo")
    assert (table.status()["session"], table.sheet("Aria", "health")) == (1, 30)


def test_a_dry_run_shows_the_ripples_and_records_nothing(table):
    test = table.given("test Aria dex --tn 13 --dice 3,3,4")
    seal, line = table.campaign.seal, f"play --after 5 --dry-run {saved('fatigue add Aria')}"
    assert [ripple["entry"] for ripple in table.json(line)["ripples"]] == [test]
    assert "Dry run: nothing was recorded." in table.text(line)
    assert "Health 20 → 15" in table.text(f"play --dry-run {saved(EVENING)}")
    assert table.campaign.seal == seal


def test_an_inserted_script_holds_no_corrections(table):
    assert "line 1" in table.refused(f"play --after 4 {saved('undo')}")


def test_a_sheet_file_is_found_beside_its_script(table):
    Path("old").mkdir()
    saved("name\nWren\n", name="old/party.csv")
    assert table.when(f"play {saved('add --from party.csv', name='old/evening.txt')}")["entries"] == 1


def test_a_file_that_is_no_script_is_refused(table, monkeypatch):
    assert "Cannot read missing.txt" in table.refused("play missing.txt")
    assert "not a text file" in table.refused("play game.rosebook")
    monkeypatch.setattr(script, "MOST_BYTES", 10)
    assert "too large" in table.refused(f"play {saved(EVENING)}")


@pytest.mark.parametrize("system", GAMES)
def test_a_demo_is_a_script(new_table, system):
    table, demo = new_table(system), files("rosebook.cli") / GAMES[system] / "demo.txt"
    assert table.when(f"play {saved(demo.read_text('utf-8'))}")["entries"] > 20


def test_a_dry_run_gives_no_seal_to_post(table):
    said = table.text(f"play --dry-run --after 4 {saved(EARLIER)}")
    assert "The session ends" in said
    assert "Seal" not in said


@pytest.mark.parametrize("text", ["-2 to all tests", '- she said "run"', "Aria takes -1 to climb"])
def test_a_minus_in_a_note_is_text(table, text):
    table.when(f"play {saved(f'note {text} --secret')}")
    entry = table.campaign.view().entry(6)
    assert (entry.command.text, entry.secret) == (text, True)


def test_a_minus_is_a_word_in_a_roll_and_a_value_after_an_option(table):
    assert table.when("roll 2d6 -1 --dice 3,4 --why -1")["total"] == 6
    assert table.campaign.view().entry(6).remarks.why == "-1"
