"""The rules of stress, HP and conditions."""

import pytest
from rosebook.events.common import SUBJECT_KEYS
from rosebook.events.redwood import commands as c
from rosebook.events.redwood import events as e
from rule_tests import set_keys


@pytest.mark.parametrize(
    ("rolls", "after"),
    [((10, 2), (12, False, 10)), ((10, 3), (12, True, 9)), ((10, 3, 4), (12, True, 5)), ((10, 10, 9), (12, True, 0))],
)
def test_stress_past_the_limit_comes_off_hp_past_armour(play, rolls, after):
    play.given(set_keys("Puka", armor=5), *(c.Exert("Puka", dice=(face,)) for face in rolls))
    assert play.sheet("Puka", "stress", "broken", "hp") == after
    assert play.sheet("Puka", "state") == ("standing" if after[2] else "dying")
    assert play.given(c.Rest()).sheet("Puka", "stress", "broken", "hp") == (0, False, after[2])


def test_the_broken_take_it_all_as_damage_even_after_a_refund(play):
    play.given(e.Exerted("Puka", 10), e.Exerted("Puka", 3), set_keys("Puka", {"stress-": 5}), c.Exert("Puka", total=2))
    assert play.sheet("Puka", "stress", "hp") == (7, 7)


@pytest.mark.parametrize(("edge", "stress"), [("advantage", 3), ("disadvantage", 8)])
def test_the_better_exertion_is_the_lower(play, edge, stress):
    exertion = play.when(c.Exert("Puka", dice=(8, 3), **{edge: 1}))
    assert (exertion.events, exertion.result["exerted"]) == ([e.Exerted(play.id("Puka"), stress)], stress)


@pytest.mark.parametrize(("face", "state"), [(8, "dying"), (9, "dead")])
def test_the_dying_test_their_fortune_instead_of_exerting(play, face, state):
    assert "not dying" in play.refused(c.Fortune("Puka", or_die=True))
    assert "fortune Puka --or-die" in play.given(c.Damage("Puka", "10")).refused(c.Exert("Puka"))
    assert play.given(c.Fortune("Puka", or_die=True, dice=(face,))).sheet("Puka", "state") == state


def test_healing_raises_the_dying_but_not_the_dead(play):
    assert play.given(c.Damage("Tor", "40")).sheet("Tor", "hp", "conditions") == (0, ["dying"])
    play.given(c.Heal("Tor", "99"), c.Damage("Tor", "3"), c.Damage("Tor", "1d6", (1, 4), advantage=1, penetrating=True))
    assert play.sheet("Tor", "hp", "state", "conditions") == (8, "standing", [])
    assert "dead" in play.given(c.Die("Tor")).refused(c.Heal("Tor", "1"))


def test_conditions_come_and_go(play):
    play.given(
        c.AddCondition("Puka", "impaired", "quick"),
        c.AddCondition("Puka", "imp", "grit"),
        c.AddCondition("Puka", "blinded"),
    )
    assert play.sheet("Puka", "conditions", "speed") == (["impaired quick", "impaired grit", "blinded"], 5)
    assert "already" in play.refused(c.AddCondition("Puka", "blinded"))
    assert "Which attribute" in play.refused(c.AddCondition("Puka", "enhanced"))
    play.given(c.RemoveCondition("Puka", "impaired"), c.RemoveCondition("Puka", "blinded"))
    assert play.sheet("Puka", "conditions", "speed") == ([], 10)
    assert "is not drained" in play.refused(c.RemoveCondition("Puka", "drained"))


def test_a_sheet_that_is_set_crosses_thresholds(play):
    assert play.given(set_keys("Puka", hp=0)).sheet("Puka", "state") == "dying"
    play.given(set_keys("Puka", {"hp+": 50}))
    assert play.sheet("Puka", "state", "hp", "max_hp") == ("standing", 10, 10)
    assert "limit" in play.refused(set_keys("Puka", stress=13))


TEXTS = ("race", "background", "goals", "languages", "description", "notes")


def test_every_key_reaches_the_sheet(play):
    typed = {"name": "Ada", "kind": "major", "player": "Sam", "state": "dead", "weapon": "d4", "broken": True}
    typed |= {"presence": "present", **dict.fromkeys(TEXTS, "Words")}
    lists = {"skills": ("Lore 2", {"Lore": 2}), "conditions": ("drained", ["drained"])}
    for key in (key for key in play.game.keys if key not in SUBJECT_KEYS):
        value, shown = lists.get(key) or (typed.get(key, 3), typed.get(key, 3))
        sheet = play.given(set_keys("@2", {key: value})).sheet("@2")
        assert (sheet | sheet["attributes"])[key] == shown, key
