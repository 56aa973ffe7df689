"""The rules of usage dice."""

import pytest
from rosebook.events.redwood import commands as c

SIZES = [20, 12, 10, 8, 6, 4, 0]


@pytest.mark.parametrize("sides", SIZES[:-1])
def test_every_face_of_every_usage_die(play, sides):
    for face in range(1, sides + 1):
        play.given(c.AddUsage("Oil", sides), c.RollUsage("oil", dice=(face,)))
        assert play.table("usage") == {"Oil": SIZES[SIZES.index(sides) + (face <= 2)]}
    assert "cannot show" in play.refused(c.RollUsage("Oil", dice=(sides + 1,)))


@pytest.mark.parametrize(("edge", "sides"), [("advantage", 6), ("disadvantage", 4)])
def test_usage_with_an_edge(play, edge, sides):
    play.given(c.AddUsage("Lamp oil", 6))
    assert play.when(c.RollUsage("oil", dice=(1, 5), **{edge: 1})).result["sides"] == sides
