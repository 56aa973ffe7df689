"""Dice notation, and faces as people type them."""

import random
import re
from contextlib import suppress

import pytest
from rosebook.core import Refusal
from rosebook.core.rules import dice_notation
from rosebook.core.rules.ruling import Ruling
from rosebook.events.entry import Modifier, Rolled


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("4d6k3", "1,2,3,4", 9),
        ("2d20k", "4,17", 17),
        ("4d6d1", "5,1,6,2", 13),
        ("4d6dl2", "5,1,6,2", 11),
        ("4d6dh", "5,1,6,2", 8),
        ("d%", "73", 73),
        ("d%", "00", 100),
        ("2d10", "0,7", 17),
        ("d66", "3,5", 35),
        ("d66", "35", 35),
        ("2d66kh", "3541", 41),
        ("3d6", "335", 11),
        ("d8+2d4", "812", 11),
        ("(2d6+1)/2", "3,5", 4),
        ("2d6+1/2", "3,5", 8),
        ("2d6x10", "35", 80),
        ("'3 × (d4 - 3) ÷ 2'", "2", -2),
        ("10-(d4-1)", "3", 8),
        ("10-2*(d4-d6)", "3,1", 6),
        ("d6 + -1", "3", 2),
    ],
)
def test_a_roll_comes_to(table, expression, faces, total):
    assert table.when(f"roll {expression} --dice {faces}")["total"] == total
    assert table.findings() == []


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("d6--3", "Cannot read"),
        ("(2d6", "Cannot read"),
        ("2d6+wil", "Cannot read"),
        ("2d6 3 goblins", "Cannot read"),
        ("2d6 d8", "Cannot read"),
        ("4d6 k3", "Cannot read"),
        ("3d6keeper", "Cannot read"),
        ("2d6 trap secret", "--secret"),
        ("2d6/0", "divide by zero"),
        ("6/(d6-3)", "divide by zero"),
        ("1000000*1000000", "too much"),
        ("2d6d2", "Cannot drop 2 of 2"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1001d66", "1,000 dice"),
        ("2d10 --dice 35", "gives 1 face"),
        ("2d6 --dice 37", "cannot show 7"),
        ("d6 --dice 0", "cannot show 0"),
        ("d66 --dice 7,1", "cannot show 7"),
    ],
)
def test_a_roll_is_refused(table, typed, says):
    assert says in table.refused(f"roll {typed}")


def test_words_after_the_dice_are_the_reason(table):
    assert table.text("roll 3d6 + 1 keeper of the keys --dice 1,2,3") == (
        "#6 3d6 + 1 (keeper of the keys): 1 2 3 +1 = 7.\n"
    )
    table.given("roll d20 the ambush --by Bandit")
    assert "ambush" not in table.text("log --players")


def test_faces_are_stored_spelled_out(new_table):
    table = new_table("redwood")
    table.given("add Puka grit=14 hp=9 weapon=2d6\nadd Bear kind=npc hp=20")
    entry = table.given("attack Puka Bear grit --dice 12 --damage-dice 12")
    command = table.campaign.view().entry(entry).command
    assert (command.dice, command.damage_dice, table.sheet("Bear", "hp")) == ((12,), (1, 2), 17)


def test_formulas_serve_damage_healing_and_weapons(table):
    table.given("set Aria weapons='Maul: bludgeon (2d6+1)/2' strength=0\nset Bandit armor=0")
    assert table.when("damage Aria 2d6*2 --dice 23 --penetrating")["damage"] == 10
    assert table.when("heal Aria 3d4k2 --dice 143")["healing"] == 7
    assert table.when("attack Aria Bandit --dice 654 --damage-dice 35")["damage"] == 4


def test_a_name_takes_the_value_that_the_game_gives():
    ruling = Ruling(None, 1)
    throw = ruling.throw("a", "2d6+Wil", (3, 5), values=lambda name: Modifier(2, name))
    assert (throw.total, throw.modifiers) == (10, [Modifier(2, "wil")])
    throw = ruling.throw("b", "(d6-dex)*2", (3,), values=lambda name: Modifier(-1, name, of="@2"))
    assert (throw.total, throw.modifiers[0].working, throw.modifiers[0].of) == (8, "(3-(-1))×2", "@2")


@pytest.mark.parametrize(("typed", "total"), [((), 10), ((9,), 10), ((40,), 41), ((3, 5), 36)])
def test_a_stored_d66_stays_one_die(typed, total):
    ruling = Ruling(None, 1, dice={"roll": Rolled(66, (9,), typed=True)})
    assert ruling.throw("roll", "d66+1", typed).total == total


def formula(rng, depth=0):
    if depth > 3 or rng.random() < 0.4:
        return rng.choice(["d4", "2d6", "3d8k2", "d%", "d66", str(rng.randint(0, 9))])
    text = formula(rng, depth + 1) + rng.choice("+-*/") + formula(rng, depth + 1)
    return f"({text})" if rng.random() < 0.5 else text


def test_any_formula_comes_to_what_python_makes_of_it():
    rng, rolled = random.Random(1), 0
    highest = {"d4": "4", "2d6": "12", "3d8k2": "16", "d%": "100", "d66": "66", "/": "//"}
    for _ in range(2000):
        with suppress(Refusal):
            total = Ruling(None, 1, lambda sides: sides).throw("roll", text := formula(rng)).total
            assert total == eval(re.sub("|".join(highest), lambda found: highest[found[0]], text)), text
            rolled += 1
    assert rolled > 1000


def test_any_text_is_rolled_or_refused():
    rng, rolled = random.Random(2), 0
    pieces = [*"0123669dddkhl%()+-*/x[] ", "d66", "wil", "999999", "×", "é"]
    for _ in range(20_000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 7)))
        with suppress(Refusal):
            expression, _ = dice_notation.with_reason(text)
            typed = tuple(rng.choices((0, 1, 6, 35, 335), k=rng.randint(0, 2)))
            Ruling(None, 1, lambda sides: sides).throw("roll", expression, typed)
            rolled += 1
    assert rolled > 300
