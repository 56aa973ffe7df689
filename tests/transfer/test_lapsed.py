"""An entry that does not happen, since its test went otherwise, is nothing to remember."""

from sqlite_utils import Database


def test_what_has_lapsed_is_in_no_recap_or_table(new_table):
    table = new_table()
    test = table.given("add Aria\nsession start\ntest Aria stealth --tn 13 --dice 1,1,2")
    for line in ("note Caught --about Gate", "thread open Escape", "scene Jail", "give Aria shackles"):
        table.given(f"{line} --because {test}")
    table.given(f"amend {test} --dice 6,6,5 --rejudge")
    recap = table.text("recap")
    assert [word for word in ("Caught", "Escape", "Jail", "shackles") if word in recap] == []
    table.text("export -o story.sqlite")
    db = Database("story.sqlite")
    assert [db[name].count for name in ("notes", "subjects", "threads", "scenes", "item_moves")] == [0] * 5
    db.close()
