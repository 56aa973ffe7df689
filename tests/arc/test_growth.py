"""The rules of Bonds, XP, spells and techniques."""

import pytest
from rosebook.events.arc import commands as c


@pytest.mark.parametrize(
    ("deeds", "bond"),
    [
        ("inconvenience " * 3, (0, 3)),
        ("inconvenience " * 6, (1, 0)),
        ("inconvenience " + "harm " * 4, (2, 0)),
        ("sacrifice harm inconvenience", (1, 2)),
        ("harm " + "sacrifice " * 3, (3, 0)),
    ],
)
def test_each_deed_takes_a_bond_so_far(play, deeds, bond):
    play.given(*(c.Bond("Oren", "Ila", deed) for deed in deeds.split()))
    assert play.sheet("Oren", "bonds") == {"Ila": {"major": bond[0], "minor": bond[1]}}
    assert play.sheet("Ila", "bonds") == {}
    assert play.when(c.SkillCheck("Ila", "weaponry", "careful", assist=("Oren",))).result["tn"] == 4 + bond[0]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (c.Bond("Ila", "Ila", "harm"), "someone else"),
        (c.SpendXp("Ila", "trade"), "takes 2 XP"),
        (c.UsePower("Ila", "Ember"), "spell add"),
    ],
)
def test_refusals(play, command, words):
    assert words in play.refused(command)


def test_xp_prices(play):
    play.given(c.GainXp(30, ("Ila",)))
    raised = ("careful", "weaponry", "trade", "blood", "blood")
    assert [play.when(c.SpendXp("Ila", what)).result["cost"] for what in raised] == [9, 6, 2, 1, 2]
    assert play.sheet("Ila", "xp", "blood_mod") == (10, 2)
    assert play.when(c.SkillCheck("Ila", "weaponry", "careful")).result["tn"] == 6
    assert "the highest" in play.refused(c.SpendXp("Ila", "careful"))


def test_techniques_are_counted_in_uses(play):
    play.given(c.LearnTechnique("Ila", "Second Wind", uses=2))
    assert [play.when(c.UsePower("Ila", "wind")).result["uses"] for _ in range(2)] == [1, 0]
    assert "no uses" in play.refused(c.UsePower("Ila", "second"))
    play.given(c.RestorePower("Ila", "wind", uses=1))
    assert play.sheet("Ila", "techniques", "spells") == ({"Second Wind": {"uses": 1, "max_uses": 2}}, {})
