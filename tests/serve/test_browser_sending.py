"""In a real Chromium: what the pages record when replies are lost, requests hang, and taps or keys stray."""

import pytest
from browser import IN_FIREFOX, faces, lose_a_reply, press, submit
from playwright.sync_api import expect

FIGHT = "encounter start Aria Kel Bandit --total Aria=15 --total Kel=9 --total Bandit=5"
# The next command hangs until it is aborted, while the page's long waits pass four times as fast.
HANG_ONCE = """() => {
    const { fetch, setTimeout } = window;
    window.setTimeout = (job, ms, ...more) => setTimeout(job, ms > 1000 ? ms / 4 : ms, ...more);
    window.fetch = (address, options) => {
        if (!address.endsWith("/command")) return fetch(address, options);
        Object.assign(window, { fetch, setTimeout });
        return new Promise((_, reject) => options.signal.addEventListener("abort", reject));
    };
}"""


def box_of(page):
    return page.get_by_label("Command", exact=True)


def test_the_same_move_made_again_after_a_lost_reply_is_a_new_entry(table, served, visit):
    seat = visit(served, "Aria")
    lose_a_reply(seat)
    press(seat, "Dexterity 3")
    press(seat.locator("dialog"), "Roll")
    expect(seat.locator("#dialog .refusal")).to_contain_text("did not answer")
    press(seat, "Close", "Dexterity 3")
    submit(seat)
    assert table.campaign.entries == 7


def test_a_face_changed_after_a_lost_reply_spends_nothing_more(table, served, visit):
    table.given("test Aria dex --dice 1,2,3")
    seat, conviction = visit(served, "Aria"), table.sheet("Aria", "conviction")
    lose_a_reply(seat)
    press(seat, "Reroll")
    faces(seat, 0, 2, 3, 4)
    press(seat, "Spend Conviction")
    expect(seat.locator("#dialog .refusal")).to_contain_text("did not answer")
    faces(seat, 0, "", 5)
    press(seat, "Spend Conviction")
    expect(seat.locator("#dialog .refusal")).to_contain_text("recorded as #7")
    assert table.sheet("Aria", "conviction") == conviction - 1


def test_a_line_counts_once_if_sent_again_and_twice_if_typed_again(table, served, visit):
    narrator = visit(served, "narrator")
    for again, health in (("\n", "30 → 28"), ("damage Aria 2\n", "26 → 24")):
        lose_a_reply(narrator)
        narrator.keyboard.type("damage Aria 2\n")
        expect(box_of(narrator)).to_have_value("damage Aria 2")
        box_of(narrator).select_text()
        narrator.keyboard.type(again)
        expect(narrator.locator("#answer")).to_contain_text(health)


def test_typing_after_next_turn_passes_no_turn(table, served, visit):
    table.given(FIGHT)
    narrator = visit(served, "narrator")
    narrator.locator("#next").click()
    expect(narrator.locator("#order [aria-current]")).to_have_text("Kel")
    narrator.keyboard.type(" note a b c\n")
    expect(narrator.locator("#e8")).to_contain_text("a b c")
    narrator.locator("#next").press("Enter")
    expect(narrator.locator("#order [aria-current]")).to_have_text("Bandit")
    narrator.keyboard.type("note d e f\n")
    expect(narrator.locator("#e10")).to_contain_text("d e f")
    assert table.campaign.entries == 10


def test_a_reroll_is_refused_once_the_narrator_has_recorded_another_test(table, served, visit):
    table.given("test Aria dex --dice 1,2,3")
    seat = visit(served, "Aria")
    press(seat, "Reroll Dexterity")
    table.given("test Aria per --dice 1,2,4")
    press(seat, "Spend Conviction")
    expect(seat.locator("#dialog .refusal")).to_contain_text("no longer on offer")
    assert table.campaign.entries == 7
    table.given(FIGHT)
    expect(seat.locator("#now")).to_contain_text("Your latest roll, #8")
    expect(seat.locator("#now button")).to_contain_text("Reroll initiative")


@pytest.mark.skipif(IN_FIREFOX, reason="A tap that Playwright sends to Firefox clicks nothing.")
def test_a_double_tap_on_a_low_button_only_opens_its_form(table, served, visit):
    seat = visit(served, "Aria", pauses=True, viewport={"width": 360, "height": 560})
    dodge = seat.get_by_role("button", name="Dodge")
    dodge.evaluate("button => { button.scrollIntoView({block: 'end'}); scrollBy(0, 16); }")
    place = dodge.bounding_box()
    tap = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    # The page's timers stand still, so the second tap is in time however slow the machine is.
    seat.clock.install(time=0)
    seat.clock.pause_at(60)
    seat.touchscreen.tap(*tap)
    confirm = seat.locator("dialog[open] .primary").bounding_box()
    assert confirm["y"] < tap[1] < confirm["y"] + confirm["height"]
    seat.touchscreen.tap(*tap)
    seat.clock.resume()
    expect(seat.locator("#table.shielded")).to_have_count(0)
    assert table.campaign.entries == 5
    submit(seat)
    assert table.campaign.entries == 6


def test_a_request_that_hangs_says_so_and_is_given_up(table, served, visit):
    seat = visit(served, "Aria")
    press(seat, "Dexterity 3")
    seat.evaluate(HANG_ONCE)
    press(seat.locator("dialog"), "Roll")
    expect(seat.locator("#waiting")).to_be_visible()
    expect(seat.locator("#dialog .refusal")).to_contain_text("did not answer")
    submit(seat)
    assert table.campaign.entries == 6


def test_eight_windows_of_one_browser_all_record_and_follow(table, served, chromium):
    with chromium.new_context() as browser:
        pages = []
        for name in ("narrator", "Aria", "Kel", "players") * 2:
            pages.append(browser.new_page())
            pages[-1].goto(served.link(name))
            pages[-1].locator("#table[data-live=yes]").wait_for()
        box_of(pages[0]).fill("note for everyone")
        box_of(pages[0]).press("Enter")
        for page in pages:
            expect(page.locator("#log")).to_contain_text("for everyone")


def test_pasted_lines_run_in_order_and_a_refused_one_comes_back_with_those_behind_it(table, served, visit):
    narrator = visit(served, "narrator")
    box_of(narrator).fill("note one\r\n\r\n# a comment\r\nnote two\r\ndamage Nobody 3\r\nnote three\r\n")
    narrator.keyboard.press("Enter")
    expect(narrator.locator("#command .refusal")).to_contain_text("“damage Nobody 3”")
    expect(box_of(narrator)).to_have_value("damage Nobody 3\nnote three")
    assert table.campaign.entries == 7
    box_of(narrator).fill("damage Kel 3\nnote three")
    narrator.keyboard.press("Enter")
    expect(narrator.locator("#e9")).to_contain_text("three")
    expect(narrator.locator("main .refusal:visible")).to_have_count(0)
