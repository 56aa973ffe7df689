"""Damage, falling, rest, XP, spells and sheets."""

import pytest

FALL = "damage Ila 8 --to blood\ndamage Ila 9 --to blood"


def approaches(table, name="Ila"):
    return tuple(table.sheet(name, "approaches").values())


def test_a_track_stops_at_zero_and_the_other_still_takes_its_own(table):
    table.given("damage Ila 50 --to blood\ndamage Ila 2 --to guts")
    assert (table.sheet("Ila", "blood", "guts", "state"), approaches(table)) == ((0, 4, "standing"), (1, 2, 1))


@pytest.mark.parametrize(
    ("damage", "left"),
    [("1", (1, 1, 1)), ("2", (0, 1, 1)), ("3", (0, 0, 1)), ("2 --split concerted=1", (1, 1, 0)), ("9", (0, 0, 0))],
)
def test_approaches_wear_down_from_the_highest(table, damage, left):
    table.given(f"damage Ila 8 --to blood\ndamage Ila {damage} --to blood")
    assert (approaches(table), table.sheet("Ila", "state")) == (left, "standing" if any(left) else "fallen")


def test_a_split_must_fit(table):
    assert "does not reach" in table.refused("damage Ila 1 --to blood --split careful=1")
    table.given("damage Ila 8 --to blood")
    assert "does not fit" in table.refused("damage Ila 2 --to blood --split creative=2")


@pytest.mark.parametrize(("rule", "state"), [("as-heroes", "fallen"), ("at-once", "dead")])
def test_someone_without_approaches_falls_only_to_damage(table, rule, state):
    table.given(f"rule npc-death {rule}\nadd Rat kind=npc blood=1\ndamage Rat 5 --to blood")
    assert table.sheet("Rat", "state") == "standing"
    table.given("damage Rat 1 --to blood")
    assert table.sheet("Rat", "state") == state


@pytest.mark.parametrize("face", range(1, 7))
def test_living_takes_a_consequence(table, face):
    table.given(FALL)
    assert "fallen" in table.refused("check Ila weaponry careful")
    table.given(f"fall Ila live --dice {face}")
    expected = ("dead", [], (0, 0, 0)) if face == 6 else ("standing", [face], (1, 2, 1))
    assert (*table.sheet("Ila", "state", "consequences"), approaches(table)) == expected


def test_repeats_are_rerolled(table):
    table.given(f"{FALL}\nfall Ila live --dice 2\n{FALL}\nrule dice table")
    assert "--dice 2,N" in table.refused("fall Ila live --dice 2")
    assert "only after a repeat" in table.refused("fall Ila live --dice 3,4")
    assert table.when("fall Ila live --dice 2,2,4")["consequence"] == 4


def test_dying_leaves_xp_and_costs_a_moment(table):
    assert "has not fallen" in table.refused("fall Ila die")
    table.given(f"clock set 5\nbond Oren Ila sacrifice\nbond Oren Ila harm\n{FALL}\nfall Ila die")
    assert (table.sheet("Ila", "state"), table.sheet("Oren", "xp"), table.status()["moments"]) == ("dead", 18, 4)
    assert "dead" in table.refused("rest short Ila")
    assert table.when("rest short")["rested"] == ["Oren"]


@pytest.mark.parametrize(
    ("rest", "after"),
    [
        ("short Oren --dice 2,6", (4, 7, 7, 7)),
        ("long Oren --dice 6,5,1,2", (13, 13, 3, 3)),
        ("long Oren --blood 4 --guts 3", (6, 7, 6, 7)),
        ("long Oren --guts 1", (7, 7, 4, 7)),
    ],
)
def test_rests(table, rest, after):
    table.given(f"damage Oren 5 --to blood\ndamage Oren 4 --to guts\nrest {rest}")
    assert table.sheet("Oren", "blood", "max_blood", "guts", "max_guts") == after


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rest long Ila --blood 5 --guts 3", "7 points"),
        ("rest short Ila --blood 5", "long rest"),
        ("rest short --dice 1,2", "whose dice"),
        ("rest long Ila --dice 1,2", "takes 4"),
        ("xp spend Ila trade", "takes 2 XP"),
        ("spell use Ila Ember", "spell add"),
        ("set Ila blood=9 max_blood=8", "max_blood=9"),
    ],
)
def test_refusals(table, line, words):
    assert words in table.refused(line)


def test_xp_prices(table):
    table.given("xp gain Ila 30")
    costs = [table.when(f"xp spend Ila {what}")["cost"] for what in ("careful", "weaponry", "trade", "blood", "blood")]
    assert costs == [9, 6, 2, 1, 2]
    assert table.sheet("Ila", "xp", "blood_mod") == (10, 2)
    assert table.when("check Ila weaponry careful")["tn"] == 6
    assert "the highest" in table.refused("xp spend Ila careful")


def test_spells_are_counted_in_uses(table):
    learnt = table.given("technique add Ila Second Wind --uses 2")
    assert [table.when("technique use Ila wind")["uses"] for _ in range(2)] == [1, 0]
    assert "no uses" in table.refused("technique use Ila second")
    table.given("technique restore Ila wind --uses 1")
    assert table.sheet("Ila", "techniques", "spells") == ({"Second Wind": {"uses": 1, "max_uses": 2}}, {})
    assert "--cascade" in table.refused(f"undo {learnt}")


@pytest.mark.parametrize(
    ("keys", "after"), [("blood=2", (2, 8)), ("blood=12", (12, 12)), ("blood+=9", (8, 8)), ("max_blood=10", (7, 10))]
)
def test_setting_blood(table, keys, after):
    table.given(f"damage Ila 3 --to blood\nset Ila {keys}")
    assert table.sheet("Ila", "blood", "max_blood") == after


def test_why_and_reconcile_reach_every_track(table):
    table.given("bond Ila Oren harm\nspell add Ila Ember --uses 3")
    table.given("reconcile Ila careful=1 blood=5 Oren=3 'uses of Ember=1' --adopt")
    assert table.json("reconcile Ila careful=1 blood=5 Oren=3 'uses of Ember=1'")["agrees"]
    assert [each["after"] for each in table.json("why Ila Oren")["changes"]] == [2, 3]
    assert table.sheet("Ila", "full")["careful"] == 2
