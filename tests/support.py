"""Driving Rosebook as a user does, within the test's own process."""

import doctest
import io
import json
import random
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from datetime import datetime

from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.cli.render.output import execute
from rosebook.core import Campaign


def fixed_clock():
    return datetime.fromisoformat("2026-03-14T19:30:00+00:00")


def seeded_die(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


def shell(line, campaign=None):
    """Run one line in the current folder. Returns the exit status, standard output and standard error."""
    app = App(campaign, clock=fixed_clock)
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = execute(app, shlex.split(line, comments=True) if isinstance(line, str) else line)
    if campaign is None:
        app.close()
    return status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()


class Table:
    """One campaign, for tests that read as given, when, then."""

    def __init__(self, path, system="blue-rose", seed=1, durable=False):
        self.path = path
        self.campaign = Campaign.create(path, system, "Test", die=seeded_die(seed), clock=fixed_clock)
        if not durable:  # waiting for the disk would be most of a test's time
            self.campaign._log.db.query("PRAGMA synchronous = OFF")

    def given(self, lines):
        """Record each line. Returns the number of the last entry."""
        with self.campaign.batch():
            for line in filter(None, map(str.strip, lines.splitlines())):
                root.run(App(self.campaign), shlex.split(line))
        return self.campaign.entries

    def json(self, line, status=0):
        got, out, err = shell(f"--json {line}", self.campaign)
        assert got == status, err or out
        return json.loads(out)

    def when(self, line):
        """Record one line, and return its result."""
        return self.json(line)["result"]

    def text(self, line, status=0):
        got, out, err = shell(line, self.campaign)
        assert got == status, err or out
        return out

    def refused(self, line):
        """The error of a line that must fail and record nothing."""
        before = self.campaign.seal
        status, out, err = shell(line, self.campaign)
        assert status in (1, 2), out
        assert self.campaign.seal == before
        return " ".join(err.split())

    def sheet(self, name, *keys):
        """A sheet, one of its values, or a tuple of several."""
        sheet = self.campaign.view().sheet(name)
        return sheet if not keys else sheet[keys[0]] if len(keys) == 1 else tuple(sheet[key] for key in keys)

    def status(self):
        return self.campaign.view().status()

    def findings(self):
        return [(finding.entry, finding.kind) for finding in self.campaign.audit().findings]


def replayed(transcript):
    """The transcript with each `$ rosebook` line's real output. Where `...` matches, the text stays as written."""
    parts = []
    for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE):
        assert line.startswith("rosebook "), f"not a rosebook command: {line}"
        _, out, err = shell(line.removeprefix("rosebook "))
        matches = doctest.OutputChecker().check_output(expected, out + err, doctest.ELLIPSIS)
        parts.append(f"$ {line}\n{expected if matches else out + err}")
    return "".join(parts)
