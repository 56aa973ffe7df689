"""What stunts cost, and when their points lapse."""

import pytest
from rosebook.core.blue_rose.tables.stunt_table import STUNTS
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import EndSession, Note, Scene
from rule_tests import set_keys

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
    assert "Further damage  4" in text
    assert "by hand" in text


def test_a_narrative_stunt_is_recorded_with_its_text(table):
    table.given(SIX)
    assert "Aria uses Enrage on Bandit: Your mother." in table.text("stunt Aria enrage Bandit --text 'Your mother'")


@pytest.mark.parametrize(
    "command",
    [
        c.Test("Aria", "dex", dice=(1, 2, 3)),
        c.Act("Aria", "move"),
        c.Next(),
        Scene("Later"),
        c.EndEncounter(),
        EndSession(),
    ],
)
def test_points_lapse(fight, command):
    fight.given(c.Test("Aria", "dex", dice=(6, 6, 6)), command)
    assert "Aria has 0" in fight.refused(c.Stunt("Aria", "bon-mot"))


def test_points_outlast_what_others_do(play):
    play.given(
        c.Test("Aria", "dex", dice=(6, 6, 6)),
        c.Test("Kel", "dex"),
        c.Damage("Aria", "1"),
        Note("Hush"),
        c.SpendConviction("Aria", "dodge"),
    )
    assert play.when(c.Stunt("Aria", "bon-mot")).result["stunt_points"] == 5


def test_a_stunt_is_once_a_roll_unless_its_cost_has_a_plus(play):
    play.given(
        c.Test("Aria", "dex", dice=(6, 6, 6)),
        c.Stunt("Aria", "bon-mot"),
        c.Stunt("Aria", "sway"),
        c.Stunt("Aria", "sway"),
    )
    assert "once a roll" in play.refused(c.Stunt("Aria", "bon-mot"))
    assert "costs 2, 4, 6" in play.refused(c.Stunt("Aria", "sway", points=3))


def test_a_combat_stunt_but_skirmish_is_once_a_round(fight):
    fight.given(
        c.Test("Aria", "dex", dice=(6, 6, 6)),
        c.Stunt("Aria", "defensive-stance"),
        c.Stunt("Aria", "skirmish"),
        c.Test("Aria", "dex", dice=(6, 6, 6)),
        c.Stunt("Aria", "skirmish"),
    )
    assert "once a round" in fight.refused(c.Stunt("Aria", "defensive-stance"))
    fight.given(
        c.Next(cast=("Aria",)),
        c.Test("Aria", "dex", dice=(6, 6, 6)),
        c.Stunt("Aria", "defensive-stance"),
        c.Stunt("Aria", "skirmish"),
    )


def test_a_sheet_lowers_costs_and_adds_stunts(play):
    play.given(
        set_keys("Aria", stunts="Mighty Blow 1, Battle Cry 2"),
        c.Attack("Aria", "Bandit", dice=(6, 6, 3), damage_dice=(3, 3)),
    )
    assert play.when(c.Stunt("Aria", "mighty-blow", dice=(2,))).result["damage"] == 5
    assert play.when(c.Stunt("Aria", "battle-cry")).result["stunt_points"] == 0


def test_the_list_holds_what_suits_the_roll(table):
    def listed():
        return [each["stunt"] for each in table.json("stunt Kel")["stunts"]]

    table.given("attack Kel Bandit --dice 6,6,2 --damage-dice 1\nstunt Kel stay-aware --total 1")
    assert listed() == ["Skirmish", "Rapid Reload"]
    table.given("cast Kel Light --test int --dice 6,6,2")
    assert listed() == ["Powerful Channeling"]
    table.given("relationship form Kel Aria --intensity 5")
    assert {"stunt": "As You Wish", "cost": 7} in table.json("stunt Kel")["with_intensity"]["Aria"]


def test_a_stunt_for_another_kind_of_action(play):
    play.given(c.FormRelationship("Aria", "Kel", intensity=5), c.Attack("Aria", "Bandit", dice=(1, 1, 2)))
    assert "an attack that hits" in play.refused(c.Stunt("Aria", "mighty-blow", intensity="Kel"))
    play.given(c.Attack("Aria", "Bandit", dice=(6, 6, 6)))
    assert "an arcanum that works" in play.refused(c.Stunt("Aria", "mighty-arcana"))
    assert "nothing to roll" in play.refused(c.Stunt("Aria", "pierce-armour", dice=(3,)))


def test_headlines_give_players_no_number_of_an_npcs(fight_table):
    fight_table.given("""
        next Bandit
        act Bandit guard-up 2
        attack Bandit Aria --total 20 --drama 5 --doubles --damage 0
        stunt Bandit passionate --points 3
        stunt Bandit disarm --total 20 --vs-total 1 --damage-dice 3
    """)
    lines = [entry["text"] for entry in fight_table.json("log --players --last 4")["entries"]]
    assert (lines[0], lines[2]) == ("Bandit raises their guard.", "Bandit uses Passionate Inspiration.")
    assert "Strength" not in lines[3]
