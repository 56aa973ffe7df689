"""Timing jobs and whole processes, on a scratch copy of a campaign."""

import atexit
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from campaigns import FOLDER, campaign

ROSEBOOK = str(Path(sys.executable).with_name("rosebook"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
SCRATCH = FOLDER / f"scratch-{os.getpid()}"
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
# A child's peak memory starts from its parent's, so each command is started by a small go-between.
MEASURE = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


def process(*words):
    """The seconds and peak megabytes of one whole process."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", MEASURE, *map(str, words)], env=ENVIRONMENT, capture_output=True, cwd=SCRATCH
    )
    seconds, megabytes, status = map(float, done.stdout.split())
    assert status == 0 or "audit" in words, (words, done.stderr)
    return seconds, megabytes


def timed(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def in_turns(jobs, rounds):
    """Each job returns its seconds. The first round only warms up."""
    runs = [{name: job() for name, job in jobs.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(run[name] for run in runs[1:]) * 1000 for name in jobs}


def working_copy(entries, system="blue-rose"):
    source = campaign(entries, system)
    shutil.rmtree(SCRATCH, ignore_errors=True)
    SCRATCH.mkdir()
    path = shutil.copy(source, SCRATCH / "game.rosebook")
    os.sync()
    return path
