"""The prompt in a real terminal, scripts, and a large cast, each against a one-shot command."""

import random
import time

import pexpect
from timing import ENVIRONMENT, ROSEBOOK, SCRATCH, in_turns, process, working_copy


def one_shot():
    return process(ROSEBOOK, "damage", "Aria", "0")[0]


def prompt():
    """From the Enter key to the answer on the screen."""
    terminal = pexpect.spawn(ROSEBOOK, ["play"], cwd=SCRATCH, env=ENVIRONMENT | {"XDG_CONFIG_HOME": str(SCRATCH)})
    terminal.delaybeforesend = None

    def line():
        terminal.send("test Aria stealth --tn 11")
        time.sleep(0.3)
        start = time.perf_counter()
        terminal.send("\r")
        terminal.expect_exact("against 11")
        return time.perf_counter() - start

    time.sleep(2)
    ms = in_turns({"line": line, "command": one_shot}, 21)
    terminal.close()
    return ms


def script(lines):
    rng = random.Random(lines)
    turns = (
        "test Aria stealth --tn 11\nnote The road goes on, and it's raining",
        "test Wren seeing --dice 3,3,5\nstunt Wren speedy-search",
        "damage Kel 1d4\nheal Kel 6",
        "attack Aria Tavi --dice 5,5,4\nstunt Aria mighty-blow\nheal Tavi 40",
    )
    text = "\n".join(rng.choice(turns) for _ in range(lines)).splitlines()[:lines]
    (SCRATCH / "script.txt").write_text("\n".join(text))
    return process(ROSEBOOK, "play", "script.txt")[0]


if __name__ == "__main__":
    working_copy(100_000)
    process(ROSEBOOK, "rule", "turns", "loose")
    ms = prompt()
    print(f"One-shot command {ms['command']:.0f} ms; prompt line {ms['line']:.1f} ms")
    for lines in (10_000, 100_000):
        seconds = script(lines)
        print(f"Script of {lines:,} lines: {seconds:.2f} s, or {seconds * 1000 / ms['command']:.0f} commands")
    for thousands in range(1, 6):
        process(ROSEBOOK, "add", "Extra", "--count", "1000", "state=dead")
        process(ROSEBOOK, "rebuild")
        script(400)
        if thousands in (1, 5):
            print(f"One-shot command with {thousands},000 more NPCs: {in_turns({'': one_shot}, 11)['']:.0f} ms")
