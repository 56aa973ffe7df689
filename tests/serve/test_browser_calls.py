"""A call for a roll on the pages, and what a seat has to look up."""

import pytest
from browser import faces, press, submit
from playwright.sync_api import expect

# For each game: the sheet, the call, the seat's button, and the faces that fail and pass.
GAMES = {
    "blue-rose": ("health=20", "dex --tn 11", "Roll Dexterity", (1, 2, 3), (4, 5, 6)),
    "arc": ("blood=20 focus=2 careful=2", "focus --difficulty 1", "Roll Focus", (6,), (4,)),
    "redwood": ("hp=20 wits=8", "wits --difficulty 4", "Roll Wits", (17,), (11,)),
}


def answer(page, button, rolled):
    press(page, button)
    page.locator("dialog[open] form").wait_for()
    if "Focus" in button:
        page.get_by_label("Careful 2").check()
    faces(page, 0, *rolled)
    submit(page)


@pytest.mark.parametrize("system", GAMES)
def test_seats_answer_a_call_across_a_reload_and_a_restart(new_table, serve, visit, system):
    table, (sheet, call, button, bad, good) = new_table(system), GAMES[system]
    table.given(f"add Ann {sheet}\nadd Bo {sheet}\nadd Cy {sheet}\nsession start")
    served = serve(table)
    ann, bo, cy, screen = (visit(served, name) for name in ("Ann", "Bo", "Cy", "players"))
    served.send("narrator", f"call Ann,Bo {call} --hide-tn")
    expect(ann.locator("#called")).to_contain_text("TN hidden")
    answer(ann, button, bad)
    expect(ann.locator("#called")).to_be_empty()
    expect(screen.locator("#call .failed")).to_contain_text("Ann")
    expect(cy.locator("#call .waiting")).to_contain_text("Bo")
    expect(cy.locator("#called")).to_be_empty()

    served.stop()
    served = serve(table, served.port)
    bo.reload()
    answer(bo, button, good)
    expect(screen.locator("#call .passed")).to_contain_text("Bo")
    for page in (ann, bo, screen):
        assert not any(word in page.locator("#table").inner_text() for word in ("against", "difficulty", "TN 11"))
    assert table.campaign.members("failed") == ["@2"]


def test_an_answer_can_be_rerolled_and_stunted_on(table, served, visit):
    table.given("call party seeing --tn 13 --hide-tn")
    seat = visit(served, "Aria")
    answer(seat, "Roll Perception", (1, 2, 3))
    press(seat, "Reroll Perception")
    faces(seat, 0, 6, 6, 4)
    submit(seat)
    expect(seat.locator("#call .passed")).to_contain_text("Aria")
    press(seat, "Speedy Search")
    submit(seat)
    assert table.sheet("Aria", "stunt_points") == 2


def test_a_form_that_the_call_has_outlived_records_nothing(table, served, visit):
    table.given("call Aria dex --tn 9")
    seat = visit(served, "Aria")
    press(seat, "Roll Dexterity")
    seat.locator("dialog[open] form").wait_for()
    table.given("test Aria dex")
    seat.locator("dialog .primary").click()
    expect(seat.locator("#dialog .refusal")).to_contain_text("no longer on offer")
    assert table.campaign.entries == 7


def test_a_seat_has_its_arcana_talents_items_and_threads_and_no_secret(table, served, visit):
    table.given("""
        define arcanum Cure test=healing tn=11 heal=2d6+wil text="Closes <b>wounds</b>"
        define talent "Keen Eye" test=2 on=Perception offered=yes
        set Kel arcana=Cure talents="Keen Eye"
        give Kel 12 arrows
        thread open "Find the ferryman"
        give Kel "cursed coin" --secret
        give Bandit "stolen map"
        thread open "The duke is a traitor" --secret
    """)
    seat = visit(served, "Kel")
    for summary in seat.locator("#kit summary").all():
        summary.click()
    for words in ("heals 2d6+wil", "Closes <b>wounds</b>", "+2 on Perception", "arrows × 12", "ferryman"):
        expect(seat.locator("#kit")).to_contain_text(words, use_inner_text=True)
    assert not any(word in seat.content() for word in ("cursed", "traitor", "stolen"))
    press(seat, "Perception 2")
    seat.get_by_role("switch", name="Keen Eye").check()
    submit(seat)
    expect(seat.locator("#now")).to_contain_text("+2 Keen Eye")
    assert seat.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("system", GAMES)
def test_the_narrator_calls_rolls_for_the_absent_and_harms_those_who_failed(new_table, serve, visit, system):
    table, (sheet, call, button, bad, good) = new_table(system), GAMES[system]
    table.given("".join(f"add {name} {sheet}\n" for name in ("Ann", "Bo", "Cy")) + f"add Rat kind=npc {sheet}")
    table.given("session start")
    served, (_, option, figure) = serve(table), call.split()
    narrator, ann = visit(served, "narrator"), visit(served, "Ann")
    form, results = narrator.locator("dialog[open]"), narrator.locator("#call")
    press(narrator, "Call for a roll")
    form.get_by_label("The party", exact=True).check()
    form.get_by_label("Rat", exact=True).check()
    choose(form, "what", button.removeprefix("Roll ") + (" and Careful" if system == "arc" else ""))
    form.locator(f"[name={option[2:]}]").fill(figure)
    form.get_by_label("Keep the TN from the players").check()
    submit(narrator)
    expect(results.locator(".waiting")).to_have_count(4)

    press(ann, button)
    faces(ann, 0, *bad)
    submit(ann)
    expect(results.locator(".failed")).to_contain_text("Ann")
    for name, rolled in (("Bo", good), ("Rat", bad)):
        press(results, f"Roll for {name}")
        faces(narrator, 0, *rolled)
        submit(narrator)
    expect(results.locator(".passed")).to_contain_text("Bo")
    press(results, "Call it off")
    expect(results.locator(".excused")).to_contain_text("Cy")

    press(narrator.locator("#controls"), "Damage")
    form.get_by_label("Those who failed").first.check()
    form.locator("[name=amount]").fill("3")
    if system == "arc":
        choose(form, "to", "Blood")
    submit(narrator)
    track = sheet.partition("=")[0]
    assert [table.sheet(name, track) for name in ("Ann", "Bo", "Cy", "Rat")] == [17, 20, 20, 17]

    table.given(f"call party {table.campaign.asked(7).what} {option} {figure}")
    results.get_by_role("button", name="Roll for the rest").dblclick()
    expect(results.locator(".waiting")).to_have_count(0)
    assert table.campaign.entries == 14


def choose(form, field, label):
    control = form.locator(f"[name={field}]").first
    if control.evaluate("it => it.matches('select')"):
        control.select_option(label=label)
    else:
        form.get_by_label(label, exact=True).first.check()
