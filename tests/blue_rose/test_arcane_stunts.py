"""Each arcane stunt's effect, and its end."""

import pytest
from blue_rose.casts import cure, flame, health
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import Scene


def test_powerful_channeling_raises_the_outcome_by_4_at_most(play):
    play.given(flame(dice=(6, 6, 6)))
    assert play.when(c.Stunt("Kel", "powerful", points=3)).result["outcome"] == 12
    assert "at most 4" in play.refused(c.Stunt("Kel", "powerful", points=2))
    assert play.when(flame(dice=(6, 6, 6))).result["outcome"] == 9


@pytest.mark.parametrize("stunt", ["skillful", "effortless"])
def test_a_stunt_turns_the_fatigue_test_that_felled_the_caster(play, stunt):
    play.given(c.AddFatigue("Kel", amount=3), cure(fatigue_total=9, dice=(6, 6, 6)))
    assert play.sheet("Kel", "state") == "dying"
    play.given(c.Stunt("Kel", stunt))
    assert play.sheet("Kel", "state", "fatigue", "health") == ("standing", 3, 20)
    assert play.when(cure(fatigue_dice=(6, 6, 6))).result["fatigue_tn"] == 12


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
    play.given(flame(targets=("Bandit", "Aria"), dice=(6, 6, 6)), command)
    assert health(play, "Bandit", "Aria") == left
    assert play.when(flame(dice=(6, 6, 6))).result["damage"] == 3


def test_more_damage_needs_some(play):
    play.given(cure(fatigue_dice=(6, 6, 6), dice=(6, 6, 6)))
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
    play.given(flame(vs="wil", dice=(5, 5, 4), vs_dice=((1, 2, 3),)))
    assert "second target" in play.refused(c.Stunt("Kel", "split Bandit"))
    play.given(command)
    assert health(play, "Bandit", "Aria") == [22, left]


@pytest.mark.parametrize(("total", "effects"), [(12, 0), (11, 1)])
def test_disrupt_arcana_tests_against_the_other_arcanums_total(play, total, effects):
    play.given(c.Cast("Bandit", "Ward", test="wil", lasts="scene", dice=(3, 4, 5)), flame(dice=(6, 6, 6)))
    assert play.when(c.Stunt("Kel", "disrupt", total=total, drama=3, doubles=True)).result["stunt_points"] == 1
    assert len(play.sheet("Bandit", "effects")) == effects
