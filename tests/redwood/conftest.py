import pytest
from rosebook.events.common import StartSession
from rule_tests import Play, add


@pytest.fixture
def play():
    """The same session as `table`, for tests of the rules alone."""
    return Play("redwood").given(
        add(
            "Puka",
            quick=10,
            grit=12,
            wits=10,
            spirit=9,
            shine=8,
            skills="Sneaking 2",
            hp=10,
            stress_limit=12,
            weapon="d8",
        ),
        add("Tor", quick=11, grit=14, hp=14, stress_limit=10, armor=1),
        add("Bear", kind="npc", difficulty=4, hp=30, armor=2, skills="Mauling"),
        StartSession(),
    )


@pytest.fixture
def table(new_table):
    """A Redwood session under way. Puka is entry 2, Tor 3, the Bear 4, and the session 5."""
    table = new_table("redwood")
    table.given("""
        add Puka quick=10 grit=12 wits=10 spirit=9 shine=8 skills="Sneaking 2" hp=10 stress_limit=12 weapon=d8
        add Tor quick=11 grit=14 hp=14 stress_limit=10 armor=1
        add Bear kind=npc difficulty=4 hp=30 armor=2 skills=Mauling
        session start
    """)
    return table
