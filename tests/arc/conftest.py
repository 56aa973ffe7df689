import pytest
from rosebook.events.common import StartSession
from rule_tests import Play, add


@pytest.fixture
def play():
    """The same session as `table`, for tests of the rules alone."""
    return Play("arc").given(
        add("Ila", creative=1, careful=2, concerted=1, weaponry=2, impose=1, blood=8, guts=6, damage_bonus=1),
        add("Oren", creative=1, careful=1, concerted=1, weaponry=1, observe=2, blood=7, guts=7, blood_mod=2),
        add("Witch", kind="npc", careful=2, physique=2, blood=12, guts=9, defense_bonus=1),
        StartSession(),
    )


@pytest.fixture
def table(new_table):
    """An ARC session under way. Ila is entry 2, Oren 3, the Witch 4, and the session 5."""
    table = new_table("arc")
    table.given("""
        add Ila creative=1 careful=2 concerted=1 weaponry=2 impose=1 blood=8 guts=6 damage_bonus=1
        add Oren creative=1 careful=1 concerted=1 weaponry=1 observe=2 blood=7 guts=7 blood_mod=2
        add Witch kind=npc careful=2 physique=2 blood=12 guts=9 defense_bonus=1
        session start
    """)
    return table
