"""The events that the ledger does not watch."""

import shutil
from pathlib import Path

from rosebook.core import Campaign
from rosebook.core.history.walk import END, START


def figures(state):
    sheets = {each.id: (state.tracks(each), state.looks(each)) for each in state.characters.values()}
    return sheets, {holder: dict(items) for holder, items in state.records.items.items()}


def test_an_untracked_event_moves_no_track_and_no_item(tmp_path):
    seen = set()
    for source in [
        Path(__file__).with_name("format-1.rosebook"),
        *Path(__file__).parents[1].glob("frozen/**/blue*.rosebook"),
    ]:
        with Campaign.open(shutil.copy(source, tmp_path)) as campaign:
            view = campaign.view()
            walk = view.timeline.walk(START, END)
            for slot in walk:
                state = walk.state.copy()
                for event in slot.events:
                    before = figures(state)
                    view.game.fold.evolve(state, [event])
                    if type(event) in state.untracked:
                        seen.add(type(event))
                        assert (figures(state), state.aim(event)[0]) == (before, ""), event
    assert seen == state.untracked
