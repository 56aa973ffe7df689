"""What an export or a report may replace, and how it reaches its file."""

import csv
import ntpath
import os
import shutil
import sqlite3
import stat
import sys
import threading
from contextlib import closing, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest
from rosebook.cli.framework.app import App
from rosebook.cli.render.output import execute
from rosebook.core.store import files
from rosebook.core.transfer.stamps import Stamp, save_text, stamp_of
from rosebook.events.common import Note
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
    assert "as this Rosebook writes it" in refused(line)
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
        assert shell("export -o out.db")[0] == 1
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


def test_a_page_of_sheets_is_replaced_only_by_one_with_all_its_characters(table):
    for names in ("Aria", "Aria", "party"):
        table.text(f"sheet {names} -o out.html")
    assert "characters that this page of sheets leaves out" in refused("sheet Aria -o out.html")
    table.given("set Kel name=Kestrel")
    table.text("sheet Kestrel Aria -o out.html")
    assert "is not a report" in refused("report -o out.html")


@pytest.mark.parametrize("line", [line for line in LINES if ".db" not in line])
def test_other_ends_of_lines_are_no_edit_but_a_line_after_the_stamp_is(played, line):
    played.text(line)
    for ending in (b"\n", b"\r\n"):
        output(line).write_bytes(ending.join([*output(line).read_bytes().splitlines(), b""]))
        played.text(line)
    output(line).write_bytes(output(line).read_bytes() + b"---\n")
    assert "has been edited" in refused(line)


@every_output
def test_a_stamp_that_a_note_quotes_is_only_text(table, line):
    table.text(line)
    quoted = output(line).read_bytes().rpartition(b"rosebook {")[2].decode()
    table.campaign.record(Note("rosebook {" + quoted, ("Mill",)))
    for _ in range(2):
        table.text(line)
    assert stamp_of(output(line)).seal == table.campaign.seal


def test_markdown_keeps_its_front_matter_first_and_says_whose_it_is_even_when_edited(table):
    view, page = table.campaign.view(players=True), Path("Aria.md")
    save_text("Aria.md", ["---\naliases: [Ari]\n---\n", "A hero.\n"], stamp := Stamp("page", view.seal, True), view)
    assert (page.read_text().startswith("---\naliases"), stamp_of(page)) == (True, stamp)
    page.write_text(page.read_text().replace("hero", "rogue"))
    assert stamp_of(page) == Stamp("page", view.seal, True, edited=True)


def test_a_stamp_is_in_no_readers_way(new_table):
    def rows():
        table.text("export -o out.csv")
        with open("out.csv", encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file, strict=True))

    table = new_table()
    assert len(rows()) == len(rows()) == 1
    table.given("roll d6\nroll d8")
    assert [(len(row), row[-1][:8]) for row in rows()] == [(22, "stamp"), (22, ""), (22, "rosebook")]
    table.text("export -o out.db")
    with closing(sqlite3.connect("out.db")) as db:
        db.executescript("CREATE TABLE mine AS SELECT * FROM rolls")
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("report -o x.pdf", "-o x.html. For a PDF"),
        ("report -o r.md --force", "-o r.html. `rosebook recap`"),
        ("sheet Aria -o x.PDF", "-o x.html"),
        ("sheet -o x.csv", "-o x.html"),
        ("export --format csv -o x.xlsx", "-o x.csv"),
        ("export --format sqlite -o x.jsonl", "-o x.sqlite"),
        ("export -o x.html", "give --format"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(table, line, remedy):
    assert remedy in table.refused(line)
    assert os.listdir() == ["game.rosebook"]


@pytest.mark.parametrize("line", ["report -o X.HTM", "report -o 'Vol. 2'", "export --format csv -o x.txt"])
def test_a_name_that_promises_no_other_is_taken(table, line):
    assert "Wrote" in table.text(line)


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
