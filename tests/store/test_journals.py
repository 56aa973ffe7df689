"""A killed writer's journal mends its own file, and is played into no other."""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from rosebook.core import Campaign
from support import shell

PAGE = 4096
JOURNAL = Path("game.rosebook-journal")


def killed(table, lines="damage Aria 5\n" + f"note {'word ' * 200}\n" * 8):
    """The file before and after a commit, and the journal that its writer would have left in between."""
    table.campaign.close()  # for a connection that syncs, and so finishes its journal
    before = table.path.read_bytes()
    with table.campaign.batch():
        table.given(lines)
        os.link(JOURNAL, "held")
    journal = Path("held").read_bytes()
    os.remove("held")
    return before, table.path.read_bytes(), journal


def verified(line="verify"):
    status, out, err = shell(f"--json {line}")
    assert status == 0, err or out
    return json.loads(out)["entries"]


def written(before, after, pages):
    """The file with only some pages of the commit."""
    mixed = bytearray(before)
    for at in pages:
        mixed = mixed.ljust(at, b"\0")
        mixed[at : at + PAGE] = after[at : at + PAGE]
    return mixed


def changed(before, after):
    return [at for at in range(0, len(after), PAGE) if before[at : at + PAGE] != after[at : at + PAGE]]


@pytest.mark.parametrize(
    ("given", "lines"), [("", "damage Aria 5\n" + f"note {'word ' * 200}\n" * 8), ("note On\n" * 420, "undo 6")]
)
def test_a_commit_that_stops_at_any_page_is_kept_whole_or_not_at_all(table, given, lines):
    table.given(f"damage Aria 2\n{given}")
    before, after, journal = killed(table, lines)
    pages = changed(before, after)
    first_ones = [pages[:count] for count in range(len(pages))]
    all_but_one = [[at for at in pages if at != lost] for lost in pages[1:]]  # as a power cut may leave it
    for reached in first_ones + all_but_one:
        table.path.write_bytes(written(before, after, reached))
        JOURNAL.write_bytes(journal)
        assert verified() == 6 + given.count("\n")
        assert (table.path.read_bytes()[100:], JOURNAL.exists()) == (before[100:], False)


@pytest.mark.parametrize("played_on", [0, 1, 5])
@pytest.mark.parametrize("held_open", [False, True])
def test_a_copy_that_is_put_beside_the_journal_stays_as_it_came(table, played_on, held_open):
    shutil.copy(table.path, "other.db")
    for _ in range(played_on):
        assert shell("-c other.db damage Kel 1")[0] == 0
    copy = Path("other.db").read_bytes()
    journal = killed(table, "damage Aria 5")[2]
    table.path.write_bytes(copy)
    JOURNAL.write_bytes(journal)
    assert (table.campaign.entries if held_open else verified()) == 5 + played_on
    assert (table.path.read_bytes(), JOURNAL.exists()) == (copy, False)


def test_a_damaged_copy_is_damaged_no_further(table):
    older = table.path.read_bytes().replace(b"Bandit", b"Pundit")
    table.given("note One")
    table.given("note Two")
    JOURNAL.write_bytes(killed(table)[2])
    table.path.write_bytes(older)
    assert "Entry 4 has been changed" in shell("verify")[1]
    assert table.path.read_bytes() == older


def test_the_journal_of_a_writer_at_work_is_left_alone(table):
    with table.campaign.batch():
        table.given("note Mine")
        assert (verified(), JOURNAL.exists()) == (5, True)
    assert verified() == 6


def test_another_databases_wal_is_not_read(table):
    copy = table.path.read_bytes()
    with closing(sqlite3.connect(shutil.copy(table.path, "tool.db"))) as tool:
        tool.executescript("PRAGMA journal_mode = WAL; CREATE TABLE mine (a)")
        shutil.copy("tool.db-wal", "game.rosebook-wal")
    assert "game.rosebook-wal belongs to an earlier file" in shell("status")[2]
    assert table.path.read_bytes() == copy


@pytest.mark.parametrize("ending", ["-journal", "-wal"])
@pytest.mark.parametrize(
    "line", ["new x.db", "demo x.db", "backup x.db", "import log.jsonl x.db", "export -o x.db --force"]
)
def test_no_database_is_made_beside_a_journal(table, line, ending):
    table.text("export -o log.jsonl")
    Path(f"x.db{ending}").write_text("Left behind")
    assert f"x.db{ending} belongs to an earlier file" in table.refused(line)
    assert [path.name for path in Path().glob("x.*")] == [f"x.db{ending}"]


@pytest.mark.parametrize("torn", [False, True])
def test_a_copy_with_a_journal_merges_and_is_left_as_it_lies(table, torn):
    shutil.copy(table.path, "ours.db")
    table.given("note Theirs")
    before, after, journal = killed(table)
    copy = written(before, after, changed(before, after)[: -1 if torn else None])
    table.path.write_bytes(copy)
    JOURNAL.write_bytes(journal)
    assert verified("-c ours.db merge game.rosebook") == (1 if torn else 10)
    assert (table.path.read_bytes(), JOURNAL.read_bytes()) == (copy, journal)


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_a_merge_puts_nothing_in_the_temporary_folder(table, temporary):
    def clock():
        seen.append(os.listdir(temporary))
        return table.campaign.clock()

    shutil.copy(table.path, "ours.db")
    table.given("note Theirs")
    seen = []
    with Campaign.open("ours.db", clock=clock) as ours:
        assert (ours.merge(table.path).entries, seen) == (1, [[]])


def test_a_copy_that_changes_during_a_merge_is_refused(table):
    def clock():
        table.given("note Meanwhile\n" * 50)
        return table.campaign.clock()

    shutil.copy(table.path, "ours.db")
    table.given("note Theirs")
    with Campaign.open("ours.db", clock=clock) as ours:
        assert "changed while it was being read" in shell("merge game.rosebook", ours)[2]
        assert ours.entries == 5


def test_scratch_folders_that_killed_programs_left_are_removed(table, temporary):
    for name in ("rosebook-scratch-left", "rosebook-scratch-in-use", "rosebook-notes"):
        (temporary / name).mkdir()
        if "in-use" not in name:
            os.utime(temporary / name, (0, 0))
    Campaign.salvage(table.path, "saved.jsonl")
    assert sorted(os.listdir(temporary)) == ["rosebook-notes", "rosebook-scratch-in-use"]
