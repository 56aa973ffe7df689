"""Seeded campaigns that read like real ones, each with the script that plays it again.

    python campaigns.py FILE SYSTEM ENTRIES

The last release runs this file too, and so plays the same lines in its own format.
"""

import os
import random
import sys
from pathlib import Path

import click
from loaded_dice import Dice
from players import PLAYERS
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.cli.prompt.tokenizer import split
from rosebook.core import Campaign, Refusal

CORRECTION_RATE = 0.08  # of rolls that succeed or fail
NPCS_PER_ENTRY = 0.08
SYLLABLES = [start + vowel for start in "bdfghlmnprsvz" for vowel in "aeiou"]


class Narrator:
    """Types lines into a campaign, keeps those that were taken, and now and then corrects one."""

    def __init__(self, campaign, dice, rng):
        self.campaign, self.dice, self.rng = campaign, dice, rng
        self.app, self.entries, self.npcs = App(campaign), campaign.entries, 0
        self.script, self.names, self.groups = [], [], set()

    def __call__(self, line):
        """The result of a line, or None if it is refused."""
        result = self.type(line)
        if result and self.entries > 40 and result.get("success") is not None and self.rng.random() < CORRECTION_RATE:
            if self.rng.random() < 0.5:
                return self.type(f"amend {self.entries} --mod {self.rng.choice((-2, -1, 1, 2))}")
            self.type("undo")
            return self.type(line)
        return result

    def type(self, line):
        rolled = self.dice.rolled
        try:
            data = root.run(self.app, split(line)).data()
        except (Refusal, click.ClickException):
            self.dice.rolled = rolled  # the script leaves this line out, and must meet the same dice
            return None
        self.script.append(line)
        self.entries = data.get("entry") or self.entries
        return data.get("result", {})

    def new_name(self, npcs=1):
        """A name that nobody has, for so many NPCs."""
        number, base = len(self.names) * 7919, len(SYLLABLES)
        self.names.append("".join(SYLLABLES[number // base**place % base] for place in range(3)).title())
        self.npcs += npcs
        if npcs > 1:
            self.groups.add(self.names[-1])
        return self.names[-1]

    def needs_npcs(self):
        return self.npcs < NPCS_PER_ENTRY * self.entries

    def state(self):
        return self.campaign.state()


def generate(path, system, entries):
    draft, dice, rng = path.with_suffix(f".part{os.getpid()}"), Dice(), random.Random(1)
    with Campaign.create(draft, system, "The Long Road", die=dice) as new, new.batch():
        say = Narrator(new, dice, rng)
        for _ in PLAYERS[system](say, rng):
            if say.entries >= entries - 100:
                break
        while say.entries < entries:
            say("note 'The night is quiet'")
    path.with_suffix(".txt").write_text("\n".join(say.script))
    draft.rename(path)
    print(f"Made {path.name}: {say.entries:,} entries, {say.npcs:,} NPCs.", file=sys.stderr)


if __name__ == "__main__":
    generate(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
