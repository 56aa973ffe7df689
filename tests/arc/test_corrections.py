"""Corrections in an ARC campaign, and what they reach."""

import pytest


@pytest.mark.parametrize("choice", ["consequence", "opportunity"])
def test_undoing_a_choice_takes_back_its_damage(table, choice):
    table.given(f"attack Ila Witch weaponry careful --dice 3\nchoose Ila {choice}\nundo")
    assert table.sheet("Witch", "blood") == 12


@pytest.mark.parametrize(
    ("made", "used"),
    [
        ("technique add Ila Second Wind --uses 2", "technique use Ila wind"),
        ("conflict start Ila=stand Oren=act", "next"),
    ],
)
def test_what_was_used_is_not_undone_alone(table, made, used):
    entry = table.given(made)
    table.given(used)
    assert "--cascade" in table.refused(f"undo {entry}")


def test_undoing_the_upgrade_that_made_a_tie_leaves_the_choice_open(table):
    attack = table.given("attack Ila Witch weaponry careful --dice 6")
    assert "not a tie" in table.refused("choose Ila consequence")
    upgrade = table.given("upgrade Ila blood")
    table.given(f"choose Ila consequence\nundo {upgrade}")
    assert (table.sheet("Ila", "blood"), table.sheet("Witch", "blood")) == (8, 12)
    assert table.findings() == [(attack, "ripple")]
    assert "--cascade" in table.refused(f"undo {attack}")


def test_a_reroll_stands_even_if_worse_and_can_be_undone_alone(table):
    bond = table.given("bond Oren Ila inconvenience")
    table.given("attack Ila Witch weaponry careful --dice 2")
    assert table.when("reroll Ila --bond Oren --dice 6")["grade"] == "failure"
    assert table.sheet("Witch", "blood") == 12
    assert "too little" in table.refused("reroll Ila --bond Oren")
    assert [each["entry"] for each in table.json(f"undo --dry-run {bond}")["ripples"]] == [bond + 2]
    table.given("undo")
    assert (table.sheet("Witch", "blood"), table.sheet("Oren", "bonds")["Ila"]["minor"]) == (8, 1)


def test_house_rules_hold_from_where_they_change(table):
    table.given("""
        check Ila weaponry careful --dice 6
        upgrade Ila blood
        rule upgrade-cost 1
        rule upgrade-steps 2
        check Ila weaponry careful --dice 6
    """)
    assert table.when("upgrade Ila blood")["grade"] == "success"
    assert (table.sheet("Ila", "blood"), table.findings()) == (4, [])


def position(table):
    status = table.status()
    return status["round"], status["turn"]


def test_undoing_a_turn_keeps_the_position(table):
    first = table.given("conflict start Ila=stand Oren=act Witch=attack\nnext")
    table.given(f"next\nundo {first}")
    assert (position(table), table.when("next")["round"]) == ((1, "Witch"), 2)


def test_undoing_an_omen_ripples_into_an_advance(table):
    omen = table.given("clock set 12\nomen add Wells\nomen add Birds")
    advance = table.given("clock advance --dice 2,6")
    assert [each["entry"] for each in table.json(f"undo --dry-run {omen}")["ripples"]] == [advance]
    table.given(f"undo --rejudge {omen}")
    assert table.status()["moments"] == 11
