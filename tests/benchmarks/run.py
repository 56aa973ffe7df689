"""`make bench`: Rosebook beside its peer, then every command in every game at every size.

    make bench BENCH="--sizes 1000 100000 --only peer"

Each figure is the median of runs that take turns with those that they are compared to.
"""

import argparse
import os
import sys
from contextlib import redirect_stdout
from functools import partial

import peer
from players import HEROES, PLAYERS, TYPICAL
from rosebook.cli.framework.app import App
from rosebook.cli.prompt.tokenizer import split
from rosebook.cli.render.output import execute
from rosebook.core import Campaign
from rosebook.events.common import SetRule
from timing import ROSEBOOK, SCRATCH, in_turns, process, timed, working_copy


def undone_and_back(ours, entry):
    seconds = timed(lambda: ours.undo(entry).ripples)
    ours.redo()
    return seconds


def prompt_line(ours):
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        return timed(lambda: execute(App(ours), split("damage Aria 0")))


def beside_the_peer(entries):
    path, rounds = working_copy(entries), 3 if entries > 100_000 else 7
    ours = Campaign.open(path)
    peers = {kind: peer.Peer(SCRATCH, kind) for kind in peer.IDS}
    for each in peers.values():
        each.fill(ours.view().story.events(0, ours.entries))
        assert each.rebuild() == ours.view().state
    points = iter(range(entries // 3, 10 * entries, entries // 20 + 1))

    def peer_process(job):
        return lambda: process(sys.executable, peer.__file__, "tuned", job)[0]

    ms = in_turns(
        {
            "rebuild": lambda: timed(ours.rebuild),
            **{kind: partial(timed, each.rebuild) for kind, each in peers.items()},
            "rebuild process": lambda: process(ROSEBOOK, "rebuild")[0],
            "tuned process": peer_process("rebuild"),
            "past": lambda: timed(lambda: ours.view(next(points)).status()),
            "undo": lambda: undone_and_back(ours, 20),
            "undo, lasting": lambda: undone_and_back(ours, 21),
            "rule": lambda: timed(lambda: ours.insert(21, SetRule("tn-easy", 8), dry_run=True)),
        },
        rounds,
    )
    ms |= in_turns(
        {
            "command": lambda: process(ROSEBOOK, "damage", "Aria", "0")[0],
            "append": peer_process("append"),
            "bare": peer_process("bare"),
            "imports": lambda: process(sys.executable, "-c", "import click, msgspec, sqlite3, hashlib")[0],
        },
        31,
    )
    ms |= in_turns({"line": lambda: prompt_line(ours)}, 101)
    print(f"\n{entries:,} entries\n\n| | Rosebook | Compared with | Times as fast |\n|---|---|---|---|")
    for label, own, other, what in (
        ("Full rebuild, in process", "rebuild", "tuned", "tuned peer"),
        ("", "rebuild", "default", "default peer"),
        ("", "rebuild", "stripped", "stripped peer"),
        ("Full rebuild, whole process", "rebuild process", "tuned process", "tuned peer"),
        ("Undo of entry 20, whose effect dies out", "undo", "tuned", "tuned peer's rebuild"),
        ("Undo of entry 21, whose effect never does", "undo, lasting", "rebuild", "our own rebuild"),
        ("A house rule inserted there, so that every entry is judged", "rule", "rebuild", "our own rebuild"),
        ("State at a past point", "past", "tuned", "tuned peer's rebuild"),
        ("One-shot command, whole process", "command", "append", "tuned peer: open, load, append, print"),
        ("", "command", "bare", "tuned peer, with no state and no command line"),
        ("", "command", "imports", "importing click, msgspec, sqlite3 and hashlib"),
        ("A line at the prompt", "line", "append", "tuned peer's process"),
    ):
        print(f"| {label} | {ms[own]:,.1f} ms | {what}, {ms[other]:,.0f} ms | {ms[other] / ms[own]:,.2f} |", flush=True)


def every_command(system, sizes):
    hero, (action, follow_up, track) = HEROES[0], TYPICAL[system]
    quick = (
        action, follow_up, "undo", "redo", "note Onward", "status", "status --players", f"sheet {hero}",
        "status --at session:2", "log --last 10", "show 50", "replay --session 2", "recap --session 2",
        "stats --session 2", "undo --dry-run 20",
    )  # fmt: skip
    long = (
        "rebuild", "verify", "audit", "undo --dry-run 21", f"why {hero} {track}", "log", "search bells", "stats",
        "backup copy.db", "export --format jsonl -o out.jsonl", "import out.jsonl again.db",
        "export --format csv -o out.csv", "export --format sqlite -o out.db", "report --session 1-5 -o out.html",
    )  # fmt: skip
    cells = {line: [] for line in (*quick, *long)}
    for entries in sizes:
        working_copy(entries, system)
        runs = [{line: process(ROSEBOOK, *split(line)) for line in quick} for _ in range(5)]
        for line in quick:
            seconds, megabytes = sorted(run[line] for run in runs)[len(runs) // 2]
            cells[line].append(f"{seconds * 1000:,.0f} ms, {megabytes:.0f} MB")
        for line in long:
            seconds, megabytes = process(ROSEBOOK, *split(line))
            cells[line].append(f"{seconds:,.2f} s, {megabytes:.0f} MB")
    print(f"\n| {system} | {' | '.join(f'{size:,}' for size in sizes)} |\n|---|{'---|' * len(sizes)}")
    for line, row in cells.items():
        print(f"| `{line}` | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 100_000, 1_000_000])
    parser.add_argument("--only", nargs="+", choices=["peer", *PLAYERS], default=["peer", *PLAYERS])
    asked = parser.parse_args()
    for part in asked.only:
        for size in asked.sizes if part == "peer" else ():
            beside_the_peer(size)
        if part != "peer":
            every_command(part, asked.sizes)
