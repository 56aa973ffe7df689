"""A call for a roll, in each game: its answers, `failed`, corrections, and a TN that is kept from the players."""

import json
import re
import sqlite3
from pathlib import Path
from typing import NamedTuple

import pytest


class Words(NamedTuple):
    """Ann is entry 2, Bo 3, the Rat 4, and the call 6."""

    sheet: str
    call: str
    test: str
    good: str
    bad: str
    hopeless: str  # a figure for the call at which the good roll fails too
    track: str
    harm: str = ""


GAMES = {
    "blue-rose": Words("health=20", "dex --tn 11", "test {} dex", "445", "123", "--tn 29", "health"),
    "arc": Words(
        "blood=20 focus=2 careful=2",
        "focus --difficulty 1",
        "check {} focus careful",
        "4",
        "6",
        "--difficulty -3",
        "blood",
        "--to blood",
    ),
    "redwood": Words("hp=20 wits=8", "wits --difficulty 4", "test {} wits", "11", "17", "--difficulty -4", "hp"),
}


@pytest.fixture(params=GAMES)
def called(request, new_table):
    table, words = new_table(request.param), GAMES[request.param]
    table.given(f"add Ann {words.sheet}\nadd Bo {words.sheet}\nadd Rat kind=npc {words.sheet}\nsession start")
    table.given(f"call party {words.call} --hide-tn")
    table.words = words
    table.roll = lambda who, faces, more="": table.given(f"{words.test.format(who)} --dice {faces} {more}")
    table.hurt = f"damage failed 3 {words.harm}"
    table.left = lambda: [table.sheet(name, words.track) for name in ("Ann", "Bo")]
    table.states = lambda: [each["state"] for call in table.json("call")["calls"] for each in call["answers"]]
    return table


def test_failed_goes_by_every_answer_once_all_are_in(called):
    called.roll("Ann", called.words.bad)
    assert called.states() == ["failed", "waiting"]
    assert "still waits for Bo" in called.refused(called.hurt)
    called.roll("Rat", called.words.bad)  # who was not called
    called.roll("Bo", called.words.good)
    assert called.states() == ["failed", "passed"]
    called.given(called.hurt)
    assert called.left() == [17, 20]
    assert called.sheet("Rat", called.words.track) == 20
    assert called.findings() == []


def test_a_call_that_is_off_keeps_the_rolls_that_were_made(called):
    called.roll("Ann", called.words.bad)
    called.given("call-off")
    assert called.states() == ["failed", "excused"]
    called.given(called.hurt)
    assert called.left() == [17, 20]
    assert "No call" in called.refused("call-off")


def test_one_line_answers_for_all_who_are_waiting(called):
    called.given(f"{called.words.test.format('party')} --dice Ann={called.words.good} --dice Bo={called.words.bad}")
    called.given(called.hurt)
    assert called.left() == [20, 17]


def test_a_second_roll_a_secret_one_and_one_in_the_next_scene_are_no_answers(called):
    called.roll("Ann", called.words.bad)
    called.roll("Ann", called.words.good)
    called.roll("Bo", called.words.good, "--secret")
    assert called.states() == ["failed", "waiting"]
    called.given("scene Later")
    called.roll("Bo", called.words.good)
    assert called.campaign.asked(called.campaign.entries).call is None
    assert called.states() == []


def test_correcting_an_answer_or_the_call_ripples_to_what_followed(called):
    called.roll("Ann", called.words.bad)
    called.roll("Bo", called.words.good)
    called.given(called.hurt + "\n" + "note later\n" * 40)
    called.given(f"amend 7 --dice {called.words.good}")
    assert called.left() == [17, 20]
    assert len(called.findings()) == 1
    called.given("amend 9")
    assert called.left() == [20, 20]
    called.given(f"amend 6 {called.words.hopeless} --rejudge")
    assert called.left() == [17, 17]
    assert called.findings() == []
    assert "--cascade" in called.refused("undo 6")
    called.given("undo 6 --cascade")
    assert called.left() == [20, 20]


def test_an_answer_that_is_undone_is_asked_for_again(called):
    called.roll("Ann", called.words.bad)
    called.roll("Bo", called.words.bad)
    called.given("undo")
    assert called.states() == ["failed", "waiting"]
    called.roll("Bo", called.words.good)
    assert called.states() == ["failed", "passed"]


def test_because_takes_a_call_for_the_answer_that_bears_on_the_line(called):
    called.roll("Ann", called.words.bad)
    called.roll("Bo", called.words.bad)
    called.given(f"scene Later\ndamage Bo 2 {called.words.harm} --because 6\n{called.hurt} --because 6")
    assert called.left() == [17, 15]
    assert called.campaign.asked(10).because.entry == 8
    assert "several answers" in called.refused("note Ouch --because 6")


def test_a_call_is_refused_in_secret_and_for_no_such_test(called):
    assert "must hear" in called.refused(f"call Ann {called.words.call} --secret")
    assert "There is no" in called.refused("call Ann xyzzy")


@pytest.mark.parametrize(("what", "track"), [("fatigue", "fatigue"), ("corruption", "corruption")])
def test_blue_rose_calls_for_its_saves(table, what, track):
    table.given(f"call party {what} 13\n{what} test Aria --tn 13 --dice 112\n{what} test Kel --tn 13 --dice 665")
    table.given("damage failed 1 --penetrating")
    assert (table.sheet("Aria", track), table.sheet("Aria", "health"), table.sheet("Kel", "health")) == (1, 29, 20)


HIDDEN = {
    "blue-rose": ("--tn 7719", "--tn 7723", "conviction spend Ann reroll --dice 124"),
    "arc": ("--difficulty -3", "--difficulty -2", "upgrade Ann blood"),
    "redwood": ("--difficulty -3", "--difficulty -2", "exert Ann --reroll --dice 1 --reroll-dice 18"),
}


@pytest.mark.parametrize("secrets", ["", "note Hush --secret"])
def test_no_output_for_players_has_a_hidden_tn(called, secrets):
    first, second, follow_up = HIDDEN[called.campaign.game.system]
    called.given(f"{secrets}\namend 6 {first}")
    called.roll("Ann", called.words.bad)
    answer = called.campaign.entries
    called.given(follow_up)
    called.roll("Bo", called.words.bad)
    called.given(f"amend 6 {second} --rejudge\namend {answer} --mod -1\n{called.hurt}")
    shown = [f"show {n}" for n in range(2, called.campaign.entries + 1) if not called.campaign.view().story.secret(n)]
    lines = ["log --all", "replay", "replay --as-played", "status", "stats", "search a", *shown]
    texts = [json.dumps(called.json(f"{line} --players")) + called.text(f"{line} --players") for line in lines]
    called.given("export csv -o p.csv --players\nexport sqlite -o p.db --players\nreport -o p.html")
    texts += [called.text("recap"), Path("p.csv").read_text("utf-8")]
    with sqlite3.connect("p.db") as db:
        texts.append("\n".join(db.iterdump()))
    db.close()
    leak = r"""\b77(?:19|23)\b|"tn": -?\d|against -?\d+\b(?!\.\d)|\d difficulty|difficulty [-+]?\d"""
    leak += r"""|["']difficulty["'][^:]"""
    assert re.findall(f".{{0,60}}(?:{leak})", "\n".join([*texts, Path("p.html").read_text("utf-8")])) == []
    assert re.search(leak, called.text("log"))
    assert "fails" in called.text("log --players")


@pytest.mark.parametrize("change", ["call party climbing --tn 9", "note Never mind", "call Kel swimming"])
def test_a_hidden_tn_stays_hidden_however_the_call_is_amended(table, change):
    call = table.given("call party swimming --tn 17 --hide-tn")
    table.given(f"test Aria swimming --dice 1,2,3\namend --cascade {call} {change}")
    for line in ("log --all", "log --all --as-played", f"show {call + 1}"):
        assert "17" not in table.text(f"{line} --players")
