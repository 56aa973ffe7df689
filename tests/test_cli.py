"""What holds for every command."""

import json
import re
import sys

import pexpect
import pytest
from reference import leaves
from rosebook.cli.framework import registry, root
from rosebook.cli.framework.app import App
from rosebook.cli.framework.overview import evening
from rosebook.cli.prompt.tokenizer import split
from rosebook.cli.render import output
from rosebook.core.rules.game import GAMES
from support import shell


@pytest.mark.parametrize("system", GAMES)
def test_every_command_has_help_with_examples_that_parse(new_table, system):
    table = new_table(system)
    for name, _ in (*leaves(registry.COMMON), *leaves(registry.game_commands(system).menu)):
        examples = re.findall(r"^  rosebook (.*)", table.text(f"{name} --help"), re.MULTILINE)
        assert examples, name
        for example in examples:
            assert root.parse(App(table.campaign), split(example.partition(" > ")[0])).command.name == name.split()[-1]


@pytest.mark.parametrize("system", GAMES)
def test_the_demo_is_a_long_sound_story_and_running_it_twice_harms_nothing(tmp_path, system):
    made = json.loads(shell(f"--json demo --system {system}")[1])
    assert (shell("audit")[0], shell("note Mine")[0]) == (0, 0)
    assert json.loads(shell("--json status")[1])["session"] >= 2
    assert made["entries"] >= 40
    assert "as you left it" in shell(f"demo --system {system}")[1]
    assert "Mine" in shell("log --last 1")[1]


def test_help_is_grouped_by_task_and_needs_no_campaign():
    status, out, _ = shell("--help")
    assert (status, re.findall(r"^(Start|Correct|Check):", out, re.MULTILINE)) == (0, ["Start", "Correct", "Check"])
    assert "rosebook attack" in shell("attack --help")[1]


def test_the_campaign_is_named_or_the_only_one_here(new_table, monkeypatch):
    assert "no campaign in this folder" in shell("damage Aria 1")[2]
    first, second = new_table(), new_table()
    assert "several campaigns" in shell("status")[2]
    monkeypatch.setenv("ROSEBOOK_CAMPAIGN", str(first.path))
    for line in (
        "add One",
        f"-c {second.path} add Two",
        f"add Three -c {second.path}",
        f"damage Two 1 -c {second.path}",
    ):
        assert shell(line)[0] == 0
    assert (first.campaign.entries, second.campaign.entries) == (2, 4)


@pytest.mark.parametrize("line", ["--json roll 2+3", "roll 2+3 --json", "roll --json 2 + 3"])
def test_json_stands_before_or_after_the_command(table, line):
    assert json.loads(table.text(line))["result"]["total"] == 5


@pytest.mark.parametrize("typed", ["eowyn", "ÉOWYN", "Éo", "eowyn-of", "'eowyn of rohan'"])
def test_names_match_in_any_case_without_accents_by_prefix(table, typed):
    table.given("add 'Éowyn of Rohan'")
    assert table.json(f"sheet {typed}")["name"] == "Éowyn of Rohan"


def test_an_exact_name_wins_over_a_longer_one_and_a_number_is_never_a_prefix(table):
    table.given("add Ariadne\nadd Wolf --count 12")
    assert [table.json(f"sheet {typed}")["name"] for typed in ("aria", "w1", "'wolf 1'")] == [
        "Aria",
        "Wolf 1",
        "Wolf 1",
    ]


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("damage Ari 3", 1, "could be Aria or Ariadne"),
        ("damage Kell 3", 1, "Did you mean Kel?"),
        ("damage Aria -3", 1, "cannot be negative"),
        ("heal Aria -- -3", 1, "cannot be negative"),
        ("damage Aria lots", 1, "Write it like 8"),
        ("damage Aria", 2, "rosebook damage Aria 8"),
        ("test Aria dex --dice 7,1,1", 1, "A d6 cannot show 7"),
        ("test Aria dex --dice 3,3", 1, "Give 3 faces"),
        ("test Aria dex --dice a,b,c", 2, "not a whole number"),
        ("test Aria dex --mod 99999999999999999999999", 2, "not a whole number"),
        ("fatigue add Aria 0", 1, "at least 1"),
        ("add aria", 1, "two characters called aria"),
        ("add ''", 1, "will not do as a name"),
        ("add Wren helth=3", 1, "Did you mean health"),
        ("add Wren dex=3 dexterity=2", 1, "given twice"),
        ("add Wren 3", 2, "not KEY=VALUE"),
        ("add Wolf --count 5000", 1, "at most 1,000"),
        ("set Aria health=99", 1, "max_health=99"),
        ("rule dice sometimes", 1, "auto or table"),
        ("session start", 1, "session end"),
        ("session start --date 01/02/2026", 1, "could be 2026-01-02 or 2026-02-01"),
        ("roll 1d0", 1, "nothing to roll"),
        ("roll 99999d6", 1, "at most 1,000 dice"),
        ("note " + "x" * 20_001, 1, "at most 20,000 characters"),
        ("note Hello --overrule ''", 1, "needs a reason"),
        ("staus", 2, "rosebook status"),
        ("session", 2, "start or end"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_its_remedy_and_records_nothing(table, line, status, says):
    table.given("add Ariadne")
    assert says in table.refused(line)
    assert says in " ".join(table.json(line, status)["error"].values())


@pytest.mark.parametrize(
    "typed", ["2026-03-14", "14.3.2026", "3/14/2026", "'14 March 2026'", "'Mar 14, 2026'", "2026/3/14"]
)
def test_a_date_is_read_as_people_spell_it(new_table, typed):
    assert "2026-03-14" in new_table().text(f"session start --date {typed}")


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [("3D6+2", "1,2,3", 8), ("2d20kh", "4,17", 17), ("4d6kl2", "5,1,6,2", 3), ("d8[fire]-1d4−1", "8,3", 4)],
)
def test_dice_notation(table, expression, faces, total):
    assert table.when(f"roll {expression} --dice {faces}")["total"] == total


def test_text_cannot_steer_the_terminal_or_pose_as_an_entry(table):
    _, out, _ = shell(["note", "\x1b[2Jboo\n#99 Aria dies"], table.campaign)
    assert out == "#6 Note: \\x1b[2Jboo\n    #99 Aria dies.\n"


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals_and_no_color_holds(table, monkeypatch, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    shown = pexpect.run(f"{sys.executable} -c 'from rosebook.cli.main import main; main()' log")
    assert (b"\x1b[" in shown, b"Aria" in shown) == (coloured, True)
    assert "\x1b" not in table.text("log")
    assert output.painted("#1") == "\x1b[33m#1\x1b[0m"


def test_the_bare_program_says_what_to_type_next(new_table):
    assert "`rosebook demo`" in shell("")[1]
    table = new_table("arc")
    assert "`rosebook add Sefa" in shell("")[1]
    table.given("add Ila")
    assert "Next: `rosebook session start`" in shell("")[1]
    table.given("session start")
    status, out, _ = shell("")
    assert (status, "An evening of ARC" in out, "Session 1 is going" in out) == (0, True, True)
    assert len(out.splitlines()) < 20
    new_table()
    assert "several campaigns" in shell("")[1]


@pytest.mark.parametrize(
    ("system", "cast"),
    [
        ("blue-rose", "add Aria dex=20 weapons=axe\nadd Bandit kind=npc"),
        ("arc", "add Ila weaponry=2 careful=2\nadd Witch kind=npc blood=9"),
        ("redwood", "add Puka quick=9 grit=1 hp=9 stress_limit=20\nadd Bear kind=npc hp=9"),
    ],
)
def test_the_dozen_lines_of_an_evening_can_be_typed_as_they_stand(new_table, system, cast):
    table = new_table(system)
    table.given(cast)
    assert len(evening(system)) == 12
    for line in evening(system):
        table.text(line)


def test_add_does_not_say_its_line_back(table):
    assert table.text("add Wren health=26 dex=3 player=Sam") == "#6 Wren joins the story.\n"
    assert "health 26, dexterity 3" in table.text("log --last 1")


def test_a_few_stunts_are_offered_with_a_heros_open_roll(table):
    table.given("set Aria stunts='Disarm, Howl 1'")
    assert table.text("attack Aria Kel --dice 6,6,4").splitlines()[-1] == (
        "  Aria's stunts: (1) Howl; (2) Knock Prone, Disarm, Mighty Blow. `stunt Aria` lists all 14."
    )
    assert "stunts:" not in table.text("attack Bandit Aria --dice 6,6,4")
    assert "stunts:" not in table.text("test Kel seeing --dice 6,6,4 --secret")


def test_unspent_points_and_thin_luck_are_not_dwelt_on(table):
    table.given("test Aria dex --dice 6,6,4\ntest Aria dex --dice 1,2,4\ntest Kel dex --dice 1,2,4")
    assert "unspent" not in table.text("audit")
    assert "Aria left 4 stunt points unspent" in table.text("audit --all")
    assert table.text("stats").lower().count("too few rolls") == 1
