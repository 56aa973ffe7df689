"""A file stays in format 1 until it holds something that the first release could not read, or would misjudge."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from rosebook.core import Campaign, Refusal
from rosebook.core.store import database
from rosebook.core.store.row import Row
from rosebook.core.store.vocabulary import first_vocabulary
from rosebook.events.common import Note, Roll
from support import shell

FROZEN = Path(__file__).parents[1] / "frozen"
SYSTEMS = ["blue-rose", "arc", "redwood"]


def old(system="blue-rose"):
    return Campaign.open(shutil.copy(FROZEN / f"{system}-1.rosebook", "game.rosebook"))


def format_of(path="game.rosebook"):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def rolls_are_new(monkeypatch):
    """As if format 1 had no `roll`."""
    monkeypatch.delitem(first_vocabulary("blue-rose").shapes["command"].structs, "roll")


@pytest.mark.parametrize("system", SYSTEMS)
def test_all_that_the_first_release_wrote_is_format_1(system):
    with old(system) as campaign:
        rows = campaign._log.rows(1, campaign.entries)
        assert [row.n for row in rows if not first_vocabulary(system).covers(row)] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_playing_on_in_old_words_keeps_format_1(system):
    with old(system) as campaign:
        for line in ("add Newcomer", "note Hello", "roll 2d20kh+1[luck]", "set Newcomer player=Sam", "undo", "rebuild"):
            assert shell(line, campaign)[0] == 0
    assert format_of() == 1


@pytest.mark.parametrize(
    ("system", "column", "value"),
    [
        ("arc", "command", {"type": "day"}),
        ("arc", "command", {"type": "note", "text": "Hi", "thread": "Oriel"}),
        ("arc", "command", {"type": "note"}),
        ("arc", "command", {"type": "note", "text": ["Hi"]}),
        ("arc", "command", {"type": "note", "text": "x" * 20_001}),
        ("arc", "command", {"type": "insert", "entry": 2, "command": {"type": "day"}}),
        ("arc", "command", {"type": "amend", "entry": 2, "command": {"type": "note", "text": ""}, "only": ["thread"]}),
        ("arc", "command", {"type": "roll", "expression": "d66"}),
        ("arc", "command", {"type": "roll", "expression": "3d6!"}),
        ("arc", "command", {"type": "roll", "expression": "d6", "who": "@5+"}),
        ("arc", "command", {"type": "set", "who": "@2", "keys": {"items+": ["Rope"]}}),
        ("arc", "command", {"type": "rule", "name": "brand-new", "value": 1}),
        ("arc", "command", {"type": "rule", "name": "dice", "value": "brand-new"}),
        ("arc", "events", [{"type": "campaign-began", "name": "", "rules": {"brand-new": 1}}]),
        ("arc", "changes", {"versions": [{"slot": 2, "events": [{"type": "day-began"}]}]}),
        ("arc", "checks", [{"kind": "test", "modifiers": [{"amount": 1, "source": "", "item": "Rope"}]}]),
        ("arc", "links", {"reads": ["*party"]}),
        ("arc", "remarks", {"origin": "elsewhere"}),
        ("arc", "dice", {"rest @2": {"sides": 6, "faces": [1, 2]}}),
        ("blue-rose", "dice", {"vs @3": {"sides": 6, "faces": [1, 2, 3]}}),
        ("blue-rose", "command", {"type": "stunt", "who": "@2", "stunt": "Brand New"}),
        ("blue-rose", "command", {"type": "add", "name": "Aria", "keys": {"weapons": ["Thorn: axe 2d6 returning"]}}),
        ("redwood", "command", {"type": "add", "name": "Bramble", "keys": {"weapon": "d66"}}),
    ],
)
def test_anything_new_is_not_format_1(system, column, value):
    row = Row(2, b"", b'{"type":"session-end"}')
    assert first_vocabulary(system).covers(row)
    assert not first_vocabulary(system).covers(msgspec.structs.replace(row, **{column: json.dumps(value).encode()}))


def test_the_first_new_row_makes_the_first_release_ask_for_an_upgrade(rolls_are_new, monkeypatch):
    with old() as campaign:
        campaign.record(Roll("d6"))
        campaign.record(Note("It never falls again"))
        assert campaign.verify().ok
    assert format_of() == 2
    monkeypatch.setattr(database, "FORMAT", 1)
    assert "Upgrade Rosebook" in shell("status")[2]


def test_a_row_that_is_not_kept_raises_nothing(rolls_are_new):
    def roll_then_fail():
        with campaign.batch():
            campaign.record(Roll("d6"))
            campaign.record(Note(""))

    with old() as campaign:
        campaign.record(Roll("d6"), dry_run=True)
        with pytest.raises(Refusal):
            roll_then_fail()
        assert format_of() == 1
        campaign.record(Roll("d6"))
    assert format_of() == 2


def test_releases_that_take_turns_never_read_each_others_outdated_snapshots(table, monkeypatch):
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
