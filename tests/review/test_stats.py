from collections import Counter
from itertools import product

import pytest
from rosebook.projections.review import luck


def aria(table, options=""):
    return table.json(f"stats {options}")["characters"]["Aria"]


@pytest.mark.parametrize(("count", "sides"), [(1, 20), (3, 6), (5, 4)])
def test_the_odds_are_those_of_every_throw_counted(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert luck.fair(count, sides) == pytest.approx({total: n / sides**count for total, n in totals.items()})
    assert (luck.at_least(count, count, sides), luck.at_least(count * sides + 1, count, sides)) == (1, 0)


def test_the_normal_curve_takes_over_smoothly(monkeypatch):
    exact = [luck.at_most(total, 400, 6) for total in range(1300, 1500, 20)]
    monkeypatch.setattr(luck, "MOST_EXACT", 399)
    assert [luck.at_most.__wrapped__(total, 400, 6) for total in range(1300, 1500, 20)] == pytest.approx(
        exact, abs=1e-3
    )


def test_successes_stand_beside_their_exact_odds(table):
    table.given("test Aria dex --tn 14 --dice 4,5,3\ntest Aria dex --tn 21 --dice 1,2,3\ntest Aria dex --dice 1,2,3")
    row = aria(table)
    assert (row["tests"], row["judged"], row["successes"], row["success_rate"]) == (3, 2, 1, 0.5)
    assert row["odds"] == {"tries": 2, "passed": 1, "expected": round(1 / 2 + 1 / 216, 4)}


def test_a_called_out_total_is_a_test_but_no_throw(table):
    table.given("test Aria dex --tn 11 --total 25")
    row = aria(table)
    assert (row["tests"], row["successes"], row["called_out"], row["odds"]["tries"], row["dice"]) == (1, 1, 1, 0, {})


def test_a_reroll_counts_both_throws_each_with_its_own_origin(table):
    table.given("test Aria dex --tn 14 --dice 1,1,1\nconviction spend Aria reroll")
    row = aria(table)
    assert (row["tests"], row["odds"]["tries"], row["odds"]["expected"], row["conviction_spent"]) == (1, 2, 1, 1)
    assert (row["dice"]["typed"]["totals"], row["dice"]["rolled"]["throws"]) == ({"3": 1}, 1)


def test_an_opposed_test_has_dice_but_no_odds(table):
    table.given("test Aria dex --vs Kel per --dice 4,4,5 --vs-dice 1,2,3")
    row = aria(table)
    assert (row["successes"], row["odds"]["tries"], row["dice"]["typed"]["throws"]) == (1, 0, 1)


@pytest.mark.parametrize(
    ("throws", "words"),
    [
        (["1,1,1"] * 9, "too few rolls to tell"),
        (["1,1,1"] * 10, "Very unlucky: fair dice do this badly less than 1 time in a million."),
        (["3,3,3"] * 11, "A little unlucky: fair dice do this badly 1 time in 19."),
        (["3,3,4", "3,4,4"] * 5, "Ordinary"),
        (["4,4,5"] * 10, "Very lucky: fair dice do this well"),
    ],
)
def test_it_says_how_unusual_the_dice_were(table, throws, words):
    table.given("\n".join(f"test Aria dex --dice {faces}" for faces in throws))
    assert words in table.text("stats --who Aria")


def test_stunts_and_damage_follow_corrections(table):
    table.given("""
        attack Aria Bandit --dice 5,5,4 --damage-dice 3,3
        stunt Aria mighty-blow --dice 4
        stunt Aria defensive-stance
        undo
        damage Aria 7
    """)
    row = aria(table)
    assert (row["stunt_points_earned"], row["stunt_points_spent"], row["favourites"]) == (4, 2, {"Mighty Blow": 1})
    assert (row["damage_dealt"], row["damage_taken"]) == (3 + 3 + 2 + 4 - 5, 7)
    assert aria(table, "--at 9 --as-played")["stunt_points_spent"] == 2
    assert aria(table, "--at 8 --as-played")["stunt_points_spent"] == 4


def test_players_get_no_total_that_shows_armour_or_defense(table):
    table.given("attack Aria Bandit --dice 6,5,4 --damage-dice 3,3\nattack Bandit Aria --dice 6,5,4 --damage-dice 2,2")
    stats = table.json("stats --players")
    assert list(stats["characters"]) == ["Aria", "Kel"]
    assert (stats["party"]["damage_dealt"], stats["party"]["damage_taken"], stats["party"]["odds"]["tries"]) == (
        8,
        5,
        0,
    )
    assert "Players do not see Bandit's numbers" in table.refused("stats --players --who Bandit")


def test_a_roll_belongs_to_its_session_and_to_whoever_played_then(table):
    table.given("""
        set Aria player=Sam
        test Aria dex
        session end
        session start
        set Aria player=Noor
        test Aria dex
        test Aria dex
    """)
    stats = table.json("stats")
    assert {name: row["tests"] for name, row in stats["players"].items()} == {"Noor": 2, "Sam": 1}
    assert [(row["session"], row["tests"]) for row in stats["sessions"]] == [(1, 1), (2, 2)]
    assert aria(table, "--session 1")["tests"] == 1


@pytest.mark.parametrize(
    ("lines", "odds"),
    [
        ("check Ila observe careful --dice 2", (1, 1, 2 / 6)),
        ("check Ila observe careful --dice 3\nupgrade Ila guts", (1, 0, 2 / 6)),
        ("check Ila observe careful --difficulty -3 --dice 1,1", (1, 1, 1 / 36)),
        ("bond Oren Ila harm\ncheck Ila observe careful --dice 6\nreroll Ila --bond Oren --dice 1,4", (2, 1, 4 / 6)),
    ],
)
def test_the_odds_in_arc(new_table, lines, odds):
    table = new_table("arc")
    table.given(f"add Ila observe=1 careful=2 blood=9 guts=9\nadd Oren\n{lines}")
    assert tuple(table.json("stats")["party"]["odds"].values()) == pytest.approx(odds, abs=1e-4)


@pytest.mark.parametrize(
    ("lines", "odds", "throws"),
    [
        ("test Tor grit --dice 12", (1, 1, 0.6), 1),
        ("test Tor grit --advantage 1 --dice 19,3", (1, 1, 0.84), 2),
        ("test Tor grit --disadvantage 1 --dice 19,3", (1, 0, 0.36), 2),
        ("test Tor grit --advantage 1 --dice 19,15\nexert Tor --reroll --dice 1 --reroll-dice 2,13", (2, 1, 1.68), 4),
        ("test Tor grit --total 2", (0, 0, 0), 0),
    ],
)
def test_the_odds_in_redwood(new_table, lines, odds, throws):
    table = new_table("redwood")
    table.given(f"add Tor grit=12 hp=9 stress_limit=9\n{lines}")
    party = table.json("stats --players")["party"]
    assert tuple(party["odds"].values()) == pytest.approx(odds)
    assert sum(each["throws"] for each in party["dice"].values()) == throws


def test_low_dice_are_lucky_where_one_rolls_under(new_table):
    table = new_table("redwood")
    table.given("add Tor grit=12 hp=9" + "\ntest Tor grit --dice 3" * 10)
    assert table.json("stats")["party"]["dice"]["typed"]["verdict"] == "very lucky"
