"""Using an arcanum: its test, resistance, fatigue and corruption, and what is remembered of it."""

import pytest
from blue_rose.casts import cure, flame, health
from rosebook.core import Refusal
from rosebook.events.blue_rose import commands as c
from rule_tests import add
from seat_lines import record_words

CURE = "cast Kel Cure --test healing --tn 11 --fatigue-tn 11"
RESTED, TIRED = "--fatigue-dice 6,6,6", "--fatigue-dice 1,3,4"


def test_one_entry_holds_the_test_the_healing_and_the_fatigue(table):
    table.given("damage Aria 20")
    result = table.when(f"{CURE} --target Aria --heal 2d6+1 --dice 2,3,4 --heal-dice 3,4 {TIRED}")
    assert (result["total"], result["tn"], result["outcome"], result["healing"]) == (13, 11, 2, 8)
    assert (table.sheet("Aria", "health"), table.sheet("Kel", "fatigue")) == (18, 1)
    table.given("undo")
    assert (table.sheet("Aria", "health"), table.sheet("Kel", "fatigue")) == (10, 0)


def test_a_failure_does_nothing_but_still_tires(play):
    play.given(flame(fatigue_tn=11, fatigue_dice=(1, 3, 4), dice=(1, 2, 3)))
    assert (play.sheet("Bandit", "health"), play.sheet("Kel", "fatigue")) == (25, 1)


def test_the_test_and_tns_are_remembered_for_that_caster(play):
    play.given(cure(fatigue_dice=(6, 6, 6), dice=(1, 2, 3)), c.Damage("Aria", "9"))
    result = play.when(c.Cast("Kel", "cure Aria", heal="4", fatigue_dice=(6, 6, 6), dice=(2, 3, 4))).result
    assert (result["total"], result["tn"], play.sheet("Aria", "health")) == (13, 11, 25)
    play.given(c.Cast("Kel", "Cure", tn=13, fatigue_dice=(6, 6, 6)))
    assert play.when(c.Cast("Kel", "Cure", fatigue_dice=(6, 6, 6))).result["tn"] == 13
    assert "--test" in play.refused(c.Cast("Aria", "Cure"))


def test_the_fatigue_tn_rises_with_each_tiring_cast_until_a_rest(table):
    table.given("cast Kel Light --test int")
    tns = [table.when(f"{CURE} {dice}")["fatigue_tn"] for dice in (RESTED, TIRED, RESTED)]
    table.given("rest breather")
    assert [*tns, table.when(f"{CURE} {RESTED}")["fatigue_tn"]] == [11, 12, 13, 11]


@pytest.mark.parametrize(
    ("command", "damage", "winner"),
    [
        (flame(vs="wil", dice=(3, 4, 5), vs_dice=((1, 1, 2),)), 3, "Kel"),
        (flame(vs="wil", dice=(3, 4, 5), vs_dice=((6, 6, 6),)), 0, "Bandit"),
        (flame(dice=(3, 4, 5), vs_total=(12,)), 3, "Kel"),
    ],
)
def test_the_target_resists_and_gets_no_stunt_points(play, command, damage, winner):
    result = play.when(command).result
    assert (result["damage"], result["winner"], result["tn"]) == (damage, winner, 11)
    assert play.sheet("Bandit", "stunt_points") == 0


def test_each_of_several_targets_resists_alone(play):
    play.given(
        flame(targets=("Bandit", "Aria"), vs="wil", dice=(3, 4, 5), vs_dice=((6, 6, 6), (1, 2, 3)), penetrating=True)
    )
    assert health(play, "Bandit", "Aria") == [25, 22]


def test_sorcery_tests_corruption_against_the_base_tn(play):
    play.given(flame(sorcery=True, familiarity=5, corruption_dice=(2, 3, 5), dice=(1, 2, 3)))
    assert play.sheet("Kel", "corruption") == 0
    play.given(c.Cast("Kel", "Flame", targets=("Aria",), corruption_total=10, dice=(1, 2, 3)))
    assert play.sheet("Kel", "corruption") == 1


@pytest.mark.parametrize(
    ("relationship", "drawn_on", "tn"),
    [
        (c.FormRelationship("Kel", "Aria", 3), {}, 15),
        (c.FormRelationship("Kel", "Aria", 3), {"intensity": "Aria"}, 15),
        (c.FormRelationship("Kel", "Wolf 1", 3), {}, 12),
        (c.FormRelationship("Kel", "Wolf 1", 5), {}, 11),
        (c.FormRelationship("Kel", "The Wolfs", 3, group=True), {}, 13),
        (c.FormRelationship("Kel", "Pack", 3, group=True), {"intensity": "Pack", "points": 0}, 13),
    ],
)
def test_intensity_with_the_target_lowers_what_familiarity_adds(play, relationship, drawn_on, tn):
    play.given(add("Wolf", count=2), relationship)
    scry = c.Cast("Kel", "Scry", test="per", tn=11, targets=("w1",), familiarity=4, **drawn_on)
    assert play.when(scry).result["tn"] == tn


def test_intensity_points_are_bonuses_but_not_self_centered_ones_on_oneself(play):
    play.given(c.FormRelationship("Kel", "Aria", intensity=3), c.FormRelationship("Kel", "self"))
    assert (
        play.when(c.Cast("Kel", "Ward", test="int", intensity="Aria", points=2, dice=(1, 2, 3))).result["total"] == 10
    )
    assert "has 1 left" in play.refused(c.Cast("Kel", "Ward", intensity="Aria", points=2))
    assert "on oneself" in play.refused(c.Cast("Kel", "Ward", intensity="self"))
    assert "at most 10" in play.refused(c.Cast("Kel", "Ward", tn=9, familiarity=11))


def test_an_arcanum_takes_the_action_that_it_is_said_to(fight):
    fight.given(c.Cast("Aria", "Ward", test="wil", action="minor"), c.Cast("Aria", "Flame", test="int"))
    assert "no minor action left" in fight.refused(c.Cast("Aria", "Ward"))


def test_a_table_that_rolls_its_own_dice_is_asked_for_each(table):
    table.given("rule dice table")
    line = f"{CURE} --sorcery --heal 1d6"
    for option in ("--total 12", "--heal-dice 3", "--fatigue-total 12", "--corruption-total 12"):
        assert option.split()[0] in table.refused(line)
        line += f" {option}"
    assert table.when(line)["success"] is True


def test_an_effect_is_remembered_until_it_is_forgotten(play):
    play.given(
        c.Damage("Aria", "20"), c.Cast("Kel", "Cure", test="int", tn=5, targets=("Aria",), heal="2d6", dice=(4, 5, 6))
    )
    assert play.when(c.Cast("Kel", "Cure", targets=("Aria",), heal_dice=(2, 3), dice=(4, 5, 6))).result["healing"] == 5
    assert play.when(c.Cast("Kel", "Cure", targets=("Aria",), heal="7", dice=(4, 5, 6))).result["healing"] == 7
    assert play.when(c.Cast("Kel", "Cure", targets=("Aria",), heal_dice=(1, 1), dice=(4, 5, 6))).result["healing"] == 2
    assert "healing" not in play.when(c.Cast("Kel", "Cure", targets=("Aria",), forget=True, dice=(4, 5, 6))).result
    assert "healing" not in play.when(c.Cast("Kel", "Cure", targets=("Aria",), dice=(4, 5, 6))).result


def test_resistance_duration_and_penetration_are_remembered(table):
    table.given("""
        set Aria armor=heavy
        cast Kel Bolt --test int --tn 11 --target Aria --vs stamina --damage 1d6 --penetrating --lasts 2 --total 3
    """)
    assert table.when("cast Kel Bolt --target Aria --total 15 --vs-total 9 --damage-dice 4")["damage"] == 4
    assert "Stamina" in table.text(f"show {table.campaign.entries}")
    assert table.sheet("Aria", "effects") == ["Bolt: for 2 rounds"]


def test_an_unreadable_amount_is_refused_though_the_cast_fails(play):
    play.refused(c.Cast("Kel", "Cure", test="int", tn=11, heal="lots", total=3))


def test_a_seat_casts_with_the_remembered_effect(table):
    table.given("damage Aria 20\ncast Kel Cure --test int --tn 5 --target Aria --heal 2d6 --total 3\nrule dice table")
    kel, health = table.campaign.view().character("Kel").id, table.sheet("Aria", "health")
    words = ["cast", "Kel", "Cure", "--target=Aria", "--dice=4,5,6"]
    with pytest.raises(Refusal, match="Roll the damage or healing"):
        record_words(table.campaign, kel, words)
    record_words(table.campaign, kel, [*words, "--heal-dice=2,3"])
    assert table.sheet("Aria", "health") == health + 5


def test_an_arcanum_typed_a_turn_off_is_not_given_to_whoever_has_the_turn(table):
    table.given("define arcanum Cure test=healing tn=11 heal=2d6\nset Kel arcana=Cure")
    table.given("encounter start Aria Kel --total Aria=15 --total Kel=9")
    assert "only Kel can use that arcanum" in table.refused("c cure aria")
    table.given("next")
    assert table.text("c cure aria 456/11").startswith("#10 Kel uses Cure on Aria")
