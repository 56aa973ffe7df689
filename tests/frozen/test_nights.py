"""Format 1 stored no nights, and its rests count all the same once a day is inserted before them."""

import json
import shutil
from pathlib import Path

from support import shell


def answer(line):
    return json.loads(shell(f"--json {line}")[1])


def test_an_inserted_day_counts_the_nights_since():
    shutil.copy(Path(__file__).with_name("redwood-1.rosebook"), "game.rosebook")
    findings, sheets = answer("audit")["findings"], answer("status")["characters"]
    inserted = answer("insert 1 day 1")
    assert (inserted["ripples"], answer("day")["day"]) == ([], 13)
    assert (answer("audit")["findings"], answer("status")["characters"]) == (findings, sheets)
    answer("insert 2 day 11")
    answer(f"undo {inserted['entry']}")
    assert answer("day")["day"] == 23
