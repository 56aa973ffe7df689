"""The work that the replay's frames skip never shows in the page."""

from itertools import count
from pathlib import Path

import pytest
from rosebook.cli.pages.replay_frames import Pool
from rosebook.core.reports.fold_inputs import profile_for
from rosebook.core.rules.game import GAMES, load
from support import shell


@pytest.mark.parametrize("system", GAMES)
def test_a_report_is_the_same_when_everything_is_rendered_afresh(system, monkeypatch):
    shell(f"demo --system {system}")
    shell("report --narrator -o quick.html")
    fresh = count()
    monkeypatch.setattr(type(profile_for(load(system))), "sheet_inputs", lambda *_: next(fresh))
    monkeypatch.setattr(Pool, "step", lambda pool, *entry: pool.add(pool.macros.step(*entry)))
    shell("report --narrator -o slow.html")
    assert Path("quick.html").read_bytes() == Path("slow.html").read_bytes()
