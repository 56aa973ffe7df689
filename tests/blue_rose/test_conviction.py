"""Conviction: the pool, its gains and every spend."""

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import SetRule
from rule_tests import add


@pytest.mark.parametrize(("level", "pool"), [(1, 3), (2, 3), (3, 4), (4, 4), (5, 5), (20, 12)])
def test_the_pool_by_level(play, level, pool):
    play.given(add("Wren", level=level))
    assert play.sheet("Wren", "conviction", "max_conviction") == (pool, pool)


def test_npcs_have_none(play):
    assert play.sheet("Bandit", "max_conviction") == 0
    assert "NPCs have no Conviction" in play.refused(c.SpendConviction("Bandit", "dodge"))


def test_a_gain_at_the_cap_changes_nothing_and_says_so(table):
    assert "stays at 4" in table.text("conviction gain Aria --for destiny")
    table.given("conviction spend Aria other")
    assert table.when("conviction gain Aria --for fate")["conviction"] == 4


def test_an_empty_pool_refuses_and_never_goes_below_0(table):
    table.given("set Aria conviction=0")
    assert "no Conviction left" in table.refused("conviction spend Aria dodge")
    table.given("conviction spend Aria dodge --overrule 'a gift'")
    assert table.sheet("Aria", "conviction", "defense") == (0, 15)


def test_a_reroll_keeps_the_better(play):
    play.given(c.Test("Aria", "dex", tn=13, dice=(4, 4, 3)))
    assert play.when(c.SpendConviction("Aria", "reroll", dice=(1, 2, 3))).result["total"] == 14
    assert play.when(c.SpendConviction("Aria", "reroll", total=17)).result["total"] == 17


def test_a_rerolled_miss_hits_and_undo_makes_it_miss_again(table):
    table.given("attack Aria Bandit --dice 1,2,3 --damage-dice 6,6")
    assert table.when("conviction spend Aria reroll --dice 4,5,6")["damage"] == 9
    table.given("undo")
    assert (table.sheet("Bandit", "health"), table.sheet("Aria", "conviction")) == (25, 4)


@pytest.mark.parametrize(
    "command",
    [
        c.SpendConviction("Aria", "reroll", damage_dice=(6, 6), total=15),
        c.SpendConviction("Aria", "reroll", called_damage=14, total=15),
    ],
)
def test_a_reroll_takes_the_damage_that_it_calls_for(play, command):
    play.given(SetRule("dice", "table"), c.Attack("Aria", "Bandit", total=5))
    assert "--damage" in play.refused(c.SpendConviction("Aria", "reroll", total=15))
    assert play.when(command).result["damage"] == 9


def test_a_reroll_of_an_arcanum_or_of_its_fatigue_test(play):
    play.given(
        c.Damage("Aria", "20"),
        c.Cast(
            "Kel",
            "Cure",
            test="healing",
            tn=15,
            fatigue_tn=11,
            targets=("Aria",),
            heal="2d6",
            fatigue_dice=(1, 2, 3),
            dice=(1, 2, 3),
        ),
        c.SpendConviction("Kel", "reroll", heal_dice=(3, 4), dice=(4, 5, 6)),
    )
    assert (play.sheet("Aria", "health"), play.sheet("Kel", "fatigue")) == (17, 1)
    assert "no corruption test" in play.refused(c.SpendConviction("Kel", "reroll", roll="corruption"))
    play.given(c.SpendConviction("Kel", "reroll", roll="fatigue", dice=(4, 5, 6)))
    assert play.sheet("Kel", "fatigue") == 0


def test_a_reroll_of_a_test_made_in_anothers_entry(play):
    play.given(
        c.Attack("Bandit", "Aria", dice=(6, 6, 2), damage_dice=(1, 1)),
        c.Stunt("Bandit", "taunt", dice=(4, 5, 3), vs_dice=((1, 2, 3),)),
        c.SpendConviction("Aria", "reroll", dice=(6, 5, 4)),
    )
    assert play.sheet("Aria", "effects") == []


def test_a_reroll_of_initiative(fight):
    fight.given(c.SpendConviction("Kel", "reroll", total=30))
    assert fight.table()["order"] == ["Kel", "Aria", "Bandit"]
    fight.given(c.Act("Kel", "move"))
    assert "too late" in fight.refused(c.SpendConviction("Aria", "reroll"))


def test_a_reroll_needs_a_fresh_test(play):
    assert "no test to reroll" in play.refused(c.SpendConviction("Aria", "reroll"))
    play.given(c.Test("Aria", "dex", dice=(3, 3, 3)), c.Stunt("Aria", "bon-mot"))
    assert "bought stunts" in play.refused(c.SpendConviction("Aria", "reroll"))


def test_a_dodge_lasts_until_the_next_turn_and_is_once_a_round(fight):
    fight.given(c.SpendConviction("Aria", "dodge"), c.Next(cast=("Bandit",)))
    assert fight.sheet("Aria", "defense") == 15
    assert "once a round" in fight.refused(c.SpendConviction("Aria", "dodge"))
    fight.given(c.SpendConviction("Aria", "recover"), c.Next())
    assert fight.sheet("Aria", "defense") == 13
    fight.given(c.SpendConviction("Aria", "dodge"))
    assert fight.sheet("Aria", "conviction") == 1


def test_a_surge_is_one_more_action_this_turn(fight):
    fight.given(c.Act("Aria", "run"), c.SpendConviction("Aria", "surge"), c.Act("Aria", "run"))
    assert "no major action left" in fight.refused(c.Act("Aria", "run"))
    fight.given(c.Next(cast=("Aria",)), c.Act("Aria", "run"))
    assert "no major action left" in fight.refused(c.Act("Aria", "run"))


def test_recovering_heals_as_a_breather_but_not_at_0(play):
    play.given(c.Damage("Aria", "20"), c.SpendConviction("Aria", "recover"))
    assert play.sheet("Aria", "health") == 20
    play.given(c.Damage("Aria", "20"))
    assert "stabilize" in play.refused(c.SpendConviction("Aria", "recover"))


def test_stabilizing_stops_the_clock_until_the_next_wound(fight):
    assert "not dying" in fight.refused(c.SpendConviction("Kel", "stabilize"))
    fight.given(c.Damage("Kel", "50"), c.SpendConviction("Kel", "stabilize"), *[c.Next(cast=("Kel",))] * 5)
    assert fight.sheet("Kel", "state", "dies_in_round") == ("dying", None)
    fight.given(c.Damage("Kel", "5"))
    assert fight.sheet("Kel", "dies_in_round") == 7


def test_resisting_ends_the_urge_of_fate(play):
    assert "no corruption" in play.refused(c.SpendConviction("Aria", "resist"))
    play.given(c.AddCorruption("Aria"), c.ResistFate("Aria", dice=(1, 2, 3)), c.SpendConviction("Aria", "resist"))
    assert play.sheet("Aria", "effects") == []


def test_house_rules_hold_from_their_entry_on(play):
    play.given(
        SetRule("conviction-base", "5"),
        SetRule("conviction-levels", "1"),
        SetRule("dodge", "3"),
        SetRule("recover", "1"),
        c.Damage("Aria", "20"),
        c.SpendConviction("Aria", "dodge"),
        c.SpendConviction("Aria", "recover"),
    )
    assert play.sheet("Aria", "max_conviction", "defense", "health") == (7, 16, 16)
