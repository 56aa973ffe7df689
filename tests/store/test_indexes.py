"""One flipped bit in an index is noticed by whatever reads it, or does not matter."""

import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from rosebook.core import Campaign, Refusal
from rosebook.core.history import story, timeline
from rosebook.core.recording import writer

INDEXES = ["changes_by_entry", "far_changes", "changes_by_root", "secrets"]
FLIPS = int(os.environ.get("FLIPS", 40))  # for each index, besides those of its count of cells

QUESTIONS = [
    lambda campaign: campaign.view().status(),
    lambda campaign: campaign.view(players=True).status(),
    lambda campaign: campaign.view(30).status(),
    lambda campaign: campaign.view(70, as_played=True).status(),
    lambda campaign: campaign.view(players=True).withholds(10),
    lambda campaign: [slot.standing for slot in map(campaign.view().story.slot, (6, 55, 105, 155, 205, 255, 9))],
    lambda campaign: campaign.view().timeline.advance(campaign.game.new_state(), 0, campaign.entries),
]


@pytest.fixture
def corrected(table, monkeypatch):
    for module in (timeline, writer):
        monkeypatch.setattr(module, "SNAPSHOT_EVERY", 60)
    monkeypatch.setattr(story, "PAGE", 50)
    table.given("damage Aria 1\ndamage Aria 2\nundo\ndamage Aria 4\ndamage Aria 8 --secret\n" + "note On\n" * 64)
    table.given("undo 9\n" + "note On\n" * 129 + "damage Kel 9\n" + "note On\n" * 110)
    table.given("undo 6\nundo 205\nundo 105\ndamage Kel 5\nundo")
    return table.path


def answers(path, questions=QUESTIONS):
    for question in questions:
        try:
            with Campaign.open(path) as campaign:
                yield question(campaign)
        except Refusal:
            yield "refused"


def bits_in_use(path, index):
    """Those of an index of one page: the count of its cells, and all others."""
    with closing(sqlite3.connect(path)) as db:
        start = (db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (index,)).fetchone()[0] - 1) * 4096
    page = path.read_bytes()[start : start + 4096]
    used = (0, 1, 2, 3, *range(5, 8 + 2 * page[4]), *range(int.from_bytes(page[5:7]), 4096))
    return ([(start + at, 1 << bit) for at in places for bit in range(8)] for places in ([4], used))


def flipped(path, at, bit):
    data = bytearray(path.read_bytes())
    data[at] ^= bit
    Path("hurt.db").write_bytes(data)
    return "hurt.db"


@pytest.mark.parametrize("index", INDEXES)
def test_a_flipped_bit_gives_the_truth_or_a_refusal(corrected, index):
    truth, noticed = list(answers(corrected)), 0
    assert "refused" not in truth
    count, others = bits_in_use(corrected, index)
    for at, bit in (*count, *random.Random(1).sample(others, min(FLIPS, len(others)))):
        found = list(answers(flipped(corrected, at, bit)))
        wrong = [n for n, answer in enumerate(found) if answer not in (truth[n], "refused")]
        assert not wrong, (at % 4096, bit)
        noticed += "refused" in found
    assert noticed


def test_a_recent_secret_that_drops_out_of_its_index_is_missed(table):
    table.given("damage Aria 8 --secret")
    count, _ = bits_in_use(table.path, "secrets")
    assert list(answers(flipped(table.path, *count[0]), QUESTIONS[1:2])) == ["refused"]
