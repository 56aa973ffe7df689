"""Attacks on foot, mounted and in the air."""

from functools import partial

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import SetRule
from rule_tests import add, set_keys


def strike(play, command):
    result = play.when(command).result
    return result["total"], result["damage"]


def test_a_total_equal_to_defense_hits(play):
    assert strike(play, c.Attack("Aria", "Bandit", dice=(1, 2, 4), damage_dice=(6, 6))) == (11, 0)
    assert strike(play, c.Attack("Aria", "Bandit", dice=(1, 3, 4), damage_dice=(6, 6))) == (12, 9)
    assert play.sheet("Bandit", "health") == 16


def test_modifiers_penetrating_damage_and_called_out_results(play):
    assert strike(
        play, c.Attack("Aria", "Bandit", dice=(4, 5, 6), mod=-1, damage_dice=(1, 1), damage_mod=2, penetrating=True)
    ) == (18, 6)
    assert strike(play, c.Attack("Aria", "Bandit", called_damage=9, total=12)) == (12, 4)


@pytest.mark.parametrize(
    ("weapon", "dice", "ability", "most"),
    [
        ("axe", 2, "fig", 12), ("throwing axe", 1, "fig", 8), ("two-handed axe", 3, "fig", 18),
        ("bludgeon", 2, "fig", 12), ("flail", 1, "fig", 9), ("two-handed bludgeon", 2, "fig", 15),
        ("bow", 1, "acc", 7), ("sling", 1, "acc", 7), ("longbow", 1, "acc", 9), ("crossbow", 2, "acc", 12),
        ("improvised", 1, "acc", 6), ("heavy blade", 2, "fig", 12), ("two-handed blade", 3, "fig", 18),
        ("lance", 2, "fig", 13), ("light lance", 1, "fig", 9), ("light blade", 1, "acc", 7),
        ("thrown blade", 1, "acc", 6), ("polearm", 1, "fig", 7), ("two-handed polearm", 2, "fig", 14),
        ("staff", 1, "acc", 7), ("two-handed staff", 1, "acc", 9),
    ],
)  # fmt: skip
def test_the_weapon_table(play, weapon, dice, ability, most):
    play.given(add("Wren", str=1, per=2, weapons=weapon, **{ability: 5}))
    bonus = 2 if weapon in ("bow", "sling", "longbow", "crossbow") else 1
    total = 18 if weapon == "lance" else 20
    assert strike(play, c.Attack("Wren", "Aria", dice=(4, 5, 6), damage_dice=(6,) * dice)) == (total, most + bonus)


def test_everyone_can_brawl(play):
    assert strike(play, c.Attack("Aria", "Kel", weapon="unarmed", dice=(4, 5, 6), damage_dice=(3,))) == (15, 2)


def test_a_weapon_of_the_sheets_own(play):
    play.given(
        set_keys("Aria", weapons="Moon Edge: heavy blade 1d6+4 penetrating, Bite: 2d6, Dart: light blade 1d3 5/10")
    )
    assert strike(play, c.Attack("Aria", "Bandit", dice=(4, 5, 6), damage_dice=(1,))) == (19, 7)
    assert strike(play, c.Attack("Aria", "Bandit", weapon="edge", dice=(4, 5, 6), damage_dice=(1,))) == (19, 7)
    assert strike(play, c.Attack("Aria", "Bandit", weapon="bite", dice=(4, 5, 6), damage_dice=(3, 3))) == (15, 3)
    assert strike(play, c.Attack("Aria", "Bandit", weapon="dart", dice=(4, 5, 6), damage_dice=(3,), range=6)) == (13, 0)


def test_an_untrained_weapon_is_2_less_and_halved_before_armour(play):
    assert strike(play, c.Attack("Aria", "Kel", weapon="axe", dice=(4, 5, 6), damage_dice=(5, 6))) == (15, 3)
    assert strike(play, c.Attack("Aria", "Kel", weapon="axe", called_damage=6, total=15)) == (15, 3)


def test_a_flail_gets_past_a_shield(play):
    play.given(set_keys("Aria", shield="heavy"), set_keys("Kel", shield="light"))
    assert [play.when(c.Attack("Bandit", name, weapon="flail", total=1)).result["tn"] for name in ("Aria", "Kel")] == [
        14,
        10,
    ]
    play.given(SetRule("flail-shield", "3"))
    assert play.when(c.Attack("Bandit", "Aria", weapon="flail", total=1)).result["tn"] == 13


def test_range(play):
    totals = [
        play.when(c.Attack("Kel", "Bandit", dice=(1, 2, 3), range=yards)).result["total"] for yards in (16, 17, 32)
    ]
    assert totals == [6, 4, 4]
    assert "reaches 32" in play.refused(c.Attack("Kel", "Bandit", range=33))
    assert "--charge" in play.refused(c.Attack("Aria", "Bandit", range=3))


def test_a_polearm_is_thrown_only_at_a_distance(play):
    play.given(set_keys("Aria", weapons="polearm"), c.Act("Bandit", "prone"))
    totals = [play.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3), range=yards)).result["total"] for yards in (2, 8, 9)]
    assert totals == [9, 8, 6]


def test_a_bow_reloads_in_a_minor_action(fight_table):
    fight_table.given("next\nattack Kel Bandit --total 1")
    assert "attack with --reload" in fight_table.text("next Kel")
    assert "not loaded" in fight_table.refused("attack Kel Bandit")
    fight_table.given("attack Kel Bandit --reload --total 1")
    assert "no minor action left" in fight_table.refused("act Kel reload")


def test_a_crossbow_takes_a_major_one(fight):
    fight.given(
        set_keys("Aria", weapons="crossbow"),
        c.Attack("Aria", "Bandit", total=1),
        c.Next(cast=("Aria",)),
        c.Act("Aria", "reload"),
    )
    assert "no major action left" in fight.refused(c.Attack("Aria", "Bandit"))
    fight.given(c.Next(cast=("Aria",)), c.Attack("Aria", "Bandit", total=1))


@pytest.mark.parametrize(
    "charge", [partial(c.Attack, "Aria", "Bandit", style="charge"), partial(c.Act, "Aria", "charge", "Bandit")]
)
def test_a_charge_is_one_major_action_with_1_to_hit(fight, charge):
    assert "reaches 8" in fight.refused(charge(range=9))
    assert strike(fight, charge(range=8, dice=(4, 5, 6), damage_dice=(3, 3))) == (20, 3)
    fight.given(c.Act("Aria", "move"), c.Next(cast=("Aria",)))
    assert strike(fight, c.Attack("Aria", "Bandit", dice=(4, 5, 6), damage_dice=(3, 3))) == (19, 3)


def test_all_out_trades_defense_for_damage_until_the_next_turn(fight):
    assert strike(fight, c.Attack("Aria", "Bandit", style="all-out", dice=(4, 5, 6), damage_dice=(3, 3))) == (19, 4)
    fight.given(c.Next())
    assert "melee attack" in fight.refused(c.Attack("Kel", "Bandit", style="all-out"))
    assert fight.sheet("Aria", "defense") == 12
    fight.given(c.Next(cast=("Aria",)))
    assert fight.sheet("Aria", "defense") == 13


def test_subduing_leaves_1_health(table):
    table.given("attack Aria Bandit --subdue --total 15 --damage 10")
    assert table.sheet("Bandit", "health", "state") == (20, "standing")
    assert "2d6 minutes" in table.text("attack Aria Bandit --subdue --total 15 --damage 40")
    assert table.sheet("Bandit", "health", "state") == (1, "unconscious")


def test_a_coup_de_grace_needs_a_helpless_target_and_no_roll(table):
    assert "neither dying nor unconscious" in table.refused("attack Bandit Kel --coup-de-grace")
    table.given("damage Kel 50\nact Bandit coup de grace Kel")
    assert table.sheet("Kel", "state") == "dead"
    assert "dead already" in table.refused("attack Bandit Kel")
    table.given("undo")
    assert table.sheet("Kel", "state") == "dying"


def test_a_coup_de_grace_at_range_is_against_defense_10(play):
    play.given(c.Damage("Aria", "50"), c.Attack("Kel", "Aria", style="coup-de-grace", dice=(2, 3, 4), range=10))
    assert play.sheet("Aria", "state") == "dying"
    play.given(c.Attack("Kel", "Aria", style="coup-de-grace", dice=(2, 3, 5), range=10))
    assert play.sheet("Aria", "state") == "dead"


def test_an_attack_amended_by_its_options_keeps_its_dice(table):
    entry = table.given("attack Aria Bandit --dice 1,2,4 --damage-dice 6,6")
    for options, health in (("--charge", 16), ("--damage 20", 10), ("--total 3", 25)):
        table.given(f"amend {entry} {options}")
        assert table.sheet("Bandit", "health") == health


@pytest.fixture
def rider(play):
    play.given(add("Horse", kind="npc", speed=16, weapons="Hooves: 1d6"), c.Act("Aria", "mount", detail="Horse"))
    return play


def test_a_rider_has_the_mounts_speed_and_1_against_those_on_foot(rider):
    assert (rider.sheet("Aria", "speed"), rider.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3))).result["total"]) == (
        16,
        11,
    )
    rider.given(c.Act("Bandit", "mount"))
    assert rider.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3))).result["total"] == 10
    rider.given(c.Act("Aria", "dismount"))
    assert rider.sheet("Aria", "speed") == 13


def test_lances_want_a_mount_and_long_polearms_do_not(rider):
    rider.given(set_keys("Aria", weapons="lance, two-handed polearm"))
    totals = [
        rider.when(c.Attack("Aria", "Bandit", weapon=it, dice=(1, 2, 3))).result["total"] for it in ("lance", "two")
    ]
    assert totals == [9, 7]


def test_a_mount_attacks_on_its_riders_turn(rider):
    rider.given(
        c.StartEncounter(
            ("Aria", "Bandit"), rolls=(c.Initiative(("Aria",), total=9), c.Initiative(("Bandit",), total=5))
        ),
        c.Attack("Horse", "Bandit"),
        c.Next(),
    )
    assert "not in the encounter" in rider.refused(c.Attack("Horse", "Bandit"))


@pytest.mark.parametrize(
    ("seat", "test"), [("mount", "Dexterity (Riding)"), ("drive", "Strength (Driving)"), ("board", "Acrobatics")]
)
def test_knock_prone_unseats_whoever_fails_to_stay_on(table, seat, test):
    setup = "attack Bandit Aria --total 20 --drama 2 --doubles --damage 0"
    table.given(f"set Aria armor=light\nact Aria {seat}\n{setup}")
    assert test in table.text("stunt Bandit knock-prone --vs-total 11")
    assert table.sheet("Aria", "posture") != "prone"
    table.given(f"{setup}\nstunt Bandit knock-prone --vs-total 10 --damage-dice 3")
    assert table.sheet("Aria", "posture", "health") == ("prone", 27)


@pytest.fixture
def flier(fight):
    fight.given(set_keys("Aria", flying=12), c.Act("Aria", "fly"))
    return fight


@pytest.fixture
def flier_table(fight_table):
    fight_table.given("set Aria flying=12\nact Aria fly")
    return fight_table


def test_flying_gives_height_and_takes_one_flying_action_a_turn(flier_table):
    assert "one such action" in flier_table.refused("act Aria circle")
    assert "cannot Run" in flier_table.refused("act Aria run")
    assert flier_table.when("attack Aria Bandit --dice 1,2,3")["total"] == 11
    assert "must Fly, Circle, Dive or Fly High" in flier_table.text("next Aria")
    flier_table.given("act Aria fly\nact Aria land")
    assert flier_table.when("attack Aria Bandit --dice 1,2,3")["total"] == 10


def test_who_can_take_off(play):
    assert "cannot fly" in play.refused(c.Act("Aria", "fly"))
    play.given(set_keys("Aria", flying=12))
    assert "cannot Circle" in play.refused(c.Act("Aria", "circle"))
    play.given(c.Act("Aria", "prone"))
    assert "stand-up" in play.refused(c.Act("Aria", "fly"))


def test_a_circling_flier_is_20_yards_up_and_dives_for_1_and_1(flier):
    flier.given(c.Next(cast=("Aria",)), c.Act("Aria", "circle"), c.Next())
    assert "reaches 32" in flier.refused(c.Attack("Kel", "Aria", range=13))
    assert flier.when(c.Attack("Kel", "Aria", dice=(1, 2, 3))).result["total"] == 4
    flier.given(c.Next())
    assert "Melee does not reach" in flier.refused(c.Attack("Bandit", "Aria"))
    flier.given(c.Next())
    assert "reaches 14" in flier.refused(c.Attack("Aria", "Bandit", style="dive", range=15))
    assert strike(flier, c.Attack("Aria", "Bandit", style="dive", dice=(4, 5, 6), damage_dice=(3, 3))) == (20, 4)
    assert flier.sheet("Aria", "posture") == "flying"


def test_on_high_nobody_attacks_or_is_attacked(flier):
    flier.given(c.Next(cast=("Aria",)))
    assert "cannot Fly High" in flier.refused(c.Act("Aria", "fly-high"))
    flier.given(c.Act("Aria", "circle"), c.Next(cast=("Aria",)), c.Act("Aria", "fly high"), c.Next())
    assert "flies high" in flier.refused(c.Attack("Kel", "Aria"))
    flier.given(c.Next(cast=("Aria",)))
    assert "flies high" in flier.refused(c.Attack("Aria", "Bandit"))
    assert flier.when(c.Act("Aria", "dive", detail="Bandit", dice=(4, 5, 6), range=26)).result["success"] is True


def test_knock_prone_slows_a_flier_until_their_next_turn_ends(flier):
    flier.given(
        c.Next(cast=("Bandit",)),
        c.Attack("Bandit", "Aria", called_damage=0, total=20, drama=2, doubles=True),
        c.Stunt("Bandit", "knock"),
        c.Next(),
    )
    assert flier.sheet("Aria", "flying", "posture") == (9, "flying")
    flier.given(c.Next())
    assert flier.sheet("Aria", "flying") == 12


@pytest.mark.parametrize(
    "command",
    [
        c.Attack("Aria", "Bandit", style="coup-de-grace", dice=(9, 1, 1)),
        c.Attack("Aria", "Bandit", style="coup-de-grace", damage_dice=(9, 9)),
    ],
)
def test_a_blow_that_needs_no_roll_still_refuses_impossible_dice(play, command):
    play.given(c.Damage("Bandit", "99", subdue=True))
    assert "9" in play.refused(command)


@pytest.mark.parametrize(
    "command",
    [
        add("Ona", focuses="Fighting (Heavy Blades, Spears), Stealth", weapons="Claw: 1d6 - 1"),
        add("Ona", focuses="Fighting (Heavy Blades, Spears), Stealth", weapons="Claw: 1d6 + -1"),
        add("Ona", focuses="Fighting (Heavy Blades, Spears), Stealth", weapons="Claw: 1d6 -1"),
    ],
)
def test_focuses_and_weapons_are_read_as_a_stat_block_has_them(play, command):
    play.given(command)
    assert play.sheet("Ona", "focuses") == ["Heavy Blades", "Fighting (Spears)", "Stealth"]
    assert play.sheet("Ona", "weapons") == ["Claw: improvised 1d6-1"]
