"""The real program, on a real terminal whose screen the tests read."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte
import pytest

PROGRAM = str(Path(sys.executable).with_name("rosebook"))
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


class Terminal:
    def __init__(self, home):
        env = os.environ | {"TERM": "xterm", "HOME": str(home), "XDG_CONFIG_HOME": str(home)}
        self.child = pexpect.spawn(PROGRAM, ["play"], env=env, dimensions=(40, 100), encoding="utf-8")
        self.screen = pyte.Screen(100, 40)
        self.screen.write_process_input = self.child.send
        self.stream = pyte.Stream(self.screen)
        self.waits()

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            with suppress(pexpect.TIMEOUT):
                self.stream.feed(self.child.read_nonblocking(65536, 0.1))

    def shows(self, text):
        self.until(lambda: any(text in line for line in self.screen.display))

    def bar_shows(self, text):
        self.until(lambda: any(text in line for line in self.screen.display[-3:]))

    def waits(self, typed=""):
        self.until(lambda: self.screen.display[self.screen.cursor.y].rstrip() == f"rosebook> {typed}".rstrip())
        self.bar_shows("Aria")

    def types(self, keys, then):
        self.child.send(keys)
        self.waits(then)

    def enters(self, line, answer):
        self.child.send(line + "\r")
        self.shows(answer)
        self.waits()


@pytest.fixture
def terminal(table, tmp_path):
    terminal = Terminal(tmp_path / "home")
    yield terminal
    terminal.child.close(force=True)


def test_an_evening(table, terminal):
    terminal.enters("note Aria's sword isn't hers", "#6 Note: Aria's sword isn't hers.")
    assert table.campaign.entries == 6
    terminal.enters("heal Nobody 2", "There is no character called 'Nobody'")
    terminal.enters("serve", "does not work at the prompt")
    terminal.enters("play", "The prompt is open already")
    terminal.types("damage Aria 9", then="damage Aria 9")
    terminal.types(CTRL_C, then="")
    terminal.enters("encounter start Aria Kel --dice Aria=6,6,6 --dice Kel=1,1,1", "#7")
    terminal.bar_shows("Round 1 · Aria's turn, then Kel")
    terminal.types("atta\t", then="attack")
    terminal.types("ar\t", then="attack Aria")
    terminal.enters("Kel --dice 6,6,2 --damage-dice 1,1", "#8")
    terminal.types("stunt Aria mig\t", then="stunt Aria mighty-blow")
    terminal.types(CTRL_C, then="")
    table.when("damage Aria 7")
    terminal.bar_shows("Aria 23/30")
    terminal.enters("heal Aria 1", "Health 23 → 24")
    terminal.child.send(CTRL_D)
    terminal.child.expect(pexpect.EOF)
    assert terminal.child.wait() == 0


def test_history_outlasts_the_evening_and_only_its_user_can_read_it(terminal, tmp_path):
    terminal.enters("note The miller did it --secret", "#6")
    terminal.child.close(force=True)
    (history,) = (path for path in (tmp_path / "home").rglob("*") if path.is_file())
    assert (history.stat().st_mode & 0o777, history.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    again = Terminal(tmp_path / "home")
    again.types(UP, then="note The miller did it --secret")
    again.child.close(force=True)


@pytest.mark.parametrize(("words", "entries"), [(["play"], 7), (["play", "-"], 5)])
def test_piped_lines_are_saved_one_by_one_unless_they_are_a_script(table, words, entries):
    done = subprocess.run([PROGRAM, *words], input=b"note one\nnonsense\nnote two\n", capture_output=True)
    assert (done.returncode, table.campaign.entries) == (1, entries)
