"""In a real Chromium: what the pages keep in view, and in place."""

import pytest
from browser import faces, press, submit
from playwright.sync_api import expect

BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
}"""
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll("#table *")]
    .filter((it) => it.checkVisibility() && it.textContent.trim())
    .map((it) => parseFloat(getComputedStyle(it).fontSize)))"""


@pytest.mark.parametrize("width", [320, 360])
def test_on_a_phone_the_keypad_stays_put_no_word_breaks_and_labels_can_be_read(table, served, visit, width):
    table.given("attack Aria Bandit --dice 6,6,6 --damage-dice 1,1")
    seat = visit(served, "Aria", viewport={"width": width, "height": 740})
    seat.evaluate("document.querySelectorAll('details').forEach((it) => it.open = true)")
    assert seat.evaluate(BROKEN_WORDS) == []
    assert seat.evaluate(SMALLEST_TYPE) >= 12
    assert seat.evaluate("document.documentElement.scrollWidth") <= width
    press(seat, "Dexterity 3")
    six = seat.locator('[data-face="6"]')
    place = six.bounding_box()
    faces(seat, 0, 6, 6)
    assert six.bounding_box() == place


def test_earlier_entries_stay_joined_to_the_log_or_say_what_is_between(table, served, visit):
    table.given("note more\n" * 95)
    narrator = visit(served, "narrator")
    numbers = narrator.locator(".chronicle .number")
    press(narrator, "Earlier entries")
    expect(numbers).to_have_count(60)
    table.given("note later\n" * 5)
    expect(numbers).to_have_text([str(n) for n in range(105, 40, -1)])
    narrator.get_by_label("Entry to go back to").fill("20")
    press(narrator, "Earlier entries", "#21 to #75 are not shown", "#51 to #75 are not shown")
    expect(numbers).to_have_text([str(n) for n in range(105, 0, -1)])


OMENS = "clock set 12\n" + "".join(
    f"omen add The {it} runs black at every dawn\n" for it in ("well", "sea", "mill race")
)
PLANS = "Anwen=stand Brannoc=spell Cerys=move Dafydd=act Eirlys=act Ffion=act Wolf=attack"
FIGHTS = {
    "blue-rose": ("health=30", "encounter start party Wolf\ncall party dex"),
    "arc": ("blood=7 guts=7", f"{OMENS}conflict start {PLANS}\ncall party focus"),
    "redwood": ("hp=8", "dismiss Villager\nusage add Torches d6\nusage add Rations d8\ncall party wits"),
}


@pytest.mark.parametrize("system", FIGHTS)
def test_the_heroes_their_foes_and_a_call_fit_the_shared_screen(new_table, serve, visit, system):
    table, (keys, fight) = new_table(system), FIGHTS[system]
    heroes = ["Anwen", "Brannoc", "Cerys the Bold", "Dafydd", "Eirlys", "Ffion"]
    table.given("\n".join(f'add "{name}" {keys}' for name in heroes) + "\nsession start\ngive party 50 gold, rope")
    table.given(f"add Villager --count 30 {keys}\nadd Wolf --count 8 {keys}\n{fight}")
    screen = visit(serve(table), "players")
    for width, height in ((1920, 1080), (1920, 950), (1280, 720)):
        screen.set_viewport_size({"width": width, "height": height})
        expect(screen.locator('[data-name="Wolf 8"]')).to_be_in_viewport(ratio=0.99)
        edges = screen.locator(".sheet:visible, #call li").evaluate_all(
            "all => all.map(it => it.getBoundingClientRect().bottom)"
        )
        assert (len(edges), max(edges) <= height) == (20, True)
        assert screen.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") >= height / 64


def test_a_long_text_to_read_aloud_and_the_cast_both_fit_the_shared_screen(table, served, visit):
    table.given(f"add Wolf --count 12 health=9\nscene Belfry\nnote '{'The ropes sway in the dark. ' * 70}'")
    screen = visit(served, "players")
    expect(screen.locator('[data-name="Wolf 12"]')).to_be_in_viewport(ratio=0.99)
    assert screen.locator(".aloud").evaluate("it => it.scrollHeight <= it.clientHeight")


def test_a_new_roll_is_in_sight_however_the_page_is_scrolled(table, served, visit):
    table.given("note more\n" * 40 + "call party dex --tn 9")
    seat, narrator = visit(served, "Aria"), visit(served, "narrator")
    narrator.evaluate("document.querySelector('.chronicle').scrollTop = 900")
    seat.get_by_text("Whole sheet").first.click()
    press(seat, "Roll Dexterity")
    faces(seat, 0, 6, 5, 4)
    submit(seat)
    for result in (seat.locator("#call .passed"), seat.locator(".latest .dice"), narrator.locator("#newest .dice")):
        expect(result).to_be_in_viewport(ratio=0.99)
    press(narrator, "Roll for Kel")
    submit(narrator)
    expect(narrator.locator("#e48")).to_be_in_viewport(ratio=0.99)


def test_the_shared_screen_tells_of_a_correction_but_not_of_a_secret_one(table, served, visit):
    screen = visit(served, "players")
    table.given("damage Aria 8 --penetrating")
    expect(screen.locator("#e6")).to_contain_text("30 → 22")
    table.given("undo 6")
    expect(screen.locator("#e7")).to_contain_text("Aria: Health 22 → 30")
    table.given("damage Kel 3 --secret\nundo 8\nnote done")
    expect(screen.locator("#log .number")).to_have_text(["10", "7", "6", "5", "4", "3", "2", "1"])


@pytest.mark.parametrize("width", [360, 1280])
def test_next_turn_stays_in_view(table, served, visit, width):
    table.given("add Wolf --count 30 health=9\nencounter start Aria Kel Wolf")
    narrator = visit(served, "narrator", viewport={"width": width, "height": 720})
    narrator.locator('[data-name="Wolf 30"]').scroll_into_view_if_needed()
    expect(narrator.locator("#next")).to_be_in_viewport(ratio=1)


def test_a_seat_shows_a_free_attack_and_the_fatigue_tn(table, served, visit):
    table.given("cast Aria Cure --test int --tn 5 --fatigue-tn 11 --total 9 --fatigue-total 15")
    table.given("attack Aria Bandit --dice 5,5,3 --damage-dice 1,1\nstunt Aria lightning-attack")
    seat = visit(served, "Aria")
    expect(seat.get_by_role("button", name="Cure")).to_contain_text("fatigue TN 12")
    expect(seat.locator("#now")).to_contain_text("A free attack is waiting")
    press(seat.locator("#now"), "Heavy blade")
    seat.get_by_label("Bandit", exact=True).check()
    submit(seat)
    expect(seat.locator("#now")).not_to_contain_text("free attack")


def test_a_redwood_seat_shows_its_usage_die_and_asks_once_for_an_exertion(new_table, serve, visit):
    table = new_table("redwood")
    table.given("add Puka quick=10 hp=8 stress_limit=12\nusage add Torches d6\ntest Puka quick --dice 20")
    seat = visit(serve(table), "Puka")
    press(seat.locator("#now"), "Exert")
    faces(seat, 0, 2)
    submit(seat)
    expect(seat.locator("#now button")).to_have_count(0)
    press(seat, "Torches")
    faces(seat, 0, 1)
    submit(seat)
    expect(seat.locator("#now")).to_contain_text("it shrinks")
