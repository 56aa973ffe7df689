"""The Narrator's forms for subjects, the bestiary, prepared scenes and the party, without a browser."""

import html
import re

import pytest
from rosebook.cli.serve.narrator.dialogs import form_for
from rosebook.cli.serve.regions import RegionRenderer

SCENE = """
    define npc Hound health=9 defense=11 summary=Grey
    add Oda kind=npc --secret
    prep add Belfry text="Ropes sway." notes="Rotten floor" people=Oda foes="Hound x2" loot="12 gold"
"""


@pytest.fixture
def edit(table, served):
    """`edit(key, opened, **changes)` opens a form, changes some controls, and sends the whole of it."""

    def edit(key, opened={}, **changes):  # noqa: B006
        form = form_for(table.campaign, table.campaign.view(), key, opened)
        filled = {name: texts for each in form.controls() for name, texts in each.shown.items()}
        filled |= {name.replace("__", ":"): it for name, it in changes.items()}
        request = served.form(form.key, **{name: it for name, it in filled.items() if it})
        return served.post("narrator", "command", request | {"head": table.campaign.entries}).json()

    return edit


def offered(served, key):
    return [
        html.unescape(each) for each in re.findall(r"><span>([^<]*)</span></label>", served.dialog("narrator", key))
    ]


def test_editing_a_scene_or_a_defined_npc_records_only_what_changed_and_an_emptied_box_goes(table, edit):
    table.given(SCENE)
    n = edit("prep add", {"keys": ["Belfry"]}, keys__loot="", keys__foes="Hound x3")["entry"]
    assert table.campaign.asked(n).keys == {"loot": "", "foes": ("Hound x3",)}
    assert [table.campaign.view().prepared()[0][key] for key in ("people", "loot")] == [["Oda"], ""]
    assert edit("define npc", {"keys": ["Hound"]})["error"] == "Nothing has been changed."
    edit("define npc", {"keys": ["Hound"]}, keys__health="12", keys__defense="")
    edit("add", {"name": ["Hound"], "keys:like": ["Hound"]}, name="Fang", keys__speed="14")
    assert table.sheet("Fang", "kind", "health", "defense", "speed") == ("npc", 12, 10, 14)


def test_a_scene_a_place_and_a_copy_are_amended_in_their_own_forms(table, edit):
    n = table.given(SCENE + "add Mill kind=place\nadd Fang like=Hound")
    for entry, changes in (
        (n - 2, {"keys__foes": "Hound x4"}),
        (n - 1, {"keys__kind": "thing"}),
        (n, {"name": "Claw"}),
    ):
        assert "entry" in edit(f"amend {entry}", **changes)
    scene = table.campaign.view().prepared()[0]
    assert (scene["foes"], scene["people"], table.json("about Mill")["kind"]) == (["Hound x4"], ["Oda"], "thing")
    assert table.sheet("Claw", "kind", "health") == ("npc", 9)


def test_a_form_that_says_hero_adds_a_hero_though_a_defined_npc_has_that_name(table, edit):
    table.given(SCENE)
    edit("add", name="Hound")
    assert table.sheet("Hound", "kind") == "pc"


def test_a_subject_is_edited_and_joined_and_a_hero_retires(table, served, edit):
    table.given("note Hm --about Mill\nnote Hm --about 'The stranger'")
    mill = next(iter(table.campaign.view().state.records.subjects.named.values()))
    edit(f"edit {mill}", keys__kind="place", keys__summary="It flooded", keys__name="Old Mill")
    assert [table.json("about Mill")[key] for key in ("subject", "kind", "summary")] == [
        "Old Mill",
        "place",
        "It flooded",
    ]
    edit("join @4", keys__same_as="The stranger")
    assert table.sheet("The stranger", "health") == 25
    assert not re.search(
        "keys:(same_as|like|presence)", served.dialog("narrator", "add") + served.dialog("narrator", "edit @4")
    )
    edit("edit @3", keys__presence="retired")
    assert (offered(served, "back"), offered(served, "away")) == (["Kel"], ["Aria"])
    assert 'data-name="Kel"' not in served.get("players").text + served.get("narrator").text
    assert "Kel" not in served.dialog("Aria", served.key("Aria", "Heavy blade"))


def test_several_secret_names_are_revealed_at_once_a_group_as_one(table, served):
    table.given("add Wolf --count 2 --secret\nadd Lair kind=place --secret\nnote Hush --about Crypt --secret")
    assert offered(served, "reveal") == ["Wolf", "Crypt", "Lair"]
    ids = re.findall(r'name="names" value="([^"]*)"', served.dialog("narrator", "reveal"))
    assert "entry" in served.submit("narrator", "reveal", names=ids)
    known = table.campaign.view(players=True)
    assert {"Wolf 2", "Lair", "Crypt"} <= {each["name"] for each in known.about()["subjects"]}
    assert known.about("Crypt")["notes"] == []


def test_a_form_left_empty_plays_no_part_of_the_scene(table, served):
    head = table.given(SCENE + "prep start Belfry")
    assert [served.submit("narrator", key)["field"] for key in ("loot", "encounter start")] == ["holders", "cast"]
    assert table.campaign.entries == head


def test_a_table_that_rolls_its_own_dice_gives_initiative_with_the_scenes_foes(table, served):
    table.given(SCENE + "rule dice table\nprep start Belfry")
    assert "rolls its own dice" in served.submit("narrator", "prep foes")["error"]
    served.submit("narrator", "prep foes", **{"total:Aria": "40", "total:Kel": "30"})
    assert table.status()["order"] == ["Aria", "Kel", "Hound"]


def test_the_text_is_read_aloud_until_the_fight_and_one_undo_takes_the_scene_back(table, served):
    def aloud():
        return re.sub("<[^>]*>", "", RegionRenderer(table.campaign).regions("players")["aloud"])

    table.given(SCENE)
    n = served.submit("narrator", "prep start", title="Belfry")["entry"]
    table.given("test Aria dex\nnote Later")
    assert aloud() == "Ropes sway."
    assert [
        page for page in ("narrator", "players", "Aria") if re.search("Rotten|Hound|12 gold", served.get(page).text)
    ] == ["narrator"]
    assert f'aria-label="Undo all {n}"' in served.get("narrator").text
    with table.campaign.batch(dry_run=True):
        table.given("fight\nfight end")
        assert aloud() == ""
    served.post("narrator", "command", served.form(f"undo {n}") | {"head": table.campaign.entries})
    assert (aloud(), len(table.campaign.view().prepared()), "Oda" in served.get("players").text) == ("", 1, False)
    table.given("scene Road\ntest Aria dex\nnote Aside")
    assert aloud() == ""


def test_a_refusal_names_its_control_or_offers_its_remedy(served):
    for key, filled, field in (
        ("give", {"holder": "Aria"}, "item"),
        ("give", {"holder": "Aria", "giver": "Aria", "item": "rope"}, "giver"),
        ("split", {"item": "gold"}, "item"),
        ("test", {"who": ["Aria", "Kel"], "what": "dex", "dice:Kel": "1 2"}, "dice:Kel"),
        ("define calendar", {"keys:months": "Thaw"}, "keys:months"),
    ):
        assert served.submit("narrator", key, **filled)["field"] == field
    for key, filled, remedy in (
        ("session start", {}, "session end"),
        ("thread open", {"text": "Pay", "due": "+7"}, "day"),
        ("day", {"to": "3 Thaw"}, "define calendar"),
    ):
        assert served.submit("narrator", key, **filled)["remedy"]["key"] == remedy


def test_the_foes_form_asks_for_the_initiative_of_just_those_who_will_fight(table, served):
    table.given(SCENE + "away Kel\nprep start Belfry")
    assert re.findall(r'name="total:([^"]*)"', served.dialog("narrator", "prep foes")) == ["Aria", "Hound"]


def test_a_scene_that_was_started_by_mistake_is_hidden_as_it_is_undone(table, edit):
    n = table.given(SCENE + "prep start Belfry")
    assert edit(f"undo {n}", secret="true")["entry"]
    assert not re.search(
        "Belfry|Ropes|Oda", table.text("log --all --players") + table.text("log --as-played --players")
    )


def test_a_note_that_was_left_open_is_hidden_by_its_amend_form(table, edit):
    n = table.given("note 'Oda lies'")
    assert edit(f"amend {n}", secret="true")["entry"]
    assert "Oda lies" in table.text("log")
    assert "Oda lies" not in table.text("log --all --players")


def test_a_tap_does_not_spell_out_a_secret_item(table, served):
    table.given("give Kel 3 'Cursed rings' --secret\ngive Kel rope")
    assert (
        "do not know of Cursed rings" in served.submit("narrator", "spend", holder="Kel", item="Cursed rings")["error"]
    )
    assert served.submit("narrator", "spend", holder="Kel", item="Cursed rings", secret="true")["entry"]
    assert served.submit("narrator", "spend", holder="Kel", item="rope")["entry"]


def test_the_party_is_one_tap_for_a_level(table, served):
    assert offered(served, "level")[0] == "The party"
    assert "error" not in served.submit("narrator", "level", who="party")
    assert "The party gains a level." in table.text("log --last 1")
