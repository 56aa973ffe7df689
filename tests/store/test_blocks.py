"""A block's checksum stands in for the hashes of its rows, and hides no damage to them."""

import sqlite3
from contextlib import closing

import pytest
from engine.test_file import tamper
from rosebook.core.history import row_cache, timeline
from rosebook.core.recording import writer
from rosebook.core.store import blocks

LINES = ["log --all", "stats --json", "search onward", "audit", "replay --as-played", "log --players"]


@pytest.fixture
def summed(table, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 20)
    monkeypatch.setattr(row_cache, "WORTH_A_BLOCK", 0)
    for module in (timeline, writer):
        monkeypatch.setattr(module, "SNAPSHOT_EVERY", 10)
    play = "test Aria dex --tn 9 --dice 4,4,3 --why Ørjan\nnote Onward\ndamage Aria 1 --secret\nundo\nheal Kel 1d6\n"
    table.given(play * 9 + "amend 12 note 'Two\\nlines'\ninsert 8 damage Kel 2\n" + play)
    return table


def summed_blocks(path):
    with closing(sqlite3.connect(path)) as db:
        return [root for (root,) in db.execute("SELECT root FROM snapshots WHERE view = 'blocks' ORDER BY root")]


def test_play_sums_each_whole_block_and_so_does_a_rebuild(summed):
    assert summed_blocks(summed.path) == [20, 40]
    assert len(blocks.read(summed.campaign._log, 40)) == 20
    tamper(summed.path, "DELETE FROM snapshots")
    summed.campaign.rebuild()
    assert summed_blocks(summed.path) == [20, 40]


@pytest.mark.parametrize("change", ["DELETE FROM snapshots", "UPDATE snapshots SET checksum = 'x'"])
def test_answers_are_the_same_without_the_checksums(summed, change):
    answers = [summed.text(line) for line in LINES]
    tamper(summed.path, f"{change} WHERE view = 'blocks'")
    assert blocks.read(summed.campaign._log, 20) is None
    assert [summed.text(line) for line in LINES] == answers


@pytest.mark.parametrize(
    "change",
    [
        *(f"{name} = {name} || ' '" for name in ("time", "command", "links", "remarks", "dice", "checks", "hash")),
        *("workings = '[]'", "secret = 1", "events_crc = events_crc + 1", "checks = NULL"),
    ],
)
def test_a_changed_row_in_a_summed_block_is_named(summed, change):
    n = next(entry.entry for entry in summed.campaign.view().log() if entry.entry > 22 and entry.remarks.why)
    tamper(summed.path, f"UPDATE entries SET {change} WHERE n = {n}")
    assert f"Entry {n} has been changed" in summed.campaign.audit().findings[0].message
    assert f"Entry {n} has been changed" in summed.refused("stats")


def test_a_damaged_block_is_not_summed_and_does_not_stop_play(summed):
    tamper(summed.path, "UPDATE entries SET time = 'never' WHERE n = 3")
    tamper(summed.path, "DELETE FROM snapshots WHERE view = 'blocks'")
    summed.given("note Onward\n" * 12)
    assert summed_blocks(summed.path) == [40, 60]
