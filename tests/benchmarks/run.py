"""`make bench`: today's code beside the last release and the peer.

    make bench BENCH="--sizes 5000 20000 --only search why"
    make bench BENCH="--sizes 5000 --profile search"

A figure is milliseconds of wall time, then of CPU time in brackets: the median of runs that take turns.
A command's start-up is its time on a campaign of 500 entries, which a long command's lead and growth leave aside.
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
stats.sort_stats("tottime").print_stats(25).sort_stats("cumtime").print_stats(45)
"""


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def times(figure):
    return f"{figure:,.2f}×"


class Bench:
    def __init__(self, asked, scratch):
        self.asked, self.sizes = asked, sorted(asked.sizes)
        self.new_copy = lambda code, size: Copy(code, asked.system, size, asked.cache, scratch, self.limit(code))
        self.copy = cache(self.new_copy)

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
        return partial(case.cost, self.copy(code, size))

    def one_shot(self, case):
        unit = cases.one_shots(self.asked.system)[0]
        jobs = self.jobs(case, self.sizes) | {"tiny": self.job(case, "today", TINY)}
        jobs |= {("unit", size): self.job(unit, "today", size) for size in self.sizes}
        costs = in_turns(jobs, self.asked.rounds, seconds=3 * self.asked.rounds)
        for size in self.sizes:
            ours, theirs, unit = (costs.get((code, size)) for code in ("today", "release", "unit"))
            own = self.seconds(ours)
            lead = times(self.seconds(theirs) / own) if theirs else ""
            ratios = (times(own / self.seconds(other)) for other in (costs["tiny"], unit))
            yield f"{size:,}", ours, f"{ours.megabytes:.0f}", theirs or "", lead, *ratios

    def with_a_crowd(self):
        plain, crowded = copies = [self.new_copy("today", self.sizes[0]) for _ in range(2)]
        (crowded.folder / "crowd.txt").write_text(cases.crowd())
        print(f"\nThe script that adds the crowd: {crowded.run(ROSEBOOK, 'play', 'crowd.txt')}")
        heading("With 2,000 subjects and 500 defined NPCs", "Name", "Without", "With", "Times as long")
        for copy in copies:  # both are then as far from their last snapshot
            copy.run(ROSEBOOK, "rebuild")
        for case in cases.one_shots(self.asked.system):
            costs = in_turns({copy: partial(case.cost, copy) for copy in copies}, 3 * self.asked.rounds, seconds=20)
            row(case.name, *costs.values(), times(self.seconds(costs[crowded]) / self.seconds(costs[plain])))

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
                lead = ("over " if theirs.stopped else "") + times(work["release"] / work["today"])
            if first:
                power = math.log(work["today"] / first) / math.log((size - TINY) / (self.sizes[0] - TINY))
                growth = times(10**power)
            first = first or work["today"]
            yield f"{size:,}", ours, f"{ours.megabytes:.0f}", theirs or "", lead, growth

    def beside_the_peer(self, size):
        from peer import Peer

        copy = self.copy("today", size)
        ours, peer = Campaign.open(copy.path), Peer(copy.folder)
        peer.fill(list(ours.view().story.events(0, ours.entries)))
        assert peer.rebuild() == ours.view().state
        append = partial(copy.run, sys.executable, HERE / "peer.py")
        append()  # compiles what it imports

        def prompt_line():
            with (copy.folder / "printed").open("w") as printed, redirect_stdout(printed):
                return timed(lambda: execute(App(ours), ["test", "Aria", "stealth", "--tn", "11"]))

        def fold():
            """The peer's job: one state from the whole log."""
            return ours.view().timeline.advance(ours.game.new_state(), 0, ours.entries)

        def undo(n):
            """The peer has no undo. It folds the log again without the entry's first event, and judges nothing."""
            version = len(list(ours.view().story.events(0, n - 1))) + 1
            return partial(timed, lambda: ours.undo(n, dry_run=True)), partial(timed, lambda: peer.rebuild(version))

        for label, own, other in (
            ("The state from the whole log", partial(timed, fold), partial(timed, peer.rebuild)),
            ("An old undo whose effect dies out", *undo(20)),
            ("An old undo whose effect never does", *undo(21)),
            ("One-shot command", partial(copy.run, ROSEBOOK, "damage", "Aria", "0"), append),
            ("A line at the prompt", prompt_line, partial(timed, peer.append)),
        ):
            costs = in_turns({"own": own, "other": other}, 2 * self.asked.rounds, seconds=20)
            row(label, f"{size:,}", *costs.values(), times(self.seconds(costs["other"]) / self.seconds(costs["own"])))
        ours.close()

    def run(self):
        system = self.asked.system
        columns = f"Growth from {TINY} entries", "In one-shot commands"
        self.table("One-shot commands", "one-shots", cases.one_shots(system), self.one_shot, *columns)
        self.table("Questions, asked again", "questions", cases.questions(system), self.one_shot, *columns)
        if self.wanted("crowd"):
            self.with_a_crowd()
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
    named = {case.name: case for case in cases.every_case("blue-rose")}
    parts = [*named, "one-shots", "questions", "crowd", "long", "peer", "terminal", "live", "slider"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=parts, metavar="NAME", help=", ".join(parts))
    parser.add_argument("--profile", choices=named, metavar="NAME", help="profile one command, at the largest size")
    parser.add_argument("--system", choices=cases.TYPICAL, default="blue-rose")
    parser.add_argument("--cache", type=Path, default=HERE.parents[1] / "build" / "bench", help="keeps the campaigns")
    parser.add_argument("--rounds", type=int, default=5, help="at most; slow commands get fewer")
    parser.add_argument("--limit", type=int, default=40, help="seconds for the release, and a tenth of today's")
    parser.add_argument("--cpu", action="store_true", help="compare by CPU time, on a busy machine")
    asked = parser.parse_args()
    for floor in ("cli", "core", "events", "projections"):
        compileall.compile_dir(HERE.parents[1] / floor, quiet=1)
    asked.cache = asked.cache.resolve()
    asked.cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=asked.cache) as scratch:
        bench = Bench(asked, scratch)
        if asked.profile:
            bench.profile(next(case for case in cases.every_case(asked.system) if case.name == asked.profile))
        else:
            bench.run()


if __name__ == "__main__":
    main()
