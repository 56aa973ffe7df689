"""In a real browser: an evening of each game, prepared and played by pointer alone, and the book on a phone."""

import pytest
from browser import press, record, submit
from playwright.sync_api import expect

ROPES = "Ropes <b>sway</b> in the dark.\n\nSomething shifts above."
GAUGES = {"blue-rose": "health", "arc": "blood", "redwood": "hp"}


@pytest.mark.parametrize("system", GAUGES)
def test_a_prepared_evening(new_table, serve, visit, system):
    table, gauge = new_table(system), GAUGES[system]
    table.given("".join(f"add {name} {gauge}=9\n" for name in ("Ann", "Bo", "Cy")) + "day 1")
    served = serve(table)
    page, screen = visit(served, "narrator"), visit(served, "players")
    book = page.locator("#book")

    record(page, "Bestiary", "Paste some", pasted=f"name,{gauge}\nHound,5\nWight,8")
    press(book, "Places")
    record(page, "Add a place or thing", tap=["Secret"], name="Bell Tower", summary="It leans")
    press(book, "Close")
    record(page, "Add a character", tap=["NPC", "Secret"], name="Corvane")
    scene = {"keys": "The belfry", "text": ROPES, "notes": "Rotten floor", "loot": "12 gold, Bell key"}
    record(page, "Prepare a scene", add=["+ Corvane", "+ Bell Tower", "+ Hound", "+ Hound"], **scene)
    record(page, "Start session")
    record(page, "Moves of Cy", "Mark as away")
    expect(screen.locator('[data-name="Cy"]')).to_contain_text("away")
    assert not any(word in screen.content() for word in ("Corvane", "Tower", "Hound", "belfry"))

    record(page, "§ The belfry")
    expect(page.locator("#playing")).to_contain_text("Rotten floor")
    expect(screen.locator('[data-name="Corvane"]')).to_be_visible()
    assert (screen.locator("#aloud").inner_text(), "Rotten" in screen.content()) == (ROPES, False)
    record(page, "Bring on the foes")
    expect(screen.locator('[data-name="Hound 2"]')).to_be_visible()
    if system != "redwood":
        assert "Cy" not in table.status()["order"]
        record(page, "End conflict" if system == "arc" else "End encounter")
    record(page, "Hand out the loot")
    expect(page.locator("#playing button")).to_have_count(0)
    record(page, "More…", "Split from the purse", item="gold")
    press(page, "Cy is back")
    expect(page.get_by_role("button", name="Cy attacks")).to_be_visible()
    if system == "blue-rose":
        record(page, "Moves of Ann", "Level up", **{"health+": 5})
        assert table.sheet("Ann", "level", "max_health") == (2, 14)
    record(page, "Rest", tap={"blue-rose": ["Sleep"], "arc": ["Long"]}.get(system, []), nights=2)
    press(page, "Moves of Ann", "In the book")
    press(book, "gold × 6")
    expect(book).to_contain_text("Ann’s gold is 6")
    view = table.campaign.view(players=True)
    assert view.items()["holders"] == {"party": {"Bell key": 1}, "Ann": {"gold": 6}, "Bo": {"gold": 6}}
    assert (view.about("Tower")["summary"], view.day()["day"], table.findings()) == ("It leans", 3, [])


def test_a_secret_npc_is_found_edited_and_revealed_and_a_phones_open_book_follows(table, served, visit):
    table.given('add "Oda Fenn" kind=npc --secret')
    narrator, seat = visit(served, "narrator"), visit(served, "Aria")
    press(seat, "Book")
    seat.get_by_label("Find in the book").press_sequentially("oda")
    leaf = seat.locator(".leaf")
    expect(leaf).to_have_text("Nothing has those words.")
    record(narrator, "Secret names", "Oda Fenn", "Edit", summary="Keeps the ferry")
    press(narrator.locator("#book"), "Reveal")
    submit(narrator)
    press(leaf, "Oda Fenn Keeps the ferry")
    press(leaf, "Write a note")
    seat.get_by_label("Text").fill("One eye.\n\n<i>No</i> oars.")
    submit(seat)
    assert leaf.locator(".text").inner_text().startswith("One eye.\n\n<i>No</i> oars.")
    assert seat.evaluate("document.querySelector('#book').scrollWidth") <= 360
    seat.go_back()
    expect(seat.get_by_label("Find in the book")).to_have_value("oda")


def test_a_file_goes_into_the_bestiary_and_a_backup_comes_down(table, served, visit):
    page = visit(served, "narrator")
    press(page, "More…", "Define an NPC")
    press(page.locator("#dialog form"), "Paste a stat block")
    for encoding, shown in (("cp1252", "not UTF-8"), ("utf-16", "The bestiary will get Frère Loup.")):
        file = {
            "name": f"{encoding}.csv",
            "mimeType": "text/csv",
            "buffer": "name,health\nFrère Loup,7".encode(encoding),
        }
        page.get_by_label("Or a file").set_input_files(file)
        expect(page.locator("#dialog")).to_contain_text(shown)
    submit(page)
    assert "Frère Loup" in table.text("define npc")
    press(page, "More…")
    with page.expect_download() as download:
        page.get_by_role("link", name="A backup").click()
    assert download.value.suggested_filename.endswith(".rosebook")
