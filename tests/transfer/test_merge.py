"""Merging two copies that were both played on."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from rosebook.core import Campaign, Refusal
from rosebook.core.rules.game import GAMES
from rosebook.events.blue_rose.commands import Test
from rosebook.events.common import CallForRoll, CallOff
from support import shell

FROZEN = Path(__file__).parent.parent / "frozen"


def merge(table, copy, options=""):
    return table.json(f"merge {copy.path} {options}")


def ripples(merged):
    return [(each["entry"], each["now"]) for each in merged["ripples"]]


def test_entries_come_as_played_and_one_undo_takes_them_back(table, laptop):
    table.given("damage Aria 5\nnote 'At the desk'")
    laptop.given("""
        add Wolf kind=npc health=20 defense=10
        attack Aria Wolf --dice 3,3,4
        stunt Aria mighty-blow
        note "See #6, @6 and !6" --about Wolf --secret --why "@6"
        damage Aria 9
        undo
    """)
    seal, before = table.campaign.seal, table.status()
    merged = merge(table, laptop)
    assert (merged["entry"], merged["entries"], merged["ripples"]) == (14, 6, [])
    assert (table.sheet("Wolf"), table.sheet("Aria", "health")) == (laptop.sheet("Wolf"), 25)
    note = table.campaign.view().entry(11)
    assert (note.command.text, note.command.about, note.remarks.why) == ("See #6, @6 and !6", ("@8",), "@6")
    assert (note.time, note.secret) == (laptop.campaign.clock().isoformat(), True)
    assert table.json("show 9")["dice"] == {
        role.replace("#8", "#10"): dice for role, dice in laptop.json("show 7")["dice"].items()
    }
    assert "See #6" not in table.text("log --all --players") + table.text("replay --as-played --players")
    assert (table.campaign.verify(seal).ok, table.findings()) == (True, [])
    after = table.status()
    table.given("undo")
    assert table.status() == before
    table.given("redo")
    assert table.status() == after


def test_merging_again_adds_only_what_is_new_in_any_direction(table, laptop, parted):
    phone = parted(table, "phone.bak")
    table.given("add Marta kind=npc health=9")
    laptop.given("add Wolf kind=npc health=20")
    assert merge(phone, laptop)["entries"] == merge(table, phone)["entries"] == 1
    assert merge(table, laptop)["entries"] == 0
    assert merge(laptop, table)["entries"] == 1
    laptop.given("damage Marta 2\ndamage Wolf 3")
    assert merge(table, laptop)["entries"] == 2
    assert (table.sheet("Marta", "health"), table.sheet("Wolf", "health")) == (7, 17)
    seals = table.campaign.seal, laptop.campaign.seal
    assert "nothing new" in table.text("merge laptop.bak")
    assert "nothing new" in laptop.text("merge game.rosebook")
    assert "own file" in table.text("merge game")
    assert (table.campaign.seal, laptop.campaign.seal) == seals


def test_a_dry_run_tells_the_same_and_leaves_the_file_alone(table, laptop):
    table.given("fatigue add Aria")
    laptop.given("test Aria stealth --tn 15 --dice 3,4,3")
    content, dry = table.path.read_bytes(), merge(table, laptop, "--dry-run")
    assert "Dry run" in table.text("merge laptop.bak --dry-run")
    assert table.path.read_bytes() == content
    assert merge(table, laptop) == dry | {"entry": 8, "dry_run": False}
    assert table.findings() == [(7, "ripple")]
    table.given("accept --caused-by 8")
    assert table.findings() == []
    merge(laptop, table)
    assert laptop.findings() == []


def test_rejudge_settles_the_ripples(table, laptop):
    table.given("fatigue add Aria")
    laptop.given("test Aria stealth --tn 15 --dice 3,4,3")
    assert [each["settled"] for each in merge(table, laptop, "--rejudge")["ripples"]] == [True]
    assert table.findings() == []


def test_an_undo_reverses_what_the_copy_did_to_shared_entries(table, parted):
    table.given("damage Aria 5\ndamage Kel 4\ndamage Kel 1\nundo")
    laptop = parted(table)
    laptop.given("undo 6\namend 7 damage Kel 9\nredo 8\ninsert 5 heal Kel 1")
    before = table.status()
    assert merge(table, laptop)["undone"] == [6]
    assert table.status() == laptop.status()
    for line, status in (("undo", before), ("redo", laptop.status()), ("undo", before)):
        table.given(line)
        assert table.status() == status


def test_an_undone_merge_can_be_made_again_and_does_not_travel(table, laptop):
    laptop.given("add Wolf kind=npc health=20\nundo 4")
    merge(table, laptop)
    assert "on its own" in table.refused("undo 3 8")
    table.given("undo")
    assert merge(laptop, table)["entries"] == 0
    laptop.given("damage Wolf 3")
    assert merge(table, laptop)["numbers"] == [6, 7, 10]
    assert table.status() == laptop.status()


def test_a_copy_does_not_pass_on_a_merge_that_it_has_undone(table, laptop, parted):
    phone = parted(table, "phone.bak")
    phone.given("add Wolf kind=npc health=20")
    merge(laptop, phone)
    laptop.given("damage Wolf 3\nundo --cascade 7\nnote Later")
    assert merge(table, laptop)["entries"] == 1
    laptop.given("redo 7")
    assert merge(table, laptop)["entries"] == 2
    assert table.sheet("Wolf", "health") == 17


def test_an_undo_and_redo_there_leaves_an_undo_here(table, laptop):
    table.given("undo 4")
    laptop.given("undo 4\nredo")
    merge(table, laptop), merge(laptop, table)
    assert list(table.status()["characters"]) == list(laptop.status()["characters"]) == ["Aria", "Kel"]


def test_two_amendments_of_one_entry_both_count(table, laptop):
    table.given("amend 2 dex=4 con=3")
    laptop.given("amend 2 wil=3 con=1")
    assert ripples(merge(table, laptop)) == [(2, "constitution 1, by #7")]
    abilities = table.sheet("Aria", "abilities")
    assert (abilities["dexterity"], abilities["willpower"], abilities["constitution"]) == (4, 3, 1)


def test_an_action_is_decided_with_the_follow_ups_of_both(table, parted):
    table.given("attack Aria Bandit --dice 5,5,4 --damage-dice 2,2")
    laptop, alone = parted(table), parted(table, "alone.bak")
    table.given("stunt Aria mighty-blow --dice 5")
    laptop.given("stunt Aria pierce-armor")
    alone.given("stunt Aria mighty-blow --dice 5\nstunt Aria pierce-armor")
    assert merge(table, laptop)["ripples"] == []
    assert table.status() == alone.status()


def test_what_cannot_be_decided_together_stays_as_played(table, parted):
    table.given("damage Aria 2d6")
    laptop = parted(table)
    table.given("amend 6 damage Aria 2d4")
    laptop.given("amend 6 --dice 5,6")
    assert (6, "refused") in ripples(merge(table, laptop))
    assert table.sheet("Aria", "health") == 19
    assert table.findings() == [(6, "ripple")]


def test_a_call_keeps_its_answers(table, laptop):
    table.given("note One")
    laptop.campaign.record(CallForRoll(("Aria", "Kel"), "stealth", 11))
    laptop.campaign.record(Test("Aria", "stealth", call=6))
    laptop.campaign.record(CallOff())
    assert merge(table, laptop)["ripples"] == table.findings() == []
    assert table.campaign.asked(8).call == 7


def test_what_needs_a_character_undone_here_arrives_undone(table, laptop):
    table.given("undo 4")
    laptop.given("damage Bandit 9 --penetrating\ndamage Kel 2")
    merged = merge(table, laptop)
    assert ripples(merged) == [(7, "undone")]
    assert "`rosebook redo --cascade 7`" in merged["ripples"][0]["remedy"]
    assert merge(table, laptop)["entries"] == 0
    table.given("undo\nredo 4")
    assert merge(table, laptop)["ripples"] == []
    assert table.status() == laptop.status()


def test_two_sessions_and_two_encounters_are_ripples(table, parted):
    table.given("session end")
    laptop = parted(table)
    for each in (table, laptop):
        each.given("session start\nencounter start Aria Bandit\nnext")
    assert ripples(merge(table, laptop))[:2] == [(10, "refused"), (11, "refused")]
    assert table.status()["encounter"] == 2


@pytest.mark.parametrize("rename", ["set {} name=Scar", "amend 6 {} name=Scar"])
@pytest.mark.parametrize("side", [0, 1])
def test_two_new_characters_of_one_name_need_a_rename(table, laptop, side, rename):
    table.given("add Wolf --count 1 health=5")
    laptop.given("add Wolf --count 2 health=7")
    assert 'Wolf 1. Rename one of the two in either copy, as in `rosebook set "Wolf 1" name=NEW`' in table.refused(
        "merge laptop.bak"
    )
    (table, laptop)[side].given(rename.format("'Wolf 1'"))
    for ours, theirs in ((table, laptop), (laptop, table)):
        assert merge(ours, theirs)["ripples"] == []
        assert (ours.sheet("Scar", "health"), ours.sheet("Wolf 1", "health")) == ((5, 7), (7, 5))[side]
        assert ours.findings() == []
    assert "two characters called Wolf 1" in (table, laptop)[side].refused("undo 7")


def test_a_reveal_shows_only_what_its_own_copy_knew(table, parted):
    table.given("note 'A letter' --secret")
    laptop = parted(table)
    table.given("amend 6 note 'A letter from the traitor Kel'")
    laptop.given("reveal 6")
    assert "A letter" in laptop.text("log --players")
    assert ripples(merge(table, laptop)) == [(6, "secret")]
    merge(laptop, table)
    for each in (table, laptop):
        for line in ("log --all", "replay --as-played"):
            assert "traitor" not in each.text(f"{line} --players")
        each.given("reveal 6")
        assert "traitor" in each.text("log --players")


def test_an_accepted_verdict_stays_accepted_under_other_numbers(table, laptop):
    table.given("note One\nnote Two")
    laptop.given("fatigue add Aria\ntest Aria stealth --tn 15 --dice 3,4,3\nundo 6\naccept 7")
    assert merge(table, laptop)["ripples"] == table.findings() == []


@pytest.mark.parametrize("system", GAMES)
def test_a_format_1_copy_merges_whole(system):
    path = shutil.copy(FROZEN / f"{system}-1.rosebook", "old.bak")
    with Campaign.open(path) as old:
        old.export("jsonl", "log.jsonl")
        status, findings = old.view().status()["characters"], len(old.audit().findings)
    Path("start.jsonl").write_text(Path("log.jsonl").read_text(encoding="utf-8").split("\n")[0] + "\n", "utf-8")
    Campaign.restore("start.jsonl", "ours.rosebook", cut_short=True).close()
    assert [shell(line)[0] for line in ("roll d6", "merge old.bak")] == [0, 0]
    with Campaign.open("ours.rosebook") as ours:
        assert (ours.view().status()["characters"], len(ours.audit().findings)) == (status, findings)
        assert ours._log.db.format == 3
    assert Path(path).read_bytes() == (FROZEN / f"{system}-1.rosebook").read_bytes()


def folder():
    return {each.name: (each.stat().st_mtime_ns, each.read_bytes()) for each in Path().glob("laptop*")}


@pytest.mark.parametrize("held", ["read-only", "locked", "wal"])
def test_the_copy_is_only_read(table, laptop, held):
    laptop.given("damage Aria 5")
    laptop.campaign.close()
    with closing(sqlite3.connect(laptop.path, isolation_level=None)) as other:
        if held == "read-only":
            os.chmod(laptop.path, 0o444)
        elif held == "locked":
            other.execute("BEGIN EXCLUSIVE")
        else:
            other.execute("PRAGMA journal_mode = WAL")
            other.execute("DELETE FROM snapshots")
        before = folder()
        assert merge(table, laptop)["entries"] == 1
        assert folder() == before


def test_what_is_no_sound_copy_is_refused(table, laptop, new_table):
    Campaign.create("other.bak", name="Other").close()
    Path("notes.txt").write_text("Not a campaign")
    assert "another campaign" in table.refused("merge other.bak")
    assert "another campaign" in table.refused(f"merge {new_table('arc').path}")
    assert "not a Rosebook campaign" in table.refused("merge notes.txt")
    for missing in ("nowhere.bak", "."):
        assert "no campaign file" in table.refused(f"merge {missing}")
    laptop.given("note Sound\nnote Spoilt")
    content = laptop.path.read_bytes()
    for spoilt in (content.replace(b"Spoilt", b"Spoile"), content[:-100], content[:8192]):
        Path("spoilt.bak").write_bytes(spoilt)
        assert "The copy spoilt.bak cannot be merged" in table.refused("merge spoilt.bak")


def test_a_merge_is_no_part_of_a_batch(table, laptop):
    with table.campaign.batch(), pytest.raises(Refusal, match="on its own"):
        table.campaign.merge(laptop.path)
