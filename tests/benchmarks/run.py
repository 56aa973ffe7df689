"""`make bench`: today's code beside the first release and the peer, with each goal met or missed.

    make bench BENCH="--sizes 5000 20000 --only search why"
    make bench BENCH="--sizes 5000 --profile search"

A figure is milliseconds of wall time, then of CPU time in brackets: the median of runs that take turns.
A command's start-up is its time on a campaign of 500 entries, of which a long command's goals take no account.
"""

import argparse
import compileall
import math
import shlex
import subprocess
import sys
from contextlib import redirect_stdout
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import cases
from rosebook.cli.framework.app import App
from rosebook.cli.render.output import execute
from rosebook.core import Campaign
from timing import HERE, ROSEBOOK, Copy, Failed, in_turns, timed

TINY = 500  # entries
MOST_GROWTH = 12  # for ten times the entries
MOST_ONE_SHOT_GROWTH = 1.1  # from the tiny campaign, which allows for noise
PROFILE = """
import cProfile, gc, pstats, sys
gc.set_threshold(100_000)
with cProfile.Profile() as profile:
    import loaded_dice
    from rosebook.cli.framework.app import App
    from rosebook.cli.render.output import execute
    if "play" in sys.argv:
        loaded_dice.load()
    execute(App(), sys.argv[1:])
stats = pstats.Stats(profile, stream=sys.stderr)
stats.sort_stats("tottime").print_stats(25).sort_stats("cumtime").print_stats("rosebook", 45)
"""


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def verdict(figure, at_least=0, at_most=0):
    met = figure >= at_least if at_least else figure <= at_most
    goal = f", {'met' if met else 'MISSED'} ({at_least or at_most:g})" if at_least or at_most else ""
    return f"{figure:,.2f}×{goal}"


class Bench:
    def __init__(self, asked, scratch):
        self.asked, self.sizes = asked, sorted(asked.sizes)
        self.copy = cache(
            lambda code, size, maker=None: Copy(code, asked.system, size, asked.cache, scratch, self.limit(code), maker)
        )

    def limit(self, code):
        return self.asked.limit if code == "release" else 10 * self.asked.limit

    def seconds(self, cost):
        return cost.cpu if self.asked.cpu else cost.wall

    def wanted(self, *names):
        return not self.asked.only or bool(set(names) & set(self.asked.only))

    def table(self, title, group, listed, cells, *columns):
        listed = [case for case in listed if self.wanted(case.name, group)]
        if listed:
            heading(title, "Name", "Entries", "Today", "MB", "Release", "Times as fast", *columns)
        for case in listed:
            try:
                for each in cells(case):
                    row(case.name, *each)
            except Failed as failure:
                row(case.name, f"FAILED: {failure}")

    def jobs(self, case, sizes):
        codes = ("today", "release") if case.released else ("today",)
        return {(code, size): self.job(case, code, size) for size in sizes for code in codes}

    def job(self, case, code, size):
        copy = self.copy(code, size, "release") if case.same_file and code == "today" else self.copy(code, size)
        return partial(case.cost, copy)

    def one_shot(self, case):
        jobs = self.jobs(case, self.sizes) | {"tiny": self.job(case, "today", TINY)}
        if case.one_shots:
            unit = cases.one_shots(self.asked.system)[0]
            jobs |= {("unit", size): partial(unit.cost, self.copy("today", size)) for size in self.sizes}
        costs = in_turns(jobs, self.asked.rounds, seconds=self.asked.rounds / 2)
        for size in self.sizes:
            ours, theirs, unit = (costs.get((code, size)) for code in ("today", "release", "unit"))
            own = self.seconds(ours)
            lead = verdict(self.seconds(theirs) / own, case.times_release) if theirs else ""
            growth = verdict(own / self.seconds(costs["tiny"]), at_most=MOST_ONE_SHOT_GROWTH if theirs else 0)
            units = verdict(own / self.seconds(unit), at_most=case.one_shots) if unit else ""
            yield f"{size:,}", ours, f"{ours.megabytes:.0f}", theirs or "", lead, growth, units

    def long_one(self, case):
        start_up, first = in_turns(self.jobs(case, [TINY]), 3, seconds=1), None
        for size in self.sizes:
            costs = in_turns(self.jobs(case, [size]), self.asked.rounds, seconds=self.asked.rounds / 2)
            work = {
                code: max(self.seconds(cost) - self.seconds(start_up[code, TINY]), 0.001)
                for (code, _), cost in costs.items()
            }
            ours, theirs, lead, growth = costs["today", size], costs.get(("release", size)), "", ""
            if theirs:
                lead = verdict(work["release"] / work["today"], case.times_release)
                lead = f"over {lead.replace('MISSED', 'unknown')}" if theirs.stopped else lead
            if first:
                power = math.log(work["today"] / first) / math.log((size - TINY) / (self.sizes[0] - TINY))
                growth = verdict(10**power, at_most=MOST_GROWTH)
            first = first or work["today"]
            yield f"{size:,}", ours, f"{ours.megabytes:.0f}", theirs or "", lead, growth

    def beside_the_peer(self, size):
        from peer import Peer

        copy = self.copy("today", size)
        ours, peer = Campaign.open(copy.path), Peer(copy.folder)
        peer.fill(list(ours.view().story.events(0, ours.entries)))
        assert peer.rebuild() == ours.view().state
        process = partial(copy.run, sys.executable, HERE / "peer.py")
        process("append")  # compiles what it imports

        def prompt_line():
            with (copy.folder / "printed").open("w") as printed, redirect_stdout(printed):
                return timed(lambda: execute(App(ours), ["test", "Aria", "stealth", "--tn", "11"]))

        def fold():
            """The peer's job: one state from the whole log. A full rebuild adds the players' and writes snapshots."""
            return ours.view().timeline.advance(ours.game.new_state(), 0, ours.entries)

        events = peer.read()
        shared = partial(timed, lambda: ours.game.fold.evolve(ours.game.new_state(), events))
        append = partial(process, "append")
        for label, own, other, goal in (
            ("The state from the whole log", partial(timed, fold), partial(timed, peer.rebuild), 3),
            ("The fold alone, which both run", shared, partial(timed, peer.rebuild), 0),
            ("Full rebuild, in process", partial(timed, ours.rebuild), partial(timed, peer.rebuild), 3),
            ("Full rebuild, whole process", partial(copy.run, ROSEBOOK, "rebuild"), partial(process, "rebuild"), 0),
            ("One-shot command", partial(copy.run, ROSEBOOK, "damage", "Aria", "0"), append, 1),
            ("A line at the prompt, against the peer's process", prompt_line, append, 10),
        ):
            costs = in_turns({"own": own, "other": other}, 2 * self.asked.rounds)
            lead = self.seconds(costs["other"]) / self.seconds(costs["own"])
            row(label, f"{size:,}", *costs.values(), verdict(lead, goal))
        ours.close()

    def run(self):
        system = self.asked.system
        columns = f"Growth from {TINY} entries", "In one-shot commands"
        self.table("One-shot commands", "one-shots", cases.one_shots(system), self.one_shot, *columns)
        title = f"Long commands, start-up aside. The release is stopped after {self.asked.limit} s of CPU time."
        self.table(title, "long", cases.long_ones(system), self.long_one, "For ten times the entries")
        if system != "blue-rose":
            return
        if self.wanted("peer"):
            heading("Beside the peer", "Work", "Entries", "Today", "Peer", "Times as fast")
            for size in self.sizes:
                self.beside_the_peer(size)
        for name, size in (("terminal", self.sizes[-1]), ("live", self.sizes[-1]), ("slider", self.sizes[0])):
            if self.wanted(name):
                print(f"\n{name.title()}, at {size:,} entries\n", flush=True)
                import_module(name).measure(self.copy("today", size))

    def profile(self, case):
        copy = self.copy("today", self.sizes[-1])
        case.prepare(copy)
        words, environment = shlex.split(case.line), copy.environment | {"PYTHONPATH": str(HERE)}
        command = [sys.executable, "-c", PROFILE, *words]
        print(subprocess.run(command, env=environment, cwd=copy.folder, capture_output=True, text=True).stderr)


def main():
    named = {case.name: case for case in (*cases.one_shots("blue-rose"), *cases.long_ones("blue-rose"))}
    parts = [*named, "one-shots", "long", "peer", "terminal", "live", "slider"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=parts, metavar="NAME", help=", ".join(parts))
    parser.add_argument("--profile", choices=named, metavar="NAME", help="profile one command, at the largest size")
    parser.add_argument("--system", choices=cases.TYPICAL, default="blue-rose")
    parser.add_argument("--cache", type=Path, default=HERE.parents[1] / "build" / "bench", help="keeps the campaigns")
    parser.add_argument("--rounds", type=int, default=5, help="at most; slow commands get fewer")
    parser.add_argument("--limit", type=int, default=40, help="seconds for the release, and a tenth of today's")
    parser.add_argument("--cpu", action="store_true", help="judge goals by CPU time, on a busy machine")
    asked = parser.parse_args()
    for floor in ("cli", "core", "events", "projections"):
        compileall.compile_dir(HERE.parents[1] / floor, quiet=1)
    asked.cache = asked.cache.resolve()
    asked.cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=asked.cache) as scratch:
        bench = Bench(asked, scratch)
        if asked.profile:
            listed = (*cases.one_shots(asked.system), *cases.long_ones(asked.system))
            bench.profile(next(case for case in listed if case.name == asked.profile))
        else:
            bench.run()


if __name__ == "__main__":
    main()
