"""A table that is being served follows the file that is there now."""

import os
import shutil

from support import shell


def notice(served, words):
    return next(data["notices"] for data in served.news("narrator") if words in data.get("notices", ""))


def test_only_the_narrator_is_told_what_is_gone(table, served):
    shutil.copy(table.path, "other.db")
    shell("-c other.db note Theirs")
    assert served.send("narrator", "note Mine")["entry"] == 6
    os.replace("other.db", table.path)
    assert "Entry #6, recorded here, is gone" in notice(served, "gone")
    assert "Theirs" in served.get("players").text
    assert "was replaced by another copy" not in served.get("players").text
    assert served.send("narrator", "note Again")["entry"] == 7


def test_a_preview_does_not_hold_for_another_copy(table, served):
    shutil.copy(table.path, "other.db")
    shell("-c other.db note Theirs")
    served.send("narrator", "note Mine")
    head = served.send("narrator", "undo --dry-run")["head"]
    os.replace("other.db", table.path)
    assert served.send("narrator", "undo", head=head)["stale"]


def test_another_campaign_does_not_inherit_the_players_links(table, new_table, served):
    links = [served.link(page) for page in ("narrator", "players", "Aria")]
    os.replace(new_table("arc").path, table.path)
    notice(served, "replaced")
    assert [served.client.get(link).status_code for link in links] == [200, 403, 403]
