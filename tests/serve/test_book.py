"""The book on every page: what it holds, what it keeps from the players, and that nothing waits for it."""

import html
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec import convert
from rosebook.cli.serve.book.chapters import CHAPTERS, NARRATORS_CHAPTERS, Book, Place
from rosebook.core import Campaign
from rosebook.core.queries.read_model.model import ReadModel
from rosebook.core.rules.game import GAMES

OPEN = """
    add Ann
    add "Oda Fenn" kind=npc summary="Keeps the ferry" aliases=ferrywoman
    add "Old Mill" kind=place
    add Wolf --count 3
    session start "The Ford"
    day 1
    scene "At dusk"
    note "She owes [[Corvane]] money" --about Oda
    give party 50 gold, "Bell key"
    give Ann 20 gold --from party
    thread open "Bring back her son" --about Oda --due 3
    day +1
"""
SECRETS = """
    add Lurker kind=npc summary="Hush one" --secret
    add "Lord Corvane" kind=npc --secret
    add Lair kind=place --secret
    set Oda aliases+=Hushwife --secret
    note "Hush, she is a spy" --about Oda --secret
    note "Hush, it sleeps" --about Crypt --secret
    thread open "Hush the ferry" --about Oda --secret
    give Ann 5 gold, "Hush ring" --secret
    define npc Hushhound summary=Grey
    prep add "Hush hall" text=Hush foes=Hushhound loot="Hush key"
"""
SOUGHT = ("hush", "lurker", "l", "oda", "ferrywoman", "hushwife", "corvane", "gold", "crypt")


def page(campaign, holder, **place):
    return Book(campaign, holder, convert(place, Place)).regions()["page"]


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def whole_book(campaign, holder, **view):
    """Every page that a link leads to, and some that none does."""
    waiting = [{"page": each} for each in CHAPTERS | NARRATORS_CHAPTERS] + [{"find": each} for each in SOUGHT]
    waiting += [{"page": each, "of": of} for n in range(14, 24) for each, of in (("about", f"@{n}"), ("entry", str(n)))]
    waiting += [{"page": "item", "of": "Hush ring"}, {"page": "people", "of": "Lurker"}]
    waiting += [{"page": "why", "of": of, "which": "Hush ring"} for of in ("@2", "@14", "Hushwife")]
    pages = {}
    while waiting:
        if (key := json.dumps(place := waiting.pop(), sort_keys=True)) not in pages:
            pages[key] = page(campaign, holder, **place | view)
            waiting += map(json.loads, re.findall(r"<button[^>]* data-book='([^']*)'", pages[key]))
    return pages


@pytest.mark.parametrize("system", GAMES)
def test_the_players_book_is_the_same_with_secrets_as_without(new_table, system):
    plain, secretive = new_table(system), new_table(system)
    plain.given(OPEN)
    secretive.given(OPEN + SECRETS)
    for holder in ("players", "@2"):
        assert whole_book(secretive.campaign, holder) == whole_book(plain.campaign, holder)
    assert "Hush" not in str([*whole_book(secretive.campaign, "narrator", players=True).values()])
    narrators = words("".join(whole_book(secretive.campaign, "narrator").values()))
    assert set(re.findall(r"Hush\w*|Lurker|Lair|Crypt", SECRETS)) <= set(re.findall(r"\w+", narrators))


def test_no_link_but_the_narrators_gets_a_secret_by_asking(table, served):
    table.given("add Lurker kind=npc health=7351 --secret\nadd Ogre kind=npc health=7352\ngive Ogre ruby")
    places = [{"page": "about", "of": "@6"}, {"page": "about", "of": "@7"}, {"page": "items"}, {"find": "lurk"}]
    places += [{"page": "why", "of": "@7", "which": "health", "players": False}]
    for name in ("players", "Aria", "narrator"):
        read = "".join(served.post(name, "book", place).json()["page"] for place in places)
        found = set(re.findall(r"735\d|Lurker|ruby", read))
        assert found == ({"7351", "7352", "Lurker", "ruby"} if name == "narrator" else set())
    assert served.post("Aria", "book", {"skip": -1}).status_code == 400


def test_what_the_pages_say(new_table):
    table = new_table()
    table.given(OPEN + SECRETS + "damage Ann 4")
    for place, expected in (
        ({}, "Session 1: The Ford"),
        ({"page": "people"}, "Ann hero Wolf ×3 Oda Fenn Keeps the ferry"),
        ({"page": "people", "of": "Wolf"}, "Wolf 1 Wolf 2 Wolf 3"),
        ({"page": "places"}, "Corvane Old Mill place"),
        ({"page": "items"}, "The party’s purse gold × 30 Bell key Ann gold × 20"),
        ({"page": "item", "of": "gold"}, "The party gives 20 gold to Ann"),
        ({"page": "part", "of": "@3", "which": "1"}, "Bring back her son"),
        ({"page": "days"}, "Day 1 Session 1: The Ford § At dusk"),
        ({"page": "threads"}, "Bring back her son (due on day 3)"),
        ({"page": "about", "of": "@3"}, "Notes She owes Corvane money"),
        ({"page": "why", "of": "@2", "which": "health"}, "Ann’s Health is 16 20 → 16 Ann takes damage"),
        ({"find": "FERRYWOMAN"}, "Oda Fenn Keeps the ferry In the log, the latest first Thread opened"),
        ({"find": "bell"}, "Items Bell key"),
        ({"find": "%"}, "Nothing has those words."),
    ):
        assert expected in words(page(table.campaign, "players", **place)), place
    assert words(page(table.campaign, "narrator", page="secrets")).endswith(
        "Lord Corvane Lurker Hush one Crypt Lair place"
    )


def test_a_long_list_comes_a_page_at_a_time_and_a_long_note_is_found_by_its_middle(table, monkeypatch):
    monkeypatch.setattr("rosebook.core.queries.contents.MOST_FOUND", 30)
    table.given("".join(f"note 'Ripple {n}' --about Aria\n" for n in range(45)))
    assert re.findall(r"Ripple (\d+)", page(table.campaign, "@2", page="about", of="@2", skip=40)) == [*"43210"]
    found = words(page(table.campaign, "@2", find="ripple", skip=20))
    assert (re.findall(r"Ripple (\d+)", found)[0], "21 to 30 of 30" in found) == ("24", True)
    table.given(f"note '{'Long ago. ' * 300}A <b>heron</b> came.{' And so on.' * 300}'")
    found = page(table.campaign, "@2", find="heron")
    assert ("&lt;b&gt;heron" in found, len(found) < 1000) == (True, True)


@pytest.mark.parametrize("asking", [("book", {"find": "aria"}), ("command", {"id": "a", "line": "why Aria health"})])
def test_filling_the_read_model_holds_up_no_roll_and_no_other_page(served, monkeypatch, asking):
    begun, go_on, fill = threading.Event(), threading.Event(), ReadModel._catch_up

    def slowly(model, *rest):
        if not model.story.players:
            begun.set()
            go_on.wait(10)
        fill(model, *rest)

    monkeypatch.setattr(ReadModel, "_catch_up", slowly)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(served.post, "narrator", *asking)
        assert begun.wait(10)
        assert served.move("Aria", "Dexterity") == {"entry": 6}
        assert 'id="e6"' in served.get("narrator").text
        assert ("Aria" in served.post("Kel", "book", {"find": "aria"}).text, waiting.done()) == (True, False)
        go_on.set()
        assert "Aria" in waiting.result().text


def test_a_long_campaigns_read_model_is_filled_by_another_process(table, serve, monkeypatch):
    monkeypatch.setattr("rosebook.cli.serve.book.library.MANY", 3)
    monkeypatch.setattr(ReadModel, "_write", lambda *given: pytest.fail("The server walked the story itself."))
    assert "Kel joins" in serve(table).post("Aria", "book", {"find": "kel"}).text


def test_the_narrator_downloads_a_whole_backup(table, served):
    table.given("note hush --secret")
    download = served.get("narrator", "backup")
    assert re.fullmatch(r"attachment; filename\*=UTF-8''game-[\d-]+\.rosebook", download.headers["content-disposition"])
    Path("copy.rosebook").write_bytes(download.content)
    with Campaign.open("copy.rosebook") as copy:
        assert copy.seal == table.campaign.seal


def test_the_narrator_downloads_a_vault_which_has_secrets_only_if_asked(table, served):
    table.given("note hush --about Aria --secret")
    for query, players in (("", True), ("?secrets", False)):
        archive = ZipFile(BytesIO(served.get("narrator", f"vault{query}").content))
        files = {name: archive.read(name).decode() for name in archive.namelist()}
        assert (files, "hush" in str(files)) == (dict(table.campaign.vault(players=players)), not players)
