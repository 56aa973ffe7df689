"""In a real browser: the marks in the Narrator's log, their remedies, and overruling."""

from browser import lose_a_reply, press, submit
from playwright.sync_api import expect

ATTACKS = "attack Aria Bandit --dice 2,3,4 --damage-dice 3,3\n" * 2


def test_an_amendment_leaves_marked_ripples_which_are_accepted_or_judged_again(table, served, visit):
    table.given(ATTACKS)
    page = visit(served, "narrator")
    press(page, "Amend 2")
    expect(page.get_by_label("Strength")).to_have_value("2")
    expect(page.get_by_label("Rejudge")).to_be_hidden()
    page.get_by_label("Strength").fill("4")
    expect(page.locator("#dialog .said")).to_contain_text("2 entries are left as played")
    expect(page.get_by_label("Rejudge")).to_be_visible()
    expect(page.locator("#dialog")).not_to_contain_text("--")
    submit(page)
    expect(page.locator("#e2")).to_contain_text("amended by #8")
    expect(page.locator("#ripples")).to_contain_text("2 open ripples")
    expect(page.locator("main")).not_to_contain_text("`")

    for entry, remedy in (("#e6", "Accept"), ("#e7", "Judge again")):
        press(page.locator(entry), remedy)
        page.locator("#dialog form[data-previewed]").wait_for()
        submit(page)
        expect(page.locator(f"{entry} .flag")).to_have_count(0)
    assert (table.sheet("Bandit", "health"), table.findings()) == (17, [])


def test_an_undo_that_others_rest_on_offers_to_take_them_too(table, served, visit):
    table.given(ATTACKS)
    page = visit(served, "narrator")
    press(page, "Undo 4")
    expect(page.locator("#dialog .refusal")).to_be_visible()
    expect(page.locator("#dialog")).not_to_contain_text("--")
    page.get_by_label("Cascade").check()
    expect(page.locator("#dialog .said")).to_contain_text("Undone: #7")
    submit(page)
    expect(page.locator(".log > .undone")).to_have_count(3)


def test_a_secret_is_marked_and_revealed(table, served, visit):
    table.given("note The miller is lying --secret")
    page, screen = visit(served, "narrator"), visit(served, "players")
    expect(page.locator("#e6 mark")).to_have_text("secret")
    press(page, "Reveal 6")
    page.locator("#dialog form[data-previewed]").wait_for()
    submit(page)
    expect(screen.locator("#log")).to_contain_text("The miller is lying")
    expect(page.get_by_role("button", name="Reveal")).to_have_count(0)


def test_a_secret_character_and_thread_are_marked_long_after_their_entries(table, served, visit):
    table.given(
        "add Lurker kind=npc --secret\nheal Lurker 0 --secret\nthread open Who lurks --secret\n" + "note more\n" * 40
    )
    page = visit(served, "narrator")
    expect(page.locator("#threads mark")).to_have_text("secret")
    press(page.locator('[data-name="Lurker"]'), "Reveal")
    page.locator("#dialog form[data-previewed]").wait_for()
    submit(page)
    expect(page.locator("#sheets mark")).to_have_count(0)
    assert "Lurker" in table.campaign.view(players=True).status()["characters"]


def test_a_refusal_by_the_rules_offers_to_record_it_anyway(table, served, visit):
    page = visit(served, "narrator")
    press(page, "Moves of Kel", "Spend an item")
    page.get_by_label("How many, and what").fill("5 gold")
    press(page, "Record")
    expect(page.locator("#dialog .refusal")).to_contain_text("gold")
    expect(page.locator("#dialog")).not_to_contain_text("--")
    assert table.campaign.entries == 5
    press(page, "Record it anyway")
    expect(page.locator("#e6")).to_contain_text("Overruled: The Narrator’s ruling")


def test_a_form_whose_answer_was_lost_is_sent_again_and_counts_once(table, served, visit):
    page = visit(served, "narrator")
    lose_a_reply(page)
    press(page, "Damage Aria")
    page.get_by_label("Amount").fill("3")
    page.locator("#dialog .primary").click()
    expect(page.locator("#dialog .refusal")).to_contain_text("did not answer")
    submit(page)
    assert table.sheet("Aria", "health") == 27
