"""The ledger watches only those whom an entry may move, and must see all that a comparison of whole states does."""

import shutil
from pathlib import Path

import pytest
from planted_secrets import Game
from rosebook.core import Campaign
from rosebook.core.history.walk import END, START
from rosebook.core.rules.game import GAMES
from rosebook.events.common import SheetSet
from rosebook.projections.ledger import Watch, compare, concerns

FROZEN = sorted(Path(__file__).parents[1].glob("frozen/*.rosebook"))


def check_every_slot(campaign):
    walk, moved = campaign.view().timeline.walk(START, END), 0
    for slot in walk:
        before, watch = walk.state.copy(), Watch(walk.state, slot.events)
        walk.apply()
        seen = {(each.who, each.track) for each in watch.changes()}
        if any(isinstance(event, SheetSet) and "name" in event.keys for event in slot.events):
            continue  # a bond takes the new name, and no figure moves
        for change in compare(before, walk.state):
            assert (change.who, change.track) in seen, (slot.n, change)
            assert concerns(before, slot.events, change.who, before.untracked), (slot.n, change)
            moved += 1
    assert moved


@pytest.mark.parametrize("source", FROZEN, ids=lambda path: path.stem)
def test_every_change_of_a_frozen_campaign_is_seen(source):
    with Campaign.open(shutil.copy(source, "frozen.rosebook")) as campaign:
        check_every_slot(campaign)


@pytest.mark.parametrize("system", GAMES)
def test_every_change_of_random_play_is_seen(new_table, system):
    game = Game(new_table(system), 5)
    game.run(150)
    check_every_slot(game.table.campaign)
