"""The effect and the end of each exploration, roleplaying and relationship stunt that has one."""

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import Scene, SetRule

LOST = "--dice 1,1,2 --vs-dice 6,6,5"


@pytest.fixture
def lucky(play):
    """Aria has 6 stunt points from a test of Perception (Seeing), and 3 more from her friend."""
    play.given(c.FormRelationship("Aria", "Kel", intensity=3), c.Test("Aria", "seeing", dice=(6, 6, 6)))
    return play


@pytest.fixture
def lucky_table(table):
    """Aria has 6 stunt points from a test of Perception (Seeing), and 3 more from her friend."""
    table.given("relationship form Aria Kel --intensity 3\ntest Aria seeing --dice 6,6,6")
    return table


def test_advantageous_positioning(lucky_table):
    assert "4 yards" in lucky_table.text("stunt Aria advantageous --points 2")


def test_that_makes_me_wonder_frees_one_test_of_another_perception_focus(lucky):
    lucky.given(c.Stunt("Aria", "that-makes-me-wonder"), c.Test("Aria", "hearing", dice=(5, 5, 5)))
    assert lucky.sheet("Aria", "stunt_points") == 3
    assert lucky.when(c.Test("Aria", "smelling", dice=(5, 5, 5))).result["stunt_points"] == 5
    lucky.given(c.Stunt("Aria", "that-makes-me-wonder"))
    assert lucky.when(c.Test("Aria", "smelling", dice=(4, 4, 4))).result["stunt_points"] == 4


def test_and_another_thing_frees_one_test(lucky):
    lucky.given(c.Stunt("Aria", "and-another-thing"), c.Test("Aria", "persuasion", dice=(5, 5, 5)))
    assert lucky.sheet("Aria", "stunt_points") == 4
    assert lucky.when(c.Test("Aria", "persuasion", dice=(5, 5, 5))).result["stunt_points"] == 5


def test_the_object_of_your_attention_is_on_offer_for_the_scene(lucky):
    lucky.given(c.Stunt("Aria", "object-of-your-attention"))
    assert [
        lucky.when(c.Test("Aria", "acc", dice=(1, 2, 3))).result["total"],
        lucky.when(c.Test("Aria", "acc", dice=(1, 2, 3), use=("the-object",))).result["total"],
        lucky.when(c.Test("Aria", "acc", dice=(1, 2, 3), use=("the-object",))).result["total"],
    ] == [6, 7, 7]
    lucky.given(Scene("Later"))
    assert "no bonus" in lucky.refused(c.Test("Aria", "per", use=("the-object",)))


@pytest.mark.parametrize(("command", "initiative"), [(c.Test("Aria", "dex"), 12), (Scene("Later"), 9)])
def test_the_upper_hand_is_for_the_scenes_next_initiative(lucky, command, initiative):
    lucky.given(c.Stunt("Aria", "upper-hand"), command)
    assert (
        lucky.when(c.StartEncounter(("Aria",), rolls=(c.Initiative((), dice=(1, 2, 3)),))).result["initiative"][0][
            "total"
        ]
        == initiative
    )
    assert lucky.sheet("Aria", "effects") == []


def test_resources_at_hand_lends_a_focus_of_that_ability_for_the_scene(lucky):
    assert "--focus" in lucky.refused(c.Stunt("Aria", "resources"))
    assert "was of Perception" in lucky.refused(c.Stunt("Aria", "resources", focus="riding"))
    lucky.given(c.Stunt("Aria", "resources", focus="tracking"))
    assert lucky.when(c.Test("Aria", "Perception (Tracking required)", tn=8, dice=(1, 2, 3))).result["success"] is True
    lucky.given(Scene("Later"))
    assert lucky.when(c.Test("Aria", "Perception (Tracking required)", tn=8, dice=(1, 2, 3))).result["total"] == 6


def test_with_a_flourish_helps_opposed_tests_for_the_scene(lucky):
    lucky.given(c.Stunt("Aria", "with-a-flourish"))
    assert [
        lucky.when(c.Test("Aria", "acc", dice=(1, 2, 3))).result["total"],
        lucky.when(c.Test("Aria", "acc", vs=(c.Side("Bandit", "wil"),), dice=(1, 2, 3))).result["total"],
        lucky.when(c.Test("Aria", "acc", vs=(c.Side("Kel", "wil"),), dice=(1, 2, 3))).result["total"],
    ] == [6, 7, 7]
    lucky.given(Scene("Later"), c.Test("Aria", "dex", dice=(6, 6, 6)), c.Stunt("Aria", "with-a-flourish Bandit"))
    assert [
        lucky.when(c.Test("Aria", "acc", vs=(c.Side("Bandit", "wil"),), dice=(1, 2, 3))).result["total"],
        lucky.when(c.Test("Aria", "acc", vs=(c.Side("Kel", "wil"),), dice=(1, 2, 3))).result["total"],
    ] == [7, 6]


@pytest.mark.parametrize(("points", "bonus"), [(1, 1), (3, 2), (5, 3)])
def test_passionate_inspiration_is_for_the_next_action(lucky, points, bonus):
    lucky.given(c.Stunt("Aria", "passionate", points=points))
    assert [
        lucky.when(c.Test("Aria", "acc", resist=True, dice=(1, 2, 3))).result["total"],
        lucky.when(c.Test("Aria", "acc", dice=(1, 2, 3))).result["total"],
        lucky.when(c.Test("Aria", "acc", dice=(1, 2, 3))).result["total"],
    ] == [6, 6 + bonus, 6]


def test_passionate_inspiration_costs_the_same_bought_in_parts(lucky):
    assert "costs 1, 3, 5" in lucky.refused(c.Stunt("Aria", "passionate", points=2))
    assert [lucky.when(c.Stunt("Aria", "passionate")).result["cost"] for _ in range(3)] == [1, 2, 2]
    assert lucky.when(c.Test("Aria", "acc", dice=(1, 2, 3))).result["total"] == 9


def test_new_friends_takes_a_contest_only_with_the_hostile(lucky_table):
    assert "Wins" not in lucky_table.text("stunt Aria new-friends Bandit")
    lucky_table.given("undo")
    assert lucky_table.when(f"stunt Aria new-friends Bandit --hostile {LOST}")["winner"] == "Bandit"


def test_new_enemies_gives_a_point_more_than_it_takes_but_not_for_itself(lucky):
    assert lucky.when(c.Stunt("Aria", "new-enemies", points=4)).result["stunt_points"] == 7
    assert "once a roll" in lucky.refused(c.Stunt("Aria", "new-enemies"))
    assert "--intensity" in lucky.refused(c.Stunt("Aria", "as-you-wish"))


def test_stunned_silence_lasts_a_round(fight):
    fight.given(c.Test("Aria", "com", dice=(6, 6, 6)), c.Stunt("Aria", "stunned-silence"), c.Next(cast=("Bandit",)))
    assert fight.sheet("Aria", "effects") == ["Stunned Silence: onlookers cannot speak until their next turn"]
    fight.given(c.Next())
    assert fight.sheet("Aria", "effects") == []


@pytest.mark.parametrize(("dice", "says"), [("2,3,5", "Laughs"), ("2,4,5", "does not laugh")])
def test_jest_is_resisted_at_tn_11(lucky_table, dice, says):
    assert says in lucky_table.text(f"stunt Aria jest Bandit --dice {dice}")


def test_flirt_is_a_contest_that_gives_no_further_points(lucky):
    result = lucky.when(c.Stunt("Aria", "flirt Bandit", dice=(6, 6, 5), vs_dice=((1, 1, 2),))).result
    assert (result["winner"], result["stunt_points"]) == ("Aria", 2)


def test_tower_of_will_is_offered_to_a_defender_for_the_scene(lucky_table):
    lucky_table.given("stunt Aria tower-of-will")
    bullying = "test Bandit intimidate --vs Aria wil --dice 1,3,4 --vs-dice 1,2,5"
    assert "Tower of Will applies: `rosebook amend 9 --use tower-of-will`" in lucky_table.text(bullying)
    assert lucky_table.when(f"{bullying} --vs-mod -1")["winner"] == "Bandit"
    assert lucky_table.when(f"{bullying} --vs-mod -1 --use tower")["winner"] == "Aria"
    lucky_table.given("scene Later")
    assert lucky_table.sheet("Aria", "effects") == []


def test_as_you_wish_is_on_offer_for_the_session(lucky_table):
    lucky_table.given("stunt Aria as-you-wish --intensity Kel --text 'Bring her home'\nscene Later")
    entry = lucky_table.given("corruption test Aria --tn 9 --dice 1,2,3")
    lucky_table.given(f"amend {entry} --use as-you-wish")
    assert (
        lucky_table.sheet("Aria", "corruption"),
        lucky_table.when("test Aria acc --dice 1,2,3")["total"],
        lucky_table.when("test Aria acc --dice 1,2,3 --use as")["total"],
    ) == (0, 6, 8)
    lucky_table.given("session end")
    assert lucky_table.sheet("Aria", "effects") == []


def test_prepare_to_die_holds_against_one_foe_for_the_encounter(fight):
    def figures(foe):
        setup = fight.when(c.Attack("Aria", foe, dice=(4, 5, 6), damage_dice=(1, 1), penetrating=True)).result
        return setup["total"], setup["damage"], fight.when(c.Attack(foe, "Aria", total=1)).result["tn"]

    fight.given(
        c.FormRelationship("Aria", "Bandit", intensity=2),
        SetRule("turns", "loose"),
        c.Test("Aria", "wil", dice=(5, 5, 5)),
        c.Stunt("Aria", "prepare-to-die", intensity="Bandit"),
        c.Next(cast=("Aria",)),
    )
    assert [figures("Bandit"), figures("Kel")] == [(20, 6, 14), (19, 4, 13)]
    fight.given(c.EndEncounter())
    assert figures("Bandit") == (19, 4, 13)
