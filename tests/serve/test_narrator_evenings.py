"""In a real browser: the Narrator plays a short evening of each game without a typed command."""

import re

import pytest
from browser import press, record
from playwright.sync_api import expect


def test_an_evening_of_blue_rose(new_table, serve, visit):
    table = new_table()
    page = visit(serve(table), "narrator")
    record(page, "Add a character", name="Aria", health=30, fighting=2, dexterity=3, weapons="longsword")
    record(page, "Paste a stat block", pasted="name,count,health,fighting,weapons\nBandit,2,12,1,axe")
    record(page, "Start session", title="The Ford")
    record(page, "New scene", title="At dusk")
    record(page, "Test", tap=["The party"], what="dexterity", tn=18, dice=[(1, 2, 3)])
    record(page, "Damage", tap=["Those who failed"], amount=4)
    assert table.sheet("Aria", "health") == 26
    record(page, "Start encounter", tap=["Every Bandit"])
    if table.status()["turn"] != "Aria":
        press(page, "Next turn")
    record(page, "Moves of Aria", "Longsword", tap=["Bandit 1"], dice=[(4, 4, 3), (2, 3)])
    record(page, "Mighty Blow", dice=[(6,)])
    assert table.sheet("Bandit 1", "health") == 1
    record(page, "End encounter")
    record(page, "Moves of Bandit 2", "Dismiss")
    expect(page.locator('[data-name="Bandit 2"]')).to_have_count(0)
    record(page, "Give an item", tap=["The party"], item="50 gold")
    record(page, "Next day")
    record(page, "Rest", tap=["Sleep"])
    record(page, "Note", tap=["Secret"], text="The miller is lying")
    record(page, "Open a thread", text="Find the miller")
    record(page, "Close thread")
    record(page, "More…", "Define arcanum", keys="Cure", test="healing", tn=11, heal="2d6")
    record(page, "Moves of Aria", "Edit", level=2, arcana="Cure")
    record(page, "End session")
    status = table.status()
    assert (status["purse"], status["day"], status["in_session"]) == ({"gold": 50}, 2, False)
    assert table.sheet("Aria", "level", "health", "arcana") == (2, 30, ["Cure"])
    assert (table.campaign.view().threads(), table.findings()) == ([], [])

    press(page, "Recap")
    expect(page.locator("#book")).to_contain_text("Session 1: The Ford")
    expect(page.locator("dialog[open]")).not_to_contain_text("lying")
    page.keyboard.press("Escape")
    for link in ("Report", "Sheets"):
        with page.expect_popup() as opened:
            page.get_by_role("link", name=link).click()
        expect(opened.value.locator("body")).to_contain_text("Aria")
        assert "lying" not in opened.value.content()
        opened.value.close()


def test_an_evening_of_arc(new_table, serve, visit):
    table = new_table("arc")
    page = visit(serve(table), "narrator")
    record(page, "Add a character", name="Ila", careful=2, weaponry=2, blood=8, guts=7)
    record(page, "Add a character", tap=["NPC"], name="Witch", creative=2, impose=2, blood=12, guts=9)
    record(page, "Start session")
    record(page, "Set the clock", moments=9)
    record(page, "Add an Omen", text="The gulls have left")
    record(page, "Advance the clock", dice=[(6,)])
    assert table.status()["moments"] == 7
    record(page, "Resolve an Omen", tap=["The gulls have left"])
    record(page, "Check", tap=["The party", "Careful"], skill="observe", dice=[(5,)])
    record(page, "Damage", tap=["Those who failed", "Guts"], amount=1)
    record(page, "Start conflict", Ila="attack", Witch="attack")
    record(page, "Ila attacks", tap=["Witch"], dice=[(2,)])
    assert table.sheet("Witch", "blood") == 8
    press(page, "Next turn")
    record(page, "End conflict")
    record(page, "Heal Ila", tap=["Guts"], amount=1)
    record(page, "More…", "Award XP", amount=3)
    record(page, "End session")
    assert (table.sheet("Ila", "guts", "xp"), table.status()["omens"], table.findings()) == ((7, 3), [], [])


def test_an_evening_of_redwood(new_table, serve, visit):
    table = new_table("redwood")
    page = visit(serve(table), "narrator")
    record(page, "Add a character", name="Puka", quick=10, hp=8, stress_limit=12, skills="Sneaking 2")
    record(page, "Add a character", tap=["NPC"], name="Bear", difficulty=4, hp=16, weapon="2d6")
    record(page, "Start session")
    record(page, "Add a usage die", tap=["d6"], name="Torches")
    record(page, "Roll a usage die", tap=["Torches"])
    record(page, "Test", tap=["Puka", "Quick", "Sneaking"], dice=[(15,)])
    record(page, "Exert to reroll", dice=[(4,), (16,)])
    record(page, "Add a condition", tap=["Those who failed", "Drained"])
    assert table.sheet("Puka", "stress", "conditions") == (4, ["drained"])
    record(page, "Moves of Puka", "End a condition", tap=["Drained"])
    record(page, "Damage Bear", amount=16)
    record(page, "Rest")
    record(page, "End session")
    assert (table.sheet("Puka", "stress", "conditions"), table.sheet("Bear", "hp")) == ((0, []), 0)
    assert table.findings() == []


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize(
    ("system", "cast"),
    [
        ("blue-rose", "add Aria health=30\nadd Wolf kind=npc weapons=axe\nencounter start Aria Wolf --total Wolf=30"),
        ("arc", "add Aria blood=7 guts=7\nadd Wolf kind=npc careful=2 weaponry=1 blood=9"),
        ("redwood", "add Aria hp=8\nadd Wolf kind=npc difficulty=2 hp=9 weapon=d6"),
    ],
    ids=["blue-rose", "arc", "redwood"],
)
def test_an_npcs_attack_takes_three_taps(new_table, serve, visit, system, cast, width):
    table = new_table(system)
    before = table.given(cast)
    page = visit(serve(table), "narrator", viewport={"width": width, "height": 720})
    page.get_by_role("button", name="Wolf attacks").click()
    page.get_by_role("radio", name="Aria").click()
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(f"#e{before + 1}")).to_contain_text(re.compile("Wolf.*Aria"))
    assert table.campaign.asked(before + 1).__struct_config__.tag == "attack"
