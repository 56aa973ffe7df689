"""The follow-ups that a seat is offered, and the roll that each one spends on."""

import pytest
from rosebook.core import Refusal
from rosebook.events.blue_rose import commands as c

CAST = "cast Aria Cure --test int --tn 5 --fatigue-tn 15 --dice 3,4,5 --fatigue-dice 1,2,3"


def offered(table):
    panels = table.campaign.seats().panels("@2")
    return {move.label: move for panel in panels if panel.style == "now" for move in panel.moves}


def test_a_casting_and_its_fatigue_test_are_rerolled_apart(table):
    table.given(CAST)
    assert list(offered(table)) == ["Reroll the casting", "Reroll the fatigue test"]
    assert table.sheet("Aria", "fatigue") == 1
    move = offered(table)["Reroll the fatigue test"]
    table.campaign.seats().record("@2", move.command(**move.fixed, dice=(6, 6, 5)))
    assert table.sheet("Aria", "fatigue") == 0


def test_a_follow_up_of_an_entry_that_is_no_longer_the_latest_is_refused(table):
    table.given("test Aria dex --dice 1,2,3\ntest Aria per --dice 1,2,4")
    with pytest.raises(Refusal, match="#6 is no longer Aria's latest roll"):
        table.campaign.seats().record("@2", c.SpendConviction("@2", "reroll", follows=6))
    assert table.campaign.entries == 7


def test_a_resisting_roll_is_shown_and_named(table):
    table.given("test Aria dex --dice 1,2,3\ntest Bandit stealth --vs Aria seeing --dice 3,4,5 --vs-dice 1,2,4")
    seats = table.campaign.seats()
    assert list(offered(table)) == ["Reroll Perception (Seeing)"]
    assert [each.entry for each in seats.latest_rolls("@2", seats.panels("@2"))] == [7]


@pytest.mark.parametrize("then", ["conviction spend Aria reroll --dice 1,2,4", "act Kel defend"])
def test_no_reroll_is_offered_twice_in_a_round_or_too_late_for_initiative(table, then):
    table.given("encounter start Aria Kel --dice Aria=1,2,3 --total Kel=19")
    assert list(offered(table)) == ["Reroll initiative"]
    table.given(then)
    assert offered(table) == {}


def test_a_settled_tie_cannot_be_lifted(new_table):
    table = new_table("arc")
    table.given("add Ila careful=2 weaponry=1 blood=7 guts=7\ncheck Ila weaponry careful --dice 3")
    assert len(offered(table)) == 4
    table.given("choose Ila opportunity")
    assert offered(table) == {}


def test_the_exertion_that_rerolls_into_a_critical_failure_does_not_pay_for_it(new_table):
    table = new_table("redwood")
    table.given("add Puka quick=10 hp=8 stress_limit=12\ntest Puka quick --dice 15")
    table.given("exert Puka --reroll --dice 1 --reroll-dice 20")
    assert list(offered(table)) == ["Exert for #3"]
    table.given("exert Puka --dice 1")
    assert offered(table) == {}
