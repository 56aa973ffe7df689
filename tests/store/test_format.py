"""Any write makes a file format 3, which older releases answer by asking for an upgrade."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from rosebook.core import Campaign
from rosebook.events.common import Note
from support import shell


@pytest.fixture(params=[1, 2])
def old(request):
    return Path(shutil.copy(Path(__file__).parents[1] / f"frozen/arc-{request.param}.rosebook", "old.rosebook"))


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("line", ["note Hello", "undo", "rebuild"])
def test_any_write_raises_the_format(old, line):
    assert shell(line)[0] == 0
    assert format_of(old) == 3


def test_a_new_or_imported_campaign_is_in_todays_format(old):
    assert [shell(line)[0] for line in ("export -o old.jsonl", "import old.jsonl back", "new new")] == [0, 0, 0]
    assert (format_of("back.rosebook"), format_of("new.rosebook")) == (3, 3)


def test_what_records_nothing_leaves_an_old_file_as_it_was(old):
    before = old.read_bytes()
    for name, script in {"sound": "note Hello", "failing": "note Hello\nundo 99999", "looking": "status"}.items():
        Path(name).write_text(script)
    lines = ("play --dry-run sound", "play looking", "backup copy.bak", "merge copy.bak", "play failing", "undo 99999")
    assert [shell(line)[0] for line in lines] == [0, 0, 0, 0, 1, 1]
    assert old.read_bytes() == before


def test_the_snapshots_of_another_fold_are_never_read(table, monkeypatch):
    table.given("damage Aria 2\n" + "note Onward\n" * 900)
    for turn, line in enumerate(("undo 6", "redo", "amend 6 damage Aria 5 --secret", "insert 5 damage Aria 1")):
        for fold, typed in ((100 + turn % 2, line), (101 - turn % 2, "verify")):
            monkeypatch.setattr(type(table.campaign.game), "fold_version", fold)
            assert shell(typed)[0] == 0
        assert json.loads(shell("--json sheet Aria")[1])["health"] == (30, 28, 25, 24)[turn]


def test_copies_share_an_id_that_other_campaigns_lack(table, new_table):
    with Campaign.open(shutil.copy(table.path, "copy.db")) as copy:
        copy.record(Note("Elsewhere"))
        assert copy.id == table.campaign.id != new_table("arc").campaign.id
