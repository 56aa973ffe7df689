"""An amendment changes what was typed, and nothing else."""

from pathlib import Path

import pytest
from rosebook.core.rules.game import GAMES
from rosebook.events.common import Add

HEALTH = {"blue-rose": "health", "arc": "blood", "redwood": "hp"}


@pytest.fixture(params=GAMES)
def party(new_table, request):
    """Aria and Kel, added by entry 2, and Kel hurt since. `party.key` is the game's word for health."""
    table = new_table(request.param)
    table.key = HEALTH[request.param]
    table.write = lambda *rows: Path("party.csv").write_text("\n".join((f"name,{table.key}", *rows)))
    table.write("Aria,30", "Kel,20")
    table.given(f"add --from party.csv\ndamage Kel 5 {'--to blood' if request.param == 'arc' else ''}")
    table.healths = lambda: {name: sheet[table.key] for name, sheet in table.status()["characters"].items()}
    return table


@pytest.mark.parametrize("rows", [("Aria,30", "Bram,10", "Kel,20"), ("Kel,20", "Bram,10", "Aria,30")])
def test_a_character_keeps_their_history_wherever_their_row_moves(party, rows):
    party.write(*rows)
    party.given("amend 2 add --from party.csv")
    assert party.healths() == {"Aria": 30, "Bram": 10, "Kel": 15}
    party.given("undo")
    assert party.healths() == {"Aria": 30, "Kel": 15}


def test_a_newcomer_does_not_inherit_from_one_who_is_left_out(party):
    party.write("Aria,30", "Bram,10")
    assert "could not stand after that: #3" in party.refused("amend 2 add --from party.csv")


def test_the_file_may_use_the_name_that_a_character_has_today(party):
    party.write("Kelrin,22", "Aria,30")
    party.given("set Kel name=Kelrin\namend 2 add --from party.csv")
    assert party.healths() == {"Aria": 30, "Kelrin": 17}


def test_one_of_several_is_amended_alone(party):
    party.given(f"amend 2 Kel {party.key}=25\namend 2 Aria name=Arya\namend 2 kel name=Kelrin")
    assert party.healths() == {"Arya": 30, "Kelrin": 20}
    assert "amend 2 Arya KEY=VALUE" in party.refused(f"amend 2 {party.key}=9")
    party.campaign.amend(2, Add("Kelrin", {party.key: 9}))
    assert party.healths() == {"Kelrin": 4}


def test_one_of_a_group_is_amended_alone(table):
    wolves = table.given("add Wolf --count 3 health=10")
    table.given(f"damage w2 1\ndamage w3 2\namend {wolves} w2 health=20\namend {wolves} w3 name=Fang")
    assert [table.sheet(name, "health") for name in ("Wolf 1", "Wolf 2", "Fang")] == [10, 19, 8]
    assert table.sheet("Fang", "kind") == "npc"


@pytest.mark.parametrize(("old", "new", "health"), [("=5", "+=5", 25), ("+=5", "=5", 5), ("+=5", "-=5", 15)])
def test_an_amended_key_replaces_every_form_of_itself(table, old, new, health):
    entry = table.given(f"damage Aria 10\nset Aria health{old} player=Sam")
    table.given(f"amend {entry} health{new}")
    assert table.sheet("Aria", "health", "player") == (health, "Sam")


@pytest.mark.parametrize("system", GAMES)
def test_a_new_title_keeps_the_date(new_table, system):
    table = new_table(system)
    table.given("session start Dusk --date 2025-11-02\namend 2 session start Dawn")
    assert (table.campaign.view().state.date, table.status()["title"]) == ("2025-11-02", "Dawn")
    table.given("amend 2 session start Dawn --date 2025-11-03")
    assert table.campaign.view().state.date == "2025-11-03"


def test_players_get_an_open_follow_up_without_the_secret_ones(table):
    def healths():
        return [table.campaign.view(players=players).sheet("Aria")["health"] for players in (False, True)]

    table.given("set Aria armor=4\nattack Bandit Aria --dice 6,6,6 --damage-dice 3,3")
    secret = table.given("stunt Bandit pierce-armor --secret")
    table.given("stunt Bandit mighty-blow --dice 6")
    assert healths() == [19, 21]
    assert "pierced" not in table.text("log --players")
    table.given(f"reveal {secret}")
    assert healths() == [19, 19]
    table.given(f"undo\nundo {secret}")
    assert healths() == [21, 21]
    table.given(f"redo\nundo {secret + 1}")
    assert healths() == [25, 27]
