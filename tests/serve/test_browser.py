"""The pages in a real Chromium."""

from browser import faces, lose_a_reply, press, submit
from playwright.sync_api import expect


def test_a_seat_rolls_and_buys_a_stunt_the_narrator_undoes_it_and_three_pages_follow(table, served, visit):
    pages = seat, narrator, _ = [visit(served, name) for name in ("Aria", "narrator", "players")]
    press(seat, "Heavy blade 2d6")
    seat.get_by_label("Bandit", exact=True).check()
    faces(seat, 0, 4, 4, 3)
    faces(seat, 1, 2, 3)
    submit(seat)
    press(seat, "Mighty Blow")
    faces(seat, 0, 6)
    submit(seat)
    for page in pages:
        expect(page.locator("#e6")).to_contain_text("+6 Mighty Blow")
        expect(page.locator("#e7")).to_contain_text("Aria’s seat")
    assert table.sheet("Bandit", "health") == 17

    press(narrator, "Undo 7")
    expect(narrator.locator("#dialog .said")).to_contain_text("Health 17 → 23")
    assert table.campaign.entries == 7
    submit(narrator)
    for page in pages:
        expect(page.locator("#e6")).not_to_contain_text("Mighty Blow")
    expect(narrator.locator('[data-name="Bandit"]')).to_contain_text("23/25")
    expect(seat.locator("#now")).to_contain_text("Mighty Blow")
    assert seat.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_refusal_stands_by_its_control_and_what_was_typed_stays(table, served, visit):
    seat, narrator = visit(served, "Aria"), visit(served, "narrator")
    press(seat, "Dexterity 3")
    faces(seat, 0, 4, 4)
    press(seat, "Record these dice")
    expect(seat.locator("#dialog .refusal")).to_contain_text("2 faces")
    table.given("note meanwhile")
    expect(seat.locator("#log")).to_contain_text("meanwhile")
    expect(seat.locator(".faces input")).to_have_value("4  4")

    box = narrator.get_by_label("Command", exact=True)
    for line, refusal in (("damage Nobody 3", "no character"), ("note " + "x" * 140_000, "too long")):
        box.fill(line)
        box.press("Enter")
        expect(narrator.locator("#command .refusal")).to_contain_text(refusal)
        expect(box).to_have_value(line)


def test_the_narrator_completes_takes_turns_and_amends_an_old_entry(table, served, visit):
    table.given("damage Aria 8\n" + "note more\n" * 70 + "encounter start Aria Kel --total Aria=15 --total Kel=9")
    narrator = visit(served, "narrator")
    box = narrator.get_by_label("Command", exact=True)
    box.fill("heal ar")
    box.press("Tab")
    expect(box).to_have_value("heal Aria ")
    narrator.keyboard.type("2\n")
    expect(narrator.locator("#answer")).to_contain_text("22 → 24")
    narrator.locator("#next").dblclick()
    expect(narrator.locator("#order [aria-current]")).to_have_text("Kel")

    narrator.get_by_label("Entry to go back to").fill("6")
    press(narrator, "Earlier entries")
    press(narrator.locator("#e6"), "Amend")
    expect(narrator.get_by_label("Amount")).to_have_value("8")
    narrator.get_by_label("Amount").fill("3")
    expect(narrator.locator("#dialog .said")).to_contain_text("24 → 29")
    submit(narrator)
    expect(narrator.locator("#e6")).to_contain_text("30 → 27")
    assert table.campaign.entries == 80


def test_a_phone_catches_up_after_sleep_or_a_restart_and_goes_dark_when_its_link_is_renewed(table, serve, visit):
    first = serve(table)
    seat = visit(first, "Aria")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    seat.evaluate(hide, True)
    table.given("damage Aria 4")
    seat.evaluate(hide, False)
    expect(seat.locator("#hero")).to_contain_text("26/30")

    first.stop()
    expect(seat.locator("#line")).to_contain_text("Out of touch")
    table.given("damage Aria 4")
    second = serve(table, first.port)
    expect(seat.locator("#hero")).to_contain_text("22/30")
    second.invitations.renew(["Aria"])
    expect(seat.locator("body")).to_have_text("This link has been replaced. Ask the Narrator for the new one.")


def test_a_roll_whose_answer_was_lost_is_sent_again_and_counts_once(table, served, visit):
    seat = visit(served, "Aria")
    lose_a_reply(seat)
    press(seat, "Dexterity 3")
    press(seat.locator("dialog"), "Roll")
    expect(seat.locator("#dialog .refusal")).to_contain_text("did not answer")
    submit(seat)
    assert table.campaign.entries == 6


def test_an_arc_seat_attacks_upgrades_and_settles_the_tie(new_table, serve, visit):
    table = new_table("arc")
    table.given("add Ila careful=2 weaponry=1 blood=7 guts=7\nadd Crow kind=npc blood=9")
    seat = visit(serve(table), "Ila")
    press(seat, "Weaponry Harms")
    seat.get_by_label("Crow").check()
    seat.get_by_label("Careful 2").check()
    faces(seat, 0, 4)
    submit(seat)
    for move in ("Guts", "Succeed"):
        press(seat.locator("#now"), move)
        submit(seat)
    expect(seat.locator("#now button")).to_have_count(0)
    assert table.sheet("Crow", "blood") == 6


def test_a_redwood_seat_fails_and_exerts_to_reroll(new_table, serve, visit):
    table = new_table("redwood")
    table.given('add Puka quick=10 hp=8 stress_limit=12 skills="Sneaking 2"')
    seat = visit(serve(table), "Puka")
    press(seat, "Quick 10")
    seat.get_by_label("Sneaking 2").check()
    seat.locator("[name=advantage]").check()
    faces(seat, 0, 15, 17)
    submit(seat)
    press(seat, "Exert to reroll")
    faces(seat, 0, 4)
    faces(seat, 1, 11, 18)
    submit(seat)
    expect(seat.locator("#now")).to_contain_text("Puka succeeds")
    assert table.sheet("Puka", "stress") == 4
