"""Lists of items as they are typed, and what makes two items the same."""

import shlex

import pytest
from rosebook.core import Refusal
from rosebook.core.rules import item_lists
from rosebook.projections.item_names import item_key


@pytest.mark.parametrize(
    ("typed", "lots"),
    [
        ("4 gold 6 silver", [(4, "gold"), (6, "silver")]),
        ("2 potions, 30 gold", [(2, "potions"), (30, "gold")]),
        ("rope,lantern", [(None, "rope"), (None, "lantern")]),
        ("2 gold and 3 rope", [(2, "gold"), (3, "rope")]),
        ("30sp 5cp", [(30, "sp"), (5, "cp")]),
        ("1,000 gold, 2 000 copper", [(1000, "gold"), (2000, "copper")]),
        ("a lamp, three oil flasks, and twelve bolts", [(1, "lamp"), (3, "oil flasks"), (12, "bolts")]),
        ("two hundred and fifty gold and a dozen eggs", [(250, "gold"), (12, "eggs")]),
        ("bolts x12 rope 3 x nails", [(12, "bolts"), (None, "rope"), (3, "nails")]),
        ("2d6 pearls", [("2d6", "pearls")]),
        ("Staff of Two Rivers", [(None, "Staff of Two Rivers")]),
        ("'Letter, unsigned', 'Map 2'", [(None, "Letter, unsigned"), (None, "Map 2")]),
        ("1 '10 foot pole'", [(1, "10 foot pole")]),
        ("'2 healing potions, 30 gold'", [(2, "healing potions"), (30, "gold")]),
        ("2nd letter, 10ft pole", [(None, "2nd letter"), (None, "10ft pole")]),
        ("Ring of 3 wishes, sword +1", [(None, "Ring of 3 wishes"), (None, "sword +1")]),
    ],
)
def test_a_list_of_items(typed, lots):
    read = item_lists.read(shlex.split(typed))
    assert [(lot.roll or lot.count, lot.item) for lot in read] == lots
    assert item_lists.read(item_lists.written(read)) == read


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("gold 9", '`9 gold` or `"gold 9"`'),
        ("2 gold and rope", '`2 gold, rope` or `2 "gold and rope"`'),
        ("+1 sword", '`1 sword` or `"+1 sword"`'),
        ("'Bell key' rope", '`"Bell key", rope` or `"Bell key rope"`'),
        ("50 ft rope", '`1 "50 ft rope"` or `50 ft of rope`'),
        ("a 10 foot pole", '`1 "10 foot pole"`'),
    ],
)
def test_two_readings_are_both_given(typed, readings):
    with pytest.raises(Refusal) as refused:
        item_lists.read(shlex.split(typed))
    assert readings in str(refused.value)


PAIRS = """Torch torches, axe axes, knife knives, ruby rubies, cookie cookies, staff staves, wolf wolves, glass glasses,
shoe shoes, potato potatoes, case cases, omen omens, tooth teeth, olive olives, lens lenses, Oil-can oil_cans"""


@pytest.mark.parametrize("pair", PAIRS.split(","))
def test_an_item_is_one_in_any_case_and_number(pair):
    assert len({*map(item_key, pair.split())}) == 1


@pytest.mark.parametrize("pair", ["cap cape", "can cane", "hose hoe", "gold golden", "pin pine"])
def test_other_words_are_other_items(pair):
    assert len({*map(item_key, pair.split())}) == 2


def holders(table, options=""):
    return table.json(f"items {options}")["holders"]


def test_several_items_are_one_entry(table):
    said = table.text("give Aria 4 gold 2d6 silver, rope --dice 3,4")
    assert said.startswith("#6 Aria gets 4 gold, 2d6 silver and rope")
    table.given("give Kel 2 gold, silver --from Aria\ngive party 3 rope each")
    assert holders(table) == {"Aria": {"gold": 2, "rope": 4}, "Kel": {"gold": 2, "silver": 7, "rope": 3}}
    assert "only 1 gold, not 2" in table.refused("spend Kel gold, 2 gold")
    table.given("amend 6 5 gold 2d6 silver")
    assert holders(table)["Aria"] == {"gold": 3, "rope": 3}
    assert table.findings() == []


def test_an_item_is_matched_by_whole_words(table):
    table.given("give Aria Golden idol\ngive Kel gold ring\ngive party gold\nspend party gold")
    assert "has no gold" in table.refused("spend Aria 1 gold")
    assert "has no gold" in table.refused("spend Kel gold")
    table.given("give Kel all weather cloak")
    assert "has no all" in table.refused("spend Kel all")
    table.given("spend Kel cloak\nspend Aria idol\nspend Kel the ring")
    assert holders(table) == {}


def test_a_correction_makes_no_second_stack(table):
    table.given("give Aria 2 Torches\ninsert 5 give Aria torch\ngive Kel torch\nspend all torch")
    assert holders(table) == {"Aria": {"torch": 2}}
    assert "Aria spends one of the torches." in table.text("spend Aria torches")
    assert table.findings() == []


@pytest.mark.parametrize(
    "line", ["give Aria 3 gold to Kel", "give Aria sword to Kel", "give Aria 5 gold for the horse"]
)
def test_a_preposition_is_not_taken_into_a_name(table, line):
    assert "put quotes round the name" in table.refused(line)


def test_an_open_line_is_taken_as_the_players_story_has_it(table):
    table.given("give Aria Potion of poison, 7 gold --secret\nadd Spy --secret")
    assert "type it in full" in table.refused("spend Aria potion")
    assert "type each count" in table.refused("give Kel gold --from Aria")
    table.given("give Aria Potion of healing, 5 gold")
    assert "left out" in table.text("spend Aria potion")
    table.given("give Kel gold --from Aria\ngive all rope")
    assert holders(table) == {"Aria": {"Potion of poison": 1, "gold": 7, "rope": 1}, "Kel": {"gold": 5, "rope": 1}}
    assert "Someone" not in table.text("log --players")
    table.given("spend Aria Potion of poison")


def test_a_secret_correction_leaves_an_open_amount_as_played(table):
    table.given("give Aria 5 gold\ngive Kel gold --from Aria\ninsert --secret --rejudge 6 give Aria 7 gold")
    assert holders(table, "--players") == {"Kel": {"gold": 5}}


def test_an_open_group_is_not_numbered_on_from_a_secret_one(table):
    table.given("add Cultist x3 --secret")
    assert '"New Cultist"' in table.refused("add Cultist x2")
    table.given("add Cultist x2 --secret\nadd 'New Cultist' x2")
