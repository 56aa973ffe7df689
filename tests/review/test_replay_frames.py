"""The work that the report and the statistics skip never shows in them."""

import json
import re
from bisect import bisect
from itertools import count
from pathlib import Path

import pytest
from planted_secrets import Game
from rosebook.cli.pages import replay_pool, report
from rosebook.cli.pages.replay_frames import FrameRecorder
from rosebook.core.reports.fold_inputs import profile_for, record_of
from rosebook.core.rules.game import GAMES
from rosebook.projections.review.stats import StatsFold
from rosebook.projections.review.stats_profile import StatsProfile
from support import Table, shell

SEEDS = 2


def steps(campaign, options):
    """What each step of both histories shows: its entry, kind, text and place, and the card of each who is there."""
    shell(f"report {options} --force -o page.html", campaign)
    data = json.loads(re.search(r'id="frames">(.*)</script>', Path("page.html").read_text("utf-8"))[1])
    pool = data.pop("pool")
    for history, frames in data.items():
        for step, entry in enumerate(frames["entries"]):
            cards = {
                id: [pool[line[2 * bisect(line[::2], step) - 1]] for line in frames["cards"][id] if line[0] <= step]
                for id in pool[frames["casts"][step]].replace("*", "").split()
            }
            yield history, entry, [pool[frames[part][step]] for part in ("genres", "texts", "places")], cards


def render_everything_afresh(monkeypatch):
    fresh = count()
    monkeypatch.setattr(report, "settled", lambda *_: set())
    monkeypatch.setattr(replay_pool, "_key", lambda _: next(fresh))
    monkeypatch.setattr(FrameRecorder, "_in_step", property(lambda _: False, lambda *_: None), raising=False)


@pytest.fixture(params=[(system, seed) for system in GAMES for seed in range(SEEDS)], ids=str)
def campaign(request):
    """Random play, with secrets, reveals and corrections near and far."""
    system, seed = request.param
    table = Table(Path("random.rosebook"), system, seed)
    game = Game(table, seed)
    with table.campaign.batch():
        for _ in range(40):
            game.step()
        for _ in range(120):  # few corrections reach into these, so the two histories mostly agree there
            game.play(game.rng.choices(("{move}", "{move} --secret", "undo"), (20, 1, 1))[0])
    with table.campaign:
        yield table.campaign


@pytest.mark.parametrize("options", ["", "--narrator"])
def test_a_report_is_the_same_when_everything_is_rendered_afresh(campaign, options, monkeypatch):
    quick = list(steps(campaign, options))
    render_everything_afresh(monkeypatch)
    for (*shown, cards), (*expected, fresh) in zip(quick, steps(campaign, options), strict=True):
        assert shown == expected
        # Which idle NPCs linger on the page follows the corrected history, where that is copied.
        for id in cards.keys() & fresh.keys():
            assert "".join(cards[id]) == "".join(fresh[id]), shown


def test_a_report_is_the_same_however_small_the_parts_of_its_script(campaign, monkeypatch):
    whole = list(steps(campaign, ""))
    monkeypatch.setattr(replay_pool, "_AT_ONCE", 3)
    assert list(steps(campaign, "")) == whole


@pytest.mark.parametrize("options", ["", "--narrator"])
def test_a_report_is_the_same_when_idle_follow_ups_are_played_again(options, monkeypatch):
    table = Table(Path("stunts.rosebook"), "blue-rose", 0)
    table.given("""
        add Aria
        test Aria dexterity --tn 5 --dice 6,6,6
        stunt Aria efficient-search
        stunt Aria speedy-search
        test Aria dexterity --tn 5 --dice 6,6,6
        stunt Aria efficient-search
        stunt Aria speedy-search
        undo
    """)
    with table.campaign as campaign:
        view = campaign.view()
        assert [n for n in range(1, view.head) if report.is_idle(view, view.entry(n))][:2] == [4, 5]
        quick = list(steps(campaign, options))
        render_everything_afresh(monkeypatch)
        assert quick == list(steps(campaign, options))


@pytest.mark.parametrize("players", [False, True])
def test_the_statistics_are_the_same_when_every_entry_is_read_in_full(campaign, players, monkeypatch):
    quick, view = campaign.stats(players=players), campaign.view(players=players)
    monkeypatch.setattr(StatsProfile, "counts_any", lambda *_: True)
    fold, replayer = StatsFold(profile_for(view.game), view), view.replayer()
    for entry in replayer.corrected(*view.span(None)):
        fold.see(record_of(entry), replayer.state)
    assert quick == fold.finish(replayer.state)
    assert quick.party.tests
