"""One cast and one fight: as a `Play` to test rules, and as a `Table` to test lines and corrections."""

import pytest
from rosebook.core.rules import common
from rosebook.core.rules.ruling import Ruling
from rosebook.events.base import followed
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import StartSession
from rule_tests import Play, add


@pytest.fixture
def play():
    """A session under way. Aria is entry 2, Kel 3, the Bandit 4, and the session 5."""
    play = Play("blue-rose").given(
        add("Aria", level=3, health=30, dex=3, con=2, wil=1, str=2, fig=2, focuses="Stealth, Heavy Blades",
            weapons="heavy blade"),
        add("Kel", level=2, health=20, int=2, per=2, wil=1, focuses="Seeing, Healing", weapons="bow", armor="light"),
        add("Bandit", kind="npc", health=25, defense=12, armor="medium", weapons="axe", fig=1, str=1),
        StartSession(),
    )  # fmt: skip
    yield play
    assert_decided_the_same_again(play)


def assert_decided_the_same_again(play):
    """What the audit asks of a file: each entry, from its own dice alone, comes to the events that it has."""
    state = play.game.new_state()
    for entry in play.entries:
        if entry.command:
            later = (each for each in play.entries if each.command and followed(each.command) == entry.n)
            follow_ups = [(each.n, each.command) for each in later if play.game.revises(each.command)]
            ruling = Ruling(state, entry.n, None, entry.dice, follow_ups)
            common.decide(play.game, ruling, entry.command)
            assert (ruling.events, ruling.objections, ruling.guessed) == (entry.events, [], False)
        play.game.fold.evolve(state, entry.events)


@pytest.fixture
def fight(play):
    """Round 1, on Aria's turn. Kel comes next, and then the Bandit."""
    dice = {"Aria": (6, 5, 4), "Kel": (5, 4, 3), "Bandit": (1, 2, 3)}
    return play.given(c.StartEncounter(tuple(dice), tuple(c.Initiative((name,), dice[name]) for name in dice)))


@pytest.fixture
def table(table):
    """Whatever a test plays without correcting it must leave the audit clean."""
    yield table
    assert table.findings() == []


@pytest.fixture
def fight_table(table):
    table.given("encounter start Aria Kel Bandit --dice Aria=6,5,4 --dice Kel=5,4,3 --dice Bandit=1,2,3")
    return table
