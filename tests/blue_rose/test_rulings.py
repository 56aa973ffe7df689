"""House rulings, and differences that are no finding."""

DUEL = "test Aria might --vs Kel might --dice 1,2,3 --vs-dice 5,5,6"


def test_the_resisting_side_wins_stunt_points_only_in_a_contest(table):
    table.given(DUEL)
    assert table.sheet("Kel", "stunt_points") == 0
    table.given(f"{DUEL} --contest")
    assert table.sheet("Kel", "stunt_points") == 6
    table.given(f"scene Later\nrule opponent-stunts always\n{DUEL}")
    assert table.sheet("Kel", "stunt_points") == 6


def test_an_arcanum_has_an_outcome_for_each_target(table):
    table.given("add Orc --count 3")
    result = table.when(
        "cast Kel Bolt --test int --tn 11 --target Orc --total 19 --vs-total 17 --vs-total 6 --vs-total 21"
    )
    assert (result["outcome"], result["outcomes"]) == (2, {"Orc 1": 2, "Orc 2": 8, "Orc 3": -2})
    assert "Outcome" not in table.text("log --players")


def test_first_aid_is_for_an_ally(table):
    table.given("damage Kel 9")
    assert "for an ally" in table.refused("act Kel heal Kel --dice 3,4,5")
    table.given("rule first-aid anyone")
    assert table.when("act Kel heal Kel --dice 3,4,5")["healing"] > 0


def test_one_added_at_a_level_is_owed_only_later_gains(table):
    table.given("add Vet level=9")
    assert table.sheet("Vet", "relationship_gains") == 0
    table.given("set Vet level=12")
    assert table.sheet("Vet", "relationship_gains") == 1
    table.given("rule starting-gains owed\nadd Elder level=9")
    assert table.sheet("Elder", "relationship_gains") == 2


def test_healing_that_the_cap_swallows_is_no_finding(table):
    added = table.given("add Vet health=50")
    table.given("damage Vet 3\nrest sleep")
    assert table.json(f"amend {added} con=1")["ripples"] == []
    table.given("damage Vet 30\nrest sleep")
    assert len(table.json(f"amend {added} con=2")["ripples"]) == 1
    table.text("undo")
