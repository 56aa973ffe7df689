"""What a sheet takes from a stat block: weapon forms, foreign focuses, favoured stunts and rhy-bonds."""

import pytest
from rosebook.events.blue_rose import commands as c
from rule_tests import add, set_keys


@pytest.mark.parametrize(
    ("typed", "name", "attack", "damage", "yards"),
    [
        ("longsword", "longsword", 4, "2d6+2", ""),
        ("Short Bow", "Short Bow", 0, "1d6+1", "16/32"),
        ("daggers", "daggers", 0, "1d6+3", ""),
        ("ax", "axe", 2, "2d6+2", ""),
        ("long", "longbow", 0, "1d6+3", "30/60"),
        ("Thorn: long sword 3d6", "Thorn", 4, "3d6+2", ""),
        ("Long Sword: +5, 2d6 + 2", "Long Sword", 5, "2d6+2", ""),
        ("Elf Bow: –1 1d6", "Elf Bow", -1, "1d6", "16/32"),
        ("Spit: +0 1 (4/8 yards) penetrating", "Spit", 0, "1", "4/8"),
        ("Bite: fig (bite) 1d6+3", "Bite", 2, "1d6+5", ""),
        ("Stomp: Strength 1d6", "Stomp", 2, "1d6+2", ""),
        ("bite +4 1d6+3", "bite", 4, "1d6+3", ""),
        ("bite +4, 1d6 + 3", "bite", 4, "1d6+3", ""),
        ("bite (+4, 1d6+3)", "bite", 4, "1d6+3", ""),
        ("Sword +1 +5 2d6", "Sword +1", 5, "2d6", ""),
        ("spit –1 1 4/8", "spit", -1, "1", "4/8"),
        ("Claw Fighting (Claws) 1d6+3", "Claw", 2, "1d6+5", ""),
        ("Old long sword 3d6", "Old long sword", 4, "3d6+2", ""),
        ("longsword: 3d6", "longsword", 4, "3d6+2", ""),
        ("Fist of Strength 1d6", "Fist of Strength", 0, "1d6+2", ""),
    ],
)
def test_a_weapon_is_played_as_its_sheet_says(play, typed, name, attack, damage, yards):
    play.given(set_keys("Aria", weapons=typed))
    stored, row = play.sheet("Aria", "weapons"), play.sheet("Aria", "in_play")["attacks"][0]
    assert (row["name"], row["attack"], row["damage"], row["range"]) == (name, attack, damage, yards)
    assert play.when(c.Attack("Aria", "Bandit", dice=(4, 5, 6))).result["total"] == 15 + attack
    assert play.given(set_keys("Aria", weapons=tuple(stored))).sheet("Aria", "weapons") == stored


def test_finished_figures_take_no_ability_but_do_take_fatigue(play):
    play.given(set_keys("Aria", weapons="Long Sword: +5 2d6+2", trained="Bows", fatigue=1))
    result = play.when(c.Attack("Aria", "Kel", dice=(4, 5, 6), damage_dice=(3, 3))).result
    assert (result["total"], result["damage"]) == (19, 5)


@pytest.mark.parametrize(
    "typed",
    ["Sword: +5", "Sword: +5 special", "Bite: Fighting (Bite)", "Sword: +5 1d6 2d6", "bite 4 1d6", "bite 1d6+3 +4"],
)
def test_a_weapon_without_one_attack_and_one_damage_is_refused(play, typed):
    assert "Write your own like" in play.refused(set_keys("Aria", weapons=typed))


@pytest.mark.parametrize(
    ("command", "assumed"),
    [
        (set_keys("Aria", **{"weapons+": "longbow"}), "Aria counts as trained in Bows."),
        (set_keys("Bandit", shield="heavy"), "Bandit counts as trained in shield."),
        (add("Odo", health=9, weapons="mace", armor="heavy"), "Odo counts as trained in Bludgeons and heavy armor."),
        (add("Odo", health=9, weapons="mace", trained="Bows"), ""),
        (add("Odo", health=9, weapons="mace", kind="npc"), ""),
        (set_keys("Aria", weapons="fist, bite +4 1d6", armor="light", shield="none"), ""),
        (set_keys("Aria", weapons="bow", trained="Axes"), ""),
    ],
)
def test_training_that_was_assumed_is_said(play, command, assumed):
    assert "".join(hint.partition(" To change")[0] for hint in play.given(command).hints()) == assumed


def test_the_remedy_for_assumed_training_works(table):
    remedy = table.text("set Aria weapons+=longbow").split("`")[1]
    table.given(remedy.removeprefix("rosebook "))
    assert table.sheet("Aria", "trained") == ["Heavy Blades"]


def test_a_focus_stays_under_the_ability_given(play):
    play.given(set_keys("Aria", focuses="Fighting (Brawling)"))
    assert play.when(c.Test("Aria", "brawling", dice=(1, 2, 3))).result["total"] == 10


def test_a_numeric_armour_takes_a_penalty_until_it_is_changed(play):
    assert play.given(set_keys("Aria", ar=4, armor_penalty="-2")).sheet("Aria", "armor_rating", "speed") == (4, 11)
    assert play.given(set_keys("Aria", armor="light")).sheet("Aria", "speed") == 13


def test_a_favoured_stunt_keeps_its_cost(play):
    play.given(set_keys("Aria", stunts="knock prone, Howl"), c.Attack("Aria", "Bandit", dice=(5, 5, 2)))
    assert play.when(c.Stunt("Aria", "knock prone")).result["cost"] == 2


def test_the_rhy_bonded_aid_each_other_from_afar_under_any_name(play):
    play.given(add("Snow", rhy_bond="ke"), set_keys("Kel", name="Kelwin"))
    assert play.sheet("Snow", "rhy_bond") == "Kelwin"
    play.given(c.Act("Snow", "aid", target="Kelwin", range=400), c.Act("Kelwin", "aid", target="Snow", range=400))
    assert "reaches 2" in play.refused(c.Act("Snow", "aid", target="Aria", range=40))


def test_a_rhy_bond_waits_for_one_who_is_added_later(play):
    play.given(set_keys("Kel", rhy_bond="Snow"), add("Snow"), set_keys("Snow", name="Frost"))
    assert play.sheet("Kel", "rhy_bond") == "Frost"
