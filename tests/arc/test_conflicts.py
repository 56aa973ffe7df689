"""The rules of conflicts."""

import pytest
from rosebook.events.arc import commands as c
from rule_tests import add, set_keys


def plans(**categories):
    return tuple(c.Plan((name,), category) for name, category in categories.items())


def test_plans_give_the_order(play):
    play.given(
        add("Crow", count=2), c.StartConflict(plans(Ila="move", Oren="spell", Crow="attack", c2="act", Witch="stand"))
    )
    assert play.table("order") == ["Witch", "Crow 2", "Crow 1", "Oren", "Ila"]
    assert play.table("round", "turn") == (1, "Witch")
    assert [play.when(c.Next()).result["turn"] for _ in range(5)] == ["Crow 2", "Crow 1", "Oren", "Ila", "Witch"]
    assert play.table("round", "turn") == (2, "Witch")
    assert "during a conflict" in play.refused(c.Rest("short", ("Ila",)))
    assert play.given(c.EndConflict()).table("round", "turn") == (None, None)


def test_a_changed_plan_gives_nobody_two_turns(play):
    play.given(c.StartConflict(plans(Ila="stand", Oren="act", Witch="attack")), c.Next(), c.Declare(plans(Ila="move")))
    assert [play.when(c.Next()).result["turn"] for _ in range(2)] == ["Witch", "Oren"]


def test_the_fallen_and_the_departed_are_skipped(play):
    play.given(c.StartConflict(plans(Ila="stand", Oren="act", Witch="attack")), set_keys("Oren", state="fallen"))
    assert play.when(c.Next()).result == {"round": 1, "turn": "Witch"}
    play.given(c.LeaveConflict(("Ila",)))
    assert play.when(c.Next()).result == {"round": 2, "turn": "Witch"}


@pytest.mark.parametrize(
    ("attack", "tn"),
    [
        (c.Attack("Witch", "Ila", "physique", "careful"), 3),
        (c.Attack("Witch", "Ila", "physique", "careful", far=True), 4),
        (c.Attack("Ila", "Witch", "weaponry", "careful"), 3),
    ],
)
def test_standing_ground_hinders_enemies(play, attack, tn):
    play.given(c.StartConflict(plans(Ila="attack", Oren="stand", Witch="attack")))
    assert play.when(attack).result["tn"] == tn
