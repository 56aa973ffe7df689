"""Basic, opposed and advanced tests."""

from itertools import product

import pytest
from rosebook.events.blue_rose import commands as c
from rule_tests import set_keys


def test_all_216_rolls(play):
    for dice in product(range(1, 7), repeat=3):
        result = play.when(c.Test("Aria", "stealth", tn=15, dice=dice)).result
        total, drama = sum(dice) + 3 + 2, dice[2]
        success, doubles = total >= 15, dice[0] in dice[1:] or dice[1] == dice[2]
        assert (result["total"], result["success"], result["outcome"]) == (total, success, total - 15)
        assert result["degree"] == (drama if success else None)
        assert result["stunt_points"] == (drama if success and doubles else 0)


def test_the_line_itemises_the_roll(table):
    assert table.text("test Aria stealth --tn 13 --dice 3,3,5").startswith(
        "#6 Aria succeeds at Dexterity (Stealth), with 5 stunt points.\n"
        "    3 3 [5] +3 Dexterity +2 focus = 16 against 13, degree 5.\n"
    )


@pytest.mark.parametrize(
    "what", ["stealth", "STEA", '"Dexterity (Stealth)"', '"dex (stealth)"', "dex stealth", "dex-stealth"]
)
def test_ways_to_name_a_focus(table, what):
    assert table.when(f"test Aria {what} --dice 1,2,3")["total"] == 11


def test_spellings_of_the_text_and_a_focus_of_the_tables_own(play):
    play.given(set_keys("Aria", {"com": 1, "focuses+": "Intimidation, Dexterity (Juggling), Communication (Psychic)"}))
    for what, total in (("intimidate", 10), ("communications", 7), ("juggling", 11), ("com-psychic", 9)):
        assert play.when(c.Test("Aria", what, dice=(1, 2, 3))).result["total"] == total
    assert play.when(c.Test("Aria", "per-psychic", dice=(1, 2, 3))).result["total"] == 6
    assert "more than one ability" in play.refused(c.Test("Kel", "psychic"))
    assert "focus of Dexterity" in play.refused(c.Test("Kel", "Strength (Stealth)"))


def test_a_required_focus(play):
    assert play.when(c.Test("Aria", "Intelligence (Healing required)", tn=7, dice=(6, 6, 6))).result["success"] is False
    assert play.when(c.Test("Kel", "Intelligence (Healing required)", tn=7, dice=(1, 2, 3))).result["success"] is True
    assert play.when(c.Test("Aria", "Intelligence (Healing required)", dice=(6, 6, 6))).result["stunt_points"] == 0


def test_an_improved_focus_gives_3_and_from_level_6_raises_the_degree(play):
    play.given(set_keys("Aria", improved_focuses="Stealth", level=5))
    result = play.when(c.Test("Aria", "stealth", tn=9, dice=(2, 2, 4))).result
    assert (result["total"], result["degree"]) == (14, 4)
    play.given(set_keys("Aria", level=6))
    result = play.when(c.Test("Aria", "stealth", tn=9, dice=(2, 2, 4))).result
    assert (result["degree"], result["stunt_points"]) == (7, 4)


def test_with_no_tn_the_points_are_given_and_success_is_open(play):
    result = play.when(c.Test("Aria", "dex", dice=(1, 1, 2), mod=-2)).result
    assert (result["total"], result["success"], result["outcome"], result["stunt_points"]) == (5, None, None, 2)


def test_resisting_gives_no_points(play):
    assert play.when(c.Test("Aria", "wil", tn=5, resist=True, dice=(4, 4, 4))).result["stunt_points"] == 0


def test_target_numbers_by_name(table):
    names = ["routine", "easy", "average", "challenging", "hard", "formidable", "imposing", '"nigh impossible"']
    assert [table.when(f"test Aria dex --tn {name}")["tn"] for name in names] == list(range(7, 22, 2))
    table.given("rule tn-hard 16")
    assert table.when("test Aria dex --tn hard")["tn"] == 16


def test_a_called_out_total_has_its_modifiers_in_it(play):
    result = play.when(c.Test("Aria", "stealth", tn=13, total=14, drama=4, doubles=True, mod=1)).result
    assert (result["total"], result["degree"], result["stunt_points"]) == (15, 4, 4)


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        (c.Test("Aria", "dex", dice=(7, 1, 1)), "from 1 to 6"),
        (c.Test("Aria", "dex", dice=(1, 1)), "Give 3 faces"),
        (c.Test("Aria", "dex", dice=(1, 2, 3), total=9), "one or the other"),
        (c.Test("Aria", "dex", total=9, doubles=True), "--drama N"),
        (c.Test("Aria", "dex", total=9, drama=7), "from 1 to 6"),
        (c.Test("Aria", "dex", drama=3), "--total"),
        (c.Test("Aria", "dex", vs_dice=((1, 2, 3),)), "Name the opponent"),
        (c.Test("Aria", "dex", vs=(c.Side("Aria", "dex"),)), "each side once"),
        (c.Test("Aria", "dex", use=("luck",)), "no bonus called"),
    ],
)
def test_a_roll_that_makes_no_sense(play, command, remedy):
    assert remedy in play.refused(command)


def test_a_table_that_rolls_its_own_dice(table):
    table.given("rule dice table")
    assert "--total" in table.refused("test Aria dex")
    assert "--vs-dice" in table.refused("test Bandit dex --vs Kel seeing")
    assert "--dice Aria=FACES" in table.refused("encounter start Aria Bandit")
    assert "rolled" in table.text("test Bandit dex")
    assert table.refused("attack Kel Bandit --range 40").startswith("Bandit is 40 yards away")


@pytest.mark.parametrize(
    ("command", "winner"),
    [
        (c.Test("Aria", "stealth", vs=(c.Side("Kel", "seeing"),), dice=(2, 3, 4), vs_dice=((1, 2, 3),)), "Aria"),
        (c.Test("Aria", "stealth", vs=(c.Side("Kel", "seeing"),), dice=(2, 3, 4), vs_dice=((3, 2, 5),)), "Kel"),
        (c.Test("Aria", "stealth", vs=(c.Side("Kel", "seeing"),), dice=(2, 3, 4), vs_dice=((3, 3, 4),)), "Aria"),
    ],
)
def test_opposed_tests_and_their_ties(play, command, winner):
    result = play.when(command).result
    assert (result["winner"], result["success"]) == (winner, winner == "Aria")


def test_a_tie_on_everything_has_no_winner(play):
    result = play.when(c.Test("Aria", "wil", vs=(c.Side("Kel", "wil"),), dice=(3, 3, 4), vs_dice=((3, 3, 4),))).result
    assert (result["winner"], result["success"], result["stunt_points"]) == (None, False, 0)


def test_outcome_is_against_the_best_of_many_sides(play):
    result = play.when(
        c.Test(
            "Aria",
            "dex",
            vs=(c.Side("Kel", "per"), c.Side("Bandit", "per")),
            dice=(4, 5, 6),
            vs_dice=((1, 2, 3), (4, 5, 6)),
        )
    ).result
    assert (result["winner"], result["outcome"]) == ("Aria", 3)


def test_only_the_winner_gets_stunt_points(play):
    play.given(c.Test("Aria", "dex", vs=(c.Side("Kel", "seeing"),), contest=True, dice=(1, 1, 2), vs_dice=((5, 5, 3),)))
    assert (play.sheet("Aria", "stunt_points"), play.sheet("Kel", "stunt_points")) == (0, 3)


def test_an_opponents_called_out_total(play):
    assert (
        play.when(c.Test("Aria", "dex", vs=(c.Side("Kel", "per"),), dice=(1, 2, 3), vs_total=(10,))).result["winner"]
        == "Kel"
    )
    assert play.when(c.Test("Aria", "dex", dice=(1, 2, 3), vs_total=(8,))).result["outcome"] == 1
    assert play.when(c.Test("Aria", "dex", dice=(1, 2, 3), vs_total=(9,), vs_drama=(2,))).result["winner"] == "Aria"


def test_an_advanced_test_adds_up_degrees(play):
    play.given(c.Test("Aria", "dex", tn=9, toward="The Wall", threshold=8, dice=(1, 2, 5)))
    assert play.when(c.Test("Kel", "dex", tn=20, toward="the-wall", dice=(1, 2, 6))).result["progress"] == 5
    assert play.table()["tasks"] == {"The Wall": {"progress": 5, "threshold": 8}}
    assert play.when(c.Test("Kel", "dex", tn=5, toward="the-wall", dice=(1, 2, 3))).result["complete"] is True
    assert play.table()["tasks"] == {}


def test_a_success_shows_its_degree_with_the_focus_from_level_6(table):
    table.given("set Aria level=6")
    assert "against 13, degree 7." in table.text("t Aria stealth 13 345")
    assert table.text("t Aria stealth 345 vs Kel seeing 123").count("degree") == 1
    assert "degree" not in table.text("t Aria stealth 30 345")


def test_the_answer_says_how_to_count_a_roll_toward_an_open_advanced_test(table):
    table.given("t Kel navigation 9 456 toward Marsh threshold 12")
    assert "Not counted toward Marsh. To count it: `amend 7 toward Marsh`." in table.text("t Kel navigation 9 456")
    assert table.when("amend 7 toward Marsh")["complete"]
    assert "Not counted" not in table.text("t Kel navigation 9 456")
