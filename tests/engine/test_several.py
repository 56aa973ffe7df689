"""One entry for several characters, in each game."""

import pytest
from rosebook.events.base import OwnRoll
from rosebook.events.blue_rose import commands as c
from support import Table

CAST = """
add Aria health=30 con=1 focuses=Swimming
add Kel health=20 armor=light
add Tor health=10
add Bandit --count 2 health=15
"""
SWIM = "test party swimming --tn 11 --dice Aria=4,4,5 --dice Kel=1,2,4 --dice Tor=2,3,4"


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "rose.rosebook")
    table.given(CAST)
    return table


def faces(table, n):
    story = table.campaign.view().story
    return [check.faces for check in story.workings(n, story.slot(n).by).checks]


def test_each_has_their_own_roll_and_result(table):
    each = table.when(SWIM)["each"]
    assert {name: (own["total"], own["success"]) for name, own in each.items()} == {
        "Aria": (16, True),
        "Kel": (7, False),
        "Tor": (9, False),
    }
    assert table.sheet("Aria", "stunt_points") == 5


def test_python_names_several_as_a_line_does(table):
    command = c.Test("Aria, Bandit", "swimming", 11, each=(OwnRoll("b2", total=12), OwnRoll("Aria", (1, 1, 2), mod=4)))
    each = table.campaign.record(command).result["each"]
    assert list(each) == ["Aria", "Bandit 1", "Bandit 2"]
    assert (each["Aria"]["total"], each["Bandit 2"]["total"]) == (11, 12)


def test_damage_is_rolled_once_and_each_has_their_own_armour(table):
    each = table.when("damage all 3d6+5")["each"]
    assert len(set(faces(table, 6))) == 1
    assert each["Aria"]["damage"] == each["Tor"]["damage"] == each["Kel"]["damage"] + 3


def test_the_party_that_is_given_something_is_its_purse(table):
    table.given("give party 50 gold")
    assert table.sheet("Aria", "items") == {}


def test_a_character_with_such_a_name_wins(table):
    table.given('add Party health=9\nadd "Aria, Kel" health=9\ndamage party 2\ndamage "Aria, Kel" 3')
    assert [table.sheet(name, "health") for name in ("Party", "Aria, Kel", "Aria")] == [7, 6, 30]


def test_one_roll_is_amended_or_rerolled_and_the_others_keep_theirs(table):
    n = table.given("test party swimming --tn 11")
    aria, _, tor = faces(table, n)
    first = table.given(f"amend {n} --dice Kel=6,6,5")
    assert faces(table, n) == [aria, (6, 6, 5), tor]
    table.given(f"amend {n} --dice Tor=1,1,2\nconviction spend Tor reroll --dice 4,5,6\nundo {first}")
    assert faces(table, n)[::2] == [aria, (4, 5, 6)]
    assert table.findings() == []


def test_a_roll_stays_with_one_who_becomes_one_of_several_and_back(table):
    n = table.given("test Kel swimming --tn 11 --dice 6,1,6")
    table.given(f"amend {n} test Aria,Kel swimming --tn 11")
    aria, kel = faces(table, n)
    table.given(f"amend {n} test Aria swimming --tn 11")
    assert (kel, faces(table, n)) == ((6, 1, 6), [aria])


def test_one_who_cannot_is_left_out_unless_named(table):
    table.given("damage Tor 10")
    assert "Tor is dying" in table.refused("test Aria,Tor swimming --tn 11")
    for line in ("test party swimming --tn 11", "rest breather party"):
        result = table.when(line)
        assert (list(result["each"]), list(result["left_out"])) == (["Aria", "Kel"], ["Tor"])
    assert table.findings() == []


def test_a_table_that_rolls_its_own_dice_is_asked_only_for_those_who_can(table):
    table.given("rule dice table\ndamage Tor 10")
    assert "--dice Kel=FACES" in table.refused("test party swimming --tn 11 --dice Aria=4,4,5")
    assert len(table.when("test party swimming --tn 11 --dice Aria=4,4,5 --total Kel=9")["each"]) == 2


def test_a_correction_that_changes_the_members_is_a_ripple(table):
    n = table.given(SWIM)
    assert [each["entry"] for each in table.json("amend --rejudge 4 kind=npc")["ripples"]] == [n]
    assert faces(table, n) == [(4, 4, 5), (1, 2, 4)]
    table.given(f"amend {n} --tn 5")
    assert table.findings() == []


def test_an_opponent_rolls_once_against_all(table):
    line = "test Aria,Kel swimming --vs b1 swimming --dice Aria=4,5,6 --dice Kel=1,2,3 --vs-dice 3,4,5"
    assert [own["winner"] for own in table.when(line)["each"].values()] == ["Aria", "Bandit 1"]
    assert faces(table, 6).count((3, 4, 5)) == 1
    assert list(table.when("damage failed 5")["each"]) == ["Kel"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("test party swimming --dice 1,2,3", "whose roll"),
        ("test Aria,Kel swimming --dice Tor=1,2,3", "Tor does not make that roll"),
        ("test Aria swimming --dice Tor=1,2,3", "Tor does not make that roll"),
        ("damage Aria,Zed 3", "Zed"),
        ("set party name=Sam", "cannot share a name"),
        ("attack party b1", "takes one character"),
        ("damage failed 3", "in this scene"),
    ],
)
def test_an_unclear_line_is_refused(table, line, error):
    assert error in table.refused(line)


def test_players_see_no_numbers_of_a_group_and_no_name_of_a_secret_member(table):
    table.given("add Spy --secret\ntest Bandit swimming --tn 17 --dice b1=6,6,6\nset Bandit dex=7\ndamage Aria,Spy 2")
    log = table.text("log --players")
    assert not any(secret in log for secret in ("Spy", "17", "6 6", "dexterity 7"))


def test_arc_checks_upgrades_and_rests_for_several(tmp_path):
    table = Table(tmp_path / "arc.rosebook", "arc")
    table.given("add Ila careful=3 blood=8 guts=6\nadd Oren careful=3 blood=7 guts=9")
    table.given("check party observe careful --dice Ila=2 --dice Oren=5\nupgrade Oren guts\nchoose Oren opportunity")
    assert list(table.when("damage failed 6 --to blood")["each"]) == ["Oren"]
    table.given("rest short party --dice 1,1,4,2")
    assert table.sheet("Oren", "blood", "guts") == (5, 8)


def test_redwood_tests_and_damage_for_several(tmp_path):
    table = Table(tmp_path / "redwood.rosebook", "redwood")
    table.given(
        'add Puka quick=10 hp=20 skills="Sneaking 2"\nadd Tor quick=10 hp=20\ncondition add Puka vulnerable fire'
    )
    each = table.when("test party quick --skill sneak --dice Puka=11 --dice Tor=11")["each"]
    assert (each["Puka"]["success"], each["Tor"]["success"]) == (True, False)
    assert table.when("damage party 1d6 --type fire --dice 2,5")["each"] == {
        "Puka": {"damage": 5},
        "Tor": {"damage": 2},
    }
    table.given("group quick --dice 15")
    assert list(table.when("damage failed 1")["each"]) == ["Puka", "Tor"]


@pytest.mark.parametrize(
    ("system", "keys", "test", "offer"),
    [
        ("blue-rose", "health=9", "test party swimming --tn 11 --dice Ila=4,5,6 --dice Oren=1,2,3", "Reroll"),
        ("arc", "careful=3 blood=8", "check party observe careful --dice Ila=2 --dice Oren=5", "Pay 3 Blood"),
        ("redwood", "quick=9 hp=9", "test party quick --dice Ila=3 --dice Oren=15", "Exert to reroll"),
    ],
)
def test_a_seat_is_offered_what_its_own_roll_allows(tmp_path, system, keys, test, offer):
    table = Table(tmp_path / "seats.rosebook", system)
    table.given(f"add Ila {keys}\nadd Oren {keys}\n{test}")
    moves = [move for panel in table.campaign.seats().panels("@3") for move in panel.moves if move.follows]
    assert any(move.label.startswith(offer) for move in moves)
