"""Subjects: their names, belongings and secrets, and what `about` and `search` say of them."""

import shutil

import pytest
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES
from rosebook.events.common import Add, Note


@pytest.fixture
def inn(new_table):
    table = new_table()
    table.given("""
        add Aria health=30
        add Kel health=20
        add "Oda Fenn" kind=npc summary="Keeper of the Eel; one eye" aliases=innkeeper
        add Bell tower place
    """)
    return table


def numbers(found):
    return [each["entry"] for each in found]


@pytest.mark.parametrize(
    ("name", "takes"),
    [("Corvane", True), ("Lord Maelis Corvane", True), ("Heir of Corvane", False), ("Corvane Guard", False)],
)
def test_a_character_takes_over_notes_whose_subject_ends_the_name(inn, name, takes):
    note = inn.given("note Plotting --about Corvane\ngive Corvane ring") - 1
    said = inn.text(f"add '{name}' kind=major")
    known = inn.json(f"about '{name}'")
    assert (numbers(known["notes"]), known["items"]) == (([note], {"ring": 1}) if takes else ([], {}))
    assert ("was noted about" in said, "same_as" in said) == (takes, not takes)


def test_new_keeps_them_apart_and_same_as_joins_them(inn):
    note = inn.given("note Plotting --about Corvane")
    inn.given("add 'Lady Corvane' kind=npc --new")
    assert inn.json("about Lady Corvane")["notes"] == []
    inn.given("set Corvane same_as='Lady Corvane'")
    assert numbers(inn.json("about Lady Corvane")["notes"]) == [note]
    inn.given("undo")
    assert inn.json("about Corvane")["kind"] == "other"
    assert "each have a sheet" in inn.refused("set Oda same_as=Aria")


@pytest.mark.parametrize("system", GAMES)
def test_a_place_holds_items_and_keeps_them_through_a_rename(new_table, system):
    table = new_table(system)
    table.given("add Ann\nadd Bell tower place\ngive Bell tower 100 gold, rope\nset tower name='Old belfry'")
    assert table.json("items")["holders"] == {"Old belfry": {"gold": 100, "rope": 1}}
    assert table.json("about Bell tower")["subject"] == "Old belfry"
    assert table.json("why Old belfry gold")["now"] == 100
    assert list(table.status()["characters"]) == ["Ann"]
    assert table.json("items --players")["holders"] == {}
    assert "has no sheet" in table.refused("sheet 'Old belfry'")
    assert "has no sheet" in table.refused("set belfry player=Sam")


@pytest.mark.parametrize("making", ["note Deep --about Ford", "add Ford place"])
@pytest.mark.parametrize("using", ["give Ford rope", "set Ford name=Weir", "set Ford same_as=Oda"])
def test_what_uses_a_subject_cannot_outlive_it(inn, making, using):
    made = inn.given(f"{making}\n{using}") - 1
    assert f"#{made + 1}" in inn.refused(f"undo {made}")
    assert inn.json(f"undo --cascade {made}")["undone"] == [made, made + 1]


def test_a_noted_subject_outlives_its_first_note_if_another_comes_before_its_use(inn):
    first = inn.given("note Deep --about Ford\nnote Cold --about Ford\ngive Ford rope") - 2
    inn.given(f"undo {first}")
    assert (inn.json("about Ford")["items"], inn.findings()) == ({"rope": 1}, [])


def test_an_entry_keeps_the_name_that_a_place_had_then(inn):
    inn.given("give tower rope\nset tower name=Ruin")
    assert [each.text for each in list(inn.campaign.view().log())][-2] == "Bell tower gets rope."


def test_loot_takes_all_that_several_hold_in_one_undo(inn):
    inn.given("add Rat x2")
    assert "Rat 2 alone, or 2 for every Rat" in inn.refused("give Rat 2 gold")
    inn.given("give Rat each 2 gold\ngive tower rope\nloot rats and Bell tower")
    assert inn.json("items")["holders"] == {"party": {"gold": 4, "rope": 1}}
    assert "None of them" in inn.refused("loot rats")
    inn.given("undo")
    assert "party" not in inn.json("items")["holders"]


def test_split_leaves_the_rest_and_those_who_are_away(inn):
    inn.given("add Tam\ngive party 21 gold\naway Tam")
    assert "Tam is away" in inn.text("split 11 gold")
    assert inn.json("items")["holders"] == {"party": {"gold": 11}, "Aria": {"gold": 5}, "Kel": {"gold": 5}}
    assert "cannot be split" in inn.refused("split 1 gold")


@pytest.mark.parametrize("words", ["innkeeper", "fenn", "one eye", "the eel", "waters ale", "scar"])
def test_about_finds_someone_by_what_was_said_of_them(inn, words):
    inn.given("note 'She waters the ale' --about Oda\nset Oda description='A long scar'")
    assert inn.json(f"about {words}")["subject"] == "Oda Fenn"


def test_about_lists_several_that_fit_and_hides_a_description_from_players(inn):
    inn.given("add Brin kind=npc summary='Keeper of the gate' description=Limps")
    assert [each["name"] for each in inn.json("about keeper")["subjects"]] == ["Brin", "Oda Fenn"]
    assert "no subject" in inn.refused("about limps --players")


def test_about_tells_what_passed_between_them_and_the_party(inn):
    inn.given("session start\nscene Taproom")
    test = inn.given("test Aria persuasion --vs innkeeper will --dice 6,6,5 --vs-dice 1,2,3")
    inn.given("stunt Aria new-friends\ngive Oda 3 gold --from Kel --overrule so\ntest Oda per\nscene Yard")
    fight = inn.given("fight Aria Oda")
    inn.given("attack Aria Oda --overrule so\nfight end")
    known = inn.json("about Oda")
    assert [(each["entry"], each["topic"]) for each in known["dealings"]] == [
        (test, "dealing"), (test + 1, "deed"), (test + 2, "loot"), (fight, "fight"),
    ]  # fmt: skip
    assert (known["first_met"]["scene"], known["last_met"]["scene"]) == ("Taproom", "Yard")


def test_about_shows_no_figure_that_nobody_gave(inn):
    assert "Health" not in inn.text("about Oda")
    inn.given("set Oda health=12")
    assert "Health 12" in inn.text("about Oda")


def test_of_a_long_note_only_the_lines_that_mention_them_are_shown(inn):
    inn.campaign.record(Note("Rain all day.\n[[Oda Fenn|She]] lied.\nWolves."))
    inn.campaign.record(Note("Snow.\nThe innkeeper left."))
    known = inn.json("about Oda")
    assert [each["text"] for each in known["notes"] + known["mentions"]] == ["She lied.", "The innkeeper left."]
    assert inn.json("about Oda --players")["notes"] == []


def test_search_finds_a_subject_under_any_of_its_names(inn):
    first = inn.given("note 'Oda Fenn sings'")
    inn.given("set Oda name='Oda Marsh'\nnote 'The innkeeper sleeps'\nnote '[[innkeeper|She]] wakes'\nnote Rain")
    for words in ("Marsh", "innkeeper", "'Oda Fenn'"):
        assert numbers(inn.json(f"search {words}")["entries"]) == [4, *range(first, first + 4)]


def test_an_alias_of_several_words_names_someone_in_a_short_line(inn):
    inn.given("set Oda name='Mother Marsh'\ndamage Oda Fenn 3")
    assert inn.sheet("Mother Marsh", "health") == 17


def test_a_disguise_stays_secret_when_its_wearer_is_revealed(inn):
    inn.given("add Corvane kind=major aliases='Masked Man' summary=Pale --secret\nreveal Corvane\namend 6 health=9")
    assert (inn.json("about Corvane")["aliases"], inn.json("about Corvane --players")["aliases"]) == (
        ["Masked Man"],
        [],
    )
    assert inn.json("about Corvane --players")["summary"] == "Pale"
    assert "would show the players" in inn.refused("damage Masked Man 1")


def test_players_keep_a_subject_that_a_secret_add_took_over(inn):
    note = inn.given("note 'A rumour' --about Corvane")
    inn.given("add 'Lord Corvane' kind=major --secret")
    known = inn.json("about Corvane --players")
    assert (known["subject"], numbers(known["notes"])) == ("Corvane", [note])


def test_revealing_a_noted_subject_shows_its_name_and_no_note(inn):
    inn.given("note Haunted --about Crypt --secret\nadd Wight kind=npc --secret")
    assert "mixes" in inn.refused("reveal 6 Wight")
    inn.given("reveal Crypt Wight")
    assert inn.json("about Crypt --players")["notes"] == []
    assert "already" in inn.refused("reveal Wight")
    inn.given("undo")
    assert "no subject" in inn.refused("about Wight --players")


def test_a_thread_comes_due_and_tells_how_it_ended(inn):
    opened = inn.given("day 1\nthread open 'Pay her' --about Oda --due +5")
    assert "due" not in inn.json("day")
    assert "Come due" in inn.text("day +5")
    assert numbers(inn.json("day")["due"]) == [opened]
    assert "Come due" in inn.text("session start")
    inn.given(f"thread close {opened} paid in eels")
    assert [each["ending"] for each in inn.json("about Oda")["closed_threads"]] == ["paid in eels"]


def test_a_long_list_of_subjects_has_only_names(inn):
    inn.given("add Rat x40")
    assert inn.text("about").splitlines()[2:4] == ["NPCs (41)", "  Oda Fenn, Rat ×40"]


def test_a_merge_joins_subjects_of_one_name(inn, tmp_path):
    other = Campaign.open(shutil.copy(inn.path, tmp_path / "other.rosebook"))
    other.record(Add("Mill", {"kind": "place", "summary": "Ruined"}))
    other.record(Note("Theirs", ("Mill",)))
    other.close()
    inn.given("add Mill place\nnote Ours --about Mill\ngive Mill rope")
    inn.campaign.merge(tmp_path / "other.rosebook")
    known = inn.json("about Mill")
    assert ({each["text"] for each in known["notes"]}, known["items"]) == ({"Ours", "Theirs"}, {"rope": 1})
