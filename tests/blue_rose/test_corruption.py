"""Corruption: its tests, its penalty, its ends, and the ways back."""


def test_a_failed_test_adds_a_point_and_makes_the_next_harder(table):
    assert table.when("corruption test Aria --tn 13 --dice 4,4,4")["stunt_points"] == 0
    table.given("corruption test Aria --tn 13 --dice 3,4,4")
    assert table.when("corruption test Aria --tn 13 --dice 4,4,4")["total"] == 12
    assert table.sheet("Aria", "corruption") == 2


def test_the_penalty_reaches_rests_and_the_dying_clock_but_not_maximum_health(table):
    table.given("corruption add Aria 2\ndamage Aria 20\nrest breather Aria")
    abilities = table.sheet("Aria", "abilities")
    assert (abilities["constitution"], abilities["willpower"], abilities["dexterity"]) == (0, -1, 3)
    assert table.sheet("Aria", "health", "max_health") == (18, 30)
    table.given("encounter start Aria\ndamage Aria 30")
    assert table.sheet("Aria", "dies_in_round") == 3


def test_the_urge_of_fate_holds_for_the_scene(table):
    table.given("corruption add Aria")
    assert table.when("corruption resist Aria --dice 3,4,4")["success"] is True
    assert table.when("corruption resist Aria --dice 3,3,4")["success"] is False
    assert table.sheet("Aria", "effects") == ["Urge of Fate: follows their Fate for the scene"]
    table.given("scene Dawn")
    assert table.sheet("Aria", "effects") == []


def test_both_ends_come_below_minus_5(table):
    table.given("corruption add Aria 6\ncorruption add Kel 5")
    assert (table.sheet("Aria", "state"), table.sheet("Kel", "state")) == ("standing", "standing")
    table.given("corruption add Aria\ncorruption add Kel")
    assert (table.sheet("Aria", "state"), table.sheet("Kel", "state")) == ("consumed", "dead")
    assert "consumed" in table.refused("test Aria dex")


def test_embracing_ends_the_penalty_and_destinys_conviction_until_it_is_renounced(table):
    assert "no corruption" in table.refused("corruption embrace Aria")
    table.given("corruption add Aria 3\ncorruption embrace Aria\nconviction gain Aria --for fate")
    assert table.sheet("Aria", "abilities")["willpower"] == 1
    assert "renounce" in table.refused("conviction gain Aria --for destiny --redeem")
    table.given("corruption renounce Aria\nconviction gain Aria --for destiny")
    assert table.sheet("Aria", "abilities")["willpower"] == -2


def test_ten_forgone_points_redeem_one(table):
    assert "no corruption" in table.refused("conviction gain Aria --for destiny --redeem")
    table.given("corruption add Aria 2\nset Aria conviction=1\n" + "conviction gain Aria --for destiny --redeem\n" * 9)
    assert table.sheet("Aria", "corruption", "redemption", "conviction") == (2, 9, 1)
    assert "Destiny" in table.refused("conviction gain Aria --for fate --redeem")
    table.given("conviction gain Aria --for destiny --redeem")
    assert table.sheet("Aria", "corruption", "redemption") == (1, 0)
