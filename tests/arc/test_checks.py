"""The rules of checks, attacks and their follow-ups."""

import pytest
from rosebook.events.arc import commands as c
from rosebook.events.arc import events as e
from rosebook.events.common import SetRule
from rule_tests import add


def check(skill="weaponry", **fields):
    return c.SkillCheck("Ila", skill, "careful", **fields)


def attack(skill="weaponry", **fields):
    return c.Attack("Ila", "Witch", skill, "careful", **fields)


@pytest.mark.parametrize(("skill", "base"), [("weaponry", 4), ("trade", 2)])
def test_every_face_against_every_tn(play, skill, base):
    for tn in range(-2, 13):
        for dice in [*((face,) for face in range(2, 7)), *((1, second) for second in range(1, 7))]:
            result = play.when(check(skill, dice=dice, mod=tn - base)).result
            grade = {-1: "success", 0: "tie", 1: "failure"}[(dice[0] > tn) - (dice[0] < tn)]
            flawless = dice == (1, 1) and skill == "weaponry"
            assert (result["tn"], result["grade"]) == (tn, "flawless" if flawless else grade), dice


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (check(dice=(7,)), "cannot show 7"),
        (check(dice=(1, 7)), "cannot show 7"),
        (check(dice=(3, 1)), "only after a 1"),
        (check(total=0), "cannot show 0"),
        (check(total=3, dice=(3,)), "one or the other"),
        (check(difficulty=2), "from +1 to -3"),
        (check(difficulty=-4), "from +1 to -3"),
        (check(assist=("Ila",)), "own helper"),
        (check(assist=("Oren", "Witch")), "1 helper at most"),
        (attack("guile"), "--to blood or --to guts"),
        (c.Upgrade("Ila", "blood"), "no check in this scene"),
        (c.Advantage("Oren", "Ila", "guile"), "no rank in Guile"),
    ],
)
def test_refusals(play, command, words):
    assert words in play.refused(command)


def test_skill_and_approach_come_in_either_order(play):
    assert play.when(c.SkillCheck("ila", "CARE", "weap", dice=(2,))).result["tn"] == 4


def test_a_table_that_rolls_its_own_dice_is_asked_for_each(play):
    play.given(SetRule("dice", "table"))
    assert "--dice" in play.refused(check())
    assert "--dice 1,N" in play.refused(check(total=1))
    assert "--dice" in play.refused(c.Rest("short", ("Ila",)))
    assert play.when(check("trade", dice=(1,))).result["grade"] == "success"
    assert play.when(check(total=4)).result["grade"] == "tie"
    assert play.when(c.SkillCheck("Witch", "physique", "careful")).result["roll"] in range(1, 7)


def test_upgrades_climb_one_step_and_need_the_points(play):
    play.given(check(dice=(6,)))
    assert [play.when(c.Upgrade("Ila", "guts")).result["grade"] for _ in range(2)] == ["tie", "success"]
    assert "succeeds as it is" in play.refused(c.Upgrade("Ila", "blood"))
    play.given(check(dice=(6,)))
    assert "Ila has 0" in play.refused(c.Upgrade("Ila", "guts"))
    assert play.sheet("Ila", "blood", "guts", "approaches") == (8, 0, {"creative": 1, "careful": 2, "concerted": 1})


def test_an_upgrade_only_pays_and_its_check_is_decided_again(play):
    made = play.when(check(dice=(6,)))
    upgrade = play.when(c.Upgrade("Ila", "blood"))
    assert made.events == [e.Checked(play.id("Ila"), made.n, "failure")]
    assert upgrade.action.events == [e.Checked(play.id("Ila"), made.n, "tie")]
    assert upgrade.events == [e.Sacrificed(play.id("Ila"), "blood", 3)]


@pytest.mark.parametrize(("choice", "damage"), [("consequence", 4), ("opportunity", 0)])
def test_a_tied_attack_waits_for_the_choice(play, choice, damage):
    assert play.when(attack(dice=(3,))).result["damage"] == 0
    assert play.when(c.Choose("Ila", choice)).result["damage"] == damage
    assert play.sheet("Witch", "blood") == 12 - damage
    assert "already settled" in play.refused(c.Upgrade("Ila", "blood"))


@pytest.mark.parametrize(
    ("command", "left"),
    [
        (attack(dice=(2,)), (8, 9)),
        (attack("impose", dice=(1, 2)), (12, 6)),
        (attack(dice=(2,), to="guts", damage_mod=2), (12, 3)),
        (attack(total=2, called_damage=7), (6, 9)),
        (attack(dice=(2,), mod=1), (7, 9)),
        (attack(dice=(4,), called_damage=7), (12, 9)),
    ],
)
def test_attacks(play, command, left):
    assert play.given(command).sheet("Witch", "blood", "guts") == left


def test_advantages_stack_on_the_next_check_only(play):
    play.given(c.Advantage("Oren", "Ila", "observe"), c.Advantage("Oren", "Ila", "weaponry"))
    assert play.when(check("trade", dice=(6,))).result["tn"] == 5
    assert play.when(c.Upgrade("Ila", "blood")).result["tn"] == 5
    assert play.when(check("trade")).result["tn"] == 2


def test_a_helper_needs_some_skill_and_adds_the_bond_that_they_started_with(play):
    play.given(c.Bond("Oren", "Ila", major=2, minor=1), add("Page"))
    assert play.sheet("Oren", "bonds") == {"Ila": {"major": 2, "minor": 1}}
    assert play.when(check("impose", assist=("Oren",))).result["tn"] == 5
    assert "no rank in any skill" in play.refused(check(assist=("Page",)))
    assert "no higher than major 3" in play.refused(c.Bond("Oren", "Ila", major=3, minor=1))
    assert "both a deed and" in play.refused(c.Bond("Oren", "Ila", "harm", major=1))
