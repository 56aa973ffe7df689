"""A search passes over most entries without wording them, and must find all that wording each would."""

import ast
import re
from pathlib import Path
from shutil import copy

import pytest
from engine.test_file import tamper
from review.test_no_leaks import Game
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES
from rosebook.core.rules.names import plain_text
from rosebook.core.store import blocks
from rosebook.core.wording.layout import line
from rosebook.core.wording.own_words import _TELLING, is_prose, own_words

FROZEN = Path(__file__).parents[1] / "frozen"


def found(campaign, *texts, **options):
    return [entry.entry for entry in campaign.search(*texts, **options)]


def check_every_word(campaign, players=False, session=None):
    entries = campaign.view(players=players).log(session)
    texts = {entry.entry: plain_text(f"{line(entry)} {entry.text}") for entry in entries}
    own = own_words(campaign.game.system, players)
    words = {word for text in texts.values() for word in re.findall(r"[^\W\d_]+", text)}
    sifted = sorted(word for word in words if word.removesuffix("s") not in own)
    assert sifted
    for word in sifted:
        expected = [n for n, text in texts.items() if word in text]
        assert found(campaign, word, players=players, session=session) == expected, word


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("system", GAMES)
def test_every_word_of_random_play_is_found_wherever_it_stands(new_table, system, players):
    game = Game(new_table(system), 3)
    game.run(150)
    check_every_word(game.table.campaign, players)


@pytest.mark.parametrize("system", GAMES)
def test_every_word_of_an_old_campaign_is_found_wherever_it_stands(system):
    with Campaign.open(copy(FROZEN / f"{system}-1.rosebook", "old.rosebook")) as campaign:
        check_every_word(campaign)


def test_a_word_is_found_where_only_a_name_or_another_entry_supplies_it(table):
    table.given("""
        relationship form Aria Kel --intensity 2
        set Kel name=Quillon
        thread open "Who has the Zither?"
        session end
        session start
        relationship deepen Aria Quillon --overrule so
        thread close zither
        damage Bandit 3
        amend 4 add Ørjan kind=npc health=25
    """)
    assert found(table.campaign, "quillon") == [7, 11]
    assert found(table.campaign, "zither") == [8, 12]
    assert found(table.campaign, "orjan") == [4, 13]
    check_every_word(table.campaign, session=2)


def test_both_the_printed_words_and_those_of_the_one_line_text_are_found(table):
    won = table.given("test Aria dex --dice 6,5,4 --vs Kel per --vs-dice 1,2,3")
    assert "Aria beats Kel" in table.text("log --last 1")
    assert found(table.campaign, "beats") == found(table.campaign, "wins") == [won]


def test_damage_is_named_in_an_entry_that_no_longer_holds_the_word(table):
    note = table.given("note 'The zither is lost'")
    table.given("note Onward\nnote Onward")
    tamper(table.path, f"UPDATE entries SET command = replace(command, 'zither', 'fiddle') WHERE n = {note}")
    assert f"Entry {note} has been changed" in table.refused("search zither")


@pytest.mark.parametrize("system", GAMES)
def test_every_word_is_found_when_most_blocks_are_passed_over(system, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 7)
    with Campaign.open(copy(FROZEN / f"{system}-2.rosebook", "frozen.rosebook")) as campaign:
        check_every_word(campaign)


@pytest.mark.parametrize("system", GAMES)
def test_no_wording_of_an_entry_is_taken_for_a_docstring(system):
    patterns = (each.format(game=system.replace("-", "_")) for each in _TELLING)
    for path in (path for each in patterns for path in Path(__file__).parents[2].glob(each)):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        unsaid = {each for node in nodes if isinstance(node, ast.Raise) for each in ast.walk(node)}
        unsaid |= {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in unsaid)
        assert not [text for text in texts if is_prose(text)], path
