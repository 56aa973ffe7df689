"""Arcana, and the arcane stunts."""

import pytest
from rosebook.cli.serve import seats
from rosebook.core import Refusal
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import Scene
from rule_tests import add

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


def test_a_failure_does_nothing_but_still_tires(play):
    play.given(
        c.Cast(
            "Kel",
            "Flame",
            test="shaping",
            tn=11,
            fatigue_tn=11,
            targets=("Bandit",),
            damage="2d6",
            fatigue_dice=(1, 3, 4),
            dice=(1, 2, 3),
            damage_dice=(4, 4),
        )
    )
    assert (play.sheet("Bandit", "health"), play.sheet("Kel", "fatigue")) == (25, 1)


def test_the_test_and_tns_are_remembered_for_that_caster(play):
    play.given(
        c.Cast("Kel", "Cure", test="healing", tn=11, fatigue_tn=11, fatigue_dice=(6, 6, 6), dice=(1, 2, 3)),
        c.Damage("Aria", "9"),
    )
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
        (
            c.Cast(
                "Kel",
                "Flame",
                test="shaping",
                tn=11,
                targets=("Bandit",),
                vs="wil",
                damage="2d6",
                dice=(3, 4, 5),
                vs_dice=((1, 1, 2),),
                damage_dice=(4, 4),
            ),
            3,
            "Kel",
        ),
        (
            c.Cast(
                "Kel",
                "Flame",
                test="shaping",
                tn=11,
                targets=("Bandit",),
                vs="wil",
                damage="2d6",
                dice=(3, 4, 5),
                vs_dice=((6, 6, 6),),
                damage_dice=(4, 4),
            ),
            0,
            "Bandit",
        ),
        (
            c.Cast(
                "Kel",
                "Flame",
                test="shaping",
                tn=11,
                targets=("Bandit",),
                damage="2d6",
                dice=(3, 4, 5),
                vs_total=(12,),
                damage_dice=(4, 4),
            ),
            3,
            "Kel",
        ),
    ],
)
def test_the_target_resists_and_gets_no_stunt_points(play, command, damage, winner):
    result = play.when(command).result
    assert (result["damage"], result["winner"], result["tn"]) == (damage, winner, 11)
    assert play.sheet("Bandit", "stunt_points") == 0


def test_each_of_several_targets_resists_alone(play):
    play.given(
        c.Cast(
            "Kel",
            "Flame",
            test="shaping",
            tn=11,
            targets=("Bandit", "Aria"),
            vs="wil",
            damage="2d6",
            dice=(3, 4, 5),
            vs_dice=((6, 6, 6), (1, 2, 3)),
            damage_dice=(4, 4),
            penetrating=True,
        )
    )
    assert health(play, "Bandit", "Aria") == [25, 22]


def test_sorcery_tests_corruption_against_the_base_tn(play):
    play.given(
        c.Cast(
            "Kel",
            "Flame",
            test="shaping",
            tn=11,
            sorcery=True,
            targets=("Bandit",),
            familiarity=5,
            damage="2d6",
            corruption_dice=(2, 3, 5),
            dice=(1, 2, 3),
            damage_dice=(4, 4),
        )
    )
    assert play.sheet("Kel", "corruption") == 0
    play.given(c.Cast("Kel", "Flame", targets=("Aria",), corruption_total=10, dice=(1, 2, 3)))
    assert play.sheet("Kel", "corruption") == 1


@pytest.mark.parametrize(
    ("command", "second_command", "tn"),
    [
        (
            c.FormRelationship("Kel", "Aria", intensity=3),
            c.Cast("Kel", "Scry", test="per", tn=11, targets=("w1",), familiarity=4),
            15,
        ),
        (
            c.FormRelationship("Kel", "Aria", intensity=3),
            c.Cast("Kel", "Scry", test="per", tn=11, targets=("w1",), familiarity=4, intensity="Aria"),
            15,
        ),
        (
            c.FormRelationship("Kel", "Wolf 1", intensity=3),
            c.Cast("Kel", "Scry", test="per", tn=11, targets=("w1",), familiarity=4),
            12,
        ),
        (
            c.FormRelationship("Kel", "Wolf 1", intensity=5),
            c.Cast("Kel", "Scry", test="per", tn=11, targets=("w1",), familiarity=4),
            11,
        ),
        (
            c.FormRelationship("Kel", "The Wolfs", intensity=3, group=True),
            c.Cast("Kel", "Scry", test="per", tn=11, targets=("w1",), familiarity=4),
            13,
        ),
        (
            c.FormRelationship("Kel", "Pack", intensity=3, group=True),
            c.Cast("Kel", "Scry", test="per", tn=11, targets=("w1",), familiarity=4, intensity="Pack", points=0),
            13,
        ),
    ],
)
def test_intensity_with_the_target_lowers_what_familiarity_adds(play, command, second_command, tn):
    play.given(add("Wolf", count=2), command)
    assert play.when(second_command).result["tn"] == tn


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


def test_powerful_channeling_raises_the_outcome_by_4_at_most(play):
    play.given(
        c.Cast(
            "Kel", "Flame", test="shaping", tn=11, targets=("Bandit",), damage="2d6", dice=(6, 6, 6), damage_dice=(4, 4)
        )
    )
    assert play.when(c.Stunt("Kel", "powerful", points=3)).result["outcome"] == 12
    assert "at most 4" in play.refused(c.Stunt("Kel", "powerful", points=2))
    assert (
        play.when(
            c.Cast(
                "Kel",
                "Flame",
                test="shaping",
                tn=11,
                targets=("Bandit",),
                damage="2d6",
                dice=(6, 6, 6),
                damage_dice=(4, 4),
            )
        ).result["outcome"]
        == 9
    )


@pytest.mark.parametrize("stunt", ["skillful", "effortless"])
def test_a_stunt_turns_the_fatigue_test_that_felled_the_caster(play, stunt):
    play.given(
        c.AddFatigue("Kel", amount=3),
        c.Cast("Kel", "Cure", test="healing", tn=11, fatigue_tn=11, fatigue_total=9, dice=(6, 6, 6)),
    )
    assert play.sheet("Kel", "state") == "dying"
    play.given(c.Stunt("Kel", stunt))
    assert play.sheet("Kel", "state", "fatigue", "health") == ("standing", 3, 20)
    assert (
        play.when(c.Cast("Kel", "Cure", test="healing", tn=11, fatigue_tn=11, fatigue_dice=(6, 6, 6))).result[
            "fatigue_tn"
        ]
        == 12
    )


@pytest.mark.parametrize(
    ("command", "left"),
    [
        (c.Stunt("Kel", "mighty-arcana", dice=(4,)), [18, 22]),
        (c.Stunt("Kel", "mighty-arcana Aria", dice=(4,)), [22, 18]),
        (c.Stunt("Kel", "lethal-arcana", dice=(4, 5)), [13, 22]),
        (c.Stunt("Kel", "lethal-arcana", all=True, dice=(4,)), [18, 18]),
    ],
)
def test_more_damage(play, command, left):
    play.given(
        c.Cast(
            "Kel",
            "Flame",
            test="shaping",
            tn=11,
            targets=("Bandit", "Aria"),
            damage="2d6",
            dice=(6, 6, 6),
            damage_dice=(4, 4),
        ),
        command,
    )
    assert health(play, "Bandit", "Aria") == left
    assert (
        play.when(
            c.Cast(
                "Kel",
                "Flame",
                test="shaping",
                tn=11,
                targets=("Bandit",),
                damage="2d6",
                dice=(6, 6, 6),
                damage_dice=(4, 4),
            )
        ).result["damage"]
        == 3
    )


def test_more_damage_needs_some(play):
    play.given(c.Cast("Kel", "Cure", test="healing", tn=11, fatigue_tn=11, fatigue_dice=(6, 6, 6), dice=(6, 6, 6)))
    assert "does none" in play.refused(c.Stunt("Kel", "mighty-arcana"))


@pytest.mark.parametrize(("stunt", "rounds"), [("", 2), ("stunt Aria lasting", 4)])
def test_lasting_arcana_doubles_the_rounds(fight_table, stunt, rounds):
    fight_table.given(
        f"cast Aria Ward --test wil --target Kel --lasts 2 --dice 6,6,6\n{stunt}\n" + "next Kel\n" * rounds
    )
    assert len(fight_table.sheet("Kel", "effects")) == 1
    assert "Ended: Kel's Ward." in fight_table.text("next Aria")


def test_lasting_arcana_outlasts_the_encounter_by_minutes(fight):
    fight.given(
        c.Cast("Aria", "Ward", test="wil", lasts="encounter", dice=(6, 6, 6)),
        c.Stunt("Aria", "lasting", dice=(4,)),
        c.EndEncounter(),
    )
    assert "4 minutes" in fight.sheet("Aria", "effects")[0]
    fight.given(Scene("Later"))
    assert fight.sheet("Aria", "effects") == []


def test_arcane_shield(fight):
    fight.given(
        c.Cast("Aria", "Ward", test="wil", dice=(6, 6, 6)), c.Stunt("Aria", "arcane-shield"), c.Next(cast=("Bandit",))
    )
    assert fight.sheet("Aria", "defense") == 15
    fight.given(c.Next())
    assert fight.sheet("Aria", "defense") == 13


def test_fast_casting_grants_one_arcanum_that_gives_no_points(fight):
    fight.given(
        c.Cast("Aria", "Ward", test="wil", dice=(6, 6, 6)),
        c.Stunt("Aria", "fast-casting"),
        c.Cast("Aria", "Ward", dice=(5, 5, 5)),
    )
    assert fight.sheet("Aria", "stunt_points") == 2
    assert "no major action left" in fight.refused(c.Cast("Aria", "Ward"))


@pytest.fixture
def imposing(fight):
    fight.given(
        c.Next(cast=("Bandit",)),
        c.Cast("Bandit", "Hex", test="wil", dice=(6, 6, 6)),
        c.Stunt("Bandit", "imposing"),
        c.Next(),
    )
    return fight


@pytest.fixture
def imposing_table(fight_table):
    fight_table.given("next Bandit\ncast Bandit Hex --test wil --dice 6,6,6\nstunt Bandit imposing\nnext")
    return fight_table


def test_imposing_arcana_daunts_a_melee_attacker_until_the_casters_next_turn(imposing_table):
    assert imposing_table.when("attack Aria Bandit --total 20 --damage 9 --vs-total 9")["damage"] == 0
    assert "dares not" in imposing_table.refused("attack Aria Bandit")
    imposing_table.given("act Aria defend\nnext")
    assert "Courage" not in imposing_table.text("attack Kel Bandit --total 1")
    imposing_table.given("next Aria")
    assert "Courage" not in imposing_table.text("attack Aria Bandit --total 1")


def test_courage_lets_the_attack_through_and_can_be_rerolled(imposing):
    assert "Aria's turn" in imposing.refused(c.Attack("Kel", "Bandit", weapon="unarmed", vs_total=(1,)))
    imposing.given(c.Attack("Aria", "Bandit", called_damage=9, total=20, vs_total=(9,)))
    assert "--roll courage" in imposing.refused(c.SpendConviction("Aria", "reroll"))
    assert imposing.when(c.SpendConviction("Aria", "reroll", roll="courage", total=10)).result["damage"] == 4


@pytest.mark.parametrize(
    ("command", "left"),
    [
        (c.Stunt("Kel", "split Aria", vs_dice=((1, 2, 3),)), 22),
        (c.Stunt("Kel", "split Aria", vs_dice=((6, 6, 6),)), 30),
    ],
)
def test_split_arcana_adds_a_target_who_resists_separately(play, command, left):
    play.given(
        c.Cast(
            "Kel",
            "Flame",
            test="shaping",
            tn=11,
            targets=("Bandit",),
            vs="wil",
            damage="2d6",
            dice=(5, 5, 4),
            vs_dice=((1, 2, 3),),
            damage_dice=(4, 4),
        )
    )
    assert "second target" in play.refused(c.Stunt("Kel", "split Bandit"))
    play.given(command)
    assert health(play, "Bandit", "Aria") == [22, left]


@pytest.mark.parametrize(("total", "effects"), [(12, 0), (11, 1)])
def test_disrupt_arcana_tests_against_the_other_arcanums_total(play, total, effects):
    play.given(
        c.Cast("Bandit", "Ward", test="wil", lasts="scene", dice=(3, 4, 5)),
        c.Cast(
            "Kel", "Flame", test="shaping", tn=11, targets=("Bandit",), damage="2d6", dice=(6, 6, 6), damage_dice=(4, 4)
        ),
    )
    assert play.when(c.Stunt("Kel", "disrupt", total=total, drama=3, doubles=True)).result["stunt_points"] == 1
    assert len(play.sheet("Bandit", "effects")) == effects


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
        seats.record(table.campaign, kel, words)
    seats.record(table.campaign, kel, [*words, "--heal-dice=2,3"])
    assert table.sheet("Aria", "health") == health + 5
