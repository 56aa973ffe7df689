"""The small indexes of rare entries change no answer, and a file gets them with its snapshots."""

import sqlite3
from contextlib import closing

NAMES = {"filed", "eventless", "resting", "resting_versions", "rippling", "folded"}


def indexes(path):
    with closing(sqlite3.connect(path)) as db:
        return {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'index'")} & NAMES


def test_answers_are_the_same_with_and_without_them(table):
    test = table.given("test Aria dex --tn 20 --dice 1,2,3")
    table.given(f"""
        damage failed 3
        note 'Owes the miller' --about Aria
        note 'The mill burnt'
        insert {test} damage Kel 2 --because {test}
        amend {test} --mod 20
    """)

    def answers():
        view = table.campaign.view()
        return view.about("Aria"), view.about("mill"), view.loose_ends(), table.text(f"undo --dry-run --cascade {test}")

    assert not indexes(table.path)
    without = answers()
    assert all((without[0]["notes"], without[1]["mentions"], without[2]["ripples"]))
    table.campaign.rebuild()
    assert indexes(table.path) == NAMES
    assert answers() == without
