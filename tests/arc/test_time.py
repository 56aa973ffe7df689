"""Conflicts and the Doomsday Clock."""

import pytest
from rosebook.core import clock


def position(table):
    status = table.status()
    return status["round"], status["turn"]


def test_plans_give_the_order(table):
    table.given("add Crow --count 2\nconflict start Ila=move Oren=spell Crow=attack c2=act Witch=stand")
    assert table.status()["order"] == ["Witch", "Crow 2", "Crow 1", "Oren", "Ila"]
    assert position(table) == (1, "Witch")
    turns = [table.when("next")["turn"] for _ in range(5)]
    assert (turns, position(table)) == (["Crow 2", "Crow 1", "Oren", "Ila", "Witch"], (2, "Witch"))
    assert table.json("status --at encounter:1/round:2")["round"] == 2
    assert "during a conflict" in table.refused("rest short Ila")
    table.given("conflict end")
    assert position(table) == (None, None)


def test_a_changed_plan_gives_nobody_two_turns(table):
    table.given("conflict start Ila=stand Oren=act Witch=attack\nnext\nconflict declare Ila=move")
    assert [table.when("next")["turn"] for _ in range(2)] == ["Witch", "Oren"]


def test_the_fallen_and_the_departed_are_skipped(table):
    start = table.given("conflict start Ila=stand Oren=act Witch=attack")
    table.given("set Oren state=fallen")
    assert table.when("next") == {"round": 1, "turn": "Witch"}
    table.given("conflict leave Ila")
    assert table.when("next") == {"round": 2, "turn": "Witch"}
    assert "--cascade" in table.refused(f"undo {start}")


def test_undoing_a_turn_keeps_the_position(table):
    first = table.given("conflict start Ila=stand Oren=act Witch=attack\nnext")
    table.given(f"next\nundo {first}")
    assert (position(table), table.when("next")["round"]) == ((1, "Witch"), 2)


@pytest.mark.parametrize(
    ("attack", "tn"), [("Witch Ila physique", 3), ("Witch Ila physique --far", 4), ("Ila Witch weaponry", 3)]
)
def test_standing_ground_hinders_enemies(table, attack, tn):
    table.given("conflict start Ila=attack Oren=stand Witch=attack")
    assert table.when(f"attack {attack} careful")["tn"] == tn


@pytest.mark.parametrize(
    ("plan", "moments", "minutes"),
    [
        ("--hours 4", 12, 30),
        ("--hours 2.5", 8, 30),
        ("--hours 7 --sittings 2", 11, 60),
        ("--hours 12 --sittings 3", 18, 60),
        ("--sittings 5", 8, None),
        ("20 --sittings 4", 20, None),
    ],
)
def test_the_clock_is_sized_from_the_plan(table, plan, moments, minutes):
    table.given(f"clock set {plan}")
    assert (table.status()["moments"], table.status()["advance_minutes"]) == (moments, minutes)


def test_every_face_of_an_omen(table):
    table.given("clock set 20\nomen add Wells")
    assert [table.when(f"clock advance --dice {face}")["lost"] for face in range(1, 7)] == [1, 1, 1, 1, 2, 2]
    assert "1 open Omen" in table.refused("clock advance --dice 5,5")
    table.given("omen resolve well")
    assert table.when("clock advance")["moments"] == 11


def test_the_doom_arrives_at_zero(table):
    assert "not been set" in table.refused("clock advance")
    table.given("clock set 1\nomen add Wells")
    assert "The Doom arrives." in table.text("clock advance --dice 6")
    assert (table.status()["moments"], table.status()["doom"]) == (0, True)
    assert "already" in table.refused("clock advance")


def test_undoing_an_omen_ripples_into_an_advance(table):
    omen = table.given("clock set 12\nomen add Wells\nomen add Birds")
    advance = table.given("clock advance --dice 2,6")
    assert [each["entry"] for each in table.json(f"undo --dry-run {omen}")["ripples"]] == [advance]
    table.given(f"undo --rejudge {omen}")
    assert table.status()["moments"] == 11


def test_a_secret_omen_stays_unnamed(table):
    table.given("omen add 'The heir is false' --secret\nomen add Wells\nomen resolve heir")
    assert "heir" not in table.text("log --players") + table.text("status --players --at 7")


def test_status_says_when_an_advance_is_due(table, monkeypatch):
    def due_at(time, more=""):
        monkeypatch.setattr(clock, "now", lambda: f"2026-03-{time}:00+00:00")
        return "is due" in table.text(f"status {more}")

    table.given("clock set --hours 4")
    assert [due_at("14T19:59"), due_at("14T20:00"), due_at("14T20:00", "--at 6")] == [False, True, False]
    table.given("clock advance")
    assert [due_at("14T20:29"), due_at("14T20:31")] == [False, True]
    table.given("session end")
    assert not due_at("21T19:00")
    table.given("session start")
    assert [due_at("21T19:10"), due_at("21T19:30")] == [False, True]


def test_a_long_campaign_owes_one_advance_for_each_sitting(table):
    table.given("clock set --sittings 6")
    assert "is due" in table.text("session end")
    table.given("session start")
    assert "is due" in table.text("status")
    table.given("clock advance")
    assert "is due" not in table.text("status")
    table.given("clock advance")
    assert "is due" not in table.text("session end")
