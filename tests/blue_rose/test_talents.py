"""What each key of a talent adds."""

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import Define
from rule_tests import set_keys

HIT = {"dice": (4, 5, 6), "damage_dice": (3, 4)}


def knack(play, who="Aria", **keys):
    """Give a character a talent, whose definition is entry 6."""
    return play.given(Define("talent", "Knack", keys), set_keys(who, talents="Knack (Novice)"))


@pytest.mark.parametrize(
    ("on", "what", "counts"),
    [("", "str", True), ("dex", "stealth", True), ("Stealth", "dex", False), ("Seeing, Stealth", "stealth", True)],
)
def test_a_test_bonus_is_itemised_where_it_applies(play, on, what, counts):
    check = knack(play, test=1, on=on).when(c.Test("Aria", what)).checks[0]
    assert ((1, "Knack", 6) in [(each.amount, each.source, each.entry) for each in check.modifiers]) is counts


def test_stunt_points_are_added_only_to_some_that_were_won(play):
    knack(play, stunt_points=2, on="Stealth")
    rolls = [("stealth", (3, 3, 4)), ("stealth", (2, 3, 4)), ("dex", (3, 3, 4))]
    assert [play.when(c.Test("Aria", what, dice=dice)).result["stunt_points"] for what, dice in rolls] == [6, 0, 4]


@pytest.mark.parametrize(("groups", "figures"), [("", (20, 6)), ("heavy", (20, 6)), ("Bows, Axes", (19, 4))])
def test_attack_and_damage_go_with_their_weapon_groups(play, groups, figures):
    result = knack(play, attack=1, damage="+2", **{"with": groups}).when(c.Attack("Aria", "Bandit", **HIT)).result
    assert (result["total"], result["damage"]) == figures


def test_an_offered_die_follows_the_weapons(play):
    knack(play, damage="1d6", offered=True)
    assert play.when(c.Attack("Aria", "Bandit", **HIT)).result["damage"] == 4
    used = c.Attack("Aria", "Bandit", use=("kn",), dice=(4, 5, 6), damage_dice=(3, 4, 6))
    assert play.when(used).result["damage"] == 10
    assert "take 3" in play.refused(c.Attack("Aria", "Bandit", use=("kn",), **HIT))
    assert "is for Bows" in play.given(Define("talent", "Knack", {"with": "Bows"})).refused(used)


def test_a_correction_can_add_a_talents_die_or_take_it_away(table):
    defined = table.given("set Aria talents=Knack\ndefine talent Knack damage=1d6")
    table.given(f"attack Aria Bandit --dice 4,5,6 --damage-dice 3,4,6\nundo {defined} --rejudge")
    assert table.sheet("Bandit", "health") == 21
    table.given(f"redo {defined} --rejudge")
    assert table.sheet("Bandit", "health") == 15


def test_defense_armour_and_speed_are_on_the_sheet_and_in_a_blow(play):
    knack(play, "Bandit", defense=1, armor=2, speed=3)
    assert play.sheet("Bandit", "defense", "armor_rating", "speed") == (13, 7, 11)
    entry = play.when(c.Attack("Aria", "Bandit", **HIT))
    assert (entry.result["tn"], entry.result["damage"], entry.checks[1].modifiers[-1].source) == (13, 2, "Knack")


def test_an_offered_defense_armour_or_speed_waits_to_be_used(play):
    knack(play, "Bandit", defense=1, armor=2, speed=3, offered=True)
    assert play.sheet("Bandit", "defense", "armor_rating", "speed") == (12, 5, 8)
    result = play.when(c.Attack("Aria", "Bandit", use=("Knack",), **HIT)).result
    assert (result["tn"], result["damage"]) == (13, 2)
    assert "reaches 8" in play.refused(c.Act("Bandit", "move", range=11))
    play.when(c.Act("Bandit", "move", range=11, use=("Knack",)))


def test_a_new_degree_replaces_the_old(play):
    knack(play, speed=1).given(set_keys("Aria", {"talents+": "knack (Journeyman), Carousing"}))
    assert play.sheet("Aria", "talents", "speed") == (["knack (Journeyman)", "Carousing"], 14)
    assert play.given(set_keys("Aria", {"talents-": "Knack"})).sheet("Aria", "talents") == ["Carousing"]


def test_attack_dice_follow_the_tests_and_make_no_doubles(table):
    defined = table.given("set Aria talents=Knack\ndefine talent Knack attack=1d6")
    result = table.json("attack Aria Bandit --dice 1,2,3,3 --damage-dice 3,4")["result"]
    assert (result["total"], result["stunt_points"], result["damage"]) == (13, 0, 4)
    assert table.json("attack Aria Bandit --dice 1232")["result"]["total"] == 12
    assert table.json("attack Aria Bandit --total 9")["result"]["total"] == 9
    assert "Knack (rolled)" in table.text("attack Aria Bandit --dice 1,1,1")
    assert "take 4" in table.refused("attack Aria Bandit --dice 1,2,3,4,5")
    table.given(f"undo {defined} --rejudge")
    assert table.sheet("Bandit", "health") == 25


def test_a_finished_figure_includes_the_talents_that_it_came_with(table):
    table.given("define talent Quick defense=1 speed=2\ndefine talent Wary defense=2")
    table.given("add Guard kind=npc defense=11 speed=9 talents='Quick (Novice)'")
    assert table.sheet("Guard", "defense", "speed") == (11, 9)
    table.given("set Guard talents+='Wary, Quick (Master)'")
    assert table.json("attack Aria Guard --dice 1,1,2")["result"]["tn"] == table.sheet("Guard", "defense") == 13
    table.given("set Guard defense+=1")
    assert table.sheet("Guard", "defense", "speed") == (14, 9)


def test_a_correction_names_the_figures_that_a_definition_moved(table):
    defined = table.given("set Aria talents=Knack\ndefine talent Knack speed=1")
    answer = table.text(f"amend {defined} defense=2 armor=1 speed=3")
    assert all(change in answer for change in ("13 → 15", "0 → 1", "14 → 16")), answer
