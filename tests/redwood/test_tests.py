"""Tests of every kind, attacks, and their follow-ups."""

import pytest
from rosebook.events.redwood.commands import Test


def expected(face, tn, disaster=20):
    if not 1 <= tn <= 20:
        return "success" if tn > 20 else "failure"
    if face >= disaster:
        return "critical-failure"
    return ["success", "critical-success", "failure"][(face >= tn) + (face > tn)]


@pytest.mark.parametrize(("conditions", "disaster"), [("none", 20), ("drained", 18)])
def test_every_face_against_every_tn(table, conditions, disaster):
    table.given(f"set Puka conditions={conditions}")
    with table.campaign.batch():
        for tn in range(-1, 23):
            for face in range(1, 21):
                result = table.campaign.record(Test("Puka", "quick", dice=(face,), difficulty=tn - 10)).result
                kept = face if 1 <= tn <= 20 else None
                assert (result["tn"], result["kept"], result["grade"]) == (tn, kept, expected(face, tn, disaster))


@pytest.mark.parametrize("edge", ["advantage", "disadvantage"])
def test_every_pair_of_faces(table, edge):
    worst_first = [*range(20, 10, -1), *range(1, 11)]
    with table.campaign.batch():
        for pair in ((a, b) for a in range(1, 21) for b in range(1, 21)):
            kept = table.campaign.record(Test("Puka", "quick", dice=pair, **{edge: 3})).result["kept"]
            assert kept == (max if edge == "advantage" else min)(pair, key=worst_first.index)


@pytest.mark.parametrize(
    ("condition", "test", "dice", "kept"),
    [
        ("impaired quick", "quick", "3,15", 15),
        ("impaired quick", "grit", "3", 3),
        ("impaired quick", "quick --advantage", "3", 3),
        ("impaired quick", "quick --aid Tor --advantage", "3,15", 3),
        ("enhanced wits", "wits", "15,3", 3),
        ("drained", "spirit", "3,15", 15),
        ("exhausted", "grit", "3,15", 15),
        ("exhausted", "quick", "3,15", 15),
        ("exhausted", "wits", "3", 3),
        ("wounded", "wits", "3", 3),
    ],
)
def test_conditions_are_netted_with_the_rest(table, condition, test, dice, kept):
    table.given(f"condition add Puka {condition}")
    assert table.when(f"test Puka {test} --dice {dice}")["kept"] == kept


@pytest.mark.parametrize(
    ("given", "line", "words"),
    [
        ("", "test Puka quick --advantage --dice 3", "2 d20s, with advantage"),
        ("", "test Puka quick --dice 3,4", "one d20"),
        ("", "test Puka quick --dice 21", "cannot show 21"),
        ("", "test Puka sneaking", "--skill"),
        ("", "test Puka quick --skill lore", "skills+="),
        ("", "test Puka quick --aid Puka", "cannot aid"),
        ("", "test Puka quick --vs Puka", "both sides"),
        ("", "test Puka quick --vs-dice 3", "no opponent"),
        ("", "exert Puka --reroll", "no test in this scene"),
        ("", "exert Puka --reroll-dice 4", "--reroll"),
        ("", "attack Puka Bear grit --dice 12 --damage-dice 4", "takes 2, as it is critical"),
        ("", "attack Puka Bear grit --dice 19 --damage-dice 9", "cannot show 9"),
        ("test Puka quick --dice 3", "exert Puka --reroll", "succeeds as it is"),
        ("test Puka quick --dice 20", "cost Puka", "critical failure"),
        ("test Puka quick --difficulty -10", "exert Puka --reroll", "never succeed"),
        ("test Puka quick --dice 15\ncost Puka", "exert Puka --reroll", "succeeds as it is"),
        ("condition add Puka blinded", "test Puka quick --defend", "cannot defend"),
        ("condition add Puka deafened", "exert Puka --for spell", "supernatural"),
        ("condition add Puka dying", "test Puka quick", "dying"),
        ("rule dice table", "test Puka quick", "--dice"),
        ("rule dice table", "attack Puka Bear grit --total 3", "--damage-dice"),
        ("rule dice table\ntest Puka quick --dice 15", "exert Puka --reroll --dice 3", "--reroll-dice"),
    ],
)
def test_refusals(table, given, line, words):
    table.given(given)
    assert words in table.refused(line)


@pytest.mark.parametrize(
    ("dice", "winner"),
    [((9, 4), "Puka"), ((4, 11), "Bear"), ((2, 12), "Puka"), ((11, 1), "Bear"), ((5, 5), None), ((15, 19), None)],
)
def test_the_highest_success_wins(table, dice, winner):
    assert table.when(f"test Puka quick --vs Bear --dice {dice[0]} --vs-dice {dice[1]}")["winner"] == winner


@pytest.mark.parametrize(
    ("opponent", "tn"),
    [
        ("--vs Bear", 11),
        ("--vs Bear --vs-skill maul", 13),
        ("--vs Bear --vs-skilled", 13),
        ("--vs-difficulty 0", 7),
        ("--vs-difficulty 3 --vs-skilled", 12),
        ("--vs Tor --vs-attribute grit", 14),
    ],
)
def test_an_opponents_tn(table, opponent, tn):
    assert table.when(f"test Puka quick {opponent}")["vs"]["tn"] == tn


def test_either_side_can_reroll(table):
    table.given("test Puka quick --vs Tor --dice 4 --vs-dice 15")
    assert table.when("exert Tor --reroll --dice 2 --reroll-dice 9")["winner"] == "Tor"


def test_the_lowest_tn_rolls_for_a_group(table):
    assert table.when("group quick --dice 3")["by"] == "Puka"
    result = table.when("group quick --skill sneaking --aid Puka --dice 14,15")
    assert (result["by"], result["tn"], result["kept"]) == ("Tor", 11, 14)
    assert table.when("exert Tor --reroll --reroll-dice 19,11")["grade"] == "critical-success"
    assert table.sheet("Puka", "marks") == {}


def test_marks_stay_for_a_cost_and_go_with_an_improvement(table):
    table.given("test Puka quick --skill sneaking --dice 15")
    assert table.when("cost Puka")["success"]
    table.given("test Puka quick --skill sneaking --dice 20")
    assert table.when("session end")["marks"] == {"Puka": {"Sneaking": 2}}
    table.given("improve Puka sneak")
    assert table.sheet("Puka", "marks", "skills") == ({}, {"Sneaking": 3})


@pytest.mark.parametrize(
    ("condition", "attack", "damage"),
    [
        ("wounded", "--dice 5 --damage-dice 6", 4),
        ("wounded", "--dice 5 --damage-dice 1", 0),
        ("wounded", "--dice 13 --damage-dice 6", 0),
        ("wounded", "--dice 12 --damage-dice 6,3", 9),
        ("wounded", "--dice 12 --with 2d6+1 --damage-dice 1,2,3", 7),
        ("wounded", "--total 5 --damage 7 --damage-mod 1", 6),
        ("wounded", "--dice 5 --damage-disadvantage --damage-dice 8,5 --penetrating", 5),
        ("vulnerable fire", "--type Fire --dice 19,5 --damage-dice 3,7", 5),
        ("vulnerable fire", "--dice 5 --damage-dice 3", 1),
        ("resistant", "--dice 4,5 --damage-dice 3,7", 1),
        ("blinded", "--dice 19,12 --damage-dice 1,2,3,4", 7),
        ("deafened", "--dice 19,5 --damage-dice 8,1", 6),
    ],
)
def test_attacks(table, condition, attack, damage):
    table.given(f"condition add Bear {condition}")
    assert table.when(f"attack Puka Bear grit {attack}")["damage"] == damage
    assert table.sheet("Bear", "hp") == 30 - damage


@pytest.mark.parametrize(
    ("follow_up", "damage"),
    [("cost Puka", 4), ("exert Puka --reroll --reroll-dice 12 --damage-dice 2,3", 5), ("cost Puka --damage 9", 7)],
)
def test_a_miss_can_become_a_hit_and_a_miss_again(table, follow_up, damage):
    table.given("attack Puka Bear grit --dice 15 --damage-dice 6")
    assert table.when(follow_up)["damage"] == damage
    table.given("undo")
    assert (table.sheet("Bear", "hp"), table.findings()) == (30, [])


def test_an_attack_is_judged_again_on_its_dice_when_a_condition_goes(table):
    condition = table.given("condition add Bear vulnerable")
    table.given(f"attack Puka Bear grit --dice 5,19 --damage-dice 3,7\nundo --rejudge {condition}")
    assert (table.sheet("Bear", "hp"), table.findings()) == (29, [])


def test_players_see_no_npc_numbers(table):
    table.given("attack Puka Bear grit --dice 5 --damage-dice 6\ntest Puka quick --vs Bear --dice 2 --vs-dice 3")
    table.given("test Puka quick --vs-difficulty 4 --dice 2 --vs-dice 3")
    seen = table.text("log --players --last 3")
    assert [word for word in ("armour", "11", "Difficulty", "26") if word in seen] == []
    assert "Bear wins" in seen
