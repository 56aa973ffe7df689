"""Health, armour, shields, dying, rests and fatigue."""

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import SetRule
from rule_tests import add, set_keys


@pytest.mark.parametrize(
    ("armor", "taken", "speed"), [("none", 9, 13), ("light", 6, 13), ("medium", 4, 11), ("heavy", 1, 9), (12, 0, 13)]
)
def test_armour(play, armor, taken, speed):
    play.given(set_keys("Aria", armor=armor), c.Damage("Aria", "9"))
    assert play.sheet("Aria", "health", "speed") == (30 - taken, speed)
    assert play.when(c.Damage("Aria", "2d6+1", penetrating=True, dice=(1, 2))).result["damage"] == 4


def test_untrained_armour_hinders_dexterity_tests_and_initiative_but_not_defense(play):
    play.given(set_keys("Aria", armor="heavy"))
    assert play.when(c.Test("Aria", "dex", dice=(1, 2, 3))).result["total"] == 9
    play.given(set_keys("Aria", trained="Heavy Blades, medium armor"))
    assert play.when(c.Test("Aria", "dex", dice=(1, 2, 3))).result["total"] == 5
    assert play.when(c.Test("Aria", "str", dice=(1, 2, 3))).result["total"] == 8
    assert play.when(c.StartEncounter(("Aria",), rolls=(c.Initiative((), dice=(1, 2, 3)),))).result["initiative"] == [
        {"name": "Aria", "total": 5}
    ]
    assert play.sheet("Aria", "defense") == 13


@pytest.mark.parametrize(("shield", "bonus"), [("light", 1), ("medium", 2), ("heavy", 3)])
def test_a_shield_gives_only_1_without_training(play, shield, bonus):
    play.given(set_keys("Aria", shield=shield))
    assert play.sheet("Aria", "defense") == 13 + bonus
    play.given(set_keys("Aria", {"trained-": "shield"}))
    assert play.sheet("Aria", "defense") == 14


def test_health_stays_between_0_and_its_maximum(play):
    play.given(c.Damage("Aria", "5"), c.Heal("Aria", "50"))
    assert play.sheet("Aria", "health") == 30
    play.given(c.Damage("Aria", "99"))
    assert play.sheet("Aria", "health", "state") == (0, "dying")
    play.given(c.Heal("Aria", "1d6", dice=(2,)))
    assert play.sheet("Aria", "health", "state") == (2, "standing")


def test_a_new_maximum_raises_health_as_much(play):
    play.given(c.Damage("Aria", "10"), set_keys("Aria", level=4, max_health=36))
    assert play.sheet("Aria", "health") == 26
    assert "max_health=40" in play.refused(set_keys("Aria", health=40))


def test_an_npc_dies_at_0_and_a_major_one_is_dying(play):
    play.given(add("Ulric", kind="major", health=5), c.Damage("Ulric", "5"), c.Damage("Bandit", "30"))
    assert (play.sheet("Ulric", "state"), play.sheet("Bandit", "state")) == ("dying", "dead")
    assert "cannot be healed" in play.refused(c.Heal("Bandit", "5"))


def test_the_dying_can_only_talk(table):
    table.given("damage Aria 30\nact Aria talk")
    for line in ("test Aria dex", "attack Aria Bandit", "act Aria move"):
        assert "Aria is dying" in table.refused(line)


def test_a_breather_comes_once_until_an_encounter_or_sleep(play):
    play.given(c.Damage("Aria", "29"), c.Rest("breather", cast=("Aria",)))
    assert play.sheet("Aria", "health") == 11
    assert "has had a breather" in play.refused(c.Rest("breather", cast=("Aria",)))
    play.given(c.StartEncounter(("Aria",)))
    assert "during an encounter" in play.refused(c.Rest("breather", cast=("Aria",)))
    play.given(c.EndEncounter(), c.Rest("breather", cast=("Aria",)), c.Damage("Aria", "20"), c.Rest("sleep"))
    assert play.sheet("Aria", "health") == 16
    play.given(
        SetRule("breathers", "2"),
        c.Rest("breather", cast=("Aria",)),
        c.Damage("Aria", "20"),
        c.Rest("breather", cast=("Aria",)),
    )
    assert play.sheet("Aria", "health") == 16


def test_a_rest_with_no_names_is_for_the_heroes_who_can_take_it(table):
    table.given("damage Aria 30\ndamage Kel 15\ndamage Bandit 15")
    assert "0 Health" in table.refused("rest breather Aria")
    assert table.when("rest breather")["rested"] == ["Kel"]
    assert table.text("rest sleep") == (
        "#10 The party takes a night's sleep.\n    Aria: Health 0 → 15, now standing.\n    Kel: Health 15 → 20.\n"
    )


@pytest.mark.parametrize(("levels", "speed"), [(1, 13), (2, 6), (3, 6)])
def test_fatigue_lowers_tests_and_speed(play, levels, speed):
    play.given(c.AddFatigue("Aria", amount=levels))
    assert play.when(c.Test("Aria", "dex", dice=(1, 2, 3))).result["total"] == 9 - levels
    assert play.sheet("Aria", "speed", "state") == (speed, "standing")


@pytest.mark.parametrize("command", [c.Heal("Aria", "1"), c.Rest("light"), c.Act("Kel", "wake", detail="Aria")])
def test_exhaustion_below_half_health_knocks_out(play, command):
    play.given(c.Damage("Aria", "16"), c.AddFatigue("Aria", amount=3))
    assert play.sheet("Aria", "state") == "unconscious"
    play.given(command)
    assert play.sheet("Aria", "state") == "standing"


def test_the_fourth_level_is_dying_and_healing_returns_to_the_third(play):
    play.given(c.AddFatigue("Aria", amount=9))
    assert play.sheet("Aria", "fatigue", "health", "state") == (4, 0, "dying")
    play.given(c.Heal("Aria", "2"))
    assert play.sheet("Aria", "fatigue", "health", "state") == (3, 2, "standing")


@pytest.mark.parametrize(("rest", "clears", "heals"), [("breather", 1, 10), ("light", 2, 0), ("sleep", 3, 15)])
@pytest.mark.parametrize("levels", [1, 2, 3])
def test_a_rest_clears_all_fatigue_or_none(play, rest, clears, heals, levels):
    play.given(c.AddFatigue("Aria", amount=levels), c.Damage("Aria", "20"), c.Rest(rest, cast=("Aria",)))
    assert play.sheet("Aria", "fatigue", "health") == (0 if levels <= clears else levels, 10 + heals)


def test_a_fatigue_test(play):
    assert play.when(c.FatigueTest("Aria", 11, dice=(4, 4, 2))).result["stunt_points"] == 0
    assert play.when(c.FatigueTest("Aria", 11, what="stamina", dice=(1, 3, 4))).result["total"] == 10
    assert play.sheet("Aria", "fatigue") == 1


def test_a_rest_does_not_dwell_on_the_cap(table):
    table.given("fatigue add Aria")
    assert table.text("rest sleep Aria") == "#7 Aria takes a night's sleep. Aria: fatigue 1 → 0.\n"
