"""ARC as it is typed and shown."""

from datetime import datetime

import pytest
from rosebook.core import Campaign


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("attack Ila Witch weaponry careful --dice 2 --to guts --damage-mod 2 --mod 1", {"damage": 7}),
        ("attack Ila Witch weaponry careful --total 2 --damage 7 --far", {"damage": 6}),
        ("check Ila weaponry careful --difficulty -1 --assist Oren", {"tn": 3}),
        ("advantage Oren Ila observe", {"bonus": 2}),
        ("rest long Oren --blood 4 --guts 3", {"rested": ["Oren"]}),
        ("clock set --hours 2.5", {"moments": 8}),
        ("clock set --hours 7 --sittings 2", {"moments": 11}),
        ("conflict start Ila=move Witch=stand", {"order": ["Witch", "Ila"]}),
    ],
)
def test_options_reach_the_rules(table, line, result):
    assert result.items() <= table.when(line).items()


def test_a_split_is_read(table):
    table.given("damage Ila 8 --to blood\ndamage Ila 2 --to blood --split concerted=1")
    assert table.sheet("Ila", "approaches") == {"creative": 1, "careful": 1, "concerted": 0}


def test_a_round_of_a_conflict_is_a_point_in_the_story(table):
    table.given("conflict start Ila=move Oren=spell\nnext\nnext")
    assert table.json("status --at encounter:1/round:2")["round"] == 2


def test_the_doom_is_announced(table):
    table.given("clock set 1")
    assert "The Doom arrives." in table.text("clock advance")


def test_players_do_not_learn_of_armour(table):
    table.given("attack Ila Witch weaponry careful --dice 2")
    assert "armour" in table.text("log")
    assert "armour" not in table.text("log --players") + table.text("show 6 --players")


def test_why_and_reconcile_reach_every_track(table):
    table.given("bond Ila Oren harm\nspell add Ila Ember --uses 3")
    table.given("reconcile Ila careful=1 blood=5 Oren=3 'uses of Ember=1' --adopt")
    assert table.json("reconcile Ila careful=1 blood=5 Oren=3 'uses of Ember=1'")["agrees"]
    assert [each["after"] for each in table.json("why Ila Oren")["changes"]] == [2, 3]
    assert table.sheet("Ila", "full")["careful"] == 2


def test_a_secret_omen_stays_unnamed(table):
    table.given("omen add 'The heir is false' --secret\nomen add Wells\nomen resolve heir")
    assert "heir" not in table.text("log --players") + table.text("status --players --at 7")


def test_status_says_when_an_advance_is_due(table):
    now = "14T19:30"
    table.campaign.close()
    table.campaign = Campaign.open(table.path, clock=lambda: datetime.fromisoformat(f"2026-03-{now}:00+00:00"))

    def due_at(time, more=""):
        nonlocal now
        now = time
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


def test_a_tie_outlasts_a_later_check_and_then_deals_its_damage(table):
    table.given("attack Ila Witch weaponry careful --dice 3")
    assert "tie in #6 is still to be settled" in table.text("check Ila weaponry careful --dice 4")
    table.given("choose Ila opportunity\ncheck Oren observe careful --dice 6\nchoose consequence")
    assert table.sheet("Witch", "blood") == 8
    assert table.findings() == []
    assert "already settled" in table.refused("choose Ila consequence")


def test_a_new_scene_says_how_to_settle_a_tie_that_it_leaves(table):
    table.given("attack Ila Witch weaponry careful --dice 3")
    assert "`insert 6 choose Ila consequence`" in table.text("scene Dawn")
    table.given("insert 6 choose Ila consequence")
    assert table.sheet("Witch", "blood") == 8
    assert "tie" not in table.text("scene Dusk")


def test_a_groups_short_attacks_go_to_one_member_after_another(table):
    def attacker():
        return table.json("a ila weaponry careful dice=6")["text"].partition(" attacks")[0]

    table.given("add Rat x3\nconflict start rats=attack Ila=move")
    assert [attacker(), attacker()] == ["Rat 1", "Rat 2"]
    assert table.when("n")["turn"] == attacker() == "Rat 3"
    assert "No Rat can still do that" in table.refused("a ila weaponry careful")
    table.given("n\nn")
    assert [attacker(), attacker(), attacker(), table.when("n")["turn"]] == ["Rat 1", "Rat 2", "Rat 3", "Ila"]


def test_a_long_rest_says_when_it_has_rerolled_the_maxima(table):
    assert "rolled the maxima afresh" in table.text("rest long")
    assert "maxima" not in table.text("rest long blood=4")


def test_a_tie_settled_late_names_the_roll_that_its_damage_would_have_changed(table):
    table.given("damage Oren 7 --to blood\nattack Ila Oren weaponry careful --dice 4")
    later = table.given("check Oren observe creative --dice 2")
    assert [each["entry"] for each in table.json("choose Ila consequence")["ripples"]] == [later]
    assert table.findings() == [(later, "ripple")]
