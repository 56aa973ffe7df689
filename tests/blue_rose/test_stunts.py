"""What stunts cost, and when their points lapse."""

import pytest
from rosebook.core.blue_rose.tables.stunt_table import STUNTS

SIX = "test Aria dex --dice 6,6,6"
COSTS = {
    "combat": [1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5],
    "exploration": [1, 2, 2, 2, 3, 3, 4, 4, 4],
    "roleplaying": [1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5],
    "arcane": [1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6],
    "relationship": [7, 7],
}


def test_the_five_tables():
    assert {name: [row.cost for row in STUNTS.values() if row.table == name] for name in COSTS} == COSTS


def test_a_plain_tests_points_buy_from_any_table(table):
    needed = {"Resources at Hand": "--focus riding", "Disrupt Arcana": "--tn 12"}
    for name, row in STUNTS.items():
        if row.cost <= 6:
            table.given(f"scene Next\n{SIX}")
            result = table.when(f'stunt Aria "{name}" --target Bandit {needed.get(name, "")}')
            assert (result["cost"], result["stunt_points"]) == (row.cost, 7 if name == "New Enemies" else 6 - row.cost)


def test_what_a_plain_test_cannot_apply_is_left_to_the_narrator(table):
    table.given(SIX)
    text = table.text("stunt Aria mighty-blow --dice 4")
    assert "further damage: 4" in text
    assert "by hand" in text


def test_a_narrative_stunt_is_recorded_with_its_text(table):
    table.given(SIX)
    assert "Aria uses Enrage on Bandit: Your mother." in table.text("stunt Aria enrage Bandit --text 'Your mother'")


@pytest.mark.parametrize(
    "then", ["test Aria dex --dice 1,2,3", "act Aria move", "next", "scene Later", "encounter end", "session end"]
)
def test_points_lapse(fight, then):
    fight.given(f"{SIX}\n{then}")
    assert "Aria has 0" in fight.refused("stunt Aria bon-mot")


def test_points_outlast_what_others_do(table):
    table.given(f"{SIX}\ntest Kel dex\ndamage Aria 1\nnote Hush\nconviction spend Aria dodge")
    assert table.when("stunt Aria bon-mot")["stunt_points"] == 5


def test_a_stunt_is_once_a_roll_unless_its_cost_has_a_plus(table):
    table.given(f"{SIX}\nstunt Aria bon-mot\nstunt Aria sway\nstunt Aria sway")
    assert "once a roll" in table.refused("stunt Aria bon-mot")
    assert "costs 2, 4, 6" in table.refused("stunt Aria sway --points 3")


def test_a_combat_stunt_but_skirmish_is_once_a_round(fight):
    both = f"{SIX}\nstunt Aria defensive-stance\nstunt Aria skirmish"
    fight.given(f"{both}\n{SIX}\nstunt Aria skirmish")
    assert "once a round" in fight.refused("stunt Aria defensive-stance")
    fight.given(f"next Aria\n{both}")


def test_a_sheet_lowers_costs_and_adds_stunts(table):
    table.given('set Aria stunts="Mighty Blow 1, Battle Cry 2"\nattack Aria Bandit --dice 6,6,3 --damage-dice 3,3')
    assert table.when("stunt Aria mighty-blow --dice 2")["damage"] == 5
    assert table.when("stunt Aria battle-cry")["stunt_points"] == 0


def test_the_list_holds_what_suits_the_roll(table):
    def listed():
        return [each["stunt"] for each in table.json("stunt Kel")["stunts"]]

    table.given("attack Kel Bandit --dice 6,6,2 --damage-dice 1\nstunt Kel stay-aware --total 1")
    assert listed() == ["Skirmish", "Rapid Reload"]
    table.given("cast Kel Light --test int --dice 6,6,2")
    assert listed() == ["Powerful Channeling"]
    table.given("relationship form Kel Aria --intensity 5")
    assert {"stunt": "As You Wish", "cost": 7} in table.json("stunt Kel")["with_intensity"]["Aria"]


def test_a_stunt_for_another_kind_of_action(table):
    table.given("relationship form Aria Kel --intensity 5\nattack Aria Bandit --dice 1,1,2")
    assert "an attack that hits" in table.refused("stunt Aria mighty-blow --intensity Kel")
    table.given("attack Aria Bandit --dice 6,6,6")
    assert "an arcanum that works" in table.refused("stunt Aria mighty-arcana")
    assert "nothing to roll" in table.refused("stunt Aria pierce-armour --dice 3")


def test_headlines_give_players_no_number_of_an_npcs(fight):
    fight.given("""
        next Bandit
        act Bandit guard-up 2
        attack Bandit Aria --total 20 --drama 5 --doubles --damage 0
        stunt Bandit passionate --points 3
        stunt Bandit disarm --total 20 --vs-total 1 --damage-dice 3
    """)
    lines = [entry["text"] for entry in fight.json("log --players --last 4")["entries"]]
    assert (lines[0], lines[2]) == ("Bandit raises their guard.", "Bandit uses Passionate Inspiration.")
    assert "Strength" not in lines[3]
