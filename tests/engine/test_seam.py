"""What must hold of the games alike, since they share one engine."""

import json
import random
import runpy
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from rosebook.cli.framework import registry
from rosebook.core import Campaign
from rosebook.core.rules import game as games
from rosebook.core.rules.common import rules_for
from rosebook.core.wording.phrasing import wording_of
from rosebook.events import common, corrections
from rosebook.events.base import Command, declared, followed
from support import shell

TESTS = Path(__file__).parent.parent
EACH = pytest.mark.parametrize("system", ["arc", "redwood"])


@pytest.mark.parametrize("system", games.GAMES)
def test_a_campaign_loads_only_its_own_game(new_table, system):
    new_table(system)
    script = (
        "import sys; from rosebook.cli.framework.app import App; from rosebook.cli.render.output import execute\n"
        "for line in ('add Ann', 'heal Ann 1' + sys.argv[1], 'undo', 'status', 'log', 'audit'):\n"
        "    assert not execute(App(), line.split())\n"
        "print(*sys.modules)"
    )
    more = " --to blood" * (system == "arc")
    done = subprocess.run([sys.executable, "-c", script, more], capture_output=True, text=True, check=True)
    loaded = {part for module in done.stdout.splitlines()[-1].split() for part in module.split(".")}
    assert loaded & set(games.GAMES.values()) == {games.GAMES[system]}


@EACH
def test_each_command_of_another_game_names_one_of_this(new_table, system):
    table, own = new_table(system), registry.game_commands(system)
    here = {*registry.modules(own.menu), *registry.modules(registry.COMMON)}
    for name in {name for other in games.GAMES for name in registry.modules(registry.game_commands(other).menu)} - here:
        error = table.refused(f"{name} Ann")
        assert f"plays {own.title}" in error
        assert f"`rosebook {own.nearest[name]}`" in error
        assert own.nearest[name].split()[0] in here


@pytest.mark.parametrize("system", games.GAMES)
def test_every_command_and_event_has_wording_and_a_handler(system):
    game = games.load(system)
    assert set(game.words()) == {*game.commands, *game.events}
    assert set(game.fold.handlers) == {*common.EVENTS, *game.events}
    for kind in (*common.COMMANDS, *common.EVENTS, *declared(Command, corrections)):
        assert wording_of(game, kind) is not None
    for kind in {*common.COMMANDS, *game.commands} - {common.Begin}:
        assert kind in rules_for(game, kind).deciders


def test_the_clock_is_handed_in():
    evening = datetime.fromisoformat("1999-12-31T23:30:00-08:00")
    with Campaign.create("old.rosebook", clock=lambda: evening) as campaign:
        entry = campaign.record(common.StartSession(date="yesterday")).told
    assert (entry.time, entry.command.date) == ("1999-12-31T23:30:00-08:00", "1999-12-30")


@EACH
def test_random_play_is_judged_the_same_again(new_table, system):
    moves, rng = runpy.run_path(str(TESTS / system / "moves.py")), random.Random(5)
    table = new_table(system)
    table.given(moves["SETUP"])
    statuses, announced = set(), set()
    for _ in range(300):
        status, out, _ = shell("--json " + moves["move"](rng), table.campaign)
        statuses.add(status)
        if not status and (ripples := json.loads(out).get("ripples")):
            # A late follow-up changes an earlier action, and so what was rolled in between. Its answer says so.
            assert followed(table.campaign.asked(table.campaign.entries))
            announced |= {(each["entry"], "ripple") for each in ripples}
    assert statuses == {0, 1}
    assert set(table.findings()) <= announced
    before = table.status()
    table.campaign.rebuild()
    assert table.status() == before
    assert len(table.json("replay --players")["entries"]) == table.campaign.entries


@EACH
def test_the_demo_mends_a_mistake_with_a_ripple(system):
    status, out, _ = shell(f"demo --system {system}")
    assert status == 0
    assert "Judged again on the same dice, 1 entry" in out
    assert shell("audit")[0] == 0
