"""The report, in a real browser."""
# ruff: noqa: F811

import shlex
from pathlib import Path

import pytest
from browser import chromium, new_page  # noqa: F401
from report_page import HARD_TO_READ, report  # noqa: F401
from rosebook.cli.framework import registry
from rosebook.cli.pages import environment
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES

# Moves the slider over every step, and reads what the page then shows.
EVERY_STEP = """() => {
  const slider = document.getElementById("slider"), texts = (from, what) => [...from.querySelectorAll(what)].map((each) => each.textContent);
  return Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    return {
      entry: Number(texts(document, "#log [aria-current] .number")[0]),
      order: texts(document, "#place li"),
      sheets: [...document.querySelectorAll("#cards .sheet")].map((card) => [card.dataset.name, texts(card, "dd, header span")]),
    };
  });
}"""  # noqa: E501
IN_VIEW = """(sheet) => {
  const box = sheet.getBoundingClientRect(), x = box.left + box.width / 2;
  return [box.top + 4, box.bottom - 4].every((y) => sheet.contains(document.elementFromPoint(x, y)));
}"""


def current(page):
    return int(page.text_content("#log [aria-current] .number"))


def shown(system, sheet):
    if "looks" in sheet:
        return [sheet["looks"]]
    display = registry.display(system)
    figures = [str(cell(sheet)) for label, cell in display.columns.items() if label]
    return [
        sheet["player"] if sheet["kind"] == "pc" else "NPC",
        *("–" if figure == "-" else figure for figure in figures),
        *(text for _, text in display.sections(sheet) if text),
        *([environment().filters["belongings"](sheet["items"])] if sheet["items"] else []),
        *(sheet[key] for key in environment().globals["texts"] if sheet.get(key)),
    ]


@pytest.mark.parametrize(("system", "options"), [("blue-rose", ""), *((system, "--narrator") for system in GAMES)])
def test_every_step_of_both_histories_shows_the_sheets_at_that_entry(report, system, options):
    page = report(options, system=system)
    with Campaign.open(next(Path().glob("*.rosebook"))) as campaign:
        for history in ("corrected", "played"):
            page.check(f"[value={history}]")
            steps = page.evaluate(EVERY_STEP)
            assert len(steps) > 20
            for step in steps:
                status = campaign.view(step["entry"], as_played=history == "played", players=not options).status()
                sheets, cards = status["characters"], dict(step["sheets"])
                assert cards == {name: shown(system, sheets[name]) for name in cards}, step["entry"]
                assert {name for name, sheet in sheets.items() if sheet["kind"] == "pc"} <= set(cards)
                assert step["order"] == (status["order"] if status["round"] else [])


def test_keys_buttons_and_play_move_the_replay(table, report):
    page = report(link="#e3")
    page.clock.install()
    page.keyboard.press("ArrowRight")
    assert current(page) == 4
    page.press("#slider", "Home")
    page.press("#slider", "ArrowRight")
    page.click("#back")
    assert current(page) == 1
    page.press("#play", "Enter")
    page.clock.run_for(2300)
    page.click("text=Pause")
    page.clock.run_for(5000)
    assert (current(page), page.url.rpartition("#")[2]) == (3, "e3")


def test_jumps_and_links_lead_to_their_entries(table, report):
    table.given("scene Ford\nencounter start Aria\nnext\nsession end\nsession start Tower\ninsert 6 note Wet")
    page = report()
    for menu, label, entry in [("session", "Session 1", 5), ("round", "Encounter 1, round 2", 8), ("scene", "Ford", 6)]:
        page.select_option(f"#to-{menu}", label=label)
        assert current(page) == entry
    page.press("#slider", "End")
    page.click(".prose h4 a")
    page.wait_for_selector("#link:text-is('#6')")
    assert report(link="#played-e4").is_checked("[value=played]")


def test_corrections_are_struck_through_with_their_reasons(table, report):
    table.given("damage Aria 5\ndamage Kel 5\nundo 6 --why 'wrong hero'\namend 7 damage Kel 9 --why misheard")
    page = report(link="#e7")
    struck = "(parts) => parts.filter((part) => getComputedStyle(part).textDecorationLine == 'line-through')"
    struck += ".map((part) => part.textContent)"
    assert page.eval_on_selector_all("#log *", struck) == ["Aria takes 5 damage.", "Kel takes 2 damage: 5 -3 armour."]
    assert page.locator(".reason").all_text_contents() == ["Undone by #8: wrong hero", "Corrected by #9: misheard"]
    page.check("[value=played]")
    assert (current(page), page.eval_on_selector_all("#log *", struck)) == (7, [])


def test_an_entry_reads_as_it_does_in_the_log(table, report):
    entry = table.given("encounter start Bandit Aria --dice Bandit=6,6,5 --dice Aria=1,2,3")
    logged = table.text("log --last 1 --players").removeprefix(f"#{entry} ").replace("[3]", "3")
    assert report().inner_text("#log [aria-current] > div").split() == logged.split()


def test_only_the_narrators_copy_has_the_secrets_and_the_audit(table, report):
    table.given("note hush --secret\nfatigue add Aria\ntest Aria dex --tn 9 --dice 1,2,3\nundo 7")
    players = report()
    assert ("hush" in players.content(), players.locator("#audit").count()) == (False, 0)
    narrator = report("--narrator")
    assert "hush" in narrator.text_content("#log")
    assert "Still open: 1." in narrator.text_content("#audit")


def test_markup_in_names_and_notes_is_shown_as_text(table, report):
    text = """</script><!--<img src=x onerror="document.title='no'">{{ 7*7 }}&amp;"""
    word = shlex.quote(text)
    table.given(f"""
        set Aria name={word} player={word} destiny={word}
        session end
        session start {word}
        scene {word}
        note {word} --why {word}
        relationship form Kel {word} --bond {word}
        encounter start @2 Kel
        amend 10 note {word}x --why {word}
    """)
    page = report("--narrator")
    page.evaluate(EVERY_STEP)
    assert (page.locator("img").count(), page.title()) == (0, "Test")
    for where in (
        ".company",
        "#cards h3",
        "#place",
        "#to-scene",
        "#log .note",
        ".reason",
        ".prose .note",
        ".bonds",
        "table",
    ):
        assert text in page.locator(where).first.text_content(), where


@pytest.mark.parametrize("system", GAMES)
def test_it_fits_a_phone(report, system):
    page = report("--narrator", system=system, viewport={"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_without_scripts_it_still_shows_the_sheets_and_charts(report):
    page = report(java_script_enabled=False)
    assert (page.locator("#cards .sheet").count(), page.is_visible("#slider")) == (4, False)
    assert page.locator(".strips svg").first.is_visible()


def test_a_run_of_sessions_holds_only_those_and_starts_from_the_sheets_as_they_were(table, report):
    table.given("damage Aria 4\nsession end\nsession start\ndamage Aria 5\nsession end")
    table.given("session start\nnote third\nsession end\nsession start\ndamage Aria 6")
    page = report("--session 2-3")
    for history in ("corrected", "played"):
        page.check(f"[value={history}]")
        steps = page.evaluate(EVERY_STEP)
        assert [step["entry"] for step in steps] == [8, 9, 10, 11, 12, 13]
        assert [dict(step["sheets"])["Aria"][1] for step in (steps[0], steps[-1])] == ["26/30", "21/30"]
    assert page.get_attribute(".strips [role=img]", "aria-label") == "Aria: from 26 to 21, lowest 21, highest 26"


def test_too_long_a_report_is_refused_and_its_parts_are_not(table, monkeypatch):
    monkeypatch.setattr("rosebook.cli.pages.report.MOST_ENTRIES", 6)
    table.given("session end\nsession start")
    assert "at most 6 entries, and this one would have 7" in table.refused("report -o whole.html")
    assert not Path("whole.html").exists()
    assert table.json("report --session 1-2")["file"].endswith("-1-2.html")
    assert "no session 3" in table.refused("report --session 1-3")
    assert "Cannot read" in table.refused("report --session last")


def test_arrows_step_the_replay_whichever_control_was_used_last(table, report):
    table.given("scene Ford\nnote a\nnote b\nscene Hill\nnote c")
    page = report()
    page.focus("#to-scene")
    page.select_option("#to-scene", label="Ford")
    page.keyboard.press("ArrowRight")
    assert current(page) == 7
    page.check("[value=played]")
    page.keyboard.press("ArrowLeft")
    assert (current(page), page.is_checked("[value=played]")) == (6, True)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 740), (740, 360), (1280, 720)])
def test_the_sheet_that_changes_is_in_view(table, report, width, height):
    table.given("\n".join(f"add Hero{letter} health=20" for letter in "ABCDEF"))
    last = table.given("damage HeroF 3\ndamage Aria 2\ndamage HeroD 1")
    page = report(link=f"#e{last - 3}", viewport={"width": width, "height": height})
    page.evaluate("scrollTo(0, 0)")
    for name in ("HeroF", "Aria", "HeroD"):
        page.click("#forward")
        assert page.get_attribute(".sheet.changed", "data-name") == name
        assert page.eval_on_selector(".sheet.changed", IN_VIEW), name
        assert page.eval_on_selector("#log [aria-current]", IN_VIEW), name


def test_a_run_of_later_sessions_is_named_by_their_numbers(table, report):
    table.given("session end\nsession start\n" * 15)
    assert report("--session 3-16").text_content("#sessions summary .label") == "Sessions 3 to 8"


def test_a_link_to_an_entry_outside_the_report_says_so_and_opens_no_other(table, report):
    table.given("damage Aria 4\namend 6 damage Aria 5\nsession end\nsession start\nnote a\nnote b")
    page = report("--session 2 --narrator", link="#e6")
    assert (page.text_content("#missing"), current(page)) == ("Entry #6 is not in this report.", 11)
    assert page.locator("#audit span.number").count() > 0
    assert page.locator("#audit a").count() == 0
    page.click("#back")
    assert not page.is_visible("#missing")


def test_the_statistics_say_that_they_scroll_only_when_they_do(report):
    page = report(viewport={"width": 1280, "height": 720})
    page.wait_for_selector("#dice .scroll-hint", state="hidden")
    page.set_viewport_size({"width": 360, "height": 740})
    assert "sideways" in page.wait_for_selector("#dice .scroll-hint").text_content()


@pytest.mark.parametrize("system", GAMES)
def test_no_word_breaks_and_no_label_is_tiny_on_a_phone(report, system):
    page = report("--narrator", system=system, viewport={"width": 320, "height": 568})
    assert page.evaluate(HARD_TO_READ) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_name_longer_than_a_line_does_not_widen_the_page(table, report):
    name = "W" * 40
    table.given(f"set Aria name={name} player={name}\nscene {name}\nrelationship form Kel {name} --bond {name}")
    table.given(f"encounter start {name} Kel\ntest {name} dex --tn 9 --dice 1,2,3")
    page = report("--narrator", viewport={"width": 320, "height": 568})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_arrows_step_the_replay_only_while_it_is_in_view(report):
    page = report(link="#e20")
    page.evaluate("document.getElementById('days').scrollIntoView()")
    top = page.evaluate("scrollY")
    page.keyboard.press("ArrowRight")
    assert (current(page), page.evaluate("scrollY")) == (20, top)
    page.evaluate("document.getElementById('replay').scrollIntoView()")
    page.keyboard.press("ArrowRight")
    assert current(page) == 21


@pytest.mark.parametrize(("start", "entry"), [("", 36), ("#e20", 36), ("#e19", 19), ("#about-5", 36)])
def test_back_returns_to_where_one_was(report, start, entry):
    page = report(link=start)
    link = page.locator(f"#days a[href='#e{entry}']").first
    link.scroll_into_view_if_needed()
    top, step = page.evaluate("scrollY"), current(page)
    link.click()
    page.wait_for_function(f"Math.abs(scrollY - {top}) > 500")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("location.hash === document.getElementById('link').hash")
    page.go_back()
    page.wait_for_function(f"Math.abs(scrollY - {top}) < 2")
    assert (current(page), page.locator(".page:visible").count()) == (step, int(start == "#about-5"))


@pytest.mark.parametrize("size", [(375, 667), (667, 375), (1280, 720)])
def test_the_history_switch_stays_in_view_as_the_replay_moves(report, size):
    page = report(link="#e36", viewport={"width": size[0], "height": size[1]})
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        assert page.eval_on_selector(".switch", IN_VIEW)
    page.check("[value=played]")
    assert page.get_attribute("#link", "href").startswith("#played-")
