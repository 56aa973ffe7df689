"""Whatever has happened to the file, the answer is the truth or a clear refusal."""

import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from rosebook.core import Campaign, Refusal
from rosebook.core.store import database, snapshots
from rosebook.events.common import Note
from support import shell

ROSEBOOK = [sys.executable, "-c", "from rosebook.cli.main import main; main()"]


@pytest.fixture
def long(table):
    """Long enough for two snapshots."""
    table.given("damage Aria 2\nheal Aria 1\nnote 'The road goes on'\nrest sleep\n" * 225 + "damage Aria 7")
    return table


def tamper(path, *statements):
    with closing(sqlite3.connect(path)) as db, db:
        for trigger in ("no_update", "no_delete"):
            db.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        for statement in statements:
            db.execute(statement)


def faults(line="verify"):
    status, out, _ = shell(f"--json {line}")
    found = json.loads(out)
    assert (status, found["ok"]) == (1, False)
    return [(fault["entry"], fault["message"]) for fault in found["faults"]]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET events = '[]' WHERE n = 2",
        "DELETE FROM entries WHERE n = 5",
        "INSERT OR REPLACE INTO entries SELECT * FROM entries WHERE n = 2",
        "INSERT INTO entries (n, events, events_crc, links_crc, time, command, hash) VALUES (9, '', 0, 0, '', '', '')",
    ],
)
def test_the_log_only_grows(table, statement):
    with closing(sqlite3.connect(table.path)) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute(statement)


@pytest.mark.parametrize(
    "column", ["events", "links", "time", "command", "remarks", "dice", "checks", "changes", "alters", "hash"]
)
@pytest.mark.parametrize("entry", [1, 3, 5])
def test_verify_names_an_edited_entry(table, column, entry):
    tamper(table.path, f"UPDATE entries SET {column} = '1' WHERE n = {entry}")
    assert faults()[0] == (entry, f"Entry {entry} has been changed since it was recorded.")


@pytest.mark.parametrize("entry", [1, 2, 500])
def test_verify_names_a_missing_entry(long, entry):
    tamper(long.path, f"DELETE FROM entries WHERE n = {entry}")
    assert faults()[0] == (entry, f"Entry {entry} is missing.")


def test_a_seal_catches_a_lost_tail_and_a_rewrite(table):
    table.given("damage Aria 1")
    seal = table.when("session end")["seal"]
    table.given("note Later")
    assert table.json(f"verify --seal {seal}")["ok"]
    tamper(table.path, "DELETE FROM entries WHERE n > 5")
    assert shell("verify")[0] == 0
    assert "its tail is lost" in faults(f"verify --seal {seal}")[0][1]
    table.given("damage Aria 9\nsession end")
    assert faults(f"verify --seal {seal}") == [(7, "The log up to entry 7 is not the one that was sealed.")]


@pytest.mark.parametrize("line", ["status --at 20", "rebuild", "log", "why Aria health", "undo 6", "audit"])
def test_an_edited_amount_is_never_read_as_true(long, line):
    tamper(long.path, "UPDATE entries SET events = replace(events, ':2', ':9') WHERE n = 10")
    status, out, err = shell(line)
    assert status == 1
    assert "Entry 10 has been changed" in out + err


def test_edited_links_are_never_read_as_true(long):
    tamper(long.path, "UPDATE entries SET links = replace(links, '@2', '@3') WHERE n = 10")
    assert "Entry 10 has been changed" in shell("undo --dry-run 6")[2]


def test_a_damaged_snapshot_is_passed_over_reported_and_rebuilt(long):
    tamper(long.path, "UPDATE snapshots SET state = replace(state, '\"level\":3', '\"level\":9')")
    assert json.loads(shell("--json sheet Aria")[1])["level"] == 3
    assert faults() == [(400, "The snapshot at entry 400 does not follow from the log.")]
    assert (shell("rebuild")[0], shell("verify")[0]) == (0, 0)


def test_a_snapshot_falsified_with_a_fresh_checksum_is_caught(long):
    state = long.campaign.view(800).state
    state.characters["@2"].level = 9
    tip = long.campaign._log.tip()
    long.campaign._snapshot_store.put(snapshots.NARRATOR, snapshots.Snapshot.of(state, 800), tip)
    assert faults() == [(800, "The snapshot at entry 800 does not follow from the log.")]


def test_snapshots_of_another_fold_are_ignored(long):
    tamper(long.path, "UPDATE snapshots SET fold = fold + 1, state = '{}'")
    assert long.sheet("Aria", "health") == 23
    assert long.json("verify")["ok"]
    long.given("note 'The next write makes them anew'")
    assert long.campaign.view().timeline.snapshot(long.campaign.entries)[0] == 800


@pytest.mark.parametrize("seed", range(int(os.environ.get("DAMAGE_SEEDS", 25))))
def test_random_damage_gives_the_truth_or_a_refusal(long, seed):
    long.given("undo 10\namend 14 damage Aria 5\ninsert 20 fatigue add Kel")
    lines = ("status", "status --at 450", "log --last 3", "show 14", "why Kel fatigue", "undo --dry-run 6", "audit")
    truth = [shell(f"--json {line}") for line in lines]
    rng, data = random.Random(seed), bytearray(long.path.read_bytes())
    at = rng.randrange(len(data))
    if seed % 3 == 0:
        del data[at:]
    elif seed % 3 == 1:
        data[at // 4096 * 4096 : at // 4096 * 4096 + 4096] = rng.choice((bytes, rng.randbytes))(4096)
    else:
        for _ in range(20):
            data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    long.path.with_name("hurt.db").write_bytes(data)
    answers = [shell(f"--json -c hurt.db {line}") for line in lines]
    for line, answer, true in zip(lines, answers, truth, strict=True):
        assert answer[0] == 1 or answer == true, line
    assert answers == truth or shell("-c hurt.db verify")[0] == 1


@pytest.mark.parametrize("lost", [100, 1000, 4096, 6000, 8000, 8192, 12288])
def test_a_file_that_is_cut_short_is_refused(table, lost):
    table.given(f"note {'word ' * 60}\n" * 45)
    table.path.with_name("cut.db").write_bytes(table.path.read_bytes()[:-lost])
    for line in ("status", "note More"):
        status, _, error = shell(f"-c cut.db {line}")
        assert (status, "is damaged" in error) == (1, True)


@pytest.mark.parametrize(
    ("contents", "says"),
    [(None, "no campaign file at"), (b"", "not a Rosebook campaign"), (b"Dear diary" * 99, "not a Rosebook campaign")],
)
def test_a_missing_or_foreign_file_is_left_as_it_is(tmp_path, contents, says):
    if contents is not None:
        (tmp_path / "x.rosebook").write_bytes(contents)
    status, _, err = shell("-c x.rosebook note Hello")
    assert (status, says in err) == (1, True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [contents] * (contents is not None)


def test_a_newer_format_asks_for_an_upgrade(table):
    tamper(table.path, "PRAGMA user_version = 99")
    assert "Upgrade Rosebook" in shell("status")[2]


def test_no_command_overwrites_a_campaign(table):
    assert "never overwritten" in table.refused("new game.rosebook")
    assert "never overwritten" in table.refused("demo game.rosebook")


def test_a_read_only_file_can_be_read(long):
    long.path.chmod(0o444)
    assert [shell(line)[0] for line in ("status", "log", "audit", "verify", "undo --dry-run")] == [0] * 5
    assert "read-only" in shell("note Hello")[2]


def test_a_locked_file_says_so(table, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.01)
    with closing(sqlite3.connect(table.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in shell("note Hello")[2]
    assert table.campaign.entries == 5


def test_a_full_disk_loses_nothing(table):
    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (table.path.stat().st_size,) * 2)

    done = subprocess.run([*ROSEBOOK, "note", "word " * 3000], preexec_fn=no_room, capture_output=True, text=True)
    assert (done.returncode, "full or failing" in done.stderr) == (1, True)
    assert table.json("verify")["entries"] == 5


def test_a_copy_made_in_mid_game_is_whole(long):
    shutil.copy(long.path, "copy.db")
    assert json.loads(shell("--json -c copy.db verify")[1])["seal"] == long.campaign.seal


def test_a_closed_pipe_is_quiet(long):
    with subprocess.Popen([*ROSEBOOK, "log"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as reader:
        reader.stdout.close()
        assert (reader.stderr.read(), reader.wait()) == (b"", 0)


def test_a_batch_is_kept_whole_or_not_at_all(table):
    def record_then_fail():
        with table.campaign.batch():
            table.given("damage Aria 5")
            table.campaign.record(Note(""))

    with pytest.raises(Refusal):
        record_then_fail()
    assert table.when("damage Aria 1") == {"damage": 1}
    assert table.sheet("Aria", "health") == 29


def test_one_program_sees_what_another_recorded(table):
    table.given("conviction spend Kel other")
    with Campaign.open(table.path):
        assert [shell("conviction spend Kel other")[0] for _ in range(2)] == [0, 0]
    assert "no Conviction left" in table.refused("conviction spend Kel other")
