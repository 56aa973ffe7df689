"""Consequences follow their cause, and the dead can stay dead."""

import pytest
from rosebook.core.store.log import Log
from support import Table

CAST = """
add Aria health=30 str=3 weapons="heavy blade"
add Kel health=20
add Bandit health=16 kind=npc defense=5
"""
SWIM, FAR = 5, "note Onward\n" * 120


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "rose.rosebook")
    table.given(CAST + "test party swimming --tn 11 --dice Aria=4,5,6 --dice Kel=1,2,4")
    return table


def rippled(table, line):
    return [each["entry"] for each in table.json(line)["ripples"]]


@pytest.mark.parametrize("line", ["damage failed 5", f"damage Kel 5 --because {SWIM}", "fatigue add failed"])
def test_a_consequence_follows_its_test_at_any_distance(table, line):
    n = table.given(f"test Aria seeing\n{FAR}{line}\nscene Ashore\n{FAR}") - 121
    hurt = table.sheet("Kel")
    assert f"#{n}" in table.refused(f"undo {SWIM}")
    assert rippled(table, f"amend {SWIM} --dice Kel=4,5,6") == [n]
    assert (table.findings(), table.sheet("Kel")) == ([(n, "ripple")], hurt)
    assert rippled(table, "undo") == []
    table.given(f"amend --rejudge {SWIM} --dice Kel=4,5,6")
    assert (table.findings(), table.sheet("Kel", "health", "fatigue")) == ([], (20, 0))
    table.given(f"amend --rejudge {SWIM} --dice Kel=1,2,3")
    assert (table.findings(), table.sheet("Kel")) == ([], hurt)


def test_a_result_that_leaves_no_trace_on_any_sheet_is_still_followed(table):
    n = table.given(f"scene Ashore\n{FAR}note Late --because {SWIM}")
    assert rippled(table, f"amend {SWIM} --tn 16") == [n]


def test_only_the_results_of_its_own_characters_bear_on_an_entry(table):
    table.given(f"damage Kel 5 --because {SWIM}")
    assert rippled(table, f"amend {SWIM} --dice Aria=1,2,3") == []


def test_a_consequence_that_is_stated_anew_rests_on_the_result_as_it_now_is(table):
    n = table.given(f"damage Kel 5 --because {SWIM}")
    table.given(f"amend {SWIM} --dice Kel=4,5,6\namend {n} damage Kel 1")
    assert (table.findings(), table.sheet("Kel", "health")) == ([], 19)
    assert f"#{n}" in table.refused(f"undo {SWIM}")
    table.given(f"amend {n} --because 0\nundo {SWIM}")
    assert table.sheet("Kel", "health") == 19


def test_a_reroll_or_an_insertion_ripples_through_the_test(table):
    n = table.given("damage failed 5")
    assert rippled(table, "conviction spend Kel reroll --dice 4,5,6") == [n]
    table.given("undo\ninsert --rejudge 4 set Kel con=4")
    assert (table.findings(), table.sheet("Kel", "health")) == ([], 20)


def test_a_chain_of_tests_is_settled_in_story_order(table):
    table.given("test failed climbing --tn 30\ndamage failed 5")
    table.given(f"amend --rejudge {SWIM} --dice Kel=4,5,6 --dice Aria=1,2,3")
    assert (table.sheet("Aria", "health"), table.sheet("Kel", "health"), table.findings()) == (25, 20, [])


def test_which_test_is_fixed_when_typed(table):
    table.given("damage failed 5")
    assert rippled(table, f"insert {SWIM} test Aria seeing --tn 30") == []
    table.given(f"insert {SWIM} heal passed 1\ntest Aria seeing --tn 30")
    assert list(table.when(f"damage failed 1 --because {SWIM}")["each"]) == ["Kel"]


def test_if_nobody_failed_the_entry_stands_and_does_nothing(table):
    table.given("damage party 9\ntest party seeing --tn 1")
    before = table.status()
    assert table.when("damage failed 1d6") == {"each": {}}
    assert "nothing happens" in table.text("rest sleep failed")
    assert table.status() == before


def test_a_consequence_is_undone_and_redone_with_its_test(table):
    n = table.given("damage failed 5")
    assert table.json(f"undo --cascade {SWIM}")["undone"] == [SWIM, n]
    assert f"without #{SWIM}" in table.refused(f"redo {n}")
    table.given("redo")
    assert table.sheet("Kel", "health") == 15


def test_an_open_line_cannot_rest_on_a_secret_test(table):
    n = table.given("test Kel seeing --tn 30 --secret")
    for line in ("damage failed 1", f"note Ambush --because {n}", f"insert {n} fatigue add failed"):
        assert "secret test" in table.refused(line)
    table.given(f"damage failed 1 --secret\nreveal {n}\ndamage failed 1")
    assert table.sheet("Kel", "health") == 18


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("note A --because 2", "not a test"),
        ("note A --because 99", "no entry 99"),
        (f"insert 4 note A --because {SWIM}", "does not come before"),
        ("undo --keep-deaths", "goes with --rejudge"),
    ],
)
def test_a_cause_that_cannot_be_is_refused(table, line, error):
    assert error in table.refused(line)


def strike(damage):
    return f"attack Aria Bandit --dice 4,5,6 --damage-dice {damage}\n"


@pytest.mark.parametrize(
    ("blows", "strength", "state", "kept"),
    [
        (["1,1", "5,5"], 1, "dead", [7]),  # the last blow alone would still do it, were it as played
        (["2,2", "3,3"], 2, "dead", [6, 7]),  # it takes both
        (["1,1", "3,3"], 4, "standing", [7]),  # and the living stay alive
    ],
)
def test_keeping_deaths_accepts_what_would_change_one(table, blows, strength, state, kept):
    table.given("".join(map(strike, blows)))
    line = f"amend --rejudge --keep-deaths 2 str={strength}"
    ripples = table.json(line)["ripples"]
    assert (table.sheet("Bandit", "state"), table.findings()) == (state, [])
    assert [each["entry"] for each in ripples if each.get("kept")] == kept
    table.given(f"undo\namend --rejudge 2 str={strength}")
    assert table.sheet("Bandit", "state") != state


def test_correcting_what_never_was_a_test_does_not_search_the_later_entries(table, monkeypatch):
    n = table.given("damage Kel 5")
    table.given(f"heal Kel 20\n{FAR}")
    monkeypatch.delattr(Log, "holding")
    assert rippled(table, f"undo {n}") == []


def test_what_rests_on_a_test_that_was_amended_into_none_is_still_found(table):
    n = table.given(f"scene Ashore\n{FAR}note Late --because {SWIM}")
    table.given(f"amend {SWIM} note Dry")
    assert f"#{n}" in table.refused(f"undo {SWIM}")
