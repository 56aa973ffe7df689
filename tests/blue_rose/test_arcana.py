"""Arcana, and the arcane stunts."""

import pytest
from rosebook.cli.serve import seats
from rosebook.core import Refusal

CURE = "cast Kel Cure --test healing --tn 11 --fatigue-tn 11"
FLAME = "cast Kel Flame --test shaping --tn 11 --target Bandit --damage 2d6 --damage-dice 4,4"
RESTED, TIRED = "--fatigue-dice 6,6,6", "--fatigue-dice 1,3,4"


def health(table, *names):
    return [table.sheet(name, "health") for name in names]


def test_one_entry_holds_the_test_the_healing_and_the_fatigue(table):
    table.given("damage Aria 20")
    result = table.when(f"{CURE} --target Aria --heal 2d6+1 --dice 2,3,4 --heal-dice 3,4 {TIRED}")
    assert (result["total"], result["tn"], result["outcome"], result["healing"]) == (13, 11, 2, 8)
    assert (table.sheet("Aria", "health"), table.sheet("Kel", "fatigue")) == (18, 1)
    table.given("undo")
    assert (table.sheet("Aria", "health"), table.sheet("Kel", "fatigue")) == (10, 0)


def test_a_failure_does_nothing_but_still_tires(table):
    table.given(f"{FLAME} --fatigue-tn 11 --dice 1,2,3 {TIRED}")
    assert (table.sheet("Bandit", "health"), table.sheet("Kel", "fatigue")) == (25, 1)


def test_the_test_and_tns_are_remembered_for_that_caster(table):
    table.given(f"{CURE} --dice 1,2,3 {RESTED}\ndamage Aria 9")
    result = table.when(f"cast Kel cure Aria --heal 4 --dice 2,3,4 {RESTED}")
    assert (result["total"], result["tn"], table.sheet("Aria", "health")) == (13, 11, 25)
    table.given(f"cast Kel Cure --tn 13 {RESTED}")
    assert table.when(f"cast Kel Cure {RESTED}")["tn"] == 13
    assert "--test" in table.refused("cast Aria Cure")


def test_the_fatigue_tn_rises_with_each_tiring_cast_until_a_rest(table):
    table.given("cast Kel Light --test int")
    tns = [table.when(f"{CURE} {dice}")["fatigue_tn"] for dice in (RESTED, TIRED, RESTED)]
    table.given("rest breather")
    assert [*tns, table.when(f"{CURE} {RESTED}")["fatigue_tn"]] == [11, 12, 13, 11]


@pytest.mark.parametrize(
    ("resistance", "damage", "winner"),
    [("--vs wil --vs-dice 1,1,2", 3, "Kel"), ("--vs wil --vs-dice 6,6,6", 0, "Bandit"), ("--vs-total 12", 3, "Kel")],
)
def test_the_target_resists_and_gets_no_stunt_points(table, resistance, damage, winner):
    result = table.when(f"{FLAME} --dice 3,4,5 {resistance}")
    assert (result["damage"], result["winner"], result["tn"]) == (damage, winner, 11)
    assert table.sheet("Bandit", "stunt_points") == 0


def test_each_of_several_targets_resists_alone(table):
    table.given(f"{FLAME} --target Aria --penetrating --dice 3,4,5 --vs wil --vs-dice 6,6,6 --vs-dice 1,2,3")
    assert health(table, "Bandit", "Aria") == [25, 22]


def test_sorcery_tests_corruption_against_the_base_tn(table):
    table.given(f"{FLAME} --sorcery --familiarity 5 --dice 1,2,3 --corruption-dice 2,3,5")
    assert table.sheet("Kel", "corruption") == 0
    table.given("cast Kel Flame --target Aria --dice 1,2,3 --corruption-total 10")
    assert table.sheet("Kel", "corruption") == 1


@pytest.mark.parametrize(
    ("relationship", "options", "tn"),
    [
        ("Aria --intensity 3", "", 15),
        ("Aria --intensity 3", "--intensity Aria", 15),
        ("'Wolf 1' --intensity 3", "", 12),
        ("'Wolf 1' --intensity 5", "", 11),
        ("'The Wolfs' --group --intensity 3", "", 13),
        ("Pack --group --intensity 3", "--intensity Pack --points 0", 13),
    ],
)
def test_intensity_with_the_target_lowers_what_familiarity_adds(table, relationship, options, tn):
    table.given(f"add Wolf --count 2\nrelationship form Kel {relationship}")
    assert table.when(f"cast Kel Scry --test per --tn 11 --target w1 --familiarity 4 {options}")["tn"] == tn


def test_intensity_points_are_bonuses_but_not_self_centered_ones_on_oneself(table):
    table.given("relationship form Kel Aria --intensity 3\nrelationship form Kel self")
    assert table.when("cast Kel Ward --test int --intensity Aria --points 2 --dice 1,2,3")["total"] == 10
    assert "has 1 left" in table.refused("cast Kel Ward --intensity Aria --points 2")
    assert "on oneself" in table.refused("cast Kel Ward --intensity self")
    assert "at most 10" in table.refused("cast Kel Ward --tn 9 --familiarity 11")


def test_an_arcanum_takes_the_action_that_it_is_said_to(fight):
    fight.given("cast Aria Ward --test wil --action minor\ncast Aria Flame --test int")
    assert "no minor action left" in fight.refused("cast Aria Ward")


def test_a_table_that_rolls_its_own_dice_is_asked_for_each(table):
    table.given("rule dice table")
    line = f"{CURE} --sorcery --heal 1d6"
    for option in ("--total 12", "--heal-dice 3", "--fatigue-total 12", "--corruption-total 12"):
        assert option.split()[0] in table.refused(line)
        line += f" {option}"
    assert table.when(line)["success"] is True


def test_powerful_channeling_raises_the_outcome_by_4_at_most(table):
    table.given(f"{FLAME} --dice 6,6,6")
    assert table.when("stunt Kel powerful --points 3")["outcome"] == 12
    assert "at most 4" in table.refused("stunt Kel powerful --points 2")
    assert table.when(f"{FLAME} --dice 6,6,6")["outcome"] == 9


@pytest.mark.parametrize("stunt", ["skillful", "effortless"])
def test_a_stunt_turns_the_fatigue_test_that_felled_the_caster(table, stunt):
    table.given(f"fatigue add Kel 3\n{CURE} --dice 6,6,6 --fatigue-total 9")
    assert table.sheet("Kel", "state") == "dying"
    table.given(f"stunt Kel {stunt}")
    assert table.sheet("Kel", "state", "fatigue", "health") == ("standing", 3, 20)
    assert table.when(f"{CURE} {RESTED}")["fatigue_tn"] == 12


@pytest.mark.parametrize(
    ("stunt", "left"),
    [
        ("mighty-arcana --dice 4", [18, 22]),
        ("mighty-arcana Aria --dice 4", [22, 18]),
        ("lethal-arcana --dice 4,5", [13, 22]),
        ("lethal-arcana --all --dice 4", [18, 18]),
    ],
)
def test_more_damage(table, stunt, left):
    table.given(f"{FLAME} --target Aria --dice 6,6,6\nstunt Kel {stunt}")
    assert health(table, "Bandit", "Aria") == left
    assert table.when(f"{FLAME} --dice 6,6,6")["damage"] == 3


def test_more_damage_needs_some(table):
    table.given(f"{CURE} --dice 6,6,6 {RESTED}")
    assert "does none" in table.refused("stunt Kel mighty-arcana")


@pytest.mark.parametrize(("stunt", "rounds"), [("", 2), ("stunt Aria lasting", 4)])
def test_lasting_arcana_doubles_the_rounds(fight, stunt, rounds):
    fight.given(f"cast Aria Ward --test wil --target Kel --lasts 2 --dice 6,6,6\n{stunt}\n" + "next Kel\n" * rounds)
    assert len(fight.sheet("Kel", "effects")) == 1
    assert "Ended: Kel's Ward." in fight.text("next Aria")


def test_lasting_arcana_outlasts_the_encounter_by_minutes(fight):
    fight.given("cast Aria Ward --test wil --lasts encounter --dice 6,6,6\nstunt Aria lasting --dice 4\nencounter end")
    assert "4 minutes" in fight.sheet("Aria", "effects")[0]
    fight.given("scene Later")
    assert fight.sheet("Aria", "effects") == []


def test_arcane_shield(fight):
    fight.given("cast Aria Ward --test wil --dice 6,6,6\nstunt Aria arcane-shield\nnext Bandit")
    assert fight.sheet("Aria", "defense") == 15
    fight.given("next")
    assert fight.sheet("Aria", "defense") == 13


def test_fast_casting_grants_one_arcanum_that_gives_no_points(fight):
    fight.given("cast Aria Ward --test wil --dice 6,6,6\nstunt Aria fast-casting\ncast Aria Ward --dice 5,5,5")
    assert fight.sheet("Aria", "stunt_points") == 2
    assert "no major action left" in fight.refused("cast Aria Ward")


@pytest.fixture
def imposing(fight):
    fight.given("next Bandit\ncast Bandit Hex --test wil --dice 6,6,6\nstunt Bandit imposing\nnext")
    return fight


def test_imposing_arcana_daunts_a_melee_attacker_until_the_casters_next_turn(imposing):
    assert imposing.when("attack Aria Bandit --total 20 --damage 9 --vs-total 9")["damage"] == 0
    assert "dares not" in imposing.refused("attack Aria Bandit")
    imposing.given("act Aria defend\nnext")
    assert "Courage" not in imposing.text("attack Kel Bandit --total 1")
    imposing.given("next Aria")
    assert "Courage" not in imposing.text("attack Aria Bandit --total 1")


def test_courage_lets_the_attack_through_and_can_be_rerolled(imposing):
    assert "Aria's turn" in imposing.refused("attack Kel Bandit --with unarmed --vs-total 1")
    imposing.given("attack Aria Bandit --total 20 --damage 9 --vs-total 9")
    assert "--roll courage" in imposing.refused("conviction spend Aria reroll")
    assert imposing.when("conviction spend Aria reroll --roll courage --total 10")["damage"] == 4


@pytest.mark.parametrize(("theirs", "left"), [("1,2,3", 22), ("6,6,6", 30)])
def test_split_arcana_adds_a_target_who_resists_separately(table, theirs, left):
    table.given(f"{FLAME} --dice 5,5,4 --vs wil --vs-dice 1,2,3")
    assert "second target" in table.refused("stunt Kel split Bandit")
    table.given(f"stunt Kel split Aria --vs-dice {theirs}")
    assert health(table, "Bandit", "Aria") == [22, left]


@pytest.mark.parametrize(("total", "effects"), [(12, 0), (11, 1)])
def test_disrupt_arcana_tests_against_the_other_arcanums_total(table, total, effects):
    table.given(f"cast Bandit Ward --test wil --lasts scene --dice 3,4,5\n{FLAME} --dice 6,6,6")
    assert table.when(f"stunt Kel disrupt --total {total} --drama 3 --doubles")["stunt_points"] == 1
    assert len(table.sheet("Bandit", "effects")) == effects


def test_an_effect_is_remembered_until_it_is_forgotten(table):
    table.given("damage Aria 20\ncast Kel Cure --test int --tn 5 --target Aria --heal 2d6 --dice 4,5,6")
    again = "cast Kel Cure --target Aria --dice 4,5,6"
    assert table.when(f"{again} --heal-dice 2,3")["healing"] == 5
    assert table.when(f"{again} --heal 7")["healing"] == 7
    assert table.when(f"{again} --heal-dice 1,1")["healing"] == 2
    assert "healing" not in table.when(f"{again} --forget")
    assert "healing" not in table.when(again)


def test_resistance_duration_and_penetration_are_remembered(table):
    table.given("""
        set Aria armor=heavy
        cast Kel Bolt --test int --tn 11 --target Aria --vs stamina --damage 1d6 --penetrating --lasts 2 --total 3
    """)
    assert table.when("cast Kel Bolt --target Aria --total 15 --vs-total 9 --damage-dice 4")["damage"] == 4
    assert "Stamina" in table.text(f"show {table.campaign.entries}")
    assert table.sheet("Aria", "effects") == ["Bolt: for 2 rounds"]


def test_an_unreadable_amount_is_refused_though_the_cast_fails(table):
    table.refused("cast Kel Cure --test int --tn 11 --heal lots --total 3")


def test_a_seat_casts_with_the_remembered_effect(table):
    table.given("damage Aria 20\ncast Kel Cure --test int --tn 5 --target Aria --heal 2d6 --total 3\nrule dice table")
    kel, health = table.campaign.view().character("Kel").id, table.sheet("Aria", "health")
    words = ["cast", "Kel", "Cure", "--target=Aria", "--dice=4,5,6"]
    with pytest.raises(Refusal, match="Roll the damage or healing"):
        seats.record(table.campaign, kel, words)
    seats.record(table.campaign, kel, [*words, "--heal-dice=2,3"])
    assert table.sheet("Aria", "health") == health + 5
