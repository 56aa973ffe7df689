"""The read model is a cache: whatever becomes of it, questions get the answers of the log."""

import os
import shutil
from pathlib import Path

import pytest
from rosebook.core.store import cache_file


def caches():
    return sorted(Path(os.environ["XDG_CACHE_HOME"], "rosebook").iterdir())


def found(table, line):
    return [each["entry"] for each in table.json(f"search {line}")["entries"]]


def test_it_is_private_and_leaves_the_campaign_alone(table):
    table.given("note Bells")
    content = table.path.read_bytes()
    assert found(table, "bells") == found(table, "bells --players") == [6]
    assert [each.stat().st_mode & 0o777 for each in (*caches(), caches()[0].parent)] == [0o600, 0o600, 0o700]
    assert table.path.read_bytes() == content


def test_what_becomes_secret_leaves_the_players_file(table):
    table.given("note Xyzzy\nadd Spy health=7771\ndamage Spy 1")
    assert found(table, "7771 --players") == [7, 8]
    table.given("amend 6 --secret\nset Spy kind=npc")
    assert found(table, "xyzzy --players") == found(table, "7771 --players") == []
    assert b"Xyzzy" not in caches()[0].read_bytes()


@pytest.mark.parametrize(
    "spoil", [lambda old: b"junk" * 999, lambda old: old[:5000], lambda old: old[:4096].ljust(len(old))]
)
def test_a_damaged_one_is_made_again(table, spoil):
    assert found(table, "bandit") == [4]
    (path,) = caches()
    path.write_bytes(spoil(path.read_bytes()))
    assert found(table, "bandit") == [4]
    assert path.read_bytes().startswith(b"SQLite")


def test_where_it_cannot_be_written_it_lives_in_memory(table, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(table.path))
    assert found(table, "bells") == []
    table.given("note Bells")
    assert found(table, "bells") == [6]


def test_another_history_or_build_starts_afresh(table, monkeypatch):
    shutil.copy(table.path, "spare")
    table.given("note Bells")
    assert found(table, "bells") == [6]
    table.campaign.close()
    shutil.copy("spare", table.path)
    table.given("note Drums")
    assert (found(table, "bells"), found(table, "drums")) == ([], [6])
    caches()[0].write_bytes(caches()[0].read_bytes().replace(b"drums", b"flute"))
    monkeypatch.setattr(cache_file, "build", lambda: 7)
    assert found(table, "drums") == [6]


def test_a_view_stays_as_it_was_while_others_ask(table):
    earlier = table.campaign.view()
    table.given("damage Aria 3\nundo 4")
    assert len(table.json("why Aria health")["changes"]) == 2
    assert (len(earlier.why("Aria", "health")["changes"]), [each.entry for each in earlier.lines()]) == (
        1,
        [1, 2, 3, 4, 5],
    )


def test_one_unused_for_months_is_removed(table):
    found(table, "bells --players")
    os.utime(caches()[0], (0, 0))
    found(table, "bells")
    assert [each.name.partition("-")[2] for each in caches()] == ["narrator.cache"]
