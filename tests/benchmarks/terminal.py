"""The prompt in a real terminal, from the Enter key to the answer on the screen."""

import time

import pexpect
from timing import ROSEBOOK, in_turns, timed


def measure(copy):
    terminal = pexpect.spawn(ROSEBOOK, ["play"], cwd=copy.folder, env=copy.environment)
    terminal.delaybeforesend = None

    def enter():
        terminal.send("\r")
        terminal.expect_exact("against 11")

    def line():
        terminal.send("test Aria stealth --tn 11")
        time.sleep(0.3)
        return timed(enter)

    time.sleep(2)
    print(f"A line at the prompt: {in_turns({'line': line}, 11)['line'].wall * 1000:.1f} ms")
    terminal.close()
