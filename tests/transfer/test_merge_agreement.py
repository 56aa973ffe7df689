"""Copies that were both corrected agree once they are merged both ways, whichever is merged first."""

import pytest


@pytest.fixture(params=["early first", "late first"])
def played_apart(request, table, parted):
    """Plays lines on both copies, the second a week later, and merges both ways. Gives each with its merge's JSON."""

    def play(shared, early, late):
        table.given(shared)
        laptop = parted(table)
        table.given(early)
        laptop.given(late)
        one, other = (table, laptop) if request.param == "early first" else (laptop, table)
        return [(ours, ours.json(f"merge {theirs.path}")) for ours, theirs in ((one, other), (other, one))]

    return play


def for_players(table):
    return "".join(table.text(f"{line} --players") for line in ("log --all", "replay --as-played", "search e"))


def conflicts(merged):
    return [each for each in merged["ripples"] if each.get("conflict")]


def follow(table, remedy):
    table.given(remedy.split("`")[1].removeprefix("rosebook "))


@pytest.mark.parametrize(
    "hidden", ["amend 6 note traitor", "amend 6 --why traitor", "amend 6 note traitor\nundo --why traitor"]
)
def test_what_one_changed_in_secret_is_not_shown_by_the_others_reveal(played_apart, hidden):
    for copy, _ in played_apart("note letter --secret", "reveal 6", hidden):
        assert "traitor" not in for_players(copy)


def test_a_secret_undo_outranks_an_open_one(played_apart):
    for copy, _ in played_apart("note traitor", "undo 6 --secret", "undo 6"):
        assert "traitor" not in for_players(copy)


def test_an_entry_that_both_undid_leaves_the_merge_to_be_undone(played_apart):
    for copy, _ in played_apart("damage Aria 4", "undo 6", "undo 6"):
        copy.given("undo")
        assert copy.sheet("Aria", "health") == 30
        copy.given("redo 6")
        assert copy.sheet("Aria", "health") == 26


@pytest.mark.parametrize("other", ["amend 6 --secret", "amend 6 --why so", "amend 6"])
def test_an_amendment_of_no_field_keeps_the_others(played_apart, other):
    for copy, merged in played_apart("note old", "amend 6 note new", other):
        assert copy.campaign.asked(6).text == "new"
        assert ("new" in for_players(copy)) != ("secret" in other)
        assert [each["now"] for each in conflicts(merged)] in ([], ["secret"])


def test_the_later_amendment_wins_and_other_fields_are_kept(played_apart):
    for copy, merged in played_apart("damage Kel 5", "amend 6 damage Kel 7 --penetrating", "amend 6 damage Kel 12"):
        assert copy.sheet("Kel", "health") == 8
        (conflict,) = conflicts(merged)
        assert "amount 12" in conflict["now"]
        follow(copy, conflict["remedy"])
        assert copy.sheet("Kel", "health") == 13
        copy.given("redo")


def test_a_change_made_after_seeing_the_other_is_later(table, parted):
    table.given("damage Aria 5")
    laptop = parted(table)
    laptop.given("amend 6 damage Aria 20\nset Aria player=Ann")
    table.given("note Meanwhile")
    table.campaign.merge(laptop.path)
    table.given("amend 6 damage Aria 7\nset Aria player=Bo")
    assert laptop.campaign.merge(table.path).ripples == []
    assert laptop.sheet("Aria", "health", "player") == (23, "Bo")


def test_the_later_key_wins(played_apart):
    early = "define talent Knack attack=1 armor=2\nrule tn-hard 14\nset Aria dex=1 con=4"
    late = "define talent knack attack=3\nrule tn-hard 16\nset Aria dex=5 talents=Knack"
    for copy, merged in played_apart("", early, late):
        assert sorted(each["now"].partition(",")[0] for each in conflicts(merged)) == [
            "attack 3",
            "dexterity 5",
            "tn-hard 16",
        ]
        abilities, armor = copy.sheet("Aria", "abilities", "armor_rating")
        assert (abilities["dexterity"], abilities["constitution"], armor) == (5, 4, 2)
        assert (copy.json("rule tn-hard")["rules"], merged["unlike"]) == ({"tn-hard": 16}, [])


def test_a_new_scene_undoes_no_answer(played_apart):
    for copy, merged in played_apart("call party swimming 11", "scene Ashore", "test Aria swimming --dice 4,5,6"):
        assert (merged["ripples"], copy.findings()) == ([], [])
        assert "Aria succeeds" in copy.text("log")


def test_a_turn_in_a_fight_that_is_over_does_nothing(played_apart):
    start = "encounter start Aria Bandit --total Aria=15 --total Bandit=9"
    ours = "encounter end\nencounter start Kel Bandit --total Kel=15 --total Bandit=9"
    for copy, _ in played_apart(start, ours, "next\nencounter end"):
        assert (copy.status()["turn"], copy.findings()) == ("Kel", [])
        assert all(each.standing for each in copy.campaign.view().log(everything=True))


def test_what_was_played_in_a_session_is_in_its_recap(played_apart):
    for copy, _ in played_apart("", "session end\nsession start", "note Ferryman\nsession end"):
        assert "Ferryman" in copy.text("recap --session 1")
        assert (copy.status()["session"], copy.status()["in_session"], copy.findings()) == (2, True, [])


def test_an_item_is_one_stack(played_apart):
    for copy, _ in played_apart("", "give Aria 2 Gold", "give Aria 3 gold"):
        assert list(copy.sheet("Aria", "items").values()) == [5]


def test_sheets_that_differ_by_order_are_named(played_apart):
    (_, first), (copy, second) = played_apart("", "damage Aria 9", "heal Aria 5")
    assert (first["unlike"], second["unlike"]) == ([], ["Aria"])
    other = "laptop.bak" if copy.path.name == "game.rosebook" else "game.rosebook"
    assert f"they differ in: Aria.\nTo make them one, copy this campaign's file over {other}" in copy.text(
        f"merge {other}"
    )
