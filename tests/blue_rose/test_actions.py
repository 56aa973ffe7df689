"""Each action's effect, and its end. Those that attack are in test_attacks.py."""

import pytest
from rosebook.core.blue_rose.tables.action_table import ACTIONS
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import Scene
from rule_tests import set_keys


def test_the_major_actions_are_those_of_the_rules():
    assert {name for name, action in ACTIONS.items() if action.cost == "major"} == {
        "Aid Ally", "All-Out Attack", "Charge", "Defend", "Heal", "Melee Attack", "Ranged Attack", "Run", "Dive",
        "Fly High", "Coup de Grace", "Major",
    }  # fmt: skip


@pytest.mark.parametrize(
    "command",
    [
        c.Act("Aria", "activate"),
        c.Act("Aria", "maintain"),
        c.Act("Aria", "move"),
        c.Act("Aria", "ready"),
        c.Act("Aria", "minor"),
        c.Act("Aria", "concentrate", detail="minor"),
        c.Act("Aria", "reload"),
    ],
)
def test_a_minor_action_leaves_room_for_a_major_one(fight, command):
    fight.given(command, c.Act("Aria", "major"))
    assert "no minor action left" in fight.refused(c.Act("Aria", "minor"))


def test_a_variable_action_costs_what_is_typed(fight):
    fight.given(
        c.Act("Aria", "concentrate", detail="free"),
        c.Act("Aria", "reload", detail="free"),
        c.Act("Aria", "concentrate"),
    )
    assert "no major action left" in fight.refused(c.Act("Aria", "run"))


def test_aid_ally_gives_2_on_one_test_of_choice_and_a_minor_action(fight):
    fight.given(
        c.Act("Aria", "aid", detail="Kel"), c.Next(), c.Act("Kel", "run"), c.Act("Kel", "move"), c.Act("Kel", "move")
    )
    assert "no minor action left" in fight.refused(c.Act("Kel", "move"))
    assert [
        fight.when(c.Test("Kel", "acc", dice=(1, 2, 3), hold=("aid",))).result["total"],
        fight.when(c.Test("Kel", "acc", dice=(1, 2, 3))).result["total"],
        fight.when(c.Test("Kel", "acc", dice=(1, 2, 3))).result["total"],
    ] == [6, 8, 6]


def test_aid_ally_lasts_a_round_and_carries_as_far_as_the_voice(fight):
    assert "reaches 2 yards" in fight.refused(c.Act("Aria", "aid", target="Kel", range=3))
    assert "other than Aria" in fight.refused(c.Act("Aria", "aid", detail="Aria"))
    fight.given(set_keys("Aria", com=2), c.Act("Aria", "aid", target="Kel", range=8), c.Next(cast=("Aria",)))
    assert (fight.when(c.Test("Kel", "acc", dice=(1, 2, 3))).result["total"], fight.sheet("Kel", "effects")) == (6, [])


@pytest.mark.parametrize(("target", "who", "defense"), [("", "Aria", 13), ("Kel", "Kel", 10)])
def test_defend_lasts_until_the_defenders_next_turn(fight, target, who, defense):
    fight.given(c.Act("Aria", "defend", detail=target), c.Next(cast=("Bandit",)))
    assert fight.when(c.Attack("Bandit", who, total=1)).result["tn"] == defense + 2
    fight.given(c.Next())
    assert fight.sheet(who, "defense") == defense


def test_outside_an_encounter_effects_timed_by_turns_last_the_scene(play):
    play.given(c.Act("Aria", "defend"), c.Act("Aria", "move"))
    assert play.sheet("Aria", "defense") == 15
    play.given(Scene("Later"))
    assert play.sheet("Aria", "defense") == 13


def test_the_end_of_an_encounter_ends_its_effects(fight):
    fight.given(c.Act("Aria", "go-prone"), c.Act("Aria", "defend"), c.EndEncounter())
    assert fight.sheet("Aria", "defense", "posture") == (13, "on foot")


def test_first_aid_works_once_for_each_injury(play):
    assert "not hurt" in play.refused(c.Act("Kel", "heal", detail="Aria"))
    play.given(c.Damage("Aria", "30"))
    assert play.when(c.Act("Kel", "heal", detail="Aria", dice=(1, 2, 3))).result["healing"] == 0
    assert play.when(c.Act("Kel", "first aid", detail="Aria", dice=(1, 2, 4))).result["healing"] == 6
    assert play.sheet("Aria", "state") == "standing"
    assert "has had first aid" in play.refused(c.Act("Kel", "heal", target="Aria"))
    play.given(c.Damage("Aria", "1"))
    assert "--drama" in play.refused(c.Act("Kel", "heal", detail="Aria", total=12))
    assert play.when(c.Act("Kel", "heal", detail="Aria", total=12, drama=1)).result["healing"] == 3


@pytest.mark.parametrize(
    ("command", "action", "yards"),
    [
        (c.Act("Aria", "move", detail="14"), "move", 13),
        (c.Act("Aria", "run", detail="27"), "run", 26),
        (c.Act("Aria", "go-prone", detail="7"), "go-prone", 6),
        (c.Act("Aria", "mount", detail="7"), "mount", 6),
    ],
)
def test_how_far_an_action_goes(play, command, action, yards):
    assert f"reaches {yards} yards" in play.refused(command)
    play.given(c.Act("Aria", action, range=yards))


def test_the_prone_must_stand_before_they_run(play):
    play.given(c.Act("Aria", "move", detail="prone"))
    assert "stand-up" in play.refused(c.Act("Aria", "run"))
    play.given(c.Act("Aria", "stand up"), c.Act("Aria", "run"))


def test_aim_helps_only_an_attack_that_comes_next(fight):
    fight.given(c.Act("Aria", "aim"), c.Act("Aria", "talk"))
    assert fight.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3), damage_dice=(1, 1))).result["total"] == 11
    fight.given(c.Next(cast=("Aria",)), c.Act("Aria", "aim"), c.Next(cast=("Aria",)))
    assert fight.when(c.Attack("Aria", "Bandit", aim=True, dice=(1, 2, 3), damage_dice=(1, 1))).result["total"] == 11
    fight.given(c.Next(cast=("Aria",)), c.Act("Aria", "aim"), c.Next(cast=("Aria",)), c.Act("Aria", "move"))
    assert fight.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3), damage_dice=(1, 1))).result["total"] == 10


@pytest.mark.parametrize(("typed", "size"), [("", 1), ("2", 2), ("--points 2", 2)])
def test_guard_up_lasts_the_round(fight_table, typed, size):
    fight_table.given(f"next\nact Kel guard-up {typed}\nnext")
    assert (fight_table.sheet("Kel", "defense"), fight_table.when("test Kel acc --dice 1,2,3")["total"]) == (
        10 + size,
        6 - size,
    )
    fight_table.given("next")
    assert (fight_table.sheet("Kel", "defense"), fight_table.when("test Kel acc --dice 1,2,3")["total"]) == (10, 6)


@pytest.mark.parametrize("command", [c.Act("Aria", "guard-up"), c.Act("Aria", "prepare", detail="attack")])
def test_what_cannot_follow_a_major_action(fight, command):
    fight.given(c.Act("Aria", "run"))
    assert "cannot follow a major action" in fight.refused(command)


def test_a_prepared_action_ends_the_turn_and_interrupts_once(fight):
    fight.given(c.Act("Aria", "prepare", detail="attack whoever comes in"))
    assert "turn ended" in fight.refused(c.Act("Aria", "move"))
    fight.given(c.Next())
    assert "Kel's turn" in fight.refused(c.Act("Aria", "defend"))
    assert fight.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3), damage_dice=(1, 1))).result["total"] == 10
    assert "Kel's turn" in fight.refused(c.Attack("Aria", "Bandit"))


@pytest.mark.parametrize(
    ("command", "prepared"),
    [(c.Act("Aria", "run"), ""), (c.Act("Aria", "defend"), "defend"), (c.Cast("Aria", "Ward", test="wil"), "cast")],
)
def test_any_major_action_can_be_prepared(fight, command, prepared):
    fight.given(c.Act("Aria", "prepare", detail=prepared), c.Next(), command)
    assert "Kel's turn" in fight.refused(command)


def test_a_prepared_action_is_wasted_by_the_next_turn(fight):
    assert "not a major action" in fight.refused(c.Act("Aria", "prepare", detail="aim"))
    fight.given(c.Act("Aria", "prepare", detail="attack"), c.Next(cast=("Aria",)), c.Next())
    assert "Kel's turn" in fight.refused(c.Attack("Aria", "Bandit"))


def test_press_the_attack_follows_a_melee_hit_and_frees_a_move(fight):
    assert "has not hit" in fight.refused(c.Act("Aria", "press", detail="Bandit"))
    fight.given(
        c.Attack("Aria", "Bandit", called_damage=0, total=15),
        c.Act("Aria", "press the attack", detail="Bandit"),
        c.Next(),
    )
    fight.given(c.Attack("Kel", "Bandit", called_damage=0, total=15))
    assert "has not hit Bandit in melee" in fight.refused(c.Act("Kel", "press", detail="Bandit"))
    fight.given(c.Next(), c.Act("Aria", "move"), c.Next(), c.Next())
    assert "Kel's turn" in fight.refused(c.Act("Aria", "move"))


@pytest.mark.parametrize("stunt", ["knock-prone", "skirmish Aria"])
def test_stand_firm_makes_a_contest_of_being_moved(fight, stunt):
    fight.given(
        c.Act("Aria", "stand-firm"),
        c.Next(cast=("Bandit",)),
        c.Attack("Bandit", "Aria", called_damage=0, total=20, drama=2, doubles=True),
    )
    result = fight.when(c.Stunt("Bandit", stunt, dice=(2, 3, 4), vs_dice=((1, 3, 4),))).result
    assert (result["winner"], result["stunt_points"] < 2, fight.sheet("Aria", "posture")) == ("Aria", True, "on foot")
    fight.given(
        c.Next(cast=("Bandit",)),
        c.Attack("Bandit", "Aria", called_damage=0, total=20, drama=2, doubles=True),
        c.Stunt("Bandit", "knock-prone"),
    )
    assert fight.sheet("Aria", "posture") == "prone"


def test_dice_for_an_action_that_has_none(play):
    assert "no such roll" in play.refused(c.Act("Aria", "defend", dice=(1, 2, 3)))
    assert "--target" in play.refused(c.Act("Aria", "heal"))
