"""Sheets to print."""

import re

import pytest
from browser import chromium, new_page  # noqa: F401
from support import shell


def pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.fixture
def printed(table, new_page, tmp_path):  # noqa: F811
    def write(words):
        table.text(f"sheet {words} -o {tmp_path / 'sheets.html'}")
        page = new_page()
        page.goto((tmp_path / "sheets.html").as_uri())
        return page

    return write


@pytest.mark.parametrize("system", ["blue-rose", "arc", "redwood"])
def test_each_hero_has_one_page(system, tmp_path, monkeypatch, new_page):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    assert shell(f"demo --system {system} demo.rosebook")[0] == shell("-c demo.rosebook sheet -o s.html")[0] == 0
    page = new_page()
    page.goto((tmp_path / "s.html").as_uri())
    assert pages(page, "A4") == pages(page, "Letter") == page.locator("h1").count() >= 3


def test_a_sheet_has_the_figures_to_play_with(table, printed):
    table.given("""
        define arcanum Flame test="Accuracy (Arcane)" tn=13 fatigue_tn=11 vs=dex damage=2d6+wil text="It burns."
        define talent Keen damage=1d6 with=Bows
        add Oriel acc=3 per=2 focuses="Arcane, Bows" weapons=longbow arcana="Flame, Calm" talents=Keen goals="<i>Home"
        give Oriel 12 gold
    """)
    text = " ".join(printed("Oriel").inner_text("body").split())
    for figures in (
        "Longbow Accuracy (Bows) +5 1d6+5 +1d6 30/60",
        "Flame Accuracy (Arcane) +5 13 11 2d6+",
        "It burns. Calm",
        "Keen +1d6 damage with Bows.",
        "gold ×12",
        "Goals <i>Home",
    ):
        assert figures in text


@pytest.mark.parametrize(("words", "count"), [(500, 1), (3000, 2)])
def test_a_full_sheet_gets_smaller_type_and_then_more_pages(table, printed, words, count):
    table.given(f"set Aria background='{'far ' * words}' notes=Last")
    page = printed("Aria")
    assert (min(2, pages(page, "Letter")), "Notes Last" in page.inner_text("body")) == (count, True)


def test_secrets_are_printed_only_for_the_narrator(table, tmp_path):
    table.given("set Aria fate=Traitor --secret")
    table.text(f"sheet Aria -o {tmp_path / 'open.html'}")
    table.text(f"sheet Aria,Bandit --narrator -o {tmp_path / 'own.html'}")
    assert ["Traitor" in (tmp_path / name).read_text("utf-8") for name in ("open.html", "own.html")] == [False, True]
    assert "--narrator" in table.refused(f"sheet Bandit -o {tmp_path / 'npc.html'}")
    assert "--force" in table.refused(f"sheet Aria --narrator -o {tmp_path / 'open.html'}")


def test_a_file_of_the_users_is_not_replaced(table, tmp_path):
    (mine := tmp_path / "mine.html").write_text("mine")
    table.refused(f"sheet Aria -o {mine}")
    assert mine.read_text() == "mine"


def test_several_sheets_are_shown_at_once(table):
    assert list(table.json("sheet Aria,Kel")["each"]) == list(table.json("sheet Aria Kel")["each"]) == ["Aria", "Kel"]
    table.given("test Aria,Kel dex --tn 12 --dice Aria=6,6,5 --dice Kel=1,1,2")
    assert list(table.json("sheet failed")["each"]) == ["Kel"]
