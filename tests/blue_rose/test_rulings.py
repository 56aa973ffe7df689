"""House rulings, and differences that are no finding."""

from rosebook.events.blue_rose import commands as c
from rosebook.events.common import Scene, SetRule
from rule_tests import add, set_keys


def test_the_resisting_side_wins_stunt_points_only_in_a_contest(play):
    play.given(c.Test("Aria", "might", vs=(c.Side("Kel", "might"),), dice=(1, 2, 3), vs_dice=((5, 5, 6),)))
    assert play.sheet("Kel", "stunt_points") == 0
    play.given(
        c.Test("Aria", "might", vs=(c.Side("Kel", "might"),), contest=True, dice=(1, 2, 3), vs_dice=((5, 5, 6),))
    )
    assert play.sheet("Kel", "stunt_points") == 6
    play.given(
        Scene("Later"),
        SetRule("opponent-stunts", "always"),
        c.Test("Aria", "might", vs=(c.Side("Kel", "might"),), dice=(1, 2, 3), vs_dice=((5, 5, 6),)),
    )
    assert play.sheet("Kel", "stunt_points") == 6


def test_an_arcanum_has_an_outcome_for_each_target(table):
    table.given("add Orc --count 3")
    result = table.when(
        "cast Kel Bolt --test int --tn 11 --target Orc --total 19 --vs-total 17 --vs-total 6 --vs-total 21"
    )
    assert (result["outcome"], result["outcomes"]) == (2, {"Orc 1": 2, "Orc 2": 8, "Orc 3": -2})
    assert "Outcome" not in table.text("log --players")


def test_first_aid_is_for_an_ally(play):
    play.given(c.Damage("Kel", "9"))
    assert "for an ally" in play.refused(c.Act("Kel", "heal", detail="Kel", dice=(3, 4, 5)))
    play.given(SetRule("first-aid", "anyone"))
    assert play.when(c.Act("Kel", "heal", detail="Kel", dice=(3, 4, 5))).result["healing"] > 0


def test_one_added_at_a_level_is_owed_only_later_gains(play):
    play.given(add("Vet", level=9))
    assert play.sheet("Vet", "relationship_gains") == 0
    play.given(set_keys("Vet", level=12))
    assert play.sheet("Vet", "relationship_gains") == 1
    play.given(SetRule("starting-gains", "owed"), add("Elder", level=9))
    assert play.sheet("Elder", "relationship_gains") == 2


def test_healing_that_the_cap_swallows_is_no_finding(table):
    added = table.given("add Vet health=50")
    table.given("damage Vet 3\nrest sleep")
    assert table.json(f"amend {added} con=1")["ripples"] == []
    table.given("damage Vet 30\nrest sleep")
    assert len(table.json(f"amend {added} con=2")["ripples"]) == 1
    table.text("undo")
