"""In a real browser: what a form keeps, unticks and offers."""

from browser import faces, press, submit
from playwright.sync_api import expect


def test_back_and_escape_put_a_form_away_as_it_is_and_only_its_cross_throws_it_away(table, served, visit):
    seat = visit(served, "Aria")
    form, link = seat.locator("dialog[open]"), seat.url
    press(seat, "Heavy blade 2d6")
    form.get_by_label("Bandit").check()
    faces(seat, 0, 4, 5)
    for leave in (lambda: seat.evaluate("history.back()"), lambda: seat.keyboard.press("Escape")):
        leave()
        expect(form).to_have_count(0)
        press(seat, "Heavy blade 2d6")
        expect(form.get_by_label("Bandit")).to_be_checked()
        expect(form.locator("[name=dice]")).to_have_value("4  5")
    assert seat.url == link
    press(form, "Close")
    press(seat, "Heavy blade 2d6")
    expect(form.locator("[name=dice]")).to_have_value("")


def test_tapping_one_hero_unticks_the_party_and_a_fight_needs_a_foe(table, served, visit):
    page = visit(served, "narrator")
    form = page.locator("dialog[open]")
    press(page, "Start encounter")
    form.locator(".primary").click()
    expect(form.locator(".refusal")).to_contain_text("Nobody is fighting the party")
    expect(form.locator(".at-fault")).to_contain_text("Bandit")
    form.get_by_role("checkbox", name="Bandit").first.check()
    expect(form.get_by_label("The party")).to_be_checked()
    form.get_by_role("checkbox", name="Kel").first.check()
    expect(form.get_by_label("The party")).not_to_be_checked()
    submit(page)
    assert sorted(table.status()["order"]) == ["Bandit", "Kel"]


def test_a_monster_pasted_during_a_fight_is_said_to_be_a_hero_or_not_and_can_join_and_attack(table, served, visit):
    table.given("encounter start Aria Bandit --total Aria=15 --total Bandit=5")
    page = visit(served, "narrator")
    form = page.locator("dialog[open]")
    press(page, "Paste a stat block")
    form.get_by_label("Text").fill("name,health,weapons\nOgre,40,axe")
    expect(form).to_contain_text("Ogre will be a hero")
    form.get_by_label("NPC", exact=True).check()
    expect(form).to_contain_text("Ogre will be an NPC")
    submit(page)
    expect(page.locator('.card:has([data-name="Ogre"])').get_by_role("button", name="Join the fight")).to_be_visible()
    press(page.locator("#outcome"), "Join the fight")
    submit(page)
    press(page, "Ogre attacks")
    form.get_by_label("Aria", exact=True).check()
    form.locator(".primary").click()
    press(form, "Pass the turn to: Ogre")
    expect(form.locator("h2")).to_have_text("Pass the turn to")
    submit(page)
    press(page, "Ogre attacks")
    expect(form.get_by_label("Aria", exact=True)).to_be_checked()
    submit(page)
    assert table.campaign.view().entry(10).headline.startswith("Ogre attacks Aria")
