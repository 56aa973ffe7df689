import random
import shlex
from contextlib import suppress

import click
import pytest
from blue_rose.moves import SETUP, move
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.core import Refusal


def played(table, lines):
    """The lines that the rules allowed, by entry."""
    kept = {}
    for line in lines:
        with suppress(Refusal, click.UsageError):
            kept[root.run(App(table.campaign), shlex.split(line)).data()["entry"]] = line
    return kept


@pytest.mark.parametrize("seed", range(12))
def test_undoing_an_entry_without_ripples_equals_never_having_typed_it(new_table, seed):
    rng, table = random.Random(seed), new_table()
    table.campaign._recorder.die = same_face = lambda sides: min(sides, 2 + seed % 4)
    table.given(SETUP)
    lines = played(table, [move(rng) for _ in range(80)])
    quiet = [
        n
        for n, line in lines.items()
        # Turns are stored as they were taken, so they would not fall the same way when typed again.
        if not line.startswith(("next", "encounter")) and played(table, [f"undo --dry-run {n}"])
        if not table.json(f"undo --dry-run {n}")["ripples"]
    ]
    mistake, fresh = rng.choice(quiet), new_table()
    table.given(f"undo {mistake}")
    fresh.campaign._recorder.die = same_face
    fresh.given(SETUP)
    fresh.given("\n".join(line for n, line in lines.items() if n != mistake))
    assert fresh.status() == table.status()
