"""Redwood as it is typed and shown."""

import pytest


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("test Puka quick --aid Tor --advantage --disadvantage --skill sneaking --dice 15,3", {"tn": 12, "kept": 3}),
        ("test Puka quick --vs Tor --vs-attribute grit --dice 4 --vs-dice 13", {"winner": "Tor"}),
        ("test Puka quick --vs Bear --vs-skill maul --dice 4 --vs-dice 12", {"winner": "Bear"}),
        ("test Puka quick --vs-difficulty 3 --vs-skilled --dice 4 --vs-dice 12", {"winner": "The opposition"}),
        ("group quick --dice 3", {"by": "Puka"}),
        ("attack Puka Bear grit --dice 12 --with 2d6+1 --type Fire --damage-dice 1,2,3", {"damage": 7}),
        ("attack Puka Bear grit --total 5 --damage 7 --damage-mod 1", {"damage": 6}),
        ("attack Puka Bear grit --dice 5 --damage-disadvantage --damage-dice 8,5 --penetrating", {"damage": 5}),
        ("exert Puka --for spell --disadvantage --dice 8,3", {"exerted": 8}),
        ("damage Tor 1d6 --advantage --dice 1,4 --penetrating", {"damage": 4}),
        ("usage add Lamp oil UD6", {"sides": 6}),
    ],
)
def test_options_reach_the_rules(table, line, result):
    assert result.items() <= table.when(line).items()


def test_players_see_no_npc_numbers(table):
    table.given("attack Puka Bear grit --dice 5 --damage-dice 6\ntest Puka quick --vs Bear --dice 2 --vs-dice 3")
    table.given("test Puka quick --vs-difficulty 4 --dice 2 --vs-dice 3")
    seen = table.text("log --players --last 3")
    assert [word for word in ("armour", "11", "Difficulty", "26") if word in seen] == []
    assert "Bear wins" in seen


def test_the_die_of_an_exertion_reads_as_stress_and_not_as_the_reroll(table):
    table.given("test Puka quick --dice 19")
    assert "dice=7 for the stress, or reroll-dice=7" in table.refused("exert puka reroll 7")
    assert "exerts to reroll. Stress 7 " in " ".join(table.text("exert puka reroll dice=7").split())
