"""Relationships, their Bonds and their Intensity."""

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import EndSession, StartSession
from rule_tests import add, set_keys


@pytest.fixture
def friends(play):
    play.given(
        c.FormRelationship("Aria", "Kel", intensity=3, bond="He keeps me honest"),
        c.FormRelationship("Aria", "The Rose Knights", group=True),
    )
    return play


@pytest.fixture
def friends_table(table):
    table.given("""
        relationship form Aria Kel --intensity 3 --bond "He keeps me honest"
        relationship form Aria "The Rose Knights" --group
    """)
    return table


def intensities(table):
    return {other: each["intensity"] for other, each in table.sheet("Aria", "relationships").items()}


def test_a_bond_is_one_sided_and_can_be_rewritten(friends):
    friends.given(c.RewriteBond("Aria", "kel", "I owe him"))
    assert friends.sheet("Aria", "relationships")["Kel"] == {"intensity": 3, "points": 3, "bond": "I owe him"}
    assert friends.sheet("Kel", "relationships") == {}
    assert "already has" in friends.refused(c.FormRelationship("Aria", "KEL"))


def test_intensity_stops_at_5_and_ends_at_0(friends):
    assert "no higher than 5" in friends.refused(c.FormRelationship("Kel", "Aria", intensity=6))
    friends.given(
        c.DeepenRelationship("Aria", "Kel"),
        c.DeepenRelationship("Aria", "Kel"),
        c.WeakenRelationship("Aria", "the-rose"),
    )
    assert intensities(friends) == {"Kel": 5}
    assert "no higher than 5" in friends.refused(c.DeepenRelationship("Aria", "Kel"))


def test_two_more_at_anothers_cost(friends):
    friends.given(c.DeepenRelationship("Aria", "the-rose", at_cost_of="Kel"))
    assert intensities(friends) == {"Kel": 2, "The Rose Knights": 3}
    assert "another relationship" in friends.refused(c.DeepenRelationship("Aria", "Kel", at_cost_of="Kel"))


def test_the_pool_pays_after_rolled_points_needs_no_doubles_and_refills(friends):
    friends.given(c.Test("Aria", "dex", dice=(3, 3, 1)), c.Stunt("Aria", "speedy-search", intensity="Kel"))
    assert friends.sheet("Aria", "relationships")["Kel"]["points"] == 2
    friends.given(c.Test("Aria", "dex", dice=(1, 2, 3)), c.Stunt("Aria", "speedy-search", intensity="Kel"))
    assert "has 0 left" in friends.refused(c.Stunt("Aria", "bon-mot", intensity="Kel"))
    friends.given(EndSession(), StartSession())
    assert friends.sheet("Aria", "relationships")["Kel"]["points"] == 3


def test_an_ended_relationships_intensity_is_saved(friends):
    friends.given(c.EndRelationship("Aria", "Kel"), c.FormRelationship("Aria", "Wren", intensity=2, using="saved"))
    assert "1 saved" in friends.refused(c.DeepenRelationship("Aria", "Wren", by=2, using="saved"))
    friends.given(c.DeepenRelationship("Aria", "the-rose", using="saved"))
    assert intensities(friends) == {"The Rose Knights": 2, "Wren": 2}


def test_a_loss_turns_self_centered_and_is_converted_back_a_point_at_a_time(friends):
    friends.given(c.EndRelationship("Aria", "Kel", self_centered=True, bond="Never again"))
    assert intensities(friends) == {"The Rose Knights": 1, "Self": 3}
    assert "cannot be deepened" in friends.refused(c.DeepenRelationship("Aria", "self"))
    friends.given(
        c.FormRelationship("Aria", "Wren", using="self"),
        c.DeepenRelationship("Aria", "Wren", using="self"),
        c.DeepenRelationship("Aria", "Wren", using="self"),
    )
    assert intensities(friends) == {"The Rose Knights": 1, "Wren": 3}


@pytest.mark.parametrize(("level", "gains"), [(3, 0), (4, 1), (7, 1), (8, 2), (12, 3), (16, 4), (20, 4)])
def test_gains_come_every_fourth_level_to_16(play, level, gains):
    play.given(set_keys("Aria", level=level))
    assert play.sheet("Aria", "relationship_gains") == gains


def test_a_gain_forms_one_or_deepens_two(friends_table):
    assert "gain is due" in friends_table.text("set Aria level=8")
    friends_table.given("relationship deepen Aria Kel --using level")
    assert "two different" in friends_table.refused("relationship deepen Aria Kel --using level")
    friends_table.given("relationship deepen Aria the-rose --using level\nrelationship form Aria Wren --using level")
    assert intensities(friends_table) == {"Kel": 4, "The Rose Knights": 2, "Wren": 1}
    assert "no such gain" in friends_table.refused("relationship form Aria Tavi --using level")


def test_what_drew_on_a_relationship_cannot_outlive_it(friends_table):
    friends_table.given("stunt Aria bon-mot --intensity Kel")
    assert "--cascade" in friends_table.refused("undo 6")


@pytest.mark.parametrize("word", ["Lady", "oriel", "lady oriel"])
def test_a_short_name_finds_the_character(play, word):
    play.given(add("Lady Oriel", kind="npc"), c.FormRelationship("Aria", word, intensity=3))
    assert intensities(play) == {"Lady Oriel": 3}
    assert "already has" in play.refused(c.FormRelationship("Aria", "Lady"))


def test_an_unclear_word_is_refused_and_new_takes_it_as_typed(table):
    table.given('add "Lady Oriel"\nadd "Lady Ash"')
    assert "Lady Oriel or Lady Ash" in table.refused("relationship form Aria Lady")
    assert "Lady is not a character" in table.text("relationship form Aria Lady --new")
    entry = table.campaign.entries
    table.text(f"amend {entry} --intensity 2")
    assert intensities(table) == {"Lady": 2}
    table.text(f"amend {entry} relationship form Aria Oriel")
    assert intensities(table) == {"Lady Oriel": 1}


def test_it_follows_a_new_name(friends):
    friends.given(set_keys("Kel", name="Kelrin"), c.DeepenRelationship("Aria", "Kelrin"))
    assert intensities(friends) == {"Kelrin": 4, "The Rose Knights": 1}
    assert "already has" in friends.refused(c.FormRelationship("Aria", "Kelrin"))


def test_a_character_added_later_becomes_the_other_side(play):
    play.given(c.FormRelationship("Aria", "Mira"), add("Mira"), set_keys("Mira", name="Miranda"))
    assert intensities(play) == {"Miranda": 1}


def test_a_secret_name_stays_out_of_an_open_relationship(table):
    table.given("""
        add Spymaster kind=npc --secret
        set Kel name=Traitor --secret
        relationship form Aria Spy
        relationship form Aria Traitor
    """)
    assert list(intensities(table)) == ["Spymaster", "Traitor"]
    assert list(table.json("sheet Aria --players")["relationships"]) == ["someone", "Kel"]
    seen = table.text("--json log --players") + table.text("log --players")
    assert "Spy" not in seen
    assert "Traitor" not in seen


def test_a_bond_keeps_its_history_through_a_new_name(table):
    table.given("relationship form Aria Kel --intensity 2\nset Kel name=Kelrin\nrelationship deepen Aria Kelrin")
    assert [change["after"] for change in table.json("why Aria Kelrin")["changes"]] == [2, 3]
    assert "Kel joins the story: level 2" in table.text("log --players")
