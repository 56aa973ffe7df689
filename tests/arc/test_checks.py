"""Checks, attacks, their follow-ups, and Bonds."""

import pytest
from rosebook.events.arc.commands import SkillCheck


@pytest.mark.parametrize(("skill", "base"), [("weaponry", 4), ("trade", 2)])
def test_every_face_against_every_tn(table, skill, base):
    with table.campaign.batch():
        for tn in range(-2, 13):
            for dice in [*((face,) for face in range(2, 7)), *((1, second) for second in range(1, 7))]:
                result = table.campaign.record(SkillCheck("Ila", skill, "careful", dice=dice, mod=tn - base)).result
                grade = {-1: "success", 0: "tie", 1: "failure"}[(dice[0] > tn) - (dice[0] < tn)]
                flawless = dice == (1, 1) and skill == "weaponry"
                assert (result["tn"], result["grade"]) == (tn, "flawless" if flawless else grade), dice


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check Ila weaponry careful --dice 7", "cannot show 7"),
        ("check Ila weaponry careful --dice 1,7", "cannot show 7"),
        ("check Ila weaponry careful --dice 3,1", "only after a 1"),
        ("check Ila weaponry careful --total 0", "cannot show 0"),
        ("check Ila weaponry careful --total 3 --dice 3", "one or the other"),
        ("check Ila weaponry careful --difficulty 2", "from +1 to -3"),
        ("check Ila weaponry careful --difficulty -4", "from +1 to -3"),
        ("check Ila impose careful --assist Oren", "no rank in Impose"),
        ("check Ila weaponry careful --assist Ila", "own helper"),
        ("check Ila weaponry careful --assist Oren --assist Witch", "1 helper at most"),
        ("attack Ila Witch guile careful", "--to blood or --to guts"),
        ("upgrade Ila blood", "no check in this scene"),
        ("bond Ila Ila harm", "someone else"),
        ("advantage Oren Ila guile", "no rank in Guile"),
        ("set Ila careful=4", "from 0 to 3"),
    ],
)
def test_refusals(table, line, words):
    assert words in table.refused(line)


def test_skill_and_approach_come_in_either_order(table):
    assert table.when("check ila CARE weap --dice 2")["tn"] == 4


def test_a_table_that_rolls_its_own_dice_is_asked_for_each(table):
    table.given("rule dice table")
    assert "--dice" in table.refused("check Ila weaponry careful")
    assert "--dice 1,N" in table.refused("check Ila weaponry careful --total 1")
    assert "--dice" in table.refused("rest short Ila")
    assert table.when("check Ila trade careful --dice 1")["grade"] == "success"
    assert table.when("check Ila weaponry careful --total 4")["grade"] == "tie"
    assert table.when("check Witch physique careful")["roll"] in range(1, 7)


def test_upgrades_climb_one_step_and_need_the_points(table):
    table.given("check Ila weaponry careful --dice 6")
    assert [table.when(f"upgrade Ila {pay}")["grade"] for pay in ("guts", "guts")] == ["tie", "success"]
    assert "succeeds as it is" in table.refused("upgrade Ila blood")
    table.given("check Ila weaponry careful --dice 6")
    assert "Ila has 0" in table.refused("upgrade Ila guts")
    assert table.sheet("Ila", "blood", "guts", "approaches") == (8, 0, {"creative": 1, "careful": 2, "concerted": 1})


@pytest.mark.parametrize(("choice", "damage"), [("consequence", 4), ("opportunity", 0)])
def test_a_tied_attack_waits_for_the_choice(table, choice, damage):
    assert table.when("attack Ila Witch weaponry careful --dice 3")["damage"] == 0
    assert table.when(f"choose Ila {choice}")["damage"] == damage
    assert table.sheet("Witch", "blood") == 12 - damage
    assert "already settled" in table.refused("upgrade Ila blood")
    table.given("undo")
    assert table.sheet("Witch", "blood") == 12


def test_undoing_the_upgrade_that_made_a_tie_leaves_the_choice_open(table):
    attack = table.given("attack Ila Witch weaponry careful --dice 6")
    assert "not a tie" in table.refused("choose Ila consequence")
    upgrade = table.given("upgrade Ila blood")
    table.given(f"choose Ila consequence\nundo {upgrade}")
    assert (table.sheet("Ila", "blood"), table.sheet("Witch", "blood")) == (8, 12)
    assert table.findings() == [(attack, "ripple")]
    assert "--cascade" in table.refused(f"undo {attack}")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("weaponry careful --dice 2", (8, 9)),
        ("impose careful --dice 1,2", (12, 6)),
        ("weaponry careful --dice 2 --to guts --damage-mod 2", (12, 3)),
        ("weaponry careful --total 2 --damage 7", (6, 9)),
        ("weaponry careful --dice 2 --mod 1", (7, 9)),
        ("weaponry careful --dice 4 --damage 7", (12, 9)),
    ],
)
def test_attacks(table, line, left):
    table.given(f"attack Ila Witch {line}")
    assert table.sheet("Witch", "blood", "guts") == left


def test_players_do_not_learn_of_armour(table):
    table.given("attack Ila Witch weaponry careful --dice 2")
    assert "armour" in table.text("log")
    assert "armour" not in table.text("log --players") + table.text("show 6 --players")


@pytest.mark.parametrize(
    ("deeds", "bond"),
    [
        ("inconvenience " * 3, (0, 3)),
        ("inconvenience " * 6, (1, 0)),
        ("inconvenience " + "harm " * 4, (2, 0)),
        ("sacrifice harm inconvenience", (1, 2)),
        ("harm " + "sacrifice " * 3, (3, 0)),
    ],
)
def test_each_deed_takes_a_bond_so_far(table, deeds, bond):
    table.given("\n".join(f"bond Oren Ila {deed}" for deed in deeds.split()))
    assert table.sheet("Oren", "bonds") == {"Ila": {"major": bond[0], "minor": bond[1]}}
    assert table.sheet("Ila", "bonds") == {}
    assert table.when("check Ila weaponry careful --assist Oren")["tn"] == 4 + bond[0]


def test_a_reroll_stands_even_if_worse_and_can_be_undone_alone(table):
    bond = table.given("bond Oren Ila inconvenience")
    table.given("attack Ila Witch weaponry careful --dice 2")
    assert table.when("reroll Ila --bond Oren --dice 6")["grade"] == "failure"
    assert table.sheet("Witch", "blood") == 12
    assert "too little" in table.refused("reroll Ila --bond Oren")
    assert [each["entry"] for each in table.json(f"undo --dry-run {bond}")["ripples"]] == [bond + 2]
    table.given("undo")
    assert (table.sheet("Witch", "blood"), table.sheet("Oren", "bonds")["Ila"]["minor"]) == (8, 1)


def test_advantages_stack_on_the_next_check_only(table):
    table.given("advantage Oren Ila observe\nadvantage Oren Ila weaponry")
    assert table.when("check Ila trade careful --dice 6")["tn"] == 5
    assert table.when("upgrade Ila blood")["tn"] == 5
    assert table.when("check Ila trade careful")["tn"] == 2


def test_house_rules_hold_from_where_they_change(table):
    table.given("""
        check Ila weaponry careful --dice 6
        upgrade Ila blood
        rule upgrade-cost 1
        rule upgrade-steps 2
        check Ila weaponry careful --dice 6
    """)
    assert table.when("upgrade Ila blood")["grade"] == "success"
    assert (table.sheet("Ila", "blood"), table.findings()) == (4, [])
