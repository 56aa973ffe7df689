"""A program that stays open follows the file that is there now, as a sync tool leaves it."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from rosebook.core import Campaign, FileTrouble, Refusal
from rosebook.core.store import database
from rosebook.events.common import Note
from support import shell


def overwrite(source, path):
    """In place, and leaving the time of the file as it was."""
    was = os.stat(path)
    shutil.copyfile(source, path)
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))


def rename(source, path):
    os.replace(shutil.copy(source, "incoming"), path)


either_way = pytest.mark.parametrize("put", [overwrite, rename])


def played_elsewhere(table, *lines):
    shutil.copy(table.path, "other.db")
    for line in lines:
        assert shell(f"-c other.db {line}")[0] == 0
    return "other.db"


def handles_on(path):
    return [link for link in Path("/proc/self/fd").iterdir() if link.resolve() == path]


@either_way
def test_a_copy_of_the_same_size_and_change_counter_is_followed(table, put):
    other = played_elsewhere(table, "damage Aria 7")
    table.given("damage Aria 2")
    assert table.sheet("Aria", "health") == 28
    assert Path(other).read_bytes()[24:32] == table.path.read_bytes()[24:32]
    put(other, table.path)
    table.when("damage Aria 1")
    assert (table.sheet("Aria", "health"), table.campaign.replacements) == (22, [[6]])
    assert shell("verify")[0] == 0


@either_way
def test_a_copy_that_only_goes_further_loses_nothing(table, put):
    put(played_elsewhere(table, "damage Aria 7"), table.path)
    assert (table.campaign.record(Note("Here")).entry, table.campaign.replacements) == (7, [])


@either_way
def test_another_game_is_followed_and_an_earlier_view_refuses(table, new_table, put):
    view = table.campaign.view()
    put(new_table("arc").path, table.path)
    assert table.campaign.record(Note("Here")).entry == 2
    assert (table.campaign.game.system, table.campaign.replacements) == ("arc", [[2, 3, 4, 5]])
    with pytest.raises(FileTrouble, match="replaced"):
        view.status()


def test_entries_that_were_never_kept_are_not_missed(table):
    other = played_elsewhere(table)
    with table.campaign.batch(dry_run=True):
        table.given("note One\nnote Two")
    shell("note 'From another terminal'")
    assert table.campaign.entries == 6
    rename(other, table.path)
    assert (table.campaign.entries, table.campaign.replacements) == (5, [[]])


@pytest.mark.parametrize("arrived", [0, 50, 4096, 10_000, -4096])
def test_a_half_written_copy_is_left_alone_until_it_is_whole(table, arrived):
    whole = Path(played_elsewhere(table, "damage Aria 7")).read_bytes()
    table.path.write_bytes(whole[:arrived])
    with pytest.raises(Refusal):
        table.campaign.record(Note("Too soon"))
    assert table.path.read_bytes() == whole[:arrived]
    table.path.write_bytes(whole)
    assert (table.campaign.record(Note("Now")).entry, table.campaign.replacements) == (7, [])


@pytest.mark.parametrize("put", [shutil.copyfile, rename])
def test_a_copy_that_arrives_during_a_script_is_left_as_it_came(table, put):
    other = played_elsewhere(table, f"note {'long' * 3000}")

    def script():
        with table.campaign.batch():
            table.given(f"note {'word' * 4000}\n" * 200)
            put(other, table.path)

    with pytest.raises(FileTrouble, match="replaced"):
        script()
    assert table.path.read_bytes() == Path(other).read_bytes()
    assert table.json("verify")["entries"] == 6


@either_way
def test_the_prompt_says_what_is_gone_and_holds_no_handle_between_lines(table, put, monkeypatch):
    other, held = played_elsewhere(table, "damage Aria 7"), []
    table.campaign.close()

    class Keyboard:
        def isatty(self):
            return False

        def __iter__(self):
            yield from ("damage Aria 2", "note Mine")
            held.extend(handles_on(table.path) if sys.platform == "linux" else ())
            put(other, table.path)
            yield from ("damage Aria 1", "note More")

    monkeypatch.setattr("sys.stdin", Keyboard())
    _, _, err = shell("play")
    assert err.count("Entries #6 and #7, recorded here, are gone from it.") == 1
    assert (table.sheet("Aria", "health"), held) == (22, [])


def test_a_file_switched_to_wal_is_switched_back_by_the_next_entry(table):
    with closing(sqlite3.connect(table.path)) as tool:
        tool.execute("PRAGMA journal_mode = WAL")
    assert table.campaign.entries == 5
    table.when("note Hello")
    with Campaign.open(shutil.copy(table.path, "copy.db")) as copy:
        assert (copy.entries, Path("copy.db").read_bytes()[18]) == (6, 1)


def test_a_file_that_is_held_in_wal_is_read_but_not_written(table, monkeypatch):
    monkeypatch.setattr(database, "WAL_WAIT", 0.03)
    with closing(sqlite3.connect(table.path)) as tool:
        tool.executescript("PRAGMA journal_mode = WAL; SELECT count(*) FROM entries")
        assert "open in WAL mode" in table.refused("note Hello")
    assert table.json("note Hello")["entry"] == 6


def test_every_connection_asks_for_a_full_sync(table):
    table.campaign.close()
    assert [table.campaign._log.db.value(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")] == [1, 3]


def test_an_old_sqlite_is_named_as_the_cause(table, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    assert "SQLite 3.22.0, and Rosebook needs 3.27" in shell("status")[2]
