"""Seeded campaigns that read like real ones: sessions of scenes, tests, fights, stunts and corrections.

    python tests/benchmarks/campaigns.py 100000 [SYSTEM]    prints the path of a campaign of so many entries

Each is played once, through the real commands, and kept under build/bench/.
"""

import random
import shlex
import sys
from functools import lru_cache
from pathlib import Path

from players import PLAYERS
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.core import Campaign, Refusal

FOLDER = Path(__file__).parents[2] / "build" / "bench"
CORRECTION_RATE = 0.02


class Narrator:
    """Types lines into a campaign, and now and then corrects the last one."""

    def __init__(self, campaign, rng):
        self.campaign, self.rng, self.app = campaign, rng, App(campaign)
        self.entries = campaign.entries
        self.parsed = lru_cache(maxsize=None)(self.parse)

    def parse(self, line):
        context = root.parse(self.app, shlex.split(line))
        fields, remarks = context.command.typed(context)
        return context.command.build(fields), remarks

    def __call__(self, line):
        """The result of a line, or an empty one if the rules refuse it."""
        command, remarks = self.parsed(line)
        try:
            receipt = self.campaign.record(command, **remarks)
            self.entries = receipt.entry
            if (
                self.entries > 40
                and receipt.result.get("success") is not None
                and self.rng.random() < 4 * CORRECTION_RATE
            ):
                receipt = self.correct(command, receipt.entry)
                self.entries = receipt.entry
        except Refusal:
            return {}
        return receipt.result

    def correct(self, command, entry):
        if self.rng.random() < 0.5:
            return self.campaign.amend(entry, {"mod": self.rng.choice((-2, -1, 1, 2))})
        self.campaign.undo()
        return self.campaign.record(command)

    def state(self):
        return self.campaign._recorder.recent().state


def campaign(entries, system="blue-rose", seed=1):
    path = FOLDER / f"{system}-{entries}-{seed}.rosebook"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        draft, rng = path.with_suffix(".part"), random.Random(seed)
        draft.unlink(missing_ok=True)
        with (
            Campaign.create(draft, system, "The Long Road", die=lambda sides: rng.randint(1, sides)) as new,
            new.batch(),
        ):
            say = Narrator(new, rng)
            for _ in PLAYERS[system](say, rng):
                if say.entries >= entries:
                    break
        draft.rename(path)
    return path


if __name__ == "__main__":
    print(campaign(int(sys.argv[1]), *sys.argv[2:]))
