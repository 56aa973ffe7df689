"""The backups that `session end` keeps in the user's data folder."""

import json
import os
import re
import shutil
from pathlib import Path

import platformdirs
import pytest
from rosebook.cli.framework.app import replacement_notice
from rosebook.core import Campaign
from rosebook.events.common import EndSession
from support import shell


def kept():
    return sorted(path for path in Path(os.environ["XDG_DATA_HOME"]).rglob("*") if path.is_file())


def seals(paths):
    return [json.loads(shell(["--json", "-c", str(path), "verify"])[1])["seal"] for path in paths]


def evening(file):
    shell(f"-c {file} session start")
    return json.loads(shell(f"--json -c {file} session end")[1])


def test_the_last_five_of_each_file_are_kept(table, new_table):
    os.mkdir("laptop")
    elsewhere = evening(shutil.copy(table.path, "laptop"))["backup"]
    ended = [evening(table.path)["result"]["seal"] for _ in range(7)]
    os.replace(new_table("arc").path, table.path)
    other_campaign = evening(table.path)["backup"]
    *ours, last = Campaign.kept_backups(table.path)
    assert (seals(ours), last) == (ended[2:], other_campaign)
    assert kept() == sorted(map(Path, (*ours, last, elsewhere)))


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_only_their_user_can_reach_them(table):
    assert Path(table.json("session end")["backup"]).parent.stat().st_mode & 0o777 == 0o700


def test_a_script_keeps_one_of_all_that_it_recorded(table):
    Path("two.txt").write_text("session end\nsession start\nsession end\nnote Afterwards")
    assert table.json("play two.txt")["backup"] == str(*kept())
    assert seals(kept()) == [table.campaign.seal]


def test_nothing_else_keeps_one(table):
    for name, script in {"ends": "session end", "fails": "session end\nundo 99", "goes-on": "note On"}.items():
        Path(name).write_text(script)
    lines = ("play --dry-run ends", "play fails", "play goes-on", "demo demo.db")
    assert [shell(line)[0] for line in lines] == [0, 1, 0, 0]
    table.campaign.record(EndSession())
    table.refused("session end")
    assert kept() == []
    assert [table.campaign.keep_backup()] == list(map(str, kept()))


@pytest.mark.parametrize("line", ["session end", "play end.txt"])
@pytest.mark.parametrize("trouble", ["no folder", "no home", "damage"])
def test_a_backup_that_fails_is_told_and_costs_neither_the_entry_nor_an_earlier_backup(
    table, monkeypatch, line, trouble
):
    def homeless(*args, **options):
        raise RuntimeError("could not determine the home directory")

    Path("end.txt").write_text("session end")
    earlier = Path(table.campaign.keep_backup())
    with monkeypatch.context() as patch:
        if trouble == "no folder":
            patch.setattr(platformdirs, "user_data_path", lambda *args, **options: Path("end.txt").absolute())
        elif trouble == "no home":
            patch.setattr(platformdirs, "user_data_path", homeless)
        else:
            table.path.write_bytes(table.path.read_bytes().replace(b'"add","name":"Kel', b'"add","name":"Mel'))
        status, out, _ = shell(line)
    assert (status, "but no backup was kept" in out, table.campaign.entries, kept()) == (0, True, 6, [earlier])


def test_the_draft_of_a_killed_backup_is_removed(table):
    first = Path(table.campaign.keep_backup())
    (draft := first.with_name(".rosebook-0123.part")).write_text("Half")
    os.utime(draft, (0, 0))
    table.campaign.keep_backup()
    assert not draft.exists()


def notice(table, copy):
    os.replace(copy, table.path)
    table.campaign.follow()
    return replacement_notice("game.rosebook", table.campaign.replacements[-1])


def test_the_notice_of_lost_entries_gives_the_line_that_brings_them_back(table):
    shutil.copy(table.path, "older.db")
    for line in ("damage Aria 4", "session end", "note Afterwards"):
        table.text(line)
    said = notice(table, "older.db")
    assert "`rosebook merge COPY` takes #8 from a copy that has it" in said
    table.text(re.search(r"goes up to #7: `rosebook (merge .*?)`", said)[1])
    assert table.sheet("Aria", "health") == 26


def test_a_backup_that_has_nothing_to_add_is_not_named(table):
    table.text("session end")
    shutil.copy(table.path, "older.db")
    table.text("note Afterwards")
    assert "backup" not in notice(table, "older.db")


def test_the_backup_of_a_campaign_that_another_has_replaced_is_named(table, new_table):
    backup = table.json("session end")["backup"]
    assert notice(table, new_table("arc").path).endswith(f"goes up to #6: {backup}")


def test_verify_names_them_when_entries_are_lost_or_damaged(table):
    older, ended = table.path.read_bytes(), table.json("session end")
    assert ended["backup"] not in shell("verify")[1]
    for left in (older, older[:-100], b""):
        table.path.write_bytes(left)
        assert ended["backup"] in "".join(shell(f"verify --seal {ended['result']['seal']}")[1:])
