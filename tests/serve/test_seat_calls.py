"""A seat's limits in a call for a roll, and the targets that it is offered."""

import pytest
from rosebook.core import Refusal
from rosebook.core.seats.table import Seats
from rosebook.events.blue_rose import commands as c
from seat_lines import record_words


def test_a_seat_answers_once_and_only_for_itself_with_the_test_that_was_called(table):
    table.given("call party dex --tn 15")
    record = table.campaign.seats().record
    for refused, reason in (
        (c.Test("Kel", "dex", call=6), "acts only as Aria"),
        (c.Test("Aria", "strength", call=6), "does not wait"),
    ):
        with pytest.raises(Refusal, match=reason):
            record("@2", refused)
    assert record("@2", c.Test("Aria", "dex", call=6)) == 7
    with pytest.raises(Refusal, match="does not wait"):
        record("@2", c.Test("Aria", "dex", call=6))


def test_a_seat_cannot_set_its_own_tn_for_a_called_test(table):
    table.given("call party dex --tn 15 --hide-tn")
    table.campaign.seats().record("@2", c.Test("Aria", "dex", tn=5, dice=(1, 2, 3)))
    assert [(check.tn, check.success) for check in table.campaign.view().entry(7).checks] == [(15, False)]


def test_a_seat_can_neither_call_nor_call_off(table):
    table.given("call party dex")
    for line in ("call Aria dex", "call-off"):
        with pytest.raises(Refusal, match="for the Narrator"):
            record_words(table.campaign, "@2", line.split())


def targets(seats, who):
    attack = next(move for panel in seats.panels(who) for move in panel.moves if move.command is c.Attack)
    return list(seats.move(who, attack.key).inputs[0].choices.values())


def test_targets_stay_few_with_those_on_stage_first(table):
    table.given("add Extra --count 1000\nadd Walk-on --count 1000")
    assert len(targets(table.campaign.seats(), "@2")) <= 40
    table.given("session end\nsession start\ndamage Bandit 1\nadd Spy kind=npc --secret")
    offered = targets(table.campaign.seats(), "@2")
    assert (offered[:2], len(offered), "Spy" in offered) == (["Bandit", "Kel"], 10, False)
    assert targets(Seats(table.campaign, table.campaign.view()), "@4")[:3] == ["Kel", "Aria", "Spy"]
