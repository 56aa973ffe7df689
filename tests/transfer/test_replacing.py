"""What an export or a report may replace, and how it reaches its file."""

import ntpath
import os
import shutil
import sqlite3
import stat
import sys
import tarfile
import threading
from contextlib import closing, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest
from rosebook.cli.framework.app import App
from rosebook.cli.render.output import execute
from rosebook.core.rules.game import GAMES
from rosebook.core.store import files
from rosebook.core.wording import phrasing
from support import shell

# The Narrator's line, and the players'.
PAIRS = [(f"export -o out.{end}", f"export --players -o out.{end}") for end in ("jsonl", "csv", "db")]
PAIRS.append(("report --narrator -o out.html", "report -o out.html"))
LINES = [line for pair in PAIRS for line in pair]
every_output = pytest.mark.parametrize("line", LINES)
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def output(line):
    return Path(line.split()[-1])


def refused(line):
    """The error of a line that must leave every file as it was."""
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = shell(line)
    assert status == 1
    assert "--force" in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    return " ".join(err.split())


@every_output
def test_an_output_is_replaced_after_more_play_and_after_corrections(played, line):
    steps = (
        "damage Aria 3",
        "undo",
        "amend 7 test Aria stealth --tn 9 --dice 3,3,5\nnote more",
        "insert 7 damage Aria 1",
        "damage Kel 1 --secret\nundo 8\nreveal 12",
        "set Kel name=Kestrel\ndamage Aria 2\nundo\nredo\nsession end",
    )
    played.text(line)
    for step in steps:
        played.given(step)
        played.text(line)
    replaced = output(line).read_bytes()
    output(line).unlink()
    played.text(line)
    assert replaced == output(line).read_bytes()


@every_output
def test_a_users_file_is_replaced_only_by_force(table, line):
    output(line).write_text("name,kind\nAria,pc\n")
    assert "as Rosebook writes it" in refused(line)
    table.text(f"{line} --force")
    assert not output(line).read_bytes().startswith(b"name,kind")


@every_output
def test_a_campaign_is_not_replaced_even_by_force(table, line):
    shutil.copy(table.path, output(line))
    assert "is a campaign" in table.refused(f"{line} --force")
    assert output(line).read_bytes() == table.path.read_bytes()


@every_output
def test_an_edited_output_is_kept(played, line):
    played.text(line)
    output(line).write_bytes(output(line).read_bytes().replace(b"Stealth", b"Sneaked"))
    assert "has been edited" in refused(line)


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [row + b",mine" for row in rows],
        lambda rows: [rows[0], rows[1] + b",mine", *rows[2:]],
        lambda rows: [rows[0], *reversed(rows[1:])],
        lambda rows: [rows[0], *rows[2:]],
        lambda rows: [*rows, b"Total,12"],
    ],
)
def test_a_spreadsheet_that_was_worked_on_is_kept(played, change):
    played.text("export -o out.csv")
    Path("out.csv").write_bytes(b"\r\n".join(change(Path("out.csv").read_bytes().splitlines())))
    refused("export -o out.csv")


@pytest.mark.parametrize(
    "sql",
    [
        "CREATE TABLE mine (a)",
        "CREATE VIEW mine AS SELECT 1",
        "ALTER TABLE rolls ADD COLUMN mine",
        "UPDATE dice SET face = 6",
        "UPDATE characters SET player = 'Sam'",
        "PRAGMA journal_mode = WAL; CREATE TABLE mine (a)",
    ],
)
def test_a_database_that_was_worked_on_is_kept(played, sql):
    played.text("export -o out.db")
    with closing(sqlite3.connect("out.db")) as db:
        db.executescript(sql)
        refused("export -o out.db")


@every_output
def test_an_output_of_a_longer_or_parted_copy_is_kept(played, line):
    played.text("backup copy.bak")
    played.given("damage Aria 3")
    played.text(line)
    assert "goes up to entry 21, and this would end at entry 20" in refused(f"-c copy.bak {line}")
    assert shell("-c copy.bak damage Aria 4")[0] == 0
    assert "a copy that has parted" in refused(f"-c copy.bak {line}")


@pytest.mark.parametrize(("narrator", "players"), PAIRS)
def test_an_output_keeps_its_readers(played, narrator, players):
    played.text(narrator)
    assert "is the Narrator's copy" in refused(players)
    played.text(f"{players} --force")
    assert "is the players' copy" in refused(narrator)


@pytest.mark.parametrize(("narrator", "players"), PAIRS)
def test_the_players_copy_is_known_before_there_is_any_secret(new_table, narrator, players):
    table = new_table()
    table.given("add Aria health=30\ndamage Aria 1")
    table.text(players)
    table.given("damage Aria 2 --secret")
    assert "is the players' copy" in refused(narrator)


def test_a_report_is_replaced_only_by_one_with_all_its_sessions(table):
    table.given("session end\nsession start\nnote two")
    for sessions in ("--session 2", "--session 1-2"):
        table.text(f"report -o out.html {sessions}")
    assert "sessions that this report leaves out" in refused("report -o out.html --session 1")
    table.text("report -o out.html")
    assert "sessions that this report leaves out" in refused("report -o out.html --session 1-2")


@pytest.mark.parametrize("damage", [lambda data: data.replace(b"traitor", b"saviour"), lambda data: data[:-100]])
def test_what_is_salvaged_does_not_replace_a_longer_log(played, damage):
    earlier = played.path.read_bytes()
    played.given("note last")
    played.text("export -o out.jsonl")
    played.path.write_bytes(damage(earlier))
    assert "goes up to entry 21" in refused("export -o out.jsonl")
    assert "It stops after entry" in shell("export -o out.jsonl --force")[1]


def unpack_first_release(system):
    """The archive holds each game's demo and its outputs, as the first release wrote them."""
    with tarfile.open(Path(__file__).with_name("first-release.tar.xz")) as archive:
        for member in archive:
            if member.name.startswith(f"{system}/"):
                Path(Path(member.name).name).write_bytes(archive.extractfile(member).read())


@pytest.mark.parametrize("name", ["players.jsonl", "narrator.db"])
def test_an_edited_note_in_an_output_of_the_first_release_is_kept(name):
    unpack_first_release("blue-rose")
    Path(name).write_bytes(Path(name).read_bytes().replace(b"thin but whole", b"thin and pale!"))
    assert "has been edited" in refused(f"export {'--players' if 'players' in name else ''} -o {name}")


@pytest.mark.parametrize("system", GAMES)
def test_outputs_of_the_first_release_are_known_however_entries_are_worded_now(system, monkeypatch):
    unpack_first_release(system)
    say = phrasing.say
    monkeypatch.setattr(phrasing, "say", lambda *what: f"Hark! {say(*what)}")
    monkeypatch.setattr(phrasing, "change_text", lambda game, change: "something moved")
    assert shell("undo")[0] == 0
    refused("report --session 1 -o players.html")
    for narrator, players in PAIRS:
        refused(narrator.replace("out.", "players."))
        refused(players.replace("out.", "narrator."))
        assert shell(narrator.replace("out.", "narrator."))[::2] == (0, "")
        assert shell(players.replace("out.", "players."))[::2] == (0, "")
    assert shell("report --session 1 -o session.html")[0] == 0


@posix
@pytest.mark.parametrize("line", [*LINES, "backup out.bak", "new out.rosebook", "demo out.rosebook"])
def test_a_link_is_written_through(table, line):
    os.mkdir("elsewhere")
    output(line).symlink_to("elsewhere/real")
    for _ in range(2 if line in LINES else 1):
        assert shell(line, table.campaign)[0] == 0
    assert output(line).is_symlink()
    assert os.listdir("elsewhere") == ["real"]


@posix
@every_output
def test_a_pipe_is_written_to(table, line):
    table.text(line)
    expected, received = output(line).read_bytes(), []
    output(line).unlink()
    os.mkfifo(pipe := output(line).absolute())
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    table.text(line)
    reader.join(10)
    assert received == [expected]
    assert pipe.is_fifo()


@posix
def test_the_answer_stays_out_of_the_pipe_that_takes_the_export(table):
    table.text("export -o plain.csv")
    os.mkfifo("out.csv")
    reader = os.open("out.csv", os.O_RDONLY | os.O_NONBLOCK)
    with open(reader, "rb") as received:
        with open("out.csv", "w") as pipe, redirect_stdout(pipe):
            assert execute(App(table.campaign), ["export", "-o", "out.csv"]) == 0
        assert received.read() == Path("plain.csv").read_bytes()


@posix
@pytest.mark.parametrize("platform", ["linux", "darwin"])
@pytest.mark.parametrize("line", ["export -o out.csv", "backup out.bak", "new out.rosebook"])
def test_the_file_is_synced_before_its_rename_and_the_folder_after(table, monkeypatch, platform, line):
    def spy(call):
        return lambda fd, *how: seen.append((call, *how, stat.S_ISDIR(os.fstat(fd).st_mode), output(line).exists()))

    seen = []
    monkeypatch.setattr(os, "fsync", spy("fsync"))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=spy("fcntl"), F_FULLFSYNC="full"))
    table.text(line)
    call = ("fcntl", "full") if platform == "darwin" else ("fsync",)
    assert seen == [(*call, False, False), (*call, True, True)]


def test_a_backup_may_go_to_another_drive(table, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os.path, "relpath", lambda path: ntpath.relpath(r"D:\spare.bak", r"C:\games"))
        assert "all checked" in table.text("backup spare.bak")


def test_a_backup_beside_its_campaign_says_so(table):
    assert "now has two campaigns" in table.text("backup spare")
