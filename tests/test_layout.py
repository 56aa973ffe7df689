"""Answers lead with the result, and give each roll a row."""

import re

from msgspec.structs import replace
from rosebook.cli.render import output
from rosebook.core.wording import columns, layout

CAST = (
    "cast Kel Flame --test wil --tn 9 --fatigue-tn 13 --sorcery --vs dex --damage 2d6 --target Wolf --dice 5,6,4"
    " --vs-dice 1,2,3 --vs-dice 6,6,6 --vs-dice 1,2,4 --damage-dice 4,5 --fatigue-dice 1,1,2 --corruption-dice 5,5,6"
)


def pack(new_table):
    table = new_table()
    table.given("add Kel wil=3 str=2 trained=Staves weapons=axe\nadd Wolf --count 3 health=9 armor=1\nset w1 armor=0")
    return table


def test_an_area_arcanum(new_table):
    assert pack(new_table).text(CAST).splitlines()[:9] == [
        "#5 Kel uses Flame: 9 damage to Wolf 1, 8 to Wolf 3; Wolf 2 resists; Kel tires; Wolf 1 is dead.",
        "    Flame       Success   5 6 [4] +3 Willpower = 18 against 9, Outcome 9",
        "    Wolf 1      Fails     1 2 [3] = 6 against 18, Outcome 9, testing Dexterity",
        "                9 damage  4 5. Health 9 → 0, now dead",
        "    Wolf 2      Resists   6 6 [6] = 18 against 18",
        "    Wolf 3      Fails     1 2 [4] = 7 against 18, Outcome 9",
        "                8 damage  4 5 -1 armour. Health 9 → 1",
        "    Fatigue     Tires     1 1 [2] +3 Willpower = 7 against 13",
        "    Corruption  Resists   5 5 [6] +3 Willpower = 19 against 9",
    ]


def test_a_headline_tells_players_no_figure_of_an_npc(new_table):
    table = pack(new_table)
    table.given(CAST)
    text = table.text("log --players --last 1")
    assert text.startswith("#5 Kel uses Flame and succeeds: damage to Wolf 1 and Wolf 3; Wolf 2 resists;")
    assert not any(figure in text for figure in ("8 damage", "8 to", "armour", "Health", "Outcome"))


def test_halving_reads_as_halving_and_a_stunt_shows_only_what_it_changed(new_table):
    table = pack(new_table)
    assert "    Damage  3    3 4 +2 Strength halved (untrained) -1 armour\n" in table.text(
        "attack Kel w2 --dice 6,6,4 --damage-dice 3,4"
    )
    assert table.text("stunt Kel mighty-blow --dice 6").splitlines()[1:3] == [
        "  #5 is now: Kel attacks Wolf 2 and hits for 6, with 4 stunt points.",
        "    Damage  6  3 4 +2 Strength +6 Mighty Blow halved (untrained) -1 armour",
    ]


def test_a_simple_entry_is_one_line(new_table):
    table = pack(new_table)
    assert table.text("test Kel wil --tn 11 --dice 1,2,3") == (
        "#5 Kel fails at Willpower: 1 2 [3] +3 Willpower = 9 against 11.\n"
    )
    assert table.text("damage w2 4") == "#6 Wolf 2 takes 3 damage: 4 -1 armour. Wolf 2: Health 9 → 6.\n"


def test_the_text_for_programs_is_the_whole_entry_on_one_line(new_table):
    assert pack(new_table).json("attack Kel w1 --total 15 --damage 4")["text"] == (
        "Kel attacks Wolf 1 and hits for 4. Attack, Hit: 15 called out against 10. Damage, 4: 4 called out."
        " Wolf 1: Health 9 → 5."
    )


def test_an_amended_sheet_shows_only_the_keys_that_differ(new_table):
    assert pack(new_table).text("amend 2 wil=1").splitlines()[1:3] == [
        "  Was: #2 Kel joins the story: willpower 3.",
        "  Now: #2 Kel joins the story: willpower 1.",
    ]


def test_wide_characters_align_and_wrap(monkeypatch, capsys):
    assert columns.table([["李小龍", "1"], ["Zoë", "2"], ["🐺", "3"]]) == ["李小龍  1", "Zoë     2", "🐺      3"]
    monkeypatch.setattr(output.console, "width", lambda stream: 40)
    output.say(["  李  " + "小龍 " * 12])
    assert capsys.readouterr().out.splitlines() == ["  李  " + " ".join(["小龍"] * 7), " " * 6 + " ".join(["小龍"] * 5)]


def test_entries_for_several_name_who_fared_how(new_table):
    table = pack(new_table)
    table.given("add Aria armor=light")
    for line, headline in (
        ("test party str --tn 11 --dice Aria=1,2,3 --dice Kel=4,5,6", "#6 Strength: Kel succeeds; Aria fails."),
        ("damage party 4", "#7 The party takes damage: 4 to Kel, 1 to Aria."),
        ("heal Aria,Kel 1", "#8 Aria and Kel are healed by 1."),
    ):
        assert table.text(line).splitlines()[0] == headline


def test_an_entry_that_lapses_says_so(new_table):
    table = pack(new_table)
    table.given("test Kel str --tn 11 --dice 1,2,3\nfatigue add Kel --because 5\namend 5 --dice 4,5,6")
    was, now = table.text("amend 6").split("  Now: ")
    assert "Was: #6 Kel tires." in was
    assert "#5" in now
    table.given("test Kel str --tn 30 --dice 1,2,3")
    assert "Those who failed #9 take a night's sleep" in table.text("rest sleep failed")


def test_both_forms_of_an_entry_come_from_one_layout(new_table, monkeypatch):
    table, made = pack(new_table), []
    table.given(CAST)
    entry = table.campaign.view().entry(5)
    monkeypatch.setattr(layout, "_laid_out", lambda entry, make=layout._laid_out: made.append(entry) or make(entry))
    assert re.findall(r"\w+", layout.line(entry)) == ["5", *re.findall(r"\w+", entry.summary()["text"])]
    assert len(made) == 1


def test_the_stored_words_of_a_roll_decide_nothing(new_table):
    table = pack(new_table)
    table.given("attack Kel w2 --dice 6,6,4 --damage-dice 3,4")
    entry = table.campaign.view().entry(5)
    attack, damage = entry.checks
    attack = replace(attack, says="Touché", asides=tuple(replace(each, text="4 SP") for each in attack.asides))
    damage = replace(damage, modifiers=tuple(replace(each, source="so") for each in damage.modifiers))
    assert replace(entry, checks=(attack, damage)).text.startswith(
        "Kel attacks Wolf 2 and hits for 3, with 4 SP. Attack, Touché: 6 6 [4] -2 untrained = 14 against 10."
        " Damage, 3: 3 4 +2 so halved (so) -1 so."
    )


def test_a_text_keeps_its_last_colon(table):
    assert table.text("note 'It reads:'").startswith("#6 Note: It reads:")
