"""Initiative, turns, the action budget and the dying clock."""

import pytest


def position(table):
    status = table.status()
    return status["round"], status["turn"]


@pytest.mark.parametrize(
    ("rolls", "order"),
    [
        ("--dice Kel=6,4,2 --dice Aria=1,2,6 --dice Bandit=6,6,5", ["Bandit", "Aria", "Kel"]),  # the Drama Die
        ("--dice Kel=4,5,3 --dice Aria=2,4,3 --dice Bandit=1,1,1", ["Aria", "Kel", "Bandit"]),  # the ability
        ("--dice Kel=4,5,3 --dice Aria=1,1,1 --dice Bandit=5,4,3", ["Kel", "Bandit", "Aria"]),  # named first
        ("--total Kel=12 --drama Kel=4 --dice Aria=2,4,3 --total Bandit=9 --mod Bandit=4", ["Bandit", "Kel", "Aria"]),
    ],
)
def test_initiative_and_its_ties(table, rolls, order):
    assert table.when(f"encounter start Kel Aria Bandit {rolls}")["order"] == order
    assert [table.sheet(name, "stunt_points") for name in order] == [0, 0, 0]


def test_initiative_that_is_nobodys(table):
    assert "whose initiative" in table.refused("encounter start Aria Kel --dice 1,2,3")
    assert "not among those named" in table.refused("encounter start Aria --dice Kel=1,2,3")


def test_a_group_shares_a_roll_and_a_turn_and_each_has_its_own_actions(table):
    table.given("add Wolf --count 3 health=5\nencounter start Aria Wolf --dice Wolf=6,6,6 --dice Aria=1,2,3")
    assert table.status()["order"] == ["Wolf", "Aria"]
    table.given("act w1 run\nact w2 run")
    assert "no major action left" in table.refused("act w1 run")
    table.given("damage w1 5\nnext")
    assert "To act: Wolf 2 and Wolf 3." in table.text("next")


def test_the_surprised_lose_their_first_turn(table):
    table.given("encounter start Aria Kel --surprised Bandit --total Bandit=20 --total Aria=9 --total Kel=5")
    assert position(table) == (1, "Aria")
    assert "surprised" in table.refused("act Bandit move")
    table.given("next\nnext\nact Bandit move")
    assert position(table) == (2, "Bandit")


def test_next_name_passes_every_turn_on_the_way(fight):
    fight.given("next\nact Kel defend\nnext Bandit")
    assert "Ended: Kel's Defend." in fight.text("next Bandit")
    assert position(fight) == (2, "Bandit")


def test_next_skips_the_dead_and_those_who_left_but_not_the_dying(fight):
    fight.given("damage Bandit 50\ndamage Kel 50")
    assert "Kel is dying: dead in 2 rounds, on their turn in round 3." in fight.text("next")
    fight.given("next")
    assert position(fight) == (2, "Aria")
    fight.given("encounter leave Kel\nnext")
    assert position(fight) == (3, "Aria")
    assert "no turn coming" in fight.refused("next Kel")


def test_a_latecomer_takes_their_place_without_moving_the_turn(fight):
    fight.given("add Wren\nnext")
    assert "encounter join Wren" in fight.refused("act Wren move")
    fight.given("encounter join Wren --total 15")
    assert (fight.status()["order"], position(fight)) == (["Aria", "Wren", "Kel", "Bandit"], (1, "Kel"))
    assert "already" in fight.refused("encounter join Wren")


def test_a_latecomer_of_a_group_shares_its_turn(table):
    table.given("add Wolf --count 3\nencounter start Aria w1 --total w1=15 --total Aria=9\nencounter join w2")
    assert (table.status()["order"], table.status()["acting"]) == (["Wolf", "Aria"], ["Wolf 1", "Wolf 2"])
    assert "Order: Wolf, Aria, Wolf 3." in table.text("encounter join w3 --total 2")


def test_one_encounter_at_a_time(fight):
    assert "going already" in fight.refused("encounter start Aria")
    fight.given("encounter end")
    assert position(fight) == (None, None)
    assert "encounter start" in fight.refused("next")


@pytest.mark.parametrize(
    ("taken", "one_more"), [("run, move", "move"), ("move, run", "aim"), ("move, aim", "run"), ("run", "defend")]
)
def test_a_turn_is_a_major_and_a_minor_action_or_two_minor_ones(fight, taken, one_more):
    fight.given("\n".join(f"act Aria {action}" for action in (*taken.split(", "), "talk")))
    assert "rosebook next" in fight.refused(f"act Aria {one_more}")


@pytest.mark.parametrize("line", ["act Kel defend", "attack Kel Bandit", "cast Kel Cure --test healing"])
def test_out_of_turn_is_refused_with_the_ways_round_it(fight, line):
    error = fight.refused(line)
    assert all(way in error for way in ("It is Aria's turn", "next Kel", "rule turns loose", "--overrule"))
    fight.given(f"{line} --overrule 'an opening'")


def test_loose_turns_check_neither_turn_nor_budget(fight):
    fight.given("rule turns loose\nact Kel run\nact Kel run\nact Kel defend\nact Kel guard-up")
    assert fight.sheet("Kel", "defense") == 13


def test_the_dying_clock_and_undoing_a_death(fight):
    setup = fight.given("next Bandit\nattack Bandit Kel --total 15 --damage 40")
    fight.given("next Kel\nnext Aria")
    assert fight.sheet("Kel", "state") == "dying"
    assert "Kel: now dead." in fight.text("next")
    fight.given(f"undo {setup}")
    assert fight.sheet("Kel", "state", "health") == ("standing", 20)


def test_the_clock_does_not_run_outside_action_time(fight):
    fight.given("damage Aria 40\nnext Aria\nencounter end\nscene Later\nsession end\nsession start")
    assert fight.sheet("Aria", "state", "dies_in_round") == ("dying", None)
    fight.given("encounter start Aria Kel")
    assert fight.sheet("Aria", "dies_in_round") == 3


def test_a_further_wound_does_not_restart_the_clock_but_healing_does(fight):
    fight.given("damage Aria 40\nnext Aria\ndamage Aria 5")
    assert fight.sheet("Aria", "dies_in_round") == 5
    fight.given("heal Aria 1\ndamage Aria 5")
    assert fight.sheet("Aria", "dies_in_round") == 6


def test_undoing_turns_and_encounters(fight):
    fight.given("act Aria defend\nnext Aria\nencounter end\nundo\nundo")
    assert (position(fight), fight.sheet("Aria", "defense")) == ((1, "Aria"), 15)
    fight.given("next")
    assert "--cascade" in fight.refused("undo 6")


def test_status_fits_80_columns(fight):
    fight.given("""
        set Bandit name="The Bandit Queen of the Marshes"
        relationship form Aria Kel --intensity 5
        attack Aria the --dice 6,6,6 --damage-dice 1,1
        stunt Aria prepare-to-die --intensity Kel
        damage Kel 50 --subdue
    """)
    text = fight.text("status")
    assert "Prepare to Die" in text
    assert max(map(len, text.splitlines())) <= 80
