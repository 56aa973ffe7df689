"""Writers that race, and writers that die. KILLS=1000 makes the long run."""

import multiprocessing
import os
import random
import time

import pytest
from rosebook.core import Campaign, Refusal
from rosebook.events.blue_rose.commands import Damage, SpendConviction
from rosebook.events.common import Note

FORK = multiprocessing.get_context("fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def run_together(target, count, *arguments):
    gate = FORK.Barrier(count)
    writers = [FORK.Process(target=target, args=(gate, *arguments)) for _ in range(count)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    return sorted(writer.exitcode for writer in writers)


def spend(gate, path):
    with Campaign.open(path) as campaign:
        gate.wait()
        try:
            campaign.record(SpendConviction("Kel", "other"))
        except Refusal as refusal:
            raise SystemExit(3 if "no Conviction left" in refusal.message else 1) from None


def test_ten_racing_spends_of_three_points_give_three(table):
    assert run_together(spend, 10, table.path) == [0] * 3 + [3] * 7
    assert (table.sheet("Kel", "conviction"), table.campaign.entries) == (0, 8)


def write_notes(gate, path):
    with Campaign.open(path) as campaign:
        gate.wait()
        for index in range(15):
            campaign.record(Note(f"{os.getpid()} {index}"))


def test_a_stalled_reader_holds_up_none_of_eight_writers(table):
    table.given("note Filler\n" * 1500)
    reader = table.campaign.view().log()
    next(reader)
    assert run_together(write_notes, 8, table.path) == [0] * 8
    assert len(list(reader)) == 1504
    assert table.json("verify")["entries"] == 1505 + 8 * 15


def write_until_killed(path, pipe, seed):
    rng = random.Random(seed)
    with Campaign.open(path) as campaign:
        while True:
            if rng.random() < 0.2:
                with campaign.batch():
                    for _ in range(3):
                        campaign.record(Note("one of three"))
            else:
                receipt = campaign.record(Damage("Aria", "0"))
                campaign.undo(receipt.entry) if rng.random() < 0.3 else None
            os.write(pipe, f"{campaign.seal}\n".encode())


def test_writers_killed_at_random_lose_nothing_acknowledged(table):
    rng = random.Random(1)
    for seed in range(int(os.environ.get("KILLS", 20))):
        reading, writing = os.pipe()
        writer = FORK.Process(target=write_until_killed, args=(table.path, writing, seed))
        writer.start()
        os.close(writing)
        with open(reading) as acknowledged:
            seals = [acknowledged.readline()]
            time.sleep(rng.random() / 100)
            writer.kill()
            writer.join()
            seals += acknowledged
        with Campaign.open(table.path) as campaign:
            assert campaign.verify(seals[-1]).faults == []
    assert table.text("log").count("one of three") % 3 == 0
