"""Corruption: its tests, its penalty, its ends, and the ways back."""

from rosebook.events.blue_rose import commands as c
from rosebook.events.common import Scene
from rule_tests import set_keys


def test_a_failed_test_adds_a_point_and_makes_the_next_harder(play):
    assert play.when(c.CorruptionTest("Aria", 13, dice=(4, 4, 4))).result["stunt_points"] == 0
    play.given(c.CorruptionTest("Aria", 13, dice=(3, 4, 4)))
    assert play.when(c.CorruptionTest("Aria", 13, dice=(4, 4, 4))).result["total"] == 12
    assert play.sheet("Aria", "corruption") == 2


def test_the_penalty_reaches_rests_and_the_dying_clock_but_not_maximum_health(play):
    play.given(c.AddCorruption("Aria", amount=2), c.Damage("Aria", "20"), c.Rest("breather", cast=("Aria",)))
    abilities = play.sheet("Aria", "abilities")
    assert (abilities["constitution"], abilities["willpower"], abilities["dexterity"]) == (0, -1, 3)
    assert play.sheet("Aria", "health", "max_health") == (18, 30)
    play.given(c.StartEncounter(("Aria",)), c.Damage("Aria", "30"))
    assert play.sheet("Aria", "dies_in_round") == 3


def test_the_urge_of_fate_holds_for_the_scene(play):
    play.given(c.AddCorruption("Aria"))
    assert play.when(c.ResistFate("Aria", dice=(3, 4, 4))).result["success"] is True
    assert play.when(c.ResistFate("Aria", dice=(3, 3, 4))).result["success"] is False
    assert play.sheet("Aria", "effects") == ["Urge of Fate: follows their Fate for the scene"]
    play.given(Scene("Dawn"))
    assert play.sheet("Aria", "effects") == []


def test_both_ends_come_below_minus_5(play):
    play.given(c.AddCorruption("Aria", amount=6), c.AddCorruption("Kel", amount=5))
    assert (play.sheet("Aria", "state"), play.sheet("Kel", "state")) == ("standing", "standing")
    play.given(c.AddCorruption("Aria"), c.AddCorruption("Kel"))
    assert (play.sheet("Aria", "state"), play.sheet("Kel", "state")) == ("consumed", "dead")
    assert "consumed" in play.refused(c.Test("Aria", "dex"))


def test_embracing_ends_the_penalty_and_destinys_conviction_until_it_is_renounced(play):
    assert "no corruption" in play.refused(c.Embrace("Aria"))
    play.given(c.AddCorruption("Aria", amount=3), c.Embrace("Aria"), c.GainConviction("Aria", reason="fate"))
    assert play.sheet("Aria", "abilities")["willpower"] == 1
    assert "renounce" in play.refused(c.GainConviction("Aria", reason="destiny", redeem=True))
    play.given(c.Renounce("Aria"), c.GainConviction("Aria", reason="destiny"))
    assert play.sheet("Aria", "abilities")["willpower"] == -2


def test_ten_forgone_points_redeem_one(play):
    assert "no corruption" in play.refused(c.GainConviction("Aria", reason="destiny", redeem=True))
    play.given(
        c.AddCorruption("Aria", amount=2),
        set_keys("Aria", conviction=1),
        *[c.GainConviction("Aria", reason="destiny", redeem=True)] * 9,
    )
    assert play.sheet("Aria", "corruption", "redemption", "conviction") == (2, 9, 1)
    assert "Destiny" in play.refused(c.GainConviction("Aria", reason="fate", redeem=True))
    play.given(c.GainConviction("Aria", reason="destiny", redeem=True))
    assert play.sheet("Aria", "corruption", "redemption") == (1, 0)
