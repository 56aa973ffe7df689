"""Corrections in a Redwood campaign, and what they reach."""

import pytest


@pytest.mark.parametrize(
    ("follow_up", "damage"),
    [("cost Puka", 4), ("exert Puka --reroll --reroll-dice 12 --damage-dice 2,3", 5), ("cost Puka --damage 9", 7)],
)
def test_a_miss_can_become_a_hit_and_a_miss_again(table, follow_up, damage):
    table.given("attack Puka Bear grit --dice 15 --damage-dice 6")
    assert table.when(follow_up)["damage"] == damage
    table.given("undo")
    assert (table.sheet("Bear", "hp"), table.findings()) == (30, [])


def test_an_attack_is_judged_again_on_its_dice_when_a_condition_goes(table):
    condition = table.given("condition add Bear vulnerable")
    table.given(f"attack Puka Bear grit --dice 5,19 --damage-dice 3,7\nundo --rejudge {condition}")
    assert (table.sheet("Bear", "hp"), table.findings()) == (29, [])


def test_corrections_reach_usage_dice(table):
    added = table.given("usage add Torch d6")
    table.given("usage roll Torch --dice 6\nusage roll Torch --dice 1\nusage roll Torch --dice 2")
    assert "spent" in table.refused("usage roll Torch")
    table.given(f"undo {added + 2}")
    assert (table.status()["usage"], table.findings()) == ({"Torch": 4}, [])
    table.given(f"amend {added} usage add Candle d4")
    assert (table.status()["usage"], table.findings()) == ({"Candle": 0}, [])
    assert "--cascade" in table.refused(f"undo {added}")
    assert "no usage die" in table.refused("usage add Rope d7")
