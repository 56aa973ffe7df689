"""What a campaign remembers, in the recap, the report's book and the exports."""

import csv
import json
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browser import chromium, new_page  # noqa: F401
from report_page import HARD_TO_READ, report  # noqa: F401
from rosebook.core.rules.game import GAMES
from rosebook.events.common import Note

STORY = """
    add Ila
    add Oren
    add Marta kind=npc
    session start
    define calendar months="Thaw 30, Seed 31" start="28 Thaw 320"
    day 1
    scene "At the old mill"
    note "Zoë’s wheel is stuck: https://example.com/a_b" --about "Old Mill" --about Marta
    thread open "Bring back her son" --about Marta
    thread open "Who cut the rope?" --about "Old Mill"
    give party 50 gold
    give Ila "Thorn amulet"
    day +4
    scene "The road"
    give Oren amulet --from Ila
    spend party 15 gold
    thread close rope
    add Hushman kind=npc --secret
    note "She pays the hush cult" --about Marta --secret
    note "Hush, a lair" --about Hushwood --secret
    thread open "A hush debt" --about Marta --secret
    give Ila "Hush ring" --secret
    give Marta "Poison vial"
"""


@pytest.fixture(params=GAMES)
def story(request, new_table):
    table = new_table(request.param)
    table.given(STORY)
    return table


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def test_the_recap_tells_days_loot_and_threads(story):
    recap = story.text("recap")
    assert "Old Mill and Marta: Zoë’s wheel is stuck: <https://example.com/a_b>" in recap
    assert "4 days pass, from day 1 (28 Thaw 320) to day 5 (2 Seed 320)." in recap
    assert (
        "## Loot\n\n- The party gets 50 gold.\n- Ila gets the Thorn amulet.\n- Ila gives the Thorn amulet to Oren.\n"
        "- The party spends 15 gold.\n\n"
        "## Threads\n\n- Opened: Bring back her son (Marta).\n- Closed: Who cut the rope?\n\n"
    ) in recap
    assert "(Secret) Ila gets the Hush ring." in story.text("recap --narrator")
    story.given("session end\nsession start\nthread close son")
    assert "- Closed: Bring back her son." in story.text("recap")


@pytest.mark.parametrize("line", ["report", *(f"export --players --format {f}" for f in ("csv", "jsonl", "sqlite"))])
def test_the_players_copy_has_no_secret(story, line):
    story.text(f"{line} -o out")
    written = Path("out").read_bytes().lower()
    assert (b"amulet" in written, b"hush" in written) == (True, False)


def test_the_book_has_pages_threads_items_and_days(story, report):  # noqa: F811
    page = report()
    assert not page.locator(".page:visible").count()
    page.click(".index >> text=Marta")
    assert texts(page, ".page:target .note") == ["Zoë’s wheel is stuck: https://example.com/a_b 9"]
    assert page.get_attribute(".page:target .note a", "href") == "https://example.com/a_b"
    assert texts(page, ".page:target .threads p") == ["Bring back her son 10"]
    page.click("#threads >> text=Old Mill")
    assert texts(page, ".page:target .appearances a") == ["At the old mill"]
    page.click(".page:target .appearances a")
    page.wait_for_selector("#link:text-is('#8')")
    assert texts(page, "#threads .closed p") == ["Who cut the rope? 11"]
    assert texts(page, "#items figure") == ["The partygold 35", "OrenThorn amulet 1"]
    assert texts(page, "#days h3") == ["Day 1 28 Thaw 320", "Day 5 2 Seed 320"]
    assert texts(page, "#day-5 .scene") == ["The road 15"]


def test_the_narrators_page_of_an_npc_has_the_secrets_and_the_sheet(story, report):  # noqa: F811
    page = report("--narrator", link="#about-4", viewport={"width": 320, "height": 568})
    assert "hush cult" in page.text_content(".page:target")
    assert texts(page, ".page:target .items li") == ["Poison vial 1"]
    assert page.locator(".page:target .sheet .figures").count() == 1
    assert page.evaluate(HARD_TO_READ) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_search_box_finds_pages_and_entries(table, report):  # noqa: F811
    table.given("note 'Zoë & the mill' --about Mill\nnote 'A mill, undone'\nundo\n" + "note millstone\n" * 40)
    page = report()
    for typed, found in [
        ("ZOE &", "1"),
        ('"the mill"', "1"),
        ("undone", "Nothing"),
        ("span", "Nothing"),
        ("mill", "42"),
    ]:
        page.fill("#query", typed)
        assert page.text_content("#found") == f"{found} found"
    page.press("#query", "ArrowLeft")
    assert page.evaluate("document.getElementById('query').selectionStart") == 3
    page.click("#more")
    assert (page.locator("#hits > li").count(), page.is_visible("#more")) == (42, False)
    page.click("#hits a")
    assert page.text_content(".page:target h3") == "Mill"


def test_markup_stays_text_in_the_book(table, report):  # noqa: F811
    text = """</script><img src=x onerror="document.title='no'">"""
    word = shlex.quote(text)
    table.given(f"day 1\nnote {word} --about {word}\nthread open {word} --about {word}\ngive Aria {word}")
    page = report(link="#place-1")
    page.fill("#query", "onerror")
    assert (page.locator("img").count(), page.title()) == (0, "Test")
    for where in (".page:target h3", ".page:target .note", "#threads", "#items", "#days", "#hits li"):
        assert text in page.locator(where).first.text_content(), where


def test_a_later_part_has_the_threads_that_were_open_and_needs_no_script(story, report):  # noqa: F811
    story.given("session end\nsession start\nnote later")
    page = report("--session 2", link="#about-4", java_script_enabled=False)
    assert texts(page, "#threads li p") == texts(page, ".page:target .threads p") == ["Bring back her son"]
    assert (page.is_visible(".page:target"), page.is_visible("#query")) == (True, False)


def test_the_csv_and_the_players_lines_have_what_is_remembered(story):
    story.text("export --players -o out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        columns = ("kind", "character", "what", "target", "total", "result", "day")
        rows = ["|".join(row[column] for column in columns) for row in csv.DictReader(file)]
    assert {
        'definition|||calendar||{"months":"Thaw 30, Seed 31","start":"28 Thaw 320"}|',
        "note||Zoë’s wheel is stuck: https://example.com/a_b|Old Mill|||1",
        "thread||Who cut the rope?|Old Mill|11|opened|1",
        "day||2 Seed 320||5||5",
        "item|Ila|Thorn amulet|Oren|-1||5",
        "item|party|gold||-15||5",
        "thread||Who cut the rope?||11|closed|5",
    } <= set(rows)
    story.text("export --players -o out.jsonl")
    line = json.loads(Path("out.jsonl").read_text("utf-8").splitlines()[11])
    assert (line["day"], line["records"]) == (1, [{"kind": "item", "who": "party", "what": "gold", "amount": 50}])


def test_the_database_has_what_is_remembered(story):
    for _ in range(2):
        story.text("export -o out.db")
    with closing(sqlite3.connect("out.db")) as db:
        assert db.execute(
            "SELECT holder, character, count FROM items WHERE item IN ('gold', 'Thorn amulet')"
        ).fetchall() == [("party", None, 35), ("Oren", 2, 1)]
        assert db.execute("SELECT sum(amount) FROM item_moves WHERE item = 'gold'").fetchall() == [(35,)]
        assert db.execute("SELECT opened, closed FROM threads").fetchall() == [(10, None), (11, 18), (22, None)]
        assert db.execute("SELECT day, date FROM days").fetchall() == [(1, "28 Thaw 320"), (5, "2 Seed 320")]
        about = "SELECT entry FROM notes JOIN subjects USING (entry) WHERE character = 3"
        assert db.execute(about).fetchall() == [(9,), (20,)]
        assert db.execute("SELECT kind FROM definitions").fetchall() == [("calendar",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_definitions_are_exported_with_their_keys(table):
    table.given("define arcanum Flare tn=11")
    table.text("export -o out.db")
    with closing(sqlite3.connect("out.db")) as db:
        ((kind, name, keys),) = db.execute("SELECT kind, name, keys FROM definitions")
    assert (kind, name, str(json.loads(keys)["tn"])) == ("arcanum", "Flare", "11")


def test_a_page_has_what_about_has_and_an_item_links_to_its_history(story, report):  # noqa: F811
    story.given("set Marta summary='Keeps the mill' aliases=Miller\ngive Marta 5 gold --from party")
    story.campaign.record(Note("Rain.\n\nThe miller lied.\nWolves."))
    story.given("thread close son 'He is home'")
    page, known = report(link="#about-4"), story.json("about Marta --players")
    shown = " ".join(page.inner_text(".page:target").split())
    parts = [each["text"] for key in ("dealings", "notes", "mentions", "closed_threads") for each in known[key]]
    assert len(parts) == 4
    assert [part for part in (*parts, "Keeps the mill", "Also called Miller", "He is home") if part not in shown] == []
    assert "Rain.\n\nThe miller lied.\nWolves." in page.inner_text("#day-5")
    page.click("#items figure >> text=Thorn amulet")
    assert texts(page, ".page:target .turn") == [
        "Ila gets the Thorn amulet. 13",
        "Ila gives the Thorn amulet to Oren. 16",
    ]


def test_a_day_is_found_by_its_number_or_date_and_unfolded(table, report):  # noqa: F811
    table.given("define calendar months='Thaw 30'\nday 1\n" + "note calm\nday +1\n" * 25)
    page = report()
    for typed in ("day 5", "5 thaw"):
        page.fill("#query", typed)
        assert page.eval_on_selector_all("#hits a[href^='#day']", "(all) => all.map((a) => a.hash)") == ["#day-5"]
    page.click("#hits a")
    page.wait_for_selector("#day-5", state="visible")


def test_twelve_names_with_bonds_do_not_overlap(new_table, report):  # noqa: F811
    names = [
        f"{start}wyn" for start in ["Al", "Bron", "Cer", "Del", "El", "Fen", "Gal", "Hal", "Ir", "Jor", "Kel", "Lin"]
    ]
    table = new_table("arc")
    table.given("".join(f"add {name}\n" for name in names))
    table.given("".join(f"bond {name} {names[at - step]} harm\n" for at, name in enumerate(names) for step in (1, 5)))
    page = report(viewport={"width": 375, "height": 667})
    assert (texts(page, ".web [scope=col]"), texts(page, ".web [scope=row]")) == (names, names)
    assert texts(page, ".web tbody tr:first-child td") == [*[""] * 7, "2", "", "", "", "2"]
    assert (page.evaluate(HARD_TO_READ), page.evaluate("document.documentElement.scrollWidth")) == ([], 375)
