"""Conviction: the pool, its gains and every spend."""

import pytest


@pytest.mark.parametrize(("level", "pool"), [(1, 3), (2, 3), (3, 4), (4, 4), (5, 5), (20, 12)])
def test_the_pool_by_level(table, level, pool):
    table.given(f"add Wren level={level}")
    assert table.sheet("Wren", "conviction", "max_conviction") == (pool, pool)


def test_npcs_have_none(table):
    assert table.sheet("Bandit", "max_conviction") == 0
    assert "NPCs have no Conviction" in table.refused("conviction spend Bandit dodge")


def test_a_gain_at_the_cap_changes_nothing_and_says_so(table):
    assert "stays at 4" in table.text("conviction gain Aria --for destiny")
    table.given("conviction spend Aria other")
    assert table.when("conviction gain Aria --for fate")["conviction"] == 4


def test_an_empty_pool_refuses_and_never_goes_below_0(table):
    table.given("set Aria conviction=0")
    assert "no Conviction left" in table.refused("conviction spend Aria dodge")
    table.given("conviction spend Aria dodge --overrule 'a gift'")
    assert table.sheet("Aria", "conviction", "defense") == (0, 15)


def test_a_reroll_keeps_the_better(table):
    table.given("test Aria dex --tn 13 --dice 4,4,3")
    assert table.when("conviction spend Aria reroll --dice 1,2,3")["total"] == 14
    assert table.when("conviction spend Aria reroll --total 17")["total"] == 17


def test_a_rerolled_miss_hits_and_undo_makes_it_miss_again(table):
    table.given("attack Aria Bandit --dice 1,2,3 --damage-dice 6,6")
    assert table.when("conviction spend Aria reroll --dice 4,5,6")["damage"] == 9
    table.given("undo")
    assert (table.sheet("Bandit", "health"), table.sheet("Aria", "conviction")) == (25, 4)


@pytest.mark.parametrize("damage", ["--damage-dice 6,6", "--damage 14"])
def test_a_reroll_takes_the_damage_that_it_calls_for(table, damage):
    table.given("rule dice table\nattack Aria Bandit --total 5")
    assert "--damage" in table.refused("conviction spend Aria reroll --total 15")
    assert table.when(f"conviction spend Aria reroll --total 15 {damage}")["damage"] == 9


def test_a_reroll_of_an_arcanum_or_of_its_fatigue_test(table):
    table.given("""
        damage Aria 20
        cast Kel Cure --test healing --tn 15 --fatigue-tn 11 --target Aria --heal 2d6 --dice 1,2,3 --fatigue-dice 1,2,3
        conviction spend Kel reroll --dice 4,5,6 --heal-dice 3,4
    """)
    assert (table.sheet("Aria", "health"), table.sheet("Kel", "fatigue")) == (17, 1)
    assert "no corruption test" in table.refused("conviction spend Kel reroll --roll corruption")
    table.given("conviction spend Kel reroll --roll fatigue --dice 4,5,6")
    assert table.sheet("Kel", "fatigue") == 0


def test_a_reroll_of_a_test_made_in_anothers_entry(table):
    table.given("""
        attack Bandit Aria --dice 6,6,2 --damage-dice 1,1
        stunt Bandit taunt --dice 4,5,3 --vs-dice 1,2,3
        conviction spend Aria reroll --dice 6,5,4
    """)
    assert table.sheet("Aria", "effects") == []


def test_a_reroll_of_initiative(fight):
    fight.given("conviction spend Kel reroll --total 30")
    assert fight.status()["order"] == ["Kel", "Aria", "Bandit"]
    fight.given("act Kel move")
    assert "too late" in fight.refused("conviction spend Aria reroll")


def test_a_reroll_needs_a_fresh_test(table):
    assert "no test to reroll" in table.refused("conviction spend Aria reroll")
    table.given("test Aria dex --dice 3,3,3\nstunt Aria bon-mot")
    assert "bought stunts" in table.refused("conviction spend Aria reroll")


def test_a_dodge_lasts_until_the_next_turn_and_is_once_a_round(fight):
    fight.given("conviction spend Aria dodge\nnext Bandit")
    assert fight.sheet("Aria", "defense") == 15
    assert "once a round" in fight.refused("conviction spend Aria dodge")
    fight.given("conviction spend Aria recover\nnext")
    assert fight.sheet("Aria", "defense") == 13
    fight.given("conviction spend Aria dodge")
    assert fight.sheet("Aria", "conviction") == 1


def test_a_surge_is_one_more_action_this_turn(fight):
    fight.given("act Aria run\nconviction spend Aria surge\nact Aria run")
    assert "no major action left" in fight.refused("act Aria run")
    fight.given("next Aria\nact Aria run")
    assert "no major action left" in fight.refused("act Aria run")


def test_recovering_heals_as_a_breather_but_not_at_0(table):
    table.given("damage Aria 20\nconviction spend Aria recover")
    assert table.sheet("Aria", "health") == 20
    table.given("damage Aria 20")
    assert "stabilize" in table.refused("conviction spend Aria recover")


def test_stabilizing_stops_the_clock_until_the_next_wound(fight):
    assert "not dying" in fight.refused("conviction spend Kel stabilize")
    fight.given("damage Kel 50\nconviction spend Kel stabilize\n" + "next Kel\n" * 5)
    assert fight.sheet("Kel", "state", "dies_in_round") == ("dying", None)
    fight.given("damage Kel 5")
    assert fight.sheet("Kel", "dies_in_round") == 7


def test_resisting_ends_the_urge_of_fate(table):
    assert "no corruption" in table.refused("conviction spend Aria resist")
    table.given("corruption add Aria\ncorruption resist Aria --dice 1,2,3\nconviction spend Aria resist")
    assert table.sheet("Aria", "effects") == []


def test_house_rules_hold_from_their_entry_on(table):
    table.given("""
        rule conviction-base 5
        rule conviction-levels 1
        rule dodge 3
        rule recover 1
        damage Aria 20
        conviction spend Aria dodge
        conviction spend Aria recover
    """)
    assert table.sheet("Aria", "max_conviction", "defense", "health") == (7, 16, 16)
