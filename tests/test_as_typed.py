"""Dates, lists, sums and rows, as people write them."""

from pathlib import Path

import pytest
from rosebook.core.rules import sheet_keys


@pytest.mark.parametrize(
    "typed",
    ["14 March 26", "14-Mar-26", "3/14/26", "Sat 14 March 2026", "20260314", "2026-3-14 19:30", "March 14th, 2026"],
)
def test_a_date_with_one_meaning_is_read(new_table, typed):
    assert "2026-03-14" in new_table().text(f"session start --date '{typed}'")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("26-03-14", "could be 2014-03-26 or 2026-03-14"),
        ("26/3/14", "could be"),
        ("260314", "could be"),
        ("14 March 202", "no year"),
        ("14 March 2", "no year"),
        ("0202-03-14", "no year"),
        ("14.3.3026", "no year"),
        ("-0450-03-13", "no year"),
        ("-2026-03-13", "no year"),
        ("2026-14-03", "date"),
        ("Saturday March 2026", "lacks its day"),
        ("Friday 14 March 2026", "is a Saturday"),
    ],
)
def test_a_doubtful_date_is_refused(new_table, typed, cause):
    assert cause in new_table().refused(f"session start '--date={typed}'")


def test_a_list_is_not_split_inside_brackets():
    assert sheet_keys.split_list("Lore (Birds, Bees); Axe [a; b],, Odd (one, two") == [
        *("Lore (Birds, Bees)", "Axe [a; b]", "Odd (one", "two")
    ]
    assert sheet_keys.items(lambda item: tuple(item)).read("ab, bc") == ("a", "b", "c")


@pytest.mark.parametrize(("expression", "total"), [("1d6 + -1", 3), ("1d6+−1", 3), ("1d6 - -1", 5), ("1d6 + +2", 6)])
def test_a_signed_number_can_be_added(table, expression, total):
    assert table.when(f"roll '{expression}' --dice 4")["total"] == total


@pytest.mark.parametrize("expression", ["--3", "1d6--3", "- -3", "+-3", "1d6 + - -1"])
def test_stray_signs_are_refused(table, expression):
    assert "Cannot read" in table.refused(["roll", expression])


def test_a_row_that_starts_with_a_number_sign_does_not_vanish(table):
    Path("p.csv").write_text("name,health\n#1 Fan,9\n# Wolf,3\n#later\n#2 Fan,\n")
    assert table.when("add --from p.csv")["added"] == ["#1 Fan", "#2 Fan"]
    Path("p.csv").write_text("name,health\n#Wolf,3\n")
    assert "row 2: '#Wolf' may be a character" in table.refused("add --from p.csv")
