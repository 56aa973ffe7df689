"""The one account of what happened, as recaps, "Previously", `about` and the days tell it."""

import os
import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from rosebook.core.queries.account import account, stretch
from rosebook.core.queries.subjects import dossier, dossiers
from rosebook.core.rules.game import GAMES
from rosebook.core.wording.telling import plural
from rosebook.events.common import Note, OpenThread

CAMPAIGNS = Path(__file__).with_name("campaigns")
HIT = "--dice 6,5,4 --overrule so"


def told(table, session=None, narrator=False):
    recap = table.campaign.recap(session, narrator=narrator)
    return [line.words for lines in (*(s.lines for s in recap.scenes), *recap.sections.values()) for line in lines]


@pytest.mark.parametrize("system", GAMES)
def test_a_long_campaign_is_told_alike_in_every_place(new_table, system):
    """`UPDATE_DOCS=1` rewrites the recaps beside each script. Read them as a player would."""
    table, expected = new_table(system), CAMPAIGNS / f"{system}.md"
    table.given((CAMPAIGNS / f"{system}.txt").read_text("utf-8"))
    recaps = "\n".join(table.text(f"recap {n}") for n in range(1, table.status()["session"] + 1))
    recaps = re.sub(r"\nSeal.*\n", "", recaps)
    if os.environ.get("UPDATE_DOCS"):
        expected.write_text(recaps, "utf-8")
    assert recaps == expected.read_text("utf-8")
    for view in (table.campaign.view(), table.campaign.view(players=True)):
        whole = account(view)
        assert [account(view, *stretch(view, each.number)).sessions[0] for each in whole.sessions] == whole.sessions
        for id, page in dossiers(view, whole).items():
            asked = dossier(view, id)
            if asked.earlier:
                page.dealings, page.appearances = page.dealings[-len(asked.dealings) :], asked.appearances
            assert replace(asked, sheet=None, earlier=False) == page


def test_an_innkeeper_added_during_a_fight_is_no_foe(table):
    table.given(f"""
        fight Aria Bandit
        add Innkeeper kind=npc health=5
        test Kel persuasion --vs Innkeeper will --overrule so
        attack Aria Bandit --damage 99 {HIT}
        fight end
    """)
    assert told(table) == ["Aria fights Bandit.", "The party meets Innkeeper.", "Aria kills Bandit."]


def test_one_who_trades_no_blow_is_only_there(table):
    table.given(f"add Cook kind=npc health=5\nfight Aria Bandit Cook\nattack Aria Bandit --damage 99 {HIT}\nfight end")
    assert "Aria fights Bandit. Cook is there too." in told(table)


def test_the_foes_who_are_left_are_counted_in_words(table):
    table.given(f"add Smuggler x2 health=9\nfight Aria Smuggler\ndamage Smuggler 8\nattack s1 Aria --damage 1 {HIT}")
    table.given("fight end")
    assert told(table) == ["Aria fights two Smugglers. Two Smugglers are still standing at the end."]


@pytest.mark.parametrize(
    "names",
    ["Wolf/Wolves", "Harpy/Harpies", "Watchman/Watchmen", "Shaman/Shamans", "Witch/Witches", "Mouse/Mice", "鬼/鬼",
     "Guard of the Gate/Guards of the Gate", "Undead/Undead", "Rats/Rats", "Monkey/Monkeys", "Chief/Chiefs"],
)  # fmt: skip
def test_a_group_has_a_plural(names):
    assert plural(names.partition("/")[0]) == names.partition("/")[2]


def test_a_level_after_the_session_shows_in_the_heroes_figures(table):
    table.given("set Aria level=1\nset Kel level=1\nsession end\nlevel party health+=5")
    recap = table.text("recap")
    assert ("- Everyone reaches level 2." in recap, "**Aria**: Health 30 → 35" in recap) == (True, True)


@pytest.mark.parametrize(
    ("system", "lines", "said"),
    [
        ("blue-rose", "cast Isolde Cure --target Isolde --test int --tn 3 --heal 2", "Isolde uses Cure on themself"),
        (
            "blue-rose",
            "cast Isolde Ward --target Isolde --target Tor --test int --tn 3",
            "Isolde uses Ward on Tor and themself",
        ),
        ("blue-rose", "cast Isolde Mend --test int --tn 3 --heal 2", "Isolde uses Mend: 2 healing to themself"),
        ("arc", "spell add Isolde Ember\nspell use Isolde Ember --target Isolde", "Isolde uses Ember on themself"),
        ("blue-rose", "corruption add Isolde", "Isolde gains corruption."),
        ("blue-rose", "corruption test Isolde --tn 30", "Isolde tests against corruption and gains corruption"),
        ("arc", "give Tor 5 torches\nspend Tor torches", "Tor spends one of the torches."),
        ("arc", "give Tor 5 gold\nspend Tor gold", "Tor spends 1 gold."),
    ],
)
def test_an_entry_reads_aloud(new_table, system, lines, said):
    table, (*before, line) = new_table(system), lines.splitlines()
    table.given("\n".join(("add Isolde", "add Tor", *before)))
    assert said in table.text(line)


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("Puka quick --vs Cat --dice 3 --vs-dice 5", "Puka loses to Cat at Quick."),
        ("Puka quick --vs Cat --dice 6 --vs-dice 5", "Puka beats Cat at Quick."),
        ("Puka quick --vs Cat --dice 18 --vs-dice 19", "Puka ties with Cat at Quick."),
        ("party quick --vs Cat --dice Puka=6 --dice Tor=2 --vs-dice 5", "Puka beats Cat at Quick; Tor loses to Cat."),
    ],
)
def test_a_contest_is_headed_by_who_won(new_table, test, said):
    table = new_table("redwood")
    table.given("add Puka quick=10\nadd Tor quick=10\nadd Cat kind=npc")
    assert table.text(f"test {test}").splitlines()[0] == f"#5 {said}"


def test_items_are_counted_as_one_would_say_it(table):
    table.given("""
        give Aria 9 torches
        give Kel potion
        give Kel potion
        scene Cave
        spend Aria torches
        spend Aria torch
        spend Kel potion
        give party 1 gold
    """)
    assert told(table) == [
        "Aria gets 9 torches.", "Kel gets 2 potions.", "Aria spends 2 torches.", "Kel uses up one potion.",
        "The party gets 1 gold.",
    ]  # fmt: skip


def test_corruption_is_told_by_the_point_and_with_its_reason(table):
    table.given("corruption test Aria --tn 15 --dice 1,2,3 --why 'She lets him drown'")
    assert told(table) == ["Aria gains 1 point of corruption: She lets him drown."]


def test_rerolls_surges_and_empty_headings_are_left_out(table):
    table.given("""
        scene Ford
        test Aria dex --tn 15 --dice 1,2,3
        conviction spend Aria reroll --dice 1,2,4 --why luck
        conviction spend Kel surge --why haste --overrule so
    """)
    assert re.findall("^#+ .*", table.text("recap"), re.MULTILINE) == ["# Session 1", "## The heroes"]


def test_not_even_the_narrators_recap_has_the_bookkeeping(table):
    table.given("""
        define npc Imp health=3 --why later
        add Abbot kind=npc --secret
        prep add Crypt text=Cold. notes=Trap people=Abbot foes='Imp x2' loot='9 gold'
        prep start Crypt
        fight
        fight end
        loot
    """)
    lines = ["Cold.", "The party meets Abbot.", "Aria and Kel face two Imps.", "The party takes 9 gold."]
    assert told(table) == told(table, narrator=True) == lines


def test_someone_who_travels_with_the_party_is_met_once(table):
    talk = "test Aria persuasion --vs Bandit will"
    table.given(f"{talk}\nsession end\nsession start\n{talk}")
    assert (told(table, 1), told(table, 2)) == (["The party meets Bandit."], [])


def test_someone_from_an_earlier_session_is_met_again(table):
    table.given("add Oda kind=npc summary='Keeps the inn'" + "\nsession end\nsession start" * 2)
    table.given("test Aria persuasion --vs Oda will")
    assert (told(table, 1), told(table, 3)) == (["The party meets Oda: Keeps the inn."], ["The party meets Oda again."])


def test_days_have_fights_and_deaths_and_a_session_is_under_the_day_that_it_plays(table):
    table.given(f"""
        day 1
        note Calm
        session end
        session start Blood
        scene Road
        day +2
        attack Aria Bandit --damage 99 {HIT}
        day +1
        damage Kel 99
        scene Nowhere
    """)
    days = {day: [line.text for line in lines] for day, lines in account(table.campaign.view()).by_day().items()}
    assert days == {
        1: ["Session 1", "Calm"],
        3: ["Session 2: Blood", "Road", "Aria fights Bandit.", "Aria kills Bandit."],
        4: ["Kel is dying."],
    }


def test_previously_tells_the_chief_lines_of_the_last_session(table):
    table.given(f"scene Ford\nattack Aria Bandit --damage 99 {HIT}\nretire Kel\nnote Hush --secret")
    table.given("".join(f"note 'Rain {n}.'\n" for n in range(9)) + f"note '{'Long. ' * 50}'\nsession end")
    assert [line.strip() for line in table.text("session start").splitlines()[1:]] == [
        "Previously:", "Aria fights Bandit.", "Aria kills Bandit.", "Kel retires.", "Rain 7.", "Rain 8.",
        "We left off at: Ford.",
    ]  # fmt: skip


def test_about_tells_who_felled_whom_and_looks_back_only_so_far(table):
    table.given("session end\nsession start\ngive Bandit coin\ngive Aria coin --from Bandit\n" * 8)
    table.given(f"attack Kel Bandit --damage 99 {HIT}")
    known = table.json("about Bandit")
    assert [each["text"] for each in known["dealings"][-2:]] == ["Kel fights Bandit.", "Kel kills Bandit."]
    assert (len(known["dealings"]), known["earlier"], known["first_met"]["session"]) == (12, True, 2)


def test_a_long_text_keeps_its_paragraphs(table):
    text = "She came by sea.\n\n# Her inn burned,\n  and she fled."
    for kind in (Note, OpenThread):
        table.campaign.record(kind(text, about=("Bandit",)))
    recap = table.json("recap")
    assert "\n\nBandit: She came by sea.\n\n\\# Her inn burned,\nand she fled.\n\n" in recap["markdown"]
    assert "- Opened: She came by sea.\n\n  \\# Her inn burned,\n  and she fled (Bandit).\n" in recap["markdown"]
    assert recap["scenes"][0]["beats"][0]["text"] == f"Bandit: {text}"
    for line in ("about Bandit", "thread", "log"):
        assert re.search(r"by sea\.\n *\n +# Her inn burned,\n +and she fled", table.text(line)), line


def test_notes_that_are_read_from_files_are_on_their_pages_and_in_no_recap(table):
    Path("Bandit.md").write_text("He was a miller once.", "utf-8")
    table.given("day 1\nnote --from Bandit.md --open")
    view = table.campaign.view(players=True)
    (page,) = (each for each in dossiers(view, account(view)).values() if each.notes)
    assert (page.subject, page.dealings, told(table), told(table, narrator=True)) == ("Bandit", [], [], [])
    assert [line.text for line in account(view).by_day()[1]] == ["Session 1"]


def test_a_session_tells_the_older_secrets_that_it_reveals(table):
    duke = table.json('note "The duke is a vampire" --secret')["entry"]
    kept = table.json('note "So is his cat" --secret')["entry"]
    table.given(f"""
        add Corvane npc summary="A masked lord" --secret
        session end
        session start
        reveal Corvane
        note Dusk
        reveal {kept}
        undo
        reveal {duke}
    """)
    expected = ["The party learns of Corvane: A masked lord.", "Dusk", "It comes to light: The duke is a vampire."]
    assert told(table) == told(table, narrator=True) == expected
    table.given("session end\nsession start\nnote Dawn")
    assert (told(table, table.status()["session"] - 1), told(table)) == (expected, ["Dawn"])


def test_a_new_name_is_told_with_the_old_one(table):
    table.given('set Bandit name=Maelis --why "The mask comes off"')
    assert told(table) == ["Bandit is now known as Maelis: The mask comes off."]


def test_a_round_in_which_nothing_is_rolled_is_not_counted(table):
    table.given(f"fight Aria Bandit\nattack Aria Bandit --damage 99 {HIT}\nnext\nnext\nfight end")
    assert told(table)[0] == "Aria fights Bandit."


def test_conviction_that_is_lost_to_the_cap_is_not_told(table):
    table.given("conviction gain Aria")
    assert told(table) == []


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("give Aria 'Thorn amulet'", "Aria gets the Thorn amulet."),
        ('give Aria "Oda\'s key"', "Aria gets Oda's key."),
        ("give Aria 2 torches", "Aria gets 2 torches."),
        ("give Aria 1 silver", "Aria gets 1 silver."),
        ("give Aria,Kel rope", "Aria and Kel each get one rope."),
    ],
)
def test_a_single_item_reads_aloud(table, line, text):
    table.given(line)
    assert told(table) == [text]


def test_answers_say_what_was_shown_and_who_became_a_hero(table):
    n = table.json('note "The duke is a vampire" --secret')["entry"]
    assert f"Shown: #{n} Note: The duke is a vampire." in table.text(f"reveal {n}")
    assert "That is a hero. For an NPC: `rosebook set Gob kind=npc`." in table.text("add Gob health=3")
    assert "hero" not in table.text("add Wren player=Sam") + table.text("add Cook npc")
