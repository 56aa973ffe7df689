"""The bestiary and prepared scenes."""

from pathlib import Path

import pytest
from rosebook.core.rules.game import GAMES
from support import shell

HEALTH = {"blue-rose": "health", "arc": "blood", "redwood": "hp"}


@pytest.fixture(params=GAMES)
def belfry(new_table, request):
    table = new_table(request.param)
    table.track = HEALTH[request.param]
    table.given(f"""
        add Ann
        define npc Hound {table.track}=10
        add Corvane kind=major --secret
        add Sexton kind=npc --secret
        prep add "The belfry" text="Ropes sway." notes=Rotten people=Sexton foes="Hound x2, Corvane" loot="9 gold, key"
        session start
    """)
    return table


def known(table):
    return list(table.json("status --players")["characters"])


def test_each_of_three_lines_discloses_its_own_part(belfry):
    assert list(belfry.campaign.view().glance()["characters"]) == ["Ann"]
    assert "For the Narrator: Rotten" in belfry.text("prep start belfry")
    assert (known(belfry), belfry.json("prep")["scenes"]) == (["Ann", "Sexton"], [])
    assert belfry.sheet("Sexton", "on_stage")
    belfry.given("fight")
    assert sorted(known(belfry)) == ["Ann", "Corvane", "Hound 1", "Hound 2", "Sexton"]
    assert belfry.sheet("Hound 2", belfry.track, "on_stage") == (10, True)
    assert "key" not in belfry.text("log --players")
    belfry.given("loot")
    assert belfry.json("items --players")["holders"] == {"party": {"gold": 9, "key": 1}}
    assert "Rotten" not in belfry.text("log --all --players")
    assert belfry.findings() == []


def test_each_line_is_taken_back_by_one_undo_and_is_played_once(belfry):
    for line in ("prep start belfry", "fight", "loot"):
        before = belfry.campaign.view().state
        belfry.given(f"{line}\nundo")
        assert belfry.campaign.view().state == before
        assert "--secret" in belfry.refused(f"{line} --secret")
        assert belfry.refused(f"insert 2 {line}")
        belfry.given(line)
        assert belfry.refused(line)


def test_a_fight_that_names_prepared_copies_brings_on_only_those(belfry):
    if not belfry.campaign.game.fight(()):
        assert belfry.refused("fight Ann hounds")
        return
    belfry.given("prep start belfry\nfight Ann Sexton hounds")
    assert (known(belfry), belfry.status()["round"]) == (["Ann", "Sexton", "Hound 1", "Hound 2"], 1)


def test_the_scene_being_played_can_be_changed_or_prepared_anew(belfry):
    belfry.given("prep start belfry\nprep add 'The belfry' loot=lamp\nloot")
    assert (belfry.status()["purse"], belfry.json("prep")["scenes"]) == ({"lamp": 1}, [])
    belfry.given("prep add 'The belfry' text=Again\nprep start belfry")


def test_another_scene_ends_the_prepared_one(belfry):
    belfry.given("prep start belfry\nscene Road")
    assert "No prepared scene" in belfry.refused("fight")
    assert "No prepared scene" in belfry.refused("loot")


def test_preparing_again_changes_those_keys_and_a_stranger_is_refused(belfry):
    belfry.given("prep add the belfry foes='3 hounds' notes=")
    (scene,) = belfry.json("prep")["scenes"]
    assert (scene["text"], scene["notes"], scene["foes"]) == ("Ropes sway.", "", ["Hound x3"])
    assert "Wight" in belfry.refused("prep add Crypt foes='Wight x2'")
    assert "never see" in belfry.refused(f"reveal {belfry.campaign.entries}")
    belfry.given("prep drop belfry")
    assert belfry.json("prep")["scenes"] == []


def test_amending_a_definition_ripples_to_copies_and_defining_again_does_not(belfry):
    belfry.given(f"add Fang like=Hound\ndefine npc Hound {belfry.track}=6\nadd Hound x2 summary=Lean")
    assert (belfry.sheet("Fang", belfry.track, "kind"), belfry.sheet("Hound 1", belfry.track)) == ((10, "npc"), 6)
    belfry.given(f"amend --rejudge 3 {belfry.track}=8")
    assert (belfry.sheet("Fang", belfry.track), belfry.sheet("Hound 1", belfry.track)) == (8, 6)
    assert "Hound" not in belfry.text("define --players")


def test_a_namesake_of_a_defined_npc_is_a_copy_and_says_so_unless_it_has_a_player(belfry):
    assert "copied from the defined Hound" in belfry.text("add Hound")
    belfry.given("undo\nadd Hound player=Sam")
    assert belfry.sheet("Hound", "kind") == "pc"


def test_a_bestiary_is_read_from_a_sheet_file(belfry):
    Path("beasts.csv").write_text(f"name,{belfry.track},player\nWolf,7,\nBear,12,Sam\n")
    belfry.given("define npc --from beasts.csv\nadd Bear")
    assert belfry.sheet("Bear", belfry.track, "kind") == (12, "npc")
    Path("bear.csv").write_text("name,kind\nWolf,npc\n")
    belfry.given("add --from bear.csv")
    assert belfry.sheet("Wolf", belfry.track) != 7
    assert "define npc --from" in belfry.refused("define --from bear.csv")
    belfry.given("undo")
    assert "Wolf" not in belfry.text("log --players")


def test_a_secret_add_from_a_file_is_revealed_one_by_one(belfry):
    Path("spies.csv").write_text("name,kind\nIvo,npc\nJuno,npc\n")
    belfry.given("add --from spies.csv --secret\nreveal Juno")
    assert known(belfry) == ["Ann", "Juno"]


def test_a_scenes_notes_in_a_file_are_not_read_aloud(belfry):
    Path("scenes.csv").write_text("kind,name,text,notes\nscene,Crypt,Cold air.,A trap\n")
    belfry.given("define --from scenes.csv\nprep start crypt")
    assert "trap" not in belfry.text("log --players")


@pytest.mark.parametrize("system", GAMES)
def test_each_demo_prepares_a_scene(system):
    assert shell(f"demo show.rosebook --system {system}")[0] == 0
    assert [shell(f"-c show {line}")[0] for line in ("prep start the", "fight", "loot")] == [0, 0, 0]
