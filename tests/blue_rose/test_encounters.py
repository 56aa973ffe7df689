"""Initiative, turns, the action budget and the dying clock."""

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import EndSession, Scene, SetRule, StartSession
from rule_tests import add


def position(table):
    status = table.status()
    return status["round"], status["turn"]


@pytest.mark.parametrize(
    ("command", "order"),
    [
        (
            c.StartEncounter(
                ("Kel", "Aria", "Bandit"),
                rolls=(
                    c.Initiative(("Kel",), dice=(6, 4, 2)),
                    c.Initiative(("Aria",), dice=(1, 2, 6)),
                    c.Initiative(("Bandit",), dice=(6, 6, 5)),
                ),
            ),
            ["Bandit", "Aria", "Kel"],
        ),
        (
            c.StartEncounter(
                ("Kel", "Aria", "Bandit"),
                rolls=(
                    c.Initiative(("Kel",), dice=(4, 5, 3)),
                    c.Initiative(("Aria",), dice=(2, 4, 3)),
                    c.Initiative(("Bandit",), dice=(1, 1, 1)),
                ),
            ),
            ["Aria", "Kel", "Bandit"],
        ),
        (
            c.StartEncounter(
                ("Kel", "Aria", "Bandit"),
                rolls=(
                    c.Initiative(("Kel",), dice=(4, 5, 3)),
                    c.Initiative(("Aria",), dice=(1, 1, 1)),
                    c.Initiative(("Bandit",), dice=(5, 4, 3)),
                ),
            ),
            ["Kel", "Bandit", "Aria"],
        ),
        (
            c.StartEncounter(
                ("Kel", "Aria", "Bandit"),
                rolls=(
                    c.Initiative(("Aria",), dice=(2, 4, 3)),
                    c.Initiative(("Kel",), total=12),
                    c.Initiative(("Bandit",), total=9),
                    c.Initiative(("Kel",), drama=4),
                    c.Initiative(("Bandit",), mod=4),
                ),
            ),
            ["Bandit", "Kel", "Aria"],
        ),
    ],
)
def test_initiative_and_its_ties(play, command, order):
    assert play.when(command).result["order"] == order
    assert [play.sheet(name, "stunt_points") for name in order] == [0, 0, 0]


def test_initiative_that_is_nobodys(play):
    assert "whose initiative" in play.refused(
        c.StartEncounter(("Aria", "Kel"), rolls=(c.Initiative((), dice=(1, 2, 3)),))
    )
    assert "not among those named" in play.refused(
        c.StartEncounter(("Aria",), rolls=(c.Initiative(("Kel",), dice=(1, 2, 3)),))
    )


def test_a_group_shares_a_roll_and_a_turn_and_each_has_its_own_actions(table):
    table.given("add Wolf --count 3 health=5\nencounter start Aria Wolf --dice Wolf=6,6,6 --dice Aria=1,2,3")
    assert table.status()["order"] == ["Wolf", "Aria"]
    table.given("act w1 run\nact w2 run")
    assert "no major action left" in table.refused("act w1 run")
    table.given("damage w1 5\nnext")
    assert "To act: Wolf 2 and Wolf 3." in table.text("next")


def test_the_surprised_lose_their_first_turn(play):
    play.given(
        c.StartEncounter(
            ("Aria", "Kel"),
            rolls=(
                c.Initiative(("Bandit",), total=20),
                c.Initiative(("Aria",), total=9),
                c.Initiative(("Kel",), total=5),
            ),
            surprised=("Bandit",),
        )
    )
    assert play.table("round", "turn") == (1, "Aria")
    assert "surprised" in play.refused(c.Act("Bandit", "move"))
    play.given(c.Next(), c.Next(), c.Act("Bandit", "move"))
    assert play.table("round", "turn") == (2, "Bandit")


def test_next_name_passes_every_turn_on_the_way(fight_table):
    fight_table.given("next\nact Kel defend\nnext Bandit")
    assert "Ended: Kel's Defend." in fight_table.text("next Bandit")
    assert position(fight_table) == (2, "Bandit")


def test_next_skips_the_dead_and_those_who_left_but_not_the_dying(fight_table):
    fight_table.given("damage Bandit 50\ndamage Kel 50")
    assert "Kel is dying: dead in 2 rounds, on their turn in round 3." in fight_table.text("next")
    fight_table.given("next")
    assert position(fight_table) == (2, "Aria")
    fight_table.given("encounter leave Kel\nnext")
    assert position(fight_table) == (3, "Aria")
    assert "no turn coming" in fight_table.refused("next Kel")


def test_a_latecomer_takes_their_place_without_moving_the_turn(fight):
    fight.given(add("Wren"), c.Next())
    assert "encounter join Wren" in fight.refused(c.Act("Wren", "move"))
    fight.given(c.JoinEncounter(("Wren",), rolls=(c.Initiative((), total=15),)))
    assert (fight.table()["order"], fight.table("round", "turn")) == (["Aria", "Wren", "Kel", "Bandit"], (1, "Kel"))
    assert "already" in fight.refused(c.JoinEncounter(("Wren",)))


def test_a_latecomer_of_a_group_shares_its_turn(table):
    table.given("add Wolf --count 3\nencounter start Aria w1 --total w1=15 --total Aria=9\nencounter join w2")
    assert (table.status()["order"], table.status()["acting"]) == (["Wolf", "Aria"], ["Wolf 1", "Wolf 2"])
    assert "Order: Wolf, Aria, Wolf 3." in table.text("encounter join w3 --total 2")


def test_one_encounter_at_a_time(fight):
    assert "going already" in fight.refused(c.StartEncounter(("Aria",)))
    fight.given(c.EndEncounter())
    assert fight.table("round", "turn") == (None, None)
    assert "encounter start" in fight.refused(c.Next())


@pytest.mark.parametrize(
    ("taken", "one_more"), [("run, move", "move"), ("move, run", "aim"), ("move, aim", "run"), ("run", "defend")]
)
def test_a_turn_is_a_major_and_a_minor_action_or_two_minor_ones(fight_table, taken, one_more):
    fight_table.given("\n".join(f"act Aria {action}" for action in (*taken.split(", "), "talk")))
    assert "rosebook next" in fight_table.refused(f"act Aria {one_more}")


@pytest.mark.parametrize("line", ["act Kel defend", "attack Kel Bandit", "cast Kel Cure --test healing"])
def test_out_of_turn_is_refused_with_the_ways_round_it(fight_table, line):
    error = fight_table.refused(line)
    assert all(way in error for way in ("It is Aria's turn", "next Kel", "rule turns loose", "--overrule"))
    fight_table.given(f"{line} --overrule 'an opening'")


def test_loose_turns_check_neither_turn_nor_budget(fight):
    fight.given(
        SetRule("turns", "loose"),
        c.Act("Kel", "run"),
        c.Act("Kel", "run"),
        c.Act("Kel", "defend"),
        c.Act("Kel", "guard-up"),
    )
    assert fight.sheet("Kel", "defense") == 13


def test_the_dying_clock_and_undoing_a_death(fight_table):
    setup = fight_table.given("next Bandit\nattack Bandit Kel --total 15 --damage 40")
    fight_table.given("next Kel\nnext Aria")
    assert fight_table.sheet("Kel", "state") == "dying"
    assert "Kel: now dead." in fight_table.text("next")
    fight_table.given(f"undo {setup}")
    assert fight_table.sheet("Kel", "state", "health") == ("standing", 20)


def test_a_death_is_told_when_a_change_of_order_brings_the_last_turn(fight_table):
    fight_table.given("next Bandit\nattack Bandit Kel --total 15 --damage 40\nnext Kel\nnext Aria")
    assert "Kel: now dead." in fight_table.text("encounter move Kel --before Aria")


def test_the_clock_does_not_run_outside_action_time(fight):
    fight.given(
        c.Damage("Aria", "40"), c.Next(cast=("Aria",)), c.EndEncounter(), Scene("Later"), EndSession(), StartSession()
    )
    assert fight.sheet("Aria", "state", "dies_in_round") == ("dying", None)
    fight.given(c.StartEncounter(("Aria", "Kel")))
    assert fight.sheet("Aria", "dies_in_round") == 3


def test_a_further_wound_does_not_restart_the_clock_but_healing_does(fight):
    fight.given(c.Damage("Aria", "40"), c.Next(cast=("Aria",)), c.Damage("Aria", "5"))
    assert fight.sheet("Aria", "dies_in_round") == 5
    fight.given(c.Heal("Aria", "1"), c.Damage("Aria", "5"))
    assert fight.sheet("Aria", "dies_in_round") == 6


def test_undoing_turns_and_encounters(fight_table):
    fight_table.given("act Aria defend\nnext Aria\nencounter end\nundo\nundo")
    assert (position(fight_table), fight_table.sheet("Aria", "defense")) == ((1, "Aria"), 15)
    fight_table.given("next")
    assert "--cascade" in fight_table.refused("undo 6")


def test_status_fits_80_columns(fight_table):
    fight_table.given("""
        set Bandit name="The Bandit Queen of the Marshes"
        relationship form Aria Kel --intensity 5
        attack Aria the --dice 6,6,6 --damage-dice 1,1
        stunt Aria prepare-to-die --intensity Kel
        damage Kel 50 --subdue
    """)
    text = fight_table.text("status")
    assert "Prepare to Die" in text
    assert max(map(len, text.splitlines())) <= 80
