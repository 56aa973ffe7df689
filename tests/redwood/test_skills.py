"""The rules of skills and their marks."""

import pytest
from rosebook.events.common import EndSession
from rosebook.events.redwood import commands as c
from rosebook.projections.redwood.state import RedwoodState
from rule_tests import add, set_keys


def sneak(face):
    return c.Test("Puka", "quick", skill="sneaking", dice=(face,))


def test_marks_stay_for_a_cost_and_go_with_an_improvement(play):
    assert play.given(sneak(15)).when(c.Cost("Puka")).result["success"]
    assert play.given(sneak(20)).when(EndSession()).result["marks"] == {"Puka": {"Sneaking": 2}}
    assert play.given(c.Improve("Puka", "sneak")).sheet("Puka", "marks", "skills") == ({}, {"Sneaking": 3})


@pytest.mark.parametrize("written", ["Old Lore 2", "Old Lore: 2", "Old Lore +2", "Old Lore (2)", "Old  Lore=2"])
def test_skills_are_read_as_people_write_them(play, written):
    assert play.given(add("Ann", skills=f"{written}; Bows 1")).sheet("Ann", "skills") == {"Old Lore": 2, "Bows": 1}


def test_one_skill_changes_without_the_rest(play):
    play.given(sneak(19), set_keys("Puka", {"skills+": "sneaking 3, Lore 2"}), set_keys("Puka", {"skills-": "lore"}))
    assert play.sheet("Puka", "skills", "marks") == ({"Sneaking": 3}, {"Sneaking": 1})


def test_the_audit_does_not_search_the_cast_at_the_end_of_each_session(table, monkeypatch):
    table.given("session end")
    monkeypatch.delattr(RedwoodState, "with_marks")
    assert table.findings() == []
