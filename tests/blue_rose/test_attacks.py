"""Attacks on foot, mounted and in the air."""

import pytest

HIT = "--dice 4,5,6"


def strike(table, line):
    result = table.when(line)
    return result["total"], result["damage"]


def test_a_total_equal_to_defense_hits(table):
    assert strike(table, "attack Aria Bandit --dice 1,2,4 --damage-dice 6,6") == (11, 0)
    assert strike(table, "attack Aria Bandit --dice 1,3,4 --damage-dice 6,6") == (12, 9)
    assert table.sheet("Bandit", "health") == 16


def test_modifiers_penetrating_damage_and_called_out_results(table):
    assert strike(table, f"attack Aria Bandit {HIT} --mod -1 --damage-dice 1,1 --damage-mod 2 --penetrating") == (18, 6)
    assert strike(table, "attack Aria Bandit --total 12 --damage 9") == (12, 4)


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
def test_the_weapon_table(table, weapon, dice, ability, most):
    table.given(f'add Wren {ability}=5 str=1 per=2 weapons="{weapon}"')
    bonus = 2 if weapon in ("bow", "sling", "longbow", "crossbow") else 1
    total = 18 if weapon == "lance" else 20
    assert strike(table, f"attack Wren Aria {HIT} --damage-dice {','.join('6' * dice)}") == (total, most + bonus)


def test_everyone_can_brawl(table):
    assert strike(table, f"attack Aria Kel --with unarmed {HIT} --damage-dice 3") == (15, 2)


def test_a_weapon_of_the_sheets_own(table):
    table.given('set Aria weapons="Moon Edge: heavy blade 1d6+4 penetrating, Bite: 2d6, Dart: light blade 1d3 5/10"')
    assert strike(table, f"attack Aria Bandit {HIT} --damage-dice 1") == (19, 7)
    assert strike(table, f"attack Aria Bandit --with edge {HIT} --damage-dice 1") == (19, 7)
    assert strike(table, f"attack Aria Bandit --with bite {HIT} --damage-dice 3,3") == (15, 3)
    assert strike(table, f"attack Aria Bandit --with dart --range 6 {HIT} --damage-dice 3") == (13, 0)


def test_an_untrained_weapon_is_2_less_and_halved_before_armour(table):
    assert strike(table, f"attack Aria Kel --with axe {HIT} --damage-dice 5,6") == (15, 3)
    assert strike(table, "attack Aria Kel --with axe --total 15 --damage 6") == (15, 3)


def test_a_flail_gets_past_a_shield(table):
    table.given("set Aria shield=heavy\nset Kel shield=light")
    assert [table.when(f"attack Bandit {name} --with flail --total 1")["tn"] for name in ("Aria", "Kel")] == [14, 10]
    table.given("rule flail-shield 3")
    assert table.when("attack Bandit Aria --with flail --total 1")["tn"] == 13


def test_range(table):
    totals = [table.when(f"attack Kel Bandit --range {yards} --dice 1,2,3")["total"] for yards in (16, 17, 32)]
    assert totals == [6, 4, 4]
    assert "reaches 32" in table.refused("attack Kel Bandit --range 33")
    assert "--charge" in table.refused("attack Aria Bandit --range 3")


def test_a_polearm_is_thrown_only_at_a_distance(table):
    table.given("set Aria weapons=polearm\nact Bandit prone")
    totals = [table.when(f"attack Aria Bandit --range {yards} --dice 1,2,3")["total"] for yards in (2, 8, 9)]
    assert totals == [9, 8, 6]


def test_a_bow_reloads_in_a_minor_action(fight):
    fight.given("next\nattack Kel Bandit --total 1")
    assert "attack with --reload" in fight.text("next Kel")
    assert "not loaded" in fight.refused("attack Kel Bandit")
    fight.given("attack Kel Bandit --reload --total 1")
    assert "no minor action left" in fight.refused("act Kel reload")


def test_a_crossbow_takes_a_major_one(fight):
    fight.given("set Aria weapons=crossbow\nattack Aria Bandit --total 1\nnext Aria\nact Aria reload")
    assert "no major action left" in fight.refused("attack Aria Bandit")
    fight.given("next Aria\nattack Aria Bandit --total 1")


@pytest.mark.parametrize("line", ["attack Aria Bandit --charge", "act Aria charge Bandit"])
def test_a_charge_is_one_major_action_with_1_to_hit(fight, line):
    assert "reaches 8" in fight.refused(f"{line} --range 9")
    assert strike(fight, f"{line} --range 8 {HIT} --damage-dice 3,3") == (20, 3)
    fight.given("act Aria move\nnext Aria")
    assert strike(fight, f"attack Aria Bandit {HIT} --damage-dice 3,3") == (19, 3)


def test_all_out_trades_defense_for_damage_until_the_next_turn(fight):
    assert strike(fight, f"attack Aria Bandit --all-out {HIT} --damage-dice 3,3") == (19, 4)
    fight.given("next")
    assert "melee attack" in fight.refused("attack Kel Bandit --all-out")
    assert fight.sheet("Aria", "defense") == 12
    fight.given("next Aria")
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


def test_a_coup_de_grace_at_range_is_against_defense_10(table):
    table.given("damage Aria 50\nattack Kel Aria --coup-de-grace --range 10 --dice 2,3,4")
    assert table.sheet("Aria", "state") == "dying"
    table.given("attack Kel Aria --coup-de-grace --range 10 --dice 2,3,5")
    assert table.sheet("Aria", "state") == "dead"


def test_an_attack_amended_by_its_options_keeps_its_dice(table):
    entry = table.given("attack Aria Bandit --dice 1,2,4 --damage-dice 6,6")
    for options, health in (("--charge", 16), ("--damage 20", 10), ("--total 3", 25)):
        table.given(f"amend {entry} {options}")
        assert table.sheet("Bandit", "health") == health


@pytest.fixture
def rider(table):
    table.given("add Horse kind=npc speed=16 weapons='Hooves: 1d6'\nact Aria mount Horse")
    return table


def test_a_rider_has_the_mounts_speed_and_1_against_those_on_foot(rider):
    assert (rider.sheet("Aria", "speed"), rider.when("attack Aria Bandit --dice 1,2,3")["total"]) == (16, 11)
    rider.given("act Bandit mount")
    assert rider.when("attack Aria Bandit --dice 1,2,3")["total"] == 10
    rider.given("act Aria dismount")
    assert rider.sheet("Aria", "speed") == 13


def test_lances_want_a_mount_and_long_polearms_do_not(rider):
    rider.given("set Aria weapons='lance, two-handed polearm'")
    totals = [rider.when(f"attack Aria Bandit --with {it} --dice 1,2,3")["total"] for it in ("lance", "two")]
    assert totals == [9, 7]


def test_a_mount_attacks_on_its_riders_turn(rider):
    rider.given("encounter start Aria Bandit --total Aria=9 --total Bandit=5\nattack Horse Bandit\nnext")
    assert "not in the encounter" in rider.refused("attack Horse Bandit")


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
    fight.given("set Aria flying=12\nact Aria fly")
    return fight


def test_flying_gives_height_and_takes_one_flying_action_a_turn(flier):
    assert "one such action" in flier.refused("act Aria circle")
    assert "cannot Run" in flier.refused("act Aria run")
    assert flier.when("attack Aria Bandit --dice 1,2,3")["total"] == 11
    assert "must Fly, Circle, Dive or Fly High" in flier.text("next Aria")
    flier.given("act Aria fly\nact Aria land")
    assert flier.when("attack Aria Bandit --dice 1,2,3")["total"] == 10


def test_who_can_take_off(table):
    assert "cannot fly" in table.refused("act Aria fly")
    table.given("set Aria flying=12")
    assert "cannot Circle" in table.refused("act Aria circle")
    table.given("act Aria prone")
    assert "stand-up" in table.refused("act Aria fly")


def test_a_circling_flier_is_20_yards_up_and_dives_for_1_and_1(flier):
    flier.given("next Aria\nact Aria circle\nnext")
    assert "reaches 32" in flier.refused("attack Kel Aria --range 13")
    assert flier.when("attack Kel Aria --dice 1,2,3")["total"] == 4
    flier.given("next")
    assert "Melee does not reach" in flier.refused("attack Bandit Aria")
    flier.given("next")
    assert "reaches 14" in flier.refused("attack Aria Bandit --dive --range 15")
    assert strike(flier, f"attack Aria Bandit --dive {HIT} --damage-dice 3,3") == (20, 4)
    assert flier.sheet("Aria", "posture") == "flying"


def test_on_high_nobody_attacks_or_is_attacked(flier):
    flier.given("next Aria")
    assert "cannot Fly High" in flier.refused("act Aria fly-high")
    flier.given("act Aria circle\nnext Aria\nact Aria fly high\nnext")
    assert "flies high" in flier.refused("attack Kel Aria")
    flier.given("next Aria")
    assert "flies high" in flier.refused("attack Aria Bandit")
    assert flier.when(f"act Aria dive Bandit --range 26 {HIT}")["success"] is True


def test_knock_prone_slows_a_flier_until_their_next_turn_ends(flier):
    flier.given("next Bandit\nattack Bandit Aria --total 20 --drama 2 --doubles --damage 0\nstunt Bandit knock\nnext")
    assert flier.sheet("Aria", "flying", "posture") == (9, "flying")
    flier.given("next")
    assert flier.sheet("Aria", "flying") == 12


@pytest.mark.parametrize("dice", ["--dice 9,1,1", "--damage-dice 9,9"])
def test_a_blow_that_needs_no_roll_still_refuses_impossible_dice(table, dice):
    table.given("damage Bandit 99 --subdue")
    assert "9" in table.refused(f"attack Aria Bandit --coup-de-grace {dice}")


@pytest.mark.parametrize("dice", ["1d6 - 1", "1d6 + -1", "1d6 -1"])
def test_focuses_and_weapons_are_read_as_a_stat_block_has_them(table, dice):
    table.given(f'add Ona focuses="Fighting (Heavy Blades, Spears), Stealth" weapons="Claw: {dice}"')
    assert table.sheet("Ona", "focuses") == ["Heavy Blades", "Fighting (Spears)", "Stealth"]
    assert table.sheet("Ona", "weapons") == ["Claw: improvised 1d6-1"]
