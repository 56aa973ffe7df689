"""Lines as people say them, and answers as they are read aloud."""

import json
import shlex

import pytest

from .support import Table

SETUPS = {
    "blue-rose": """
    add Aria health=30 weapons=longsword
    add Kel health=20
    add "Lady Oriel" kind=npc
    add Bandit --count 2 health=15
    add Wolf --count 3 health=15
    """,
    "arc": """
    add Ila weaponry=2 careful=2 blood=8 guts=8
    add Bo blood=8 guts=8
    add Rat --count 2 blood=3 guts=3
    spell add Ila Ember --uses 3
    """,
    "redwood": """
    add Puka quick=13 hp=9
    add Mo quick=9 hp=9
    add Fox --count 2 hp=9
    """,
}


@pytest.fixture
def play(tmp_path):
    def table(system="blue-rose", lines=""):
        made = Table(str(tmp_path / f"{system}.rosebook"), system)
        made.given(SETUPS[system] + lines)
        return made

    return table


def test_an_amendment_clears_one_members_modifier_and_keeps_it_otherwise(play):
    table = play()
    n = table.given("test party swimming --tn 9 --dice Aria=456 --dice Kel=124 --mod Kel=2")
    assert table.when(f"amend {n} Kel=125")["each"]["Kel"]["total"] == 10
    assert table.when(f"amend {n} --mod Kel=0")["each"]["Kel"]["total"] == 8


@pytest.mark.parametrize(
    ("system", "line", "who"),
    [
        ("blue-rose", "t Aria, Bandit 2 and lady oriel stealth 13", ["Aria", "Bandit 2", "Lady Oriel"]),
        ("blue-rose", "t bandits stealth 13", ["Bandit 1", "Bandit 2"]),
        ("blue-rose", "damage Kel & wolves 1d6", ["Kel", "Wolf 1", "Wolf 2", "Wolf 3"]),
        ("arc", "damage rats 1 blood", ["Rat 1", "Rat 2"]),
        ("redwood", "heal foxes 2", ["Fox 1", "Fox 2"]),
    ],
)
def test_several_may_be_joined_by_and_or_named_in_the_plural(play, system, line, who):
    assert list(play(system).when(line)["each"]) == who


def test_a_name_with_and_in_it_stays_one_name(play):
    table = play(lines='add "Kel and Sons" kind=npc health=20')
    table.given('damage "Kel and Sons" 3')
    assert (table.sheet("Kel", "health"), table.sheet("Kel and Sons", "health")) == (20, 17)


def test_a_fight_starts_with_the_party_and_the_bandits(play):
    table = play(lines="fight party and bandits")
    assert sorted(table.status()["order"]) == ["Aria", "Bandit", "Kel"]


@pytest.mark.parametrize(("target", "said"), [("Rat", "Rat"), ("party", "the party"), ("Bo,r1", "Bo and Rat 1")])
def test_a_spell_is_aimed_at_several(play, target, said):
    table = play("arc")
    assert f"Ila uses Ember on {said}." in table.text(f"c Ila Ember {target}")
    assert table.findings() == []


def test_a_spell_aimed_at_those_who_failed_rests_on_the_check(play):
    table = play("arc")
    n = table.given("check party weaponry careful --dice Ila=2 --dice Bo=6")
    assert f"on those who failed #{n}" in table.text("c Ila Ember failed")
    assert "--cascade" in table.refused(f"undo {n}")


def test_corrections_and_follow_ups_store_their_faces_spelled_out(play, tmp_path):
    table = play()
    n = table.given("attack Aria b1 --dice 5,5,6 --damage-dice 1,1")
    table.given(f"stunt Aria lethal --dice 34\namend {n} --damage-dice 25\ninsert {n} roll 2d6 --dice 12")
    table.text(f"export --format jsonl -o {shlex.quote(str(tmp_path / 'log.jsonl'))}")
    stored = json.dumps([json.loads(line) for line in (tmp_path / "log.jsonl").read_text().splitlines()])
    assert not any(f'dice": [{faces}]' in stored for faces in (34, 25, 12))
    assert "--damage-dice 2,5" in table.text(f"show {n}")
    assert table.findings() == []


@pytest.mark.parametrize(
    ("system", "line", "option"),
    [
        ("arc", "spell add Ila Frost uses 2", "`--uses 2`"),
        ("blue-rose", "note she lied about oriel", "`--about oriel`"),
        ("blue-rose", "thread open a flood about=mill", "`--about mill`"),
        ("redwood", "note the door opens because 3", "`--because 3`"),
    ],
)
def test_text_that_ends_like_an_option_is_kept_and_the_answer_says_so(play, system, line, option):
    assert option in play(system).text(line)


@pytest.mark.parametrize("line", ["note they talk about the weather", "note she left because it rained"])
def test_ordinary_text_gets_no_such_hint(play, line):
    assert "kept as words" not in play().text(line)


def test_unclear_words_are_refused_with_the_remedy(play):
    table = play()
    n = table.given("attack Aria b1")
    assert "give the whole command" in table.refused(f"amend {n} b2")
    assert "together: 335" in table.refused("t Aria stealth 3 3 5")


def test_answers_read_aloud(play):
    table = play(lines="encounter start Aria Wolf --total Aria=9 --total Wolf=12")
    log = table.text("log")
    assert "Bandit 1 and 2 join the story" in log
    assert "Wolf  12  12 called out" in log
    n = table.given("encounter end\ntest party searching --tn 5 --dice Aria=123 --dice Kel=124")
    table.given(f"amend {n} --tn 6")
    assert f"#{n} The party, Perception (Searching). Amended" in table.text("audit")
    assert "Kel's stunts: (1)" in table.text("t party searching 5 Aria=123 Kel=446")


@pytest.mark.parametrize(
    ("system", "test", "first"),
    [("arc", "weaponry careful", ". Ila, Success: "), ("redwood", "quick", ". Puka, Success: ")],
)
def test_the_party_starts_a_sentence_and_its_first_roll_has_a_name(play, system, test, first):
    table = play(system)
    text = table.json(f"t party {test}")["text"]
    assert text.startswith("The party, ")
    assert first in text
    assert table.json("rest long party" if system == "arc" else "rest party")["text"].startswith("The party ")


@pytest.mark.parametrize("system", SETUPS)
def test_a_sleep_says_which_day_it_has_moved_on_to(play, system):
    table = play(system)
    assert "night passes" not in table.text("sleep")
    table.given("define calendar months='Thaw 30'\nday 4")
    assert "The night passes. Day 5, 5 Thaw." in table.text("sleep")
    assert table.when("sleep")["day"] == table.json("day")["day"] == 6


def test_a_line_a_turn_off_is_noticed(table):
    table.given("add Rat x2 weapons=dagger\nfight Rat Aria Kel --total Rat=20 --total Aria=9 --total Kel=1\na kel")
    assert "Rat 2 shared the last turn" in table.text("n")
    assert "would aim at a hero" in table.refused("a kel")
    table.given("a aria kel")


def test_one_of_several_or_all_is_asked_or_said(table):
    table.given("give Kel 3 potions, 5 gold")
    assert "one of the potions, or all 3" in table.refused("give Aria potion --from Kel")
    assert "That is all 5" in table.text("give Aria gold --from Kel")


def test_an_amendment_takes_an_argument_by_its_name(table):
    hurt = table.given("damage Aria 6")
    for change, health in (("amount=4", (26, 20)), ("3", (27, 20)), ("who=Kel", (30, 20))):
        table.given(f"amend {hurt} {change}")
        assert (table.sheet("Aria", "health"), table.sheet("Kel", "health")) == health


def test_a_defined_npc_is_not_yet_anybody(table):
    table.given("define npc Hound health=9")
    assert "only defined" in table.refused("fight party Hound")


def test_an_amount_that_players_do_not_get_is_not_said_twice(table):
    table.given("note Hush --secret\nt aria swimming 13 234\ndamage Aria 8 --because 7\namend 7 tn=9")
    assert "#8 Aria takes damage. " in table.text("log --players")
