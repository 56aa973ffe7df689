"""The effect and the end of each exploration, roleplaying and relationship stunt that has one."""

import pytest

WON, LOST = "--dice 6,6,5 --vs-dice 1,1,2", "--dice 1,1,2 --vs-dice 6,6,5"


@pytest.fixture
def lucky(table):
    """Aria has 6 stunt points from a test of Perception (Seeing), and 3 more from her friend."""
    table.given("relationship form Aria Kel --intensity 3\ntest Aria seeing --dice 6,6,6")
    return table


def total(table, options=""):
    """6, and whatever is in force on Aria."""
    return table.when(f"test Aria acc --dice 1,2,3 {options}")["total"]


def test_advantageous_positioning(lucky):
    assert "4 yards" in lucky.text("stunt Aria advantageous --points 2")


def test_that_makes_me_wonder_frees_one_test_of_another_perception_focus(lucky):
    lucky.given("stunt Aria that-makes-me-wonder\ntest Aria hearing --dice 5,5,5")
    assert lucky.sheet("Aria", "stunt_points") == 3
    assert lucky.when("test Aria smelling --dice 5,5,5")["stunt_points"] == 5
    lucky.given("stunt Aria that-makes-me-wonder")
    assert lucky.when("test Aria smelling --dice 4,4,4")["stunt_points"] == 4


def test_and_another_thing_frees_one_test(lucky):
    lucky.given("stunt Aria and-another-thing\ntest Aria persuasion --dice 5,5,5")
    assert lucky.sheet("Aria", "stunt_points") == 4
    assert lucky.when("test Aria persuasion --dice 5,5,5")["stunt_points"] == 5


def test_the_object_of_your_attention_is_on_offer_for_the_scene(lucky):
    lucky.given("stunt Aria object-of-your-attention")
    assert [total(lucky), total(lucky, "--use the-object"), total(lucky, "--use the-object")] == [6, 7, 7]
    lucky.given("scene Later")
    assert "no bonus" in lucky.refused("test Aria per --use the-object")


@pytest.mark.parametrize(("between", "initiative"), [("test Aria dex", 12), ("scene Later", 9)])
def test_the_upper_hand_is_for_the_scenes_next_initiative(lucky, between, initiative):
    lucky.given(f"stunt Aria upper-hand\n{between}")
    assert lucky.when("encounter start Aria --dice 1,2,3")["initiative"][0]["total"] == initiative
    assert lucky.sheet("Aria", "effects") == []


def test_resources_at_hand_lends_a_focus_of_that_ability_for_the_scene(lucky):
    assert "--focus" in lucky.refused("stunt Aria resources")
    assert "was of Perception" in lucky.refused("stunt Aria resources --focus riding")
    lucky.given("stunt Aria resources --focus tracking")
    line = 'test Aria "Perception (Tracking required)" --tn 8 --dice 1,2,3'
    assert lucky.when(line)["success"] is True
    lucky.given("scene Later")
    assert lucky.when(line)["total"] == 6


def test_with_a_flourish_helps_opposed_tests_for_the_scene(lucky):
    lucky.given("stunt Aria with-a-flourish")
    assert [total(lucky), total(lucky, "--vs Bandit wil"), total(lucky, "--vs Kel wil")] == [6, 7, 7]
    lucky.given("scene Later\ntest Aria dex --dice 6,6,6\nstunt Aria with-a-flourish Bandit")
    assert [total(lucky, "--vs Bandit wil"), total(lucky, "--vs Kel wil")] == [7, 6]


@pytest.mark.parametrize(("points", "bonus"), [(1, 1), (3, 2), (5, 3)])
def test_passionate_inspiration_is_for_the_next_action(lucky, points, bonus):
    lucky.given(f"stunt Aria passionate --points {points}")
    assert [total(lucky, "--resist"), total(lucky), total(lucky)] == [6, 6 + bonus, 6]


def test_passionate_inspiration_costs_the_same_bought_in_parts(lucky):
    assert "costs 1, 3, 5" in lucky.refused("stunt Aria passionate --points 2")
    assert [lucky.when("stunt Aria passionate")["cost"] for _ in range(3)] == [1, 2, 2]
    assert total(lucky) == 9


def test_new_friends_takes_a_contest_only_with_the_hostile(lucky):
    assert "Wins" not in lucky.text("stunt Aria new-friends Bandit")
    lucky.given("undo")
    assert lucky.when(f"stunt Aria new-friends Bandit --hostile {LOST}")["winner"] == "Bandit"


def test_new_enemies_gives_a_point_more_than_it_takes_but_not_for_itself(lucky):
    assert lucky.when("stunt Aria new-enemies --points 4")["stunt_points"] == 7
    assert "once a roll" in lucky.refused("stunt Aria new-enemies")
    assert "--intensity" in lucky.refused("stunt Aria as-you-wish")


def test_stunned_silence_lasts_a_round(fight):
    fight.given("test Aria com --dice 6,6,6\nstunt Aria stunned-silence\nnext Bandit")
    assert fight.sheet("Aria", "effects") == ["Stunned Silence: onlookers cannot speak until their next turn"]
    fight.given("next")
    assert fight.sheet("Aria", "effects") == []


@pytest.mark.parametrize(("dice", "says"), [("2,3,5", "Laughs"), ("2,4,5", "Keeps a straight face")])
def test_jest_is_resisted_at_tn_11(lucky, dice, says):
    assert says in lucky.text(f"stunt Aria jest Bandit --dice {dice}")


def test_flirt_is_a_contest_that_gives_no_further_points(lucky):
    result = lucky.when(f"stunt Aria flirt Bandit {WON}")
    assert (result["winner"], result["stunt_points"]) == ("Aria", 2)


def test_tower_of_will_is_offered_to_a_defender_for_the_scene(lucky):
    lucky.given("stunt Aria tower-of-will")
    bullying = "test Bandit intimidate --vs Aria wil --dice 1,3,4 --vs-dice 1,2,5"
    assert "If Tower of Will applies: `rosebook amend 9 --use tower-of-will`" in lucky.text(bullying)
    assert lucky.when(f"{bullying} --vs-mod -1")["winner"] == "Bandit"
    assert lucky.when(f"{bullying} --vs-mod -1 --use tower")["winner"] == "Aria"
    lucky.given("scene Later")
    assert lucky.sheet("Aria", "effects") == []


def test_as_you_wish_is_on_offer_for_the_session(lucky):
    lucky.given("stunt Aria as-you-wish --intensity Kel --text 'Bring her home'\nscene Later")
    entry = lucky.given("corruption test Aria --tn 9 --dice 1,2,3")
    lucky.given(f"amend {entry} --use as-you-wish")
    assert (lucky.sheet("Aria", "corruption"), total(lucky), total(lucky, "--use as")) == (0, 6, 8)
    lucky.given("session end")
    assert lucky.sheet("Aria", "effects") == []


def test_prepare_to_die_holds_against_one_foe_for_the_encounter(fight):
    def figures(foe):
        setup = fight.when(f"attack Aria {foe} --dice 4,5,6 --damage-dice 1,1 --penetrating")
        return setup["total"], setup["damage"], fight.when(f"attack {foe} Aria --total 1")["tn"]

    fight.given("""
        relationship form Aria Bandit --intensity 2
        rule turns loose
        test Aria wil --dice 5,5,5
        stunt Aria prepare-to-die --intensity Bandit
        next Aria
    """)
    assert [figures("Bandit"), figures("Kel")] == [(20, 6, 14), (19, 4, 13)]
    fight.given("encounter end")
    assert figures("Bandit") == (19, 4, 13)
