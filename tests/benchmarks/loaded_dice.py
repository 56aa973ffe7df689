"""Dice that always fall the same way, so that a campaign's script plays as the campaign did.

python loaded_dice.py WORDS     runs a command on them
"""

import random


class Dice:
    def __init__(self):
        rng = random.Random(1)
        self.throws, self.rolled = [rng.random() for _ in range(20_011)], 0

    def __call__(self, sides):
        self.rolled += 1
        return int(self.throws[self.rolled % len(self.throws)] * sides) + 1


def load():
    """Make them the dice of every campaign that is opened: the command line has no option for it."""
    from rosebook.core import Campaign

    Campaign.open.__func__.__kwdefaults__["die"] = Dice()


if __name__ == "__main__":
    from rosebook.cli.main import main

    load()
    main()
