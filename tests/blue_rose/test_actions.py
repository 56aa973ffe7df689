"""Each action's effect, and its end. Those that attack are in test_attacks.py."""

import pytest
from rosebook.core.blue_rose.tables.action_table import ACTIONS


def plain_total(table, name, options=""):
    """Accuracy is 0 for everyone here, so this is 6 and whatever is in force."""
    return table.when(f"test {name} acc --dice 1,2,3 {options}")["total"]


def attack_total(table, options=""):
    return table.when(f"attack Aria Bandit --dice 1,2,3 --damage-dice 1,1 {options}")["total"]


def test_the_major_actions_are_those_of_the_rules():
    assert {name for name, action in ACTIONS.items() if action.cost == "major"} == {
        "Aid Ally", "All-Out Attack", "Charge", "Defend", "Heal", "Melee Attack", "Ranged Attack", "Run", "Dive",
        "Fly High", "Coup de Grace", "Major",
    }  # fmt: skip


@pytest.mark.parametrize("action", ["activate", "maintain", "move", "ready", "minor", "concentrate minor", "reload"])
def test_a_minor_action_leaves_room_for_a_major_one(fight, action):
    fight.given(f"act Aria {action}\nact Aria major")
    assert "no minor action left" in fight.refused("act Aria minor")


def test_a_variable_action_costs_what_is_typed(fight):
    fight.given("act Aria concentrate free\nact Aria reload free\nact Aria concentrate")
    assert "no major action left" in fight.refused("act Aria run")


def test_aid_ally_gives_2_on_one_test_of_choice_and_a_minor_action(fight):
    fight.given("act Aria aid Kel\nnext\nact Kel run\nact Kel move\nact Kel move")
    assert "no minor action left" in fight.refused("act Kel move")
    assert [plain_total(fight, "Kel", "--hold aid"), plain_total(fight, "Kel"), plain_total(fight, "Kel")] == [6, 8, 6]


def test_aid_ally_lasts_a_round_and_carries_as_far_as_the_voice(fight):
    assert "reaches 2 yards" in fight.refused("act Aria aid --target Kel --range 3")
    assert "other than Aria" in fight.refused("act Aria aid Aria")
    fight.given("set Aria com=2\nact Aria aid --target Kel --range 8\nnext Aria")
    assert (plain_total(fight, "Kel"), fight.sheet("Kel", "effects")) == (6, [])


@pytest.mark.parametrize(("target", "who", "defense"), [("", "Aria", 13), ("Kel", "Kel", 10)])
def test_defend_lasts_until_the_defenders_next_turn(fight, target, who, defense):
    fight.given(f"act Aria defend {target}\nnext Bandit")
    assert fight.when(f"attack Bandit {who} --total 1")["tn"] == defense + 2
    fight.given("next")
    assert fight.sheet(who, "defense") == defense


def test_outside_an_encounter_effects_timed_by_turns_last_the_scene(table):
    table.given("act Aria defend\nact Aria move")
    assert table.sheet("Aria", "defense") == 15
    table.given("scene Later")
    assert table.sheet("Aria", "defense") == 13


def test_the_end_of_an_encounter_ends_its_effects(fight):
    fight.given("act Aria go-prone\nact Aria defend\nencounter end")
    assert fight.sheet("Aria", "defense", "posture") == (13, "on foot")


def test_first_aid_works_once_for_each_injury(table):
    assert "not hurt" in table.refused("act Kel heal Aria")
    table.given("damage Aria 30")
    assert table.when("act Kel heal Aria --dice 1,2,3")["healing"] == 0
    assert table.when("act Kel first aid Aria --dice 1,2,4")["healing"] == 6
    assert table.sheet("Aria", "state") == "standing"
    assert "has had first aid" in table.refused("act Kel heal --target Aria")
    table.given("damage Aria 1")
    assert "--drama" in table.refused("act Kel heal Aria --total 12")
    assert table.when("act Kel heal Aria --total 12 --drama 1")["healing"] == 3


@pytest.mark.parametrize(("action", "yards"), [("move", 13), ("run", 26), ("go-prone", 6), ("mount", 6)])
def test_how_far_an_action_goes(table, action, yards):
    assert f"reaches {yards} yards" in table.refused(f"act Aria {action} {yards + 1}")
    table.given(f"act Aria {action} --range {yards}")


def test_the_prone_must_stand_before_they_run(table):
    table.given("act Aria move prone")
    assert "stand-up" in table.refused("act Aria run")
    table.given("act Aria stand up\nact Aria run")


def test_aim_helps_only_an_attack_that_comes_next(fight):
    fight.given("act Aria aim\nact Aria talk")
    assert attack_total(fight) == 11
    fight.given("next Aria\nact Aria aim\nnext Aria")
    assert attack_total(fight, "--aim") == 11
    fight.given("next Aria\nact Aria aim\nnext Aria\nact Aria move")
    assert attack_total(fight) == 10


@pytest.mark.parametrize(("typed", "size"), [("", 1), ("2", 2), ("--points 2", 2)])
def test_guard_up_lasts_the_round(fight, typed, size):
    fight.given(f"next\nact Kel guard-up {typed}\nnext")
    assert (fight.sheet("Kel", "defense"), plain_total(fight, "Kel")) == (10 + size, 6 - size)
    fight.given("next")
    assert (fight.sheet("Kel", "defense"), plain_total(fight, "Kel")) == (10, 6)


@pytest.mark.parametrize("action", ["guard-up", "prepare attack"])
def test_what_cannot_follow_a_major_action(fight, action):
    fight.given("act Aria run")
    assert "cannot follow a major action" in fight.refused(f"act Aria {action}")


def test_a_prepared_action_ends_the_turn_and_interrupts_once(fight):
    fight.given("act Aria prepare attack whoever comes in")
    assert "turn ended" in fight.refused("act Aria move")
    fight.given("next")
    assert "Kel's turn" in fight.refused("act Aria defend")
    assert attack_total(fight) == 10
    assert "Kel's turn" in fight.refused("attack Aria Bandit")


@pytest.mark.parametrize(
    ("prepared", "line"), [("", "act Aria run"), ("defend", "act Aria defend"), ("cast", "cast Aria Ward --test wil")]
)
def test_any_major_action_can_be_prepared(fight, prepared, line):
    fight.given(f"act Aria prepare {prepared}\nnext\n{line}")
    assert "Kel's turn" in fight.refused(line)


def test_a_prepared_action_is_wasted_by_the_next_turn(fight):
    assert "not a major action" in fight.refused("act Aria prepare aim")
    fight.given("act Aria prepare attack\nnext Aria\nnext")
    assert "Kel's turn" in fight.refused("attack Aria Bandit")


def test_press_the_attack_follows_a_melee_hit_and_frees_a_move(fight):
    assert "has not hit" in fight.refused("act Aria press Bandit")
    fight.given("attack Aria Bandit --total 15 --damage 0\nact Aria press the attack Bandit\nnext")
    fight.given("attack Kel Bandit --total 15 --damage 0")
    assert "has not hit Bandit in melee" in fight.refused("act Kel press Bandit")
    fight.given("next\nact Aria move\nnext\nnext")
    assert "Kel's turn" in fight.refused("act Aria move")


@pytest.mark.parametrize("stunt", ["knock-prone", "skirmish Aria"])
def test_stand_firm_makes_a_contest_of_being_moved(fight, stunt):
    fight.given("act Aria stand-firm\nnext Bandit\nattack Bandit Aria --total 20 --drama 2 --doubles --damage 0")
    result = fight.when(f"stunt Bandit {stunt} --dice 2,3,4 --vs-dice 1,3,4")
    assert (result["winner"], result["stunt_points"] < 2, fight.sheet("Aria", "posture")) == ("Aria", True, "on foot")
    fight.given("next Bandit\nattack Bandit Aria --total 20 --drama 2 --doubles --damage 0\nstunt Bandit knock-prone")
    assert fight.sheet("Aria", "posture") == "prone"


def test_dice_for_an_action_that_has_none(table):
    assert "no such roll" in table.refused("act Aria defend --dice 1,2,3")
    assert "--target" in table.refused("act Aria heal")
