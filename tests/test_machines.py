"""Windows and other machines, simulated."""

import ctypes
import io
import locale
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from rosebook.cli.prompt.tokenizer import split
from rosebook.cli.render import output
from support import shell


def in_cp1252(*words, piped=b""):
    program = [sys.executable, "-c", "from rosebook.cli.main import main; main()", *words]
    return subprocess.run(program, input=piped, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})


def test_pipes_are_utf8_whatever_the_locale(table):
    done = in_cp1252("play", piped="add Zoë health=9\ndamage Zoë 1\nheal Жанна 1\n".encode() + b"note Zo\xeb\n")
    assert "Zoë: Health 9 → 8" in done.stdout.decode()
    assert "'Жанна'" in done.stderr.decode()
    assert "not UTF-8" in done.stderr.decode()
    assert table.sheet("Zoë", "name") == "Zoë"


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def fileno(self):
        return 1


def test_nul_says_that_it_is_a_terminal_but_has_no_size(monkeypatch):
    def no_size(descriptor):
        raise OSError(6, "The handle is invalid")

    monkeypatch.setattr(os, "get_terminal_size", no_size)
    output.say(["#1 Hit"], nul := Terminal())
    assert nul.getvalue() == "#1 Hit\n"


@pytest.mark.parametrize(("able", "shown"), [(1, "\x1b[33m#1\x1b[0m\n"), (0, "#1\n")])
def test_the_old_console_is_switched_to_colour_or_gets_none(monkeypatch, able, shown):
    modes = []

    def get_mode(handle, mode):
        mode._obj.value = 3
        return 1

    kernel = SimpleNamespace(GetConsoleMode=get_mode, SetConsoleMode=lambda handle, mode: modes.append(mode) or able)
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {})
        patch.setattr(os, "get_terminal_size", lambda descriptor: os.terminal_size((80, 24)))
        patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda descriptor: 7))
        patch.setattr(sys, "platform", "win32")
        output.say(["#1"], terminal := Terminal())
    assert (modes, terminal.getvalue()) == ([7], shown)


@pytest.mark.parametrize(
    "path", [r"\\nas\games\p.csv", "D:\\Backups\\", "\\\\nas\\games\\", "Backups\\", r"\\?\C:\a=b.csv", "..\\old\\"]
)
@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_is_read_as_typed(path, quote):
    assert split(f"backup {quote}{path}{quote}") == ["backup", path]
    assert split(f'add --from {quote}{path}{quote} --why "a b"') == ["add", "--from", path, "--why", "a b"]


def test_a_tilde_is_the_home_folder(table, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    (home / "p.csv").write_text("name\nWren\n")
    (home / "s.txt").write_text("add --from ~/p.csv\n")
    for line in ("play ~/s.txt", "backup ~/copy", "export --format jsonl -o ~/l.jsonl", "import ~/l.jsonl ~/back"):
        table.text(line)
    assert "Wren" in shell("-c ~/back.rosebook sheet Wren")[1]
    assert (home / "copy.rosebook").exists()


@pytest.mark.parametrize("name", ["Vol. 2", "St.Aldis", "v1.2", "Dr. No.", "2026.03.14"])
def test_a_campaign_with_a_dot_in_its_name_is_found_again(name):
    assert f"#1 {name}, a campaign" in shell(["new", name])[1]
    assert shell("add Aria")[0] == 0
    assert shell(["sheet", "Aria", "-c", name])[0] == 0


@pytest.mark.parametrize("name", ["Aldis: Reborn", "Why?", "con", "games/"])
def test_a_name_that_windows_cannot_give_a_file_is_refused(monkeypatch, name):
    monkeypatch.setattr("rosebook.cli.commands.start.sys", SimpleNamespace(platform="win32"))
    assert (shell(["new", name])[0], os.listdir()) == (1, [])


@pytest.mark.parametrize(
    ("own", "saved_as", "name", "called"),
    [
        ("cp1251", "cp1251", "Жанна", "Windows-1251"),
        ("cp1250", "cp1250", "Łucja Żółć", "Windows-1250"),
        ("cp932", "cp932", "太郎", "CP932"),
        ("UTF-8", "cp1252", "Zoë", "Windows-1252"),
        ("cp65001", "cp1252", "Zoë", "Windows-1252"),
    ],
)
@pytest.mark.parametrize("line", ["add --from p.csv", "play s.txt", "play nested.txt", "amend 2 --from p.csv"])
def test_a_legacy_file_is_in_the_computers_code_page_and_the_answer_says_so(
    table, monkeypatch, own, saved_as, name, called, line
):
    monkeypatch.setattr(locale, "getencoding", lambda: own)
    Path("p.csv").write_text(f"name;health\n{name};9\n", saved_as)
    Path("s.txt").write_text(f'add "{name}"\n', saved_as)
    Path("nested.txt").write_text("add --from p.csv\n")
    said = table.text(line)
    assert f"read as {called}" in said
    assert "--encoding" in said
    assert table.sheet(name, "name") == name


def test_another_computers_code_page_is_named_with_encoding(table):
    Path("p.csv").write_text("\n".join(["name", "Жанна"]), "cp1251")
    Path("s.txt").write_text("add Łucja\n", "cp1250")
    assert "Unicode" not in table.text("add --from p.csv --encoding cp1251") + table.text("play s.txt --encoding 1250")
    assert list(table.status()["characters"])[-2:] == ["Жанна", "Łucja"]
    assert "no encoding called" in table.refused("add --from p.csv --encoding rot13")
    assert "not a text file in utf-8" in table.refused("add --from p.csv --encoding utf-8")
    assert "goes with --from" in table.refused("add Wren --encoding cp1251")


def test_a_refusal_and_json_name_the_assumed_code_page_too(table):
    Path("s.txt").write_text("heal Жанна 1\n", "cp1251")
    assert "read as Windows-1252" in table.refused("play s.txt")
    Path("p.csv").write_text("name\nZoë\n", "cp1252")
    assert "Windows-1252" in table.json("add --from p.csv")["notices"][0]
