"""Timing jobs and whole processes, by today's code and by the last release, each on a scratch copy of its campaign."""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
RELEASE = "2f75d59"
ROSEBOOK = str(Path(sys.executable).with_name("rosebook"))
USER_FOLDERS = ("CONFIG", "DATA", "CACHE", "STATE")
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}
# A child's peak memory starts from its parent's, so each command is started by a small go-between.
MEASURE = """
import os, resource, sys, time
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[1]),) * 2)
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, "printed", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)]
_, status, used = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ, file_actions=quiet), 0)
wall, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
print(wall, cpu, used.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Failed(Exception):
    """A command that did not succeed has no time."""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0
    stopped: bool = False  # at the time limit

    def __str__(self):
        return f"{'over ' if self.stopped else ''}{self.wall * 1000:,.1f} ({self.cpu * 1000:,.1f})"


def timed(job):
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    return Cost(time.perf_counter() - wall, time.process_time() - cpu)


def in_turns(jobs, rounds, seconds=4):
    """The median cost of each job. They take turns for so many rounds, or until the seconds are spent."""
    runs, end = [], time.perf_counter() + seconds
    while len(runs) < rounds and (not runs or time.perf_counter() < end):
        runs.append({name: job() for name, job in jobs.items()})
    return {name: Cost(*map(statistics.median, zip(*(run[name] for run in runs), strict=True))) for name in jobs}


def unpacked_release(cache):
    folder = cache / f"release-{RELEASE}"
    if not folder.exists():
        archive = ["git", "archive", "--prefix=rosebook/", RELEASE, "cli", "core", "events", "projections"]
        draft, tar = mkdtemp(dir=cache), subprocess.check_output(archive, cwd=HERE.parents[1])
        subprocess.run(["tar", "-x", "-C", draft], input=tar, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", draft], check=True)
        os.rename(draft, folder)
    return folder


class Copy:
    """A scratch folder that holds one campaign, and the code that made it and is run on it: `today` or `release`."""

    def __init__(self, code, system, entries, cache, scratch, limit):
        self.system, self.limit, self.folder = system, limit, Path(mkdtemp(dir=scratch))
        self.environment = ENVIRONMENT | {f"XDG_{name}_HOME": str(self.folder / name) for name in USER_FOLDERS}
        if code == "release":
            self.environment["PYTHONPATH"] = str(unpacked_release(cache))
        source = cache / f"{system}-{entries}-{RELEASE if code == 'release' else code}.rosebook"
        if not source.exists():
            generate = [sys.executable, HERE / "campaigns.py", source, system, str(entries)]
            subprocess.run(generate, env=self.environment, check=True)
        self.path = shutil.copy(source, self.folder / "game.rosebook")
        shutil.copy(source.with_suffix(".txt"), self.folder / "script.txt")
        self.run(ROSEBOOK, "rebuild")  # the cached campaign may hold the snapshots of an older fold

    def clear_outputs(self):
        for path in self.folder.glob("out*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def run(self, *words):
        measure = [sys.executable, "-S", "-c", MEASURE, str(self.limit), *map(str, words)]
        done = subprocess.run(measure, env=self.environment, capture_output=True, text=True, cwd=self.folder)
        *figures, status = map(float, done.stdout.split())
        stopped = -status in (signal.SIGXCPU, signal.SIGKILL)
        findings = "audit" in words and not done.stderr
        if status and not (stopped or findings):
            raise Failed(" ".join(done.stderr.split())[-140:])
        return Cost(*figures, stopped)
