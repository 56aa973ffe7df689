"""The rules of tests of every kind, attacks, and their follow-ups."""

import pytest
from rosebook.events.common import SetRule
from rosebook.events.redwood import commands as c
from rule_tests import set_keys

REROLL = c.Exert("Puka", reroll=True)
OWN_DICE = SetRule("dice", "table")


def roll(attribute="quick", **fields):
    return c.Test("Puka", attribute, **fields)


def attack(**fields):
    return c.Attack("Puka", "Bear", "grit", **fields)


def expected(face, tn, disaster=20):
    if not 1 <= tn <= 20:
        return "success" if tn > 20 else "failure"
    if face >= disaster:
        return "critical-failure"
    return ["success", "critical-success", "failure"][(face >= tn) + (face > tn)]


@pytest.mark.parametrize(("conditions", "disaster"), [("none", 20), ("drained", 18)])
def test_every_face_against_every_tn(play, conditions, disaster):
    play.given(set_keys("Puka", conditions=conditions))
    for tn in range(-1, 23):
        for face in range(1, 21):
            result = play.when(roll(dice=(face,), difficulty=tn - 10)).result
            kept = face if 1 <= tn <= 20 else None
            assert (result["tn"], result["kept"], result["grade"]) == (tn, kept, expected(face, tn, disaster))


@pytest.mark.parametrize("edge", ["advantage", "disadvantage"])
def test_every_pair_of_faces(play, edge):
    worst_first = [*range(20, 10, -1), *range(1, 11)]
    for pair in ((a, b) for a in range(1, 21) for b in range(1, 21)):
        kept = play.when(roll(dice=pair, **{edge: 3})).result["kept"]
        assert kept == (max if edge == "advantage" else min)(pair, key=worst_first.index)


@pytest.mark.parametrize(
    ("condition", "command", "kept"),
    [
        ("impaired quick", roll(dice=(3, 15)), 15),
        ("impaired quick", roll("grit", dice=(3,)), 3),
        ("impaired quick", roll(advantage=1, dice=(3,)), 3),
        ("impaired quick", roll(aid=("Tor",), advantage=1, dice=(3, 15)), 3),
        ("enhanced wits", roll("wits", dice=(15, 3)), 3),
        ("drained", roll("spirit", dice=(3, 15)), 15),
        ("exhausted", roll("grit", dice=(3, 15)), 15),
        ("exhausted", roll(dice=(3, 15)), 15),
        ("exhausted", roll("wits", dice=(3,)), 3),
        ("wounded", roll("wits", dice=(3,)), 3),
    ],
)
def test_conditions_are_netted_with_the_rest(play, condition, command, kept):
    play.given(c.AddCondition("Puka", *condition.split()))
    assert play.when(command).result["kept"] == kept


@pytest.mark.parametrize(
    ("given", "command", "words"),
    [
        ([], roll(advantage=1, dice=(3,)), "2 d20s, with advantage"),
        ([], roll(dice=(3, 4)), "one d20"),
        ([], roll(dice=(21,)), "cannot show 21"),
        ([], roll("sneaking"), "--skill"),
        ([], roll(skill="lore"), "skills+="),
        ([], roll(aid=("Puka",)), "cannot aid"),
        ([], roll(vs="Puka"), "both sides"),
        ([], roll(vs_dice=(3,)), "no opponent"),
        ([], REROLL, "no test in this scene"),
        ([], c.Exert("Puka", reroll_dice=(4,)), "--reroll"),
        ([], attack(dice=(12,), damage_dice=(4,)), "takes 2, as it is critical"),
        ([], attack(dice=(19,), damage_dice=(9,)), "cannot show 9"),
        ([roll(dice=(3,))], REROLL, "succeeds as it is"),
        ([roll(dice=(20,))], c.Cost("Puka"), "critical failure"),
        ([roll(difficulty=-10)], REROLL, "never succeed"),
        ([roll(dice=(15,)), c.Cost("Puka")], REROLL, "succeeds as it is"),
        ([c.AddCondition("Puka", "blinded")], roll(defend=True), "cannot defend"),
        ([c.AddCondition("Puka", "deafened")], c.Exert("Puka", "spell"), "supernatural"),
        ([c.AddCondition("Puka", "dying")], roll(), "dying"),
        ([OWN_DICE], roll(), "--dice"),
        ([OWN_DICE], attack(total=3), "--damage-dice"),
        ([OWN_DICE, roll(dice=(15,))], c.Exert("Puka", reroll=True, dice=(3,)), "--reroll-dice"),
    ],
)
def test_refusals(play, given, command, words):
    assert words in play.given(*given).refused(command)


@pytest.mark.parametrize(
    ("dice", "winner"),
    [((9, 4), "Puka"), ((4, 11), "Bear"), ((2, 12), "Puka"), ((11, 1), "Bear"), ((5, 5), None), ((15, 19), None)],
)
def test_the_highest_success_wins(play, dice, winner):
    assert play.when(roll(vs="Bear", dice=dice[:1], vs_dice=dice[1:])).result["winner"] == winner


@pytest.mark.parametrize(
    ("command", "tn"),
    [
        (roll(vs="Bear"), 11),
        (roll(vs="Bear", vs_skill="maul"), 13),
        (roll(vs="Bear", vs_skilled=True), 13),
        (roll(vs_difficulty=0), 7),
        (roll(vs_difficulty=3, vs_skilled=True), 12),
        (roll(vs="Tor", vs_attribute="grit"), 14),
    ],
)
def test_an_opponents_tn(play, command, tn):
    assert play.when(command).result["vs"]["tn"] == tn


def test_either_side_can_reroll(play):
    play.given(roll(vs="Tor", dice=(4,), vs_dice=(15,)))
    assert play.when(c.Exert("Tor", reroll=True, dice=(2,), reroll_dice=(9,))).result["winner"] == "Tor"


def test_the_lowest_tn_rolls_for_a_group(play):
    assert play.when(c.GroupTest("quick", dice=(3,))).result["by"] == "Puka"
    result = play.when(c.GroupTest("quick", skill="sneaking", aid=("Puka",), dice=(14, 15))).result
    assert (result["by"], result["tn"], result["kept"]) == ("Tor", 11, 14)
    assert play.when(c.Exert("Tor", reroll=True, reroll_dice=(19, 11))).result["grade"] == "critical-success"
    assert play.sheet("Puka", "marks") == {}


@pytest.mark.parametrize(
    ("condition", "command", "damage"),
    [
        ("wounded", attack(dice=(5,), damage_dice=(6,)), 4),
        ("wounded", attack(dice=(5,), damage_dice=(1,)), 0),
        ("wounded", attack(dice=(13,), damage_dice=(6,)), 0),
        ("wounded", attack(dice=(12,), damage_dice=(6, 3)), 9),
        ("wounded", attack(dice=(12,), weapon="2d6+1", damage_dice=(1, 2, 3)), 7),
        ("wounded", attack(total=5, called_damage=7, damage_mod=1), 6),
        ("wounded", attack(dice=(5,), damage_disadvantage=1, damage_dice=(8, 5), penetrating=True), 5),
        ("vulnerable fire", attack(harm="Fire", dice=(19, 5), damage_dice=(3, 7)), 5),
        ("vulnerable fire", attack(dice=(5,), damage_dice=(3,)), 1),
        ("resistant", attack(dice=(4, 5), damage_dice=(3, 7)), 1),
        ("blinded", attack(dice=(19, 12), damage_dice=(1, 2, 3, 4)), 7),
        ("deafened", attack(dice=(19, 5), damage_dice=(8, 1)), 6),
    ],
)
def test_attacks(play, condition, command, damage):
    play.given(c.AddCondition("Bear", *condition.split()))
    assert play.when(command).result["damage"] == damage
    assert play.sheet("Bear", "hp") == 30 - damage
