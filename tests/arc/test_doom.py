"""The rules of the Doomsday Clock and its Omens."""

import pytest
from rosebook.events.arc import commands as c


@pytest.mark.parametrize(
    ("command", "moments", "minutes"),
    [
        (c.SetClock(minutes=240), 12, 30),
        (c.SetClock(minutes=150), 8, 30),
        (c.SetClock(minutes=420, sittings=2), 11, 60),
        (c.SetClock(minutes=720, sittings=3), 18, 60),
        (c.SetClock(sittings=5), 8, None),
        (c.SetClock(20, sittings=4), 20, None),
    ],
)
def test_the_clock_is_sized_from_the_plan(play, command, moments, minutes):
    assert play.given(command).table("moments", "advance_minutes") == (moments, minutes)


def test_every_face_of_an_omen(play):
    play.given(c.SetClock(20), c.AddOmen("Wells"))
    assert [play.when(c.AdvanceClock((face,))).result["lost"] for face in range(1, 7)] == [1, 1, 1, 1, 2, 2]
    assert "1 open Omen" in play.refused(c.AdvanceClock((5, 5)))
    play.given(c.ResolveOmen("well"))
    assert play.when(c.AdvanceClock()).result["moments"] == 11


def test_the_doom_arrives_at_zero(play):
    assert "not been set" in play.refused(c.AdvanceClock())
    play.given(c.SetClock(1), c.AddOmen("Wells"), c.AdvanceClock((6,)))
    assert play.hints() == ["The Doom arrives."]
    assert play.table("moments", "doom") == (0, True)
    assert "already" in play.refused(c.AdvanceClock())
