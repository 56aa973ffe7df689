"""Health, armour, shields, dying, rests and fatigue."""

import pytest


@pytest.mark.parametrize(
    ("armor", "taken", "speed"), [("none", 9, 13), ("light", 6, 13), ("medium", 4, 11), ("heavy", 1, 9), (12, 0, 13)]
)
def test_armour(table, armor, taken, speed):
    table.given(f"set Aria armor={armor}\ndamage Aria 9")
    assert table.sheet("Aria", "health", "speed") == (30 - taken, speed)
    assert table.when("damage Aria 2d6+1 --dice 1,2 --penetrating")["damage"] == 4


def test_untrained_armour_hinders_dexterity_tests_and_initiative_but_not_defense(table):
    table.given("set Aria armor=heavy")
    assert table.when("test Aria dex --dice 1,2,3")["total"] == 9
    table.given('set Aria trained="Heavy Blades, medium armor"')
    assert table.when("test Aria dex --dice 1,2,3")["total"] == 5
    assert table.when("test Aria str --dice 1,2,3")["total"] == 8
    assert table.when("encounter start Aria --dice 1,2,3")["initiative"] == [{"name": "Aria", "total": 5}]
    assert table.sheet("Aria", "defense") == 13


@pytest.mark.parametrize(("shield", "bonus"), [("light", 1), ("medium", 2), ("heavy", 3)])
def test_a_shield_gives_only_1_without_training(table, shield, bonus):
    table.given(f"set Aria shield={shield}")
    assert table.sheet("Aria", "defense") == 13 + bonus
    table.given("set Aria trained-=shield")
    assert table.sheet("Aria", "defense") == 14


def test_health_stays_between_0_and_its_maximum(table):
    table.given("damage Aria 5\nheal Aria 50")
    assert table.sheet("Aria", "health") == 30
    table.given("damage Aria 99")
    assert table.sheet("Aria", "health", "state") == (0, "dying")
    table.given("heal Aria 1d6 --dice 2")
    assert table.sheet("Aria", "health", "state") == (2, "standing")


def test_a_new_maximum_raises_health_as_much(table):
    table.given("damage Aria 10\nset Aria level=4 max_health=36")
    assert table.sheet("Aria", "health") == 26
    assert "max_health=40" in table.refused("set Aria health=40")


def test_an_npc_dies_at_0_and_a_major_one_is_dying(table):
    table.given("add Ulric kind=major health=5\ndamage Ulric 5\ndamage Bandit 30")
    assert (table.sheet("Ulric", "state"), table.sheet("Bandit", "state")) == ("dying", "dead")
    assert "cannot be healed" in table.refused("heal Bandit 5")


def test_the_dying_can_only_talk(table):
    table.given("damage Aria 30\nact Aria talk")
    for line in ("test Aria dex", "attack Aria Bandit", "act Aria move"):
        assert "Aria is dying" in table.refused(line)


def test_a_breather_comes_once_until_an_encounter_or_sleep(table):
    table.given("damage Aria 29\nrest breather Aria")
    assert table.sheet("Aria", "health") == 11
    assert "has had a breather" in table.refused("rest breather Aria")
    table.given("encounter start Aria")
    assert "during an encounter" in table.refused("rest breather Aria")
    table.given("encounter end\nrest breather Aria\ndamage Aria 20\nrest sleep")
    assert table.sheet("Aria", "health") == 16
    table.given("rule breathers 2\nrest breather Aria\ndamage Aria 20\nrest breather Aria")
    assert table.sheet("Aria", "health") == 16


def test_a_rest_with_no_names_is_for_the_heroes_who_can_take_it(table):
    table.given("damage Aria 30\ndamage Kel 15\ndamage Bandit 15")
    assert "0 Health" in table.refused("rest breather Aria")
    assert table.when("rest breather")["rested"] == ["Kel"]
    assert table.text("rest sleep") == (
        "#10 The party takes a night's sleep. Aria: Health 0 → 15, now standing. Kel: Health 15 → 20.\n"
    )


@pytest.mark.parametrize(("levels", "speed"), [(1, 13), (2, 6), (3, 6)])
def test_fatigue_lowers_tests_and_speed(table, levels, speed):
    table.given(f"fatigue add Aria {levels}")
    assert table.when("test Aria dex --dice 1,2,3")["total"] == 9 - levels
    assert table.sheet("Aria", "speed", "state") == (speed, "standing")


@pytest.mark.parametrize("cure", ["heal Aria 1", "rest light", "act Kel wake Aria"])
def test_exhaustion_below_half_health_knocks_out(table, cure):
    table.given("damage Aria 16\nfatigue add Aria 3")
    assert table.sheet("Aria", "state") == "unconscious"
    table.given(cure)
    assert table.sheet("Aria", "state") == "standing"


def test_the_fourth_level_is_dying_and_healing_returns_to_the_third(table):
    table.given("fatigue add Aria 9")
    assert table.sheet("Aria", "fatigue", "health", "state") == (4, 0, "dying")
    table.given("heal Aria 2")
    assert table.sheet("Aria", "fatigue", "health", "state") == (3, 2, "standing")


@pytest.mark.parametrize(("rest", "clears", "heals"), [("breather", 1, 10), ("light", 2, 0), ("sleep", 3, 15)])
@pytest.mark.parametrize("levels", [1, 2, 3])
def test_a_rest_clears_all_fatigue_or_none(table, rest, clears, heals, levels):
    table.given(f"fatigue add Aria {levels}\ndamage Aria 20\nrest {rest} Aria")
    assert table.sheet("Aria", "fatigue", "health") == (0 if levels <= clears else levels, 10 + heals)


def test_a_fatigue_test(table):
    assert table.when("fatigue test Aria --tn 11 --dice 4,4,2")["stunt_points"] == 0
    assert table.when("fatigue test Aria --tn 11 --test stamina --dice 1,3,4")["total"] == 10
    assert table.sheet("Aria", "fatigue") == 1


def test_a_rest_does_not_dwell_on_the_cap(table):
    table.given("fatigue add Aria")
    assert table.text("rest sleep Aria") == "#7 Aria takes a night's sleep. Aria: fatigue 1 → 0.\n"
