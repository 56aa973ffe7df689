"""Basic, opposed and advanced tests."""

from itertools import product

import pytest
from rosebook.events.blue_rose.commands import Test


def test_all_216_rolls(table):
    with table.campaign.batch():
        for dice in product(range(1, 7), repeat=3):
            result = table.campaign.record(Test("Aria", "stealth", tn=15, dice=dice)).result
            total, drama = sum(dice) + 3 + 2, dice[2]
            success, doubles = total >= 15, dice[0] in dice[1:] or dice[1] == dice[2]
            assert (result["total"], result["success"], result["outcome"]) == (total, success, total - 15)
            assert result["degree"] == (drama if success else None)
            assert result["stunt_points"] == (drama if success and doubles else 0)


def test_the_line_itemises_the_roll(table):
    assert table.text("test Aria stealth --tn 13 --dice 3,3,5").startswith(
        "#6 Aria, Dexterity (Stealth): 3 3 [5] +3 Dexterity +2 focus = 16 against 13. Success, 5 stunt points.\n"
    )


@pytest.mark.parametrize(
    "what", ["stealth", "STEA", '"Dexterity (Stealth)"', '"dex (stealth)"', "dex stealth", "dex-stealth"]
)
def test_ways_to_name_a_focus(table, what):
    assert table.when(f"test Aria {what} --dice 1,2,3")["total"] == 11


def test_spellings_of_the_text_and_a_focus_of_the_tables_own(table):
    table.given('set Aria com=1 focuses+="Intimidation, Dexterity (Juggling), Communication (Psychic)"')
    for what, total in (("intimidate", 10), ("communications", 7), ("juggling", 11), ("com-psychic", 9)):
        assert table.when(f"test Aria {what} --dice 1,2,3")["total"] == total
    assert table.when("test Aria per-psychic --dice 1,2,3")["total"] == 6
    assert "more than one ability" in table.refused("test Kel psychic")
    assert "focus of Dexterity" in table.refused('test Kel "Strength (Stealth)"')


def test_a_required_focus(table):
    assert table.when('test Aria "Intelligence (Healing required)" --tn 7 --dice 6,6,6')["success"] is False
    assert table.when('test Kel "Intelligence (Healing required)" --tn 7 --dice 1,2,3')["success"] is True
    assert table.when('test Aria "Intelligence (Healing required)" --dice 6,6,6')["stunt_points"] == 0


def test_an_improved_focus_gives_3_and_from_level_6_raises_the_degree(table):
    table.given("set Aria improved_focuses=Stealth level=5")
    result = table.when("test Aria stealth --tn 9 --dice 2,2,4")
    assert (result["total"], result["degree"]) == (14, 4)
    table.given("set Aria level=6")
    result = table.when("test Aria stealth --tn 9 --dice 2,2,4")
    assert (result["degree"], result["stunt_points"]) == (7, 4)


def test_with_no_tn_the_points_are_given_and_success_is_open(table):
    result = table.when("test Aria dex --mod -2 --dice 1,1,2")
    assert (result["total"], result["success"], result["outcome"], result["stunt_points"]) == (5, None, None, 2)


def test_resisting_gives_no_points(table):
    assert table.when("test Aria wil --tn 5 --resist --dice 4,4,4")["stunt_points"] == 0


def test_target_numbers_by_name(table):
    names = ["routine", "easy", "average", "challenging", "hard", "formidable", "imposing", '"nigh impossible"']
    assert [table.when(f"test Aria dex --tn {name}")["tn"] for name in names] == list(range(7, 22, 2))
    table.given("rule tn-hard 16")
    assert table.when("test Aria dex --tn hard")["tn"] == 16


def test_a_called_out_total_has_its_modifiers_in_it(table):
    result = table.when("test Aria stealth --tn 13 --total 14 --drama 4 --doubles --mod 1")
    assert (result["total"], result["degree"], result["stunt_points"]) == (15, 4, 4)


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--dice 7,1,1", "from 1 to 6"),
        ("--dice 1,1", "Give 3 faces"),
        ("--dice 1,2,3 --total 9", "one or the other"),
        ("--total 9 --doubles", "--drama N"),
        ("--total 9 --drama 7", "from 1 to 6"),
        ("--drama 3", "--total"),
        ("--vs-dice 1,2,3", "Name the opponent"),
        ("--vs Aria dex", "each side once"),
        ("--use luck", "no bonus called"),
    ],
)
def test_a_roll_that_makes_no_sense(table, options, remedy):
    assert remedy in table.refused(f"test Aria dex {options}")


def test_a_table_that_rolls_its_own_dice(table):
    table.given("rule dice table")
    assert "--total" in table.refused("test Aria dex")
    assert "--vs-dice" in table.refused("test Bandit dex --vs Kel seeing")
    assert "--dice Aria=FACES" in table.refused("encounter start Aria Bandit")
    assert "rolled" in table.text("test Bandit dex")
    assert table.refused("attack Kel Bandit --range 40").startswith("Bandit is 40 yards away")


@pytest.mark.parametrize(
    ("dice", "theirs", "winner"),
    [
        ("2,3,4", "1,2,3", "Aria"),
        ("2,3,4", "3,2,5", "Kel"),  # the Drama Die
        ("2,3,4", "3,3,4", "Aria"),  # the ability
    ],
)
def test_opposed_tests_and_their_ties(table, dice, theirs, winner):
    result = table.when(f"test Aria stealth --vs Kel seeing --dice {dice} --vs-dice {theirs}")
    assert (result["winner"], result["success"]) == (winner, winner == "Aria")


def test_a_tie_on_everything_has_no_winner(table):
    result = table.when("test Aria wil --vs Kel wil --dice 3,3,4 --vs-dice 3,3,4")
    assert (result["winner"], result["success"], result["stunt_points"]) == (None, False, 0)


def test_outcome_is_against_the_best_of_many_sides(table):
    result = table.when("test Aria dex --vs Kel per --vs Bandit per --dice 4,5,6 --vs-dice 1,2,3 --vs-dice 4,5,6")
    assert (result["winner"], result["outcome"]) == ("Aria", 3)


def test_only_the_winner_gets_stunt_points(table):
    table.given("test Aria dex --vs Kel seeing --dice 1,1,2 --contest --vs-dice 5,5,3")
    assert (table.sheet("Aria", "stunt_points"), table.sheet("Kel", "stunt_points")) == (0, 3)


def test_an_opponents_called_out_total(table):
    assert table.when("test Aria dex --vs Kel per --dice 1,2,3 --vs-total 10")["winner"] == "Kel"
    assert table.when("test Aria dex --dice 1,2,3 --vs-total 8")["outcome"] == 1
    assert table.when("test Aria dex --dice 1,2,3 --vs-total 9 --vs-drama 2")["winner"] == "Aria"


def test_an_advanced_test_adds_up_degrees(table):
    table.given('test Aria dex --tn 9 --toward "The Wall" --threshold 8 --dice 1,2,5')
    assert table.when("test Kel dex --tn 20 --toward the-wall --dice 1,2,6")["progress"] == 5
    assert table.status()["tasks"] == {"The Wall": {"progress": 5, "threshold": 8}}
    assert table.when("test Kel dex --tn 5 --toward the-wall --dice 1,2,3")["complete"] is True
    assert table.status()["tasks"] == {}
