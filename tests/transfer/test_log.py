"""The complete log: out as jsonl, back by import, and copied by backup."""

import json
import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from forgery import forged
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES
from rosebook.events.common import Note
from support import shell

PAGE = 4096


@pytest.fixture
def lines(played):
    played.text("export --format jsonl -o log.jsonl")
    return Path("log.jsonl").read_bytes().splitlines(keepends=True)


def imported(content, more=""):
    Path("in.jsonl").write_bytes(content)
    before = set(os.listdir())
    status, out, err = shell(f"--json import in.jsonl back.rosebook {more}")
    assert set(os.listdir()) - before == (set() if status else {"back.rosebook"})
    return err if status else json.loads(out)["seal"]


@pytest.mark.parametrize("system", GAMES)
def test_a_campaign_comes_back_the_same(system):
    for line in (f"demo a.rosebook --system {system}", "export -o a.jsonl", "import a.jsonl b", "-c b.rosebook verify"):
        assert shell(line)[0] == 0
    for line in ("verify", "status", "log --all"):
        assert shell(f"--json -c a.rosebook {line}") == shell(f"--json -c b.rosebook {line}")


def test_an_export_that_windows_has_saved_still_imports(played, lines):
    assert (
        imported(b"\xef\xbb\xbf" + b"\r\n".join(line.rstrip() for line in lines) + b"\r\n\r\n") == played.campaign.seal
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda lines: [line.replace(b"traitor", b"saviour") for line in lines], "line 12: Entry 12 has been changed"),
        (lambda lines: lines[:4] + lines[5:], "Entry 6 stands where entry 5 should"),
        (lambda lines: lines[:-1], "cut short after 19 whole entries"),
        (lambda lines: [*lines[:7], lines[7][:50]], "cut short after 7 whole entries"),
        (lambda lines: lines + lines, "and yet goes on"),
        (lambda lines: [*lines[:2], b"[" * 100_000 + b"\n"], "line 3 is not an entry"),
        (lambda lines: lines[1:], "does not start as"),
        (lambda lines: [], "does not start as"),
        (lambda lines: [lines[0].replace(b'"format":3', b'"format":99')], "Upgrade Rosebook"),
    ],
)
def test_a_changed_export_is_refused_and_leaves_nothing(lines, change, cause):
    assert cause in imported(b"".join(change(lines)))


@pytest.mark.parametrize(
    ("entry", "part", "value", "cause"),
    [
        (7, "events", [{"type": "wish"}], "line 7 is not an entry"),
        (7, "time", "teatime", "line 7 is not an entry"),
        (16, "changes", {"off": [99], "undoes": [99]}, "does not come before it"),
        (16, "command", {"type": "undo", "entries": [16]}, "does not come before it"),
        (7, "events", [{"type": "turn-began", "round": 10**30, "of": "@2"}], "cannot have reached"),
        (14, "workings", [], "lacks a part"),
        (12, "secret", False, "secret in one part"),
        (2, "events", [{"type": "character-added", "who": "@2", "name": "A", "keys": {"x": 1}}], "could not have"),
    ],
)
def test_fresh_hashes_do_not_make_nonsense_importable(lines, entry, part, value, cause):
    entries = [json.loads(line) for line in lines]
    entries[entry - 1][part] = value
    assert cause in imported(forged(entries))


def test_the_whole_entries_of_a_cut_export_can_be_taken(lines):
    assert imported(b"".join([*lines[:7], lines[7][:50]]), "--cut-short") == f"7-{json.loads(lines[6])['hash'][:12]}"


def salvaged():
    status, out, _ = shell("--json export --format jsonl -o saved.jsonl")
    saved = json.loads(out)
    assert (status, imported(Path("saved.jsonl").read_bytes())) == (1, saved["seal"])
    return saved


def test_every_entry_before_a_changed_one_is_saved(played):
    played.path.write_bytes(played.path.read_bytes().replace(b"traitor", b"saviour"))
    assert "not be sound" in shell("backup copy.bak")[2]
    assert not os.path.exists("copy.bak")
    saved = salvaged()
    assert (saved["entries"], saved["damage"]) == (11, "Entry 12 has been changed since it was recorded.")


def noted(table):
    """The bytes of a campaign that ends with notes 6 to 299."""
    table.given("\n".join(f"note line-{n:04}-{'x' * 300}" for n in range(6, 300)))
    return table.path.read_bytes()


def last_note(left):
    return max(n for n in range(6, 300) if b"line-%04d" % n in left)


@pytest.mark.parametrize("share", [0.5, 0.75, 0.9])
def test_every_entry_before_a_cut_is_saved(table, share):
    whole = noted(table)
    table.path.write_bytes(left := whole[: int(len(whole) * share) // PAGE * PAGE])
    assert salvaged()["entries"] == last_note(left)


@pytest.mark.parametrize("kept", [8, 200, PAGE // 2])
def test_a_cut_within_the_last_page_of_entries_is_never_taken_for_the_end(table, kept):
    whole = noted(table)
    start = max(at for at in range(0, len(whole), PAGE) if whole[at] == 13 and b"line-0299" in whole[at : at + PAGE])
    first_lost = min(n for n in range(6, 300) if b"line-%04d" % n in whole[start : start + PAGE])
    table.path.write_bytes(whole[: start + kept].ljust(len(whole), b"\0"))
    assert salvaged()["entries"] == first_lost - 1


def test_entries_are_saved_when_the_cut_takes_the_pages_that_lead_to_them(table):
    whole = bytearray(noted(table))
    with closing(sqlite3.connect(table.path)) as db:
        (root,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'").fetchone()
    # As in a long log that was cut: the header counts more pages than there are, and the index points past the end.
    whole[28:32] = beyond = (len(whole) // PAGE + 9).to_bytes(4)
    start = (root - 1) * PAGE
    first_cell = start + int.from_bytes(whole[start + 12 : start + 14])
    whole[first_cell : first_cell + 4] = beyond
    table.path.write_bytes(whole)
    assert salvaged()["entries"] == 299


def test_a_backup_is_sound_while_another_writes(played):
    done = threading.Event()

    def write():
        with Campaign.open(played.path) as other:
            while not done.wait(0.002):
                other.record(Note("meanwhile"))

    writer = threading.Thread(target=write)
    writer.start()
    try:
        copies = [played.json(f"backup {n}.bak") for n in range(5)]
    finally:
        done.set()
        writer.join()
    for copy in copies:
        assert played.campaign.verify(copy["seal"]).ok
        with Campaign.open(copy["file"]) as opened:
            assert opened.verify().seal == copy["seal"]


@pytest.mark.parametrize(
    "line",
    [
        "export --format csv -o game.rosebook",
        "export --format jsonl -o renamed.db",
        "export --format sqlite -o link.db",
        "export --format csv -o new.rosebook",
        "export --format csv -o nowhere/rolls.csv",
        "import log.jsonl game.rosebook",
        "backup game.rosebook",
        "backup renamed.db",
    ],
)
def test_no_output_replaces_a_campaign(played, lines, line):
    Path("renamed.db").write_bytes(played.path.read_bytes())
    Path("link.db").symlink_to("game.rosebook")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    played.refused(line)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_copy_is_as_private_as_its_campaign(played):
    played.path.chmod(0o600)
    for line in ("backup a.bak", "export -o a.csv", "export -o a.db", "export -o a.jsonl", "import a.jsonl a.back"):
        played.text(line)
    assert {path.stat().st_mode & 0o777 for path in Path().glob("a.*")} == {0o600}


def test_an_export_holds_no_lock_between_its_pages(table):
    table.given("note a\n" * 1000)

    def write(done):
        with closing(sqlite3.connect(table.path, timeout=0)) as other:
            locks.append(other.execute("BEGIN EXCLUSIVE"))

    locks = []
    for format in ("jsonl", "csv", "sqlite"):
        table.campaign.export(format, f"out.{format}", progress=write)
    assert len(locks) == 3


def test_entries_are_saved_where_sqlite_is_defensive(table, monkeypatch):
    def guard(action, name, *_):
        return sqlite3.SQLITE_IGNORE if name == "writable_schema" else sqlite3.SQLITE_OK

    def defensive(*args, **options):
        connection = connect(*args, **options)
        if hasattr(connection, "setconfig"):  # from Python 3.12
            connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, True)
        else:
            connection.set_authorizer(guard)
        return connection

    whole, connect = noted(table), sqlite3.connect
    table.path.write_bytes(left := whole[: len(whole) // 2 // PAGE * PAGE])
    monkeypatch.setattr(sqlite3, "connect", defensive)
    assert salvaged()["entries"] == last_note(left)
