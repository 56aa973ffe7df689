"""As played, a correction that reaches far back starts from a copy of the state, and must end as a whole fold does."""

import pytest
from planted_secrets import Game
from rosebook.core.history import recent_states
from rosebook.core.queries import played_state
from rosebook.core.rules.game import GAMES


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("system", GAMES)
def test_copies_of_the_state_change_nothing_that_is_told(new_table, monkeypatch, system, players):
    game = Game(new_table(system), 4)
    game.run(200)

    def told(**settings):
        for name, value in settings.items():
            monkeypatch.setattr(played_state, name, value)
        return [entry.summary() for entry in game.table.campaign.view(as_played=True, players=players).replay()]

    without = told(MOST_COPIES=0)
    monkeypatch.setattr(recent_states, "KEPT", 1)
    assert told(MOST_COPIES=100, COPY_EVERY=3) == without
