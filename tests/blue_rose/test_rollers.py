"""A recorded die stays with its roller, whoever else a correction brings in or takes out."""

import pytest


@pytest.fixture
def slain(table):
    table.given("add Orc --count 3 health=9")
    return table.given("damage o1 40")


def rolls(table, entry):
    view = table.campaign.view()
    checks = view.story.workings(entry, view.story.slot(entry).by).checks
    return {view.state.name_of(each.who): each.faces or each.total for each in checks if each.kind == "test"}


def test_initiative_is_the_bands_whoever_leads_it(table, slain):
    fight = table.given("encounter start Aria --surprised Orc")
    before = rolls(table, fight)
    table.text(f"undo {slain} --rejudge")
    assert rolls(table, fight) == {"Aria": before["Aria"], "Orc 1": before["Orc 2"]}


@pytest.mark.parametrize("typed", ["", "--vs-dice 1,2,3 --vs-total 9"])
def test_resisters_keep_their_rolls_when_the_group_grows(table, slain, typed):
    cast = table.given(f"cast Kel Bolt --test int --target Orc --vs stamina --damage 1 --total 30 {typed}")
    before = rolls(table, cast)
    table.text(f"undo {slain} --rejudge")
    assert rolls(table, cast).items() > before.items()


@pytest.mark.parametrize("typed", ["", "--vs-dice 1,2,3 --vs-dice 4,5,6"])
def test_opponents_keep_their_rolls_when_one_is_taken_out(table, slain, typed):
    test = table.given(f"test Aria dex --vs o2 per --vs o3 per {typed}")
    before = rolls(table, test)
    table.text(f"amend {test} --vs o3 per")
    assert rolls(table, test) == {name: before[name] for name in ("Aria", "Orc 3")}
    table.text(f"amend {test} --vs-dice 2,2,1")
    assert rolls(table, test)["Orc 3"] == (2, 2, 1)
