"""The rules of damage, falling and rest."""

import pytest
from rosebook.events.arc import commands as c
from rosebook.events.arc import events as e
from rosebook.events.common import SUBJECT_KEYS, SetRule
from rule_tests import add, set_keys

FALL = (c.Damage("Ila", "8", "blood"), c.Damage("Ila", "9", "blood"))


def approaches(play):
    return tuple(play.sheet("Ila", "approaches").values())


def test_a_track_stops_at_zero_and_the_other_still_takes_its_own(play):
    play.given(c.Damage("Ila", "50", "blood"), c.Damage("Ila", "2", "guts"))
    assert (play.sheet("Ila", "blood", "guts", "state"), approaches(play)) == ((0, 4, "standing"), (1, 2, 1))


@pytest.mark.parametrize(
    ("damage", "split", "left"),
    [
        ("1", {}, (1, 1, 1)),
        ("2", {}, (0, 1, 1)),
        ("3", {}, (0, 0, 1)),
        ("2", {"concerted": 1}, (1, 1, 0)),
        ("9", {}, (0, 0, 0)),
    ],
)
def test_approaches_wear_down_from_the_highest(play, damage, split, left):
    play.given(e.Damaged("Ila", "blood", 8), c.Damage("Ila", damage, "blood", split=split))
    assert (approaches(play), play.sheet("Ila", "state")) == (left, "standing" if any(left) else "fallen")


def test_a_split_must_fit(play):
    assert "does not reach" in play.refused(c.Damage("Ila", "1", "blood", split={"careful": 1}))
    play.given(e.Damaged("Ila", "blood", 8))
    assert "does not fit" in play.refused(c.Damage("Ila", "2", "blood", split={"creative": 2}))


@pytest.mark.parametrize(("rule", "state"), [("as-heroes", "fallen"), ("at-once", "dead")])
def test_someone_without_approaches_falls_only_to_damage(play, rule, state):
    play.given(SetRule("npc-death", rule), add("Rat", kind="npc", blood=1), c.Damage("Rat", "5", "blood"))
    assert play.sheet("Rat", "state") == "standing"
    assert play.given(c.Damage("Rat", "1", "blood")).sheet("Rat", "state") == state


@pytest.mark.parametrize("face", range(1, 7))
def test_living_takes_a_consequence(play, face):
    assert "fallen" in play.given(*FALL).refused(c.SkillCheck("Ila", "weaponry", "careful"))
    play.given(c.Fall("Ila", "live", (face,)))
    expected = ("dead", [], (0, 0, 0)) if face == 6 else ("standing", [face], (1, 2, 1))
    assert (*play.sheet("Ila", "state", "consequences"), approaches(play)) == expected


def test_repeats_are_rerolled(play):
    play.given(*FALL, c.Fall("Ila", "live", (2,)), *FALL, SetRule("dice", "table"))
    assert "--dice 2,N" in play.refused(c.Fall("Ila", "live", (2,)))
    assert "only after a repeat" in play.refused(c.Fall("Ila", "live", (3, 4)))
    assert play.when(c.Fall("Ila", "live", (2, 2, 4))).result["consequence"] == 4


def test_dying_leaves_xp_and_costs_a_moment(play):
    assert "has not fallen" in play.refused(c.Fall("Ila", "die"))
    play.given(c.SetClock(5), c.Bond("Oren", "Ila", "sacrifice"), c.Bond("Oren", "Ila", "harm"), *FALL)
    play.when(c.Fall("Ila", "die"))
    assert (play.sheet("Ila", "state"), play.sheet("Oren", "xp"), play.table("moments")) == ("dead", 18, 4)
    assert "dead" in play.refused(c.Rest("short", ("Ila",)))
    assert play.when(c.Rest("short")).result["rested"] == ["Oren"]


@pytest.mark.parametrize(
    ("rest", "after"),
    [
        (c.Rest("short", ("Oren",), dice=(2, 6)), (4, 7, 7, 7)),
        (c.Rest("long", ("Oren",), dice=(6, 5, 1, 2)), (13, 13, 3, 3)),
        (c.Rest("long", ("Oren",), blood=4, guts=3), (6, 7, 6, 7)),
        (c.Rest("long", ("Oren",), guts=1), (7, 7, 4, 7)),
    ],
)
def test_rests(play, rest, after):
    play.given(e.Damaged("Oren", "blood", 5), e.Damaged("Oren", "guts", 4), rest)
    assert play.sheet("Oren", "blood", "max_blood", "guts", "max_guts") == after


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (c.Rest("long", ("Ila",), blood=5, guts=3), "7 points"),
        (c.Rest("short", ("Ila",), blood=5), "long rest"),
        (c.Rest("short", dice=(1, 2)), "whose dice"),
        (c.Rest("long", ("Ila",), dice=(1, 2)), "takes 4"),
        (set_keys("Ila", blood=9, max_blood=8), "max_blood=9"),
        (set_keys("Ila", careful=4), "from 0 to 3"),
    ],
)
def test_refusals(play, command, words):
    assert words in play.refused(command)


@pytest.mark.parametrize(
    ("keys", "after"),
    [({"blood": 2}, (2, 8)), ({"blood": 12}, (12, 12)), ({"blood+": 9}, (8, 8)), ({"max_blood": 10}, (7, 10))],
)
def test_setting_blood(play, keys, after):
    play.given(e.Damaged("Ila", "blood", 3), set_keys("Ila", keys))
    assert play.sheet("Ila", "blood", "max_blood") == after


TEXTS = ("race", "background", "goals", "languages", "description", "notes")


def test_every_key_reaches_the_sheet(play):
    words = {"name": "Ada", "kind": "major", "player": "Sam", "state": "fallen", "presence": "present"}
    for key in (key for key in play.game.keys if key not in SUBJECT_KEYS):
        value = words.get(key, "Words" if key in TEXTS else 3)
        sheet = play.given(set_keys("@2", {key: value})).sheet("@2")
        assert (sheet | sheet["approaches"] | sheet["skills"])[key] == value, key
