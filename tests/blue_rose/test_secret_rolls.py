"""A secret roll beside a character's open one."""

import pytest


@pytest.fixture
def hit(table):
    table.given("add Orc kind=npc health=40 defense=5\nattack Aria Orc --dice 3,3,4 --damage-dice 1,1")
    return table


@pytest.mark.parametrize("secret", ["test Aria seeing --tn 15 --dice 1,2,3", "act Aria defend"])
def test_it_leaves_the_open_stunt_points_even_once_revealed(hit, secret):
    health, entry = hit.sheet("Orc", "health"), hit.given(f"{secret} --secret")
    hit.given("stunt Aria mighty-blow --dice 5")
    assert hit.sheet("Orc", "health") == health - 5
    assert hit.json("sheet Aria --players")["stunt_points"] == 2
    hit.text(f"reveal {entry}")
    assert hit.sheet("Aria", "stunt_points") == 2


def test_a_secret_stunt_goes_to_the_secret_roll(hit):
    hit.given("test Aria seeing --tn 5 --dice 6,6,6 --secret")
    assert "--secret" in hit.refused("stunt Aria enrage")
    assert hit.when("stunt Aria enrage --secret")["stunt_points"] == 1
    assert hit.when("stunt Aria pierce-armor")["stunt_points"] == 2


def test_a_reroll_goes_to_the_test_of_its_own_secrecy(table):
    in_the_open = table.given("test Aria dex --tn 15 --dice 1,2,3")
    in_secret = table.given("test Aria per --tn 15 --dice 1,2,3 --secret")
    table.given("conviction spend Aria reroll --dice 6,5,4\nconviction spend Aria reroll --dice 4,6,5 --secret")
    assert "6 5 [4]" in table.text(f"show {in_the_open}")
    assert "4 6 [5]" in table.text(f"show {in_secret}")
