"""Stress, HP, conditions, usage dice and sheets."""

import pytest

SIZES = [20, 12, 10, 8, 6, 4, 0]


@pytest.mark.parametrize(
    ("rolls", "after"),
    [((10, 2), (12, False, 10)), ((10, 3), (12, True, 9)), ((10, 3, 4), (12, True, 5)), ((10, 10, 9), (12, True, 0))],
)
def test_stress_past_the_limit_comes_off_hp_past_armour(table, rolls, after):
    table.given("set Puka armor=5\n" + "\n".join(f"exert Puka --dice {face}" for face in rolls))
    assert table.sheet("Puka", "stress", "broken", "hp") == after
    assert table.sheet("Puka", "state") == ("standing" if after[2] else "dying")
    table.given("rest")
    assert table.sheet("Puka", "stress", "broken", "hp") == (0, False, after[2])


def test_the_broken_take_it_all_as_damage_even_after_a_refund(table):
    table.given("exert Puka --dice 10\nexert Puka --dice 3\nset Puka stress-=5\nexert Puka --total 2")
    assert table.sheet("Puka", "stress", "hp") == (7, 7)


@pytest.mark.parametrize(("edge", "stress"), [("advantage", 3), ("disadvantage", 8)])
def test_the_better_exertion_is_the_lower(table, edge, stress):
    assert table.when(f"exert Puka --{edge} --dice 8,3")["exerted"] == stress


@pytest.mark.parametrize(("face", "state"), [(8, "dying"), (9, "dead")])
def test_the_dying_test_their_fortune_instead_of_exerting(table, face, state):
    assert "not dying" in table.refused("fortune Puka --or-die")
    table.given("damage Puka 10")
    assert "fortune Puka --or-die" in table.refused("exert Puka")
    table.given(f"fortune Puka --or-die --dice {face}")
    assert table.sheet("Puka", "state") == state


def test_healing_raises_the_dying_but_not_the_dead(table):
    table.given("damage Tor 40")
    assert table.sheet("Tor", "hp", "conditions") == (0, ["dying"])
    table.given("heal Tor 99\ndamage Tor 3\ndamage Tor 1d6 --advantage --dice 1,4 --penetrating")
    assert table.sheet("Tor", "hp", "state", "conditions") == (8, "standing", [])
    table.given("die Tor")
    assert "dead" in table.refused("heal Tor 1")


def test_conditions_come_and_go(table):
    table.given("condition add Puka impaired quick\ncondition add Puka imp grit\ncondition add Puka blinded")
    assert table.sheet("Puka", "conditions", "speed") == (["impaired quick", "impaired grit", "blinded"], 5)
    assert "already" in table.refused("condition add Puka blinded")
    assert "Which attribute" in table.refused("condition add Puka enhanced")
    table.given("condition remove Puka impaired\ncondition remove Puka blinded")
    assert table.sheet("Puka", "conditions", "speed") == ([], 10)
    assert "is not drained" in table.refused("condition remove Puka drained")


@pytest.mark.parametrize("sides", SIZES[:-1])
def test_every_face_of_every_usage_die(table, sides):
    with table.campaign.batch():
        for face in range(1, sides + 1):
            table.given(f"usage add Oil d{sides}\nusage roll oil --dice {face}")
            assert table.status()["usage"] == {"Oil": SIZES[SIZES.index(sides) + (face <= 2)]}
    assert "cannot show" in table.refused(f"usage roll Oil --dice {sides + 1}")


@pytest.mark.parametrize(("edge", "sides"), [("advantage", 6), ("disadvantage", 4)])
def test_usage_with_an_edge(table, edge, sides):
    table.given("usage add Lamp oil UD6")
    assert table.when(f"usage roll oil --{edge} --dice 1,5")["sides"] == sides


def test_corrections_reach_usage_dice(table):
    added = table.given("usage add Torch d6")
    table.given("usage roll Torch --dice 6\nusage roll Torch --dice 1\nusage roll Torch --dice 2")
    assert "spent" in table.refused("usage roll Torch")
    table.given(f"undo {added + 2}")
    assert (table.status()["usage"], table.findings()) == ({"Torch": 4}, [])
    table.given(f"amend {added} usage add Candle d4")
    assert (table.status()["usage"], table.findings()) == ({"Candle": 0}, [])
    assert "--cascade" in table.refused(f"undo {added}")
    assert "no usage die" in table.refused("usage add Rope d7")


@pytest.mark.parametrize("written", ["Old Lore 2", "Old Lore: 2", "Old Lore +2", "Old Lore (2)", "Old  Lore=2"])
def test_skills_are_read_as_people_write_them(table, written):
    table.given(f"add Ann skills='{written}; Bows 1'")
    assert table.sheet("Ann", "skills") == {"Old Lore": 2, "Bows": 1}


def test_one_skill_changes_without_the_rest(table):
    table.given("test Puka quick --skill sneaking --dice 19\nset Puka 'skills+=sneaking 3, Lore 2'")
    table.given("set Puka skills-=lore")
    assert table.sheet("Puka", "skills", "marks") == ({"Sneaking": 3}, {"Sneaking": 1})


def test_a_sheet_that_is_set_crosses_thresholds(table):
    table.given("set Puka hp=0")
    assert table.sheet("Puka", "state") == "dying"
    table.given("set Puka hp+=50")
    assert table.sheet("Puka", "state", "hp", "max_hp") == ("standing", 10, 10)
    assert "limit" in table.refused("set Puka stress=13")
