"""The story as it is told: in a spreadsheet, in tidy tables, and to a search."""

import csv
import re
import shlex
from pathlib import Path

import pytest
from sqlite_utils import Database


def csv_rows(table, delimiter=","):
    table.text("export --format csv -o rolls.csv")
    with open("rolls.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_csv_has_a_row_for_each_roll_and_change(played):
    header, *rows = csv_rows(played)
    rows = [{key: cell for key, cell in zip(header, row, strict=True) if cell} for row in rows]
    assert Path("rolls.csv").read_bytes().startswith(b"\xef\xbb\xbfentry,")
    assert rows[0] == {
        "entry": "7", "session": "1", "date": "2026-03-14", "scene": "Le café", "character": "Aria", "kind": "test",
        "what": "Dexterity (Stealth)", "dice": "3 3 5", "origin": "typed", "modifiers": "Dexterity +3, focus +2",
        "total": "16", "tn": "13", "result": "Success, degree 5, 5 stunt points",
    }  # fmt: skip
    assert (rows[1]["dice"], rows[1]["dropped"], rows[1]["total"]) == ("17", "4", "18")
    assert [rows[-1][key] for key in ("character", "track", "before", "after")] == ["Kel", "health", "20", "18"]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_runs_as_a_formula(table, delimiter):
    for text in ("=1+1", "+A1", "@SUM(A1)", " =A1", "\t=A1", "a;=A1", "a\n=A1", "a\t-A1", 'a;"=A1'):
        table.given("add +Wren" if text == "=1+1" else "")
        table.when(shlex.join(["scene", text]))
        table.when(shlex.join(["roll", "--by", "+Wren", "--why", text, "--", "-1d6+9[=A1]"]))
    cells = [cell for row in csv_rows(table, delimiter) for cell in row]
    assert [cell for cell in cells if re.match(r"\s*[=+@-]", cell)] == []


def test_sqlite_has_linked_tables_and_finds_text_without_accents(played):
    played.text("export --format sqlite -o story.db")
    db = Database("story.db")
    assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    assert [row["id"] for row in db["entries"].search("elodie")] == [13]
    assert db.execute(
        """SELECT name, scenes.title, face, kept FROM dice JOIN rolls ON rolls.id = roll
        JOIN entries ON entries.id = entry JOIN scenes ON scenes.id = scene
        JOIN characters ON characters.id = character WHERE sides = 20"""
    ).fetchall() == [("Kel", "Le café", 17, 1), ("Kel", "Le café", 4, 0)]
    assert [row["id"] for row in db["entries"].rows_where(order_by="position")][5:8] == [6, 18, 7]
    db.close()


def test_the_docs_queries_find_something(played):
    played.given('note "The miller is lying"')
    played.text("export -o story.db")
    queries = re.findall(r"```sql\n(.*?)```", (Path(__file__).parents[2] / "docs/export.md").read_text("utf-8"), re.S)
    db = Database("story.db")
    assert [bool(db.execute(query).fetchall()) for query in queries] == [True] * 3
    db.close()


@pytest.mark.parametrize("format", ["jsonl", "csv", "sqlite"])
def test_the_players_export_holds_no_secret_and_no_npcs_number(played, format):
    played.given("add Ogre kind=npc health=8881\ndamage Ogre 2\ndamage Assassin 1 --secret\nroll 1d6 --by Assassin")
    played.text(f"export --format {format} -o all")
    played.text(f"export --format {format} -o open --players")
    assert b"Assassin" in Path("all").read_bytes()
    assert b"Ogre" in Path("open").read_bytes()
    text = re.sub("[0-9a-f]{12,}", "", Path("open").read_text("latin-1"))  # a hash may hold any digits
    if format == "sqlite":
        db = Database("open")
        text = repr([list(db[name].rows) for name in db.table_names() if "_fts" not in name])
        db.close()
    assert re.findall("Assassin|traitor|777|888|8879", text) == []


@pytest.mark.parametrize(
    ("words", "entries"),
    [
        ("ELODIE'S", [13]),
        ("out lantern", [13]),
        ('"out lantern"', []),
        ("typo", []),
        ("zoe", [12]),
        ("zoe --players", []),
        ("secret --players", [19]),
        ("%", []),
    ],
)
def test_search_finds_what_stands_in_any_case_without_accents(played, words, entries):
    words = words if '"' in words else words.replace("'", r"\'")
    assert [each["entry"] for each in played.json(f"search {words}")["entries"]] == entries
