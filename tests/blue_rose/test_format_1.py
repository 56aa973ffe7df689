"""A campaign that format 1 wrote, full of what is ruled otherwise today. Never make its file again."""

import json
import shutil
from pathlib import Path

import pytest
from support import shell

STRANGER, BOLT = 7, 17  # entries


@pytest.fixture(autouse=True)
def old_campaign():
    shutil.copy(Path(__file__).with_name("format-1.rosebook"), "old.rosebook")


def answer(line):
    status, out, err = shell(f"--json {line}")
    assert status == 0, err or out
    return json.loads(out)


def intensities(name):
    return {other: each["intensity"] for other, each in answer(f"sheet {name}")["relationships"].items()}


def test_it_has_no_finding_and_keeps_its_gains():
    assert answer("audit")["findings"] == []
    assert answer("sheet Aria")["relationship_gains"] == 1


def test_its_relationships_follow_renames_and_none_is_lost():
    assert intensities("Kelrin") == {"Miranda": 3, "Or": 1}
    assert intensities("Aria") == {"Kel": 2, "Kelrin": 1}
    assert answer("cast Kelrin Scry --target Miranda --familiarity 4 --forget")["result"]["tn"] == 12


def test_an_amendment_leaves_a_stranger_a_stranger():
    answer(f"amend {STRANGER} --intensity 2")
    assert intensities("Kelrin")["Or"] == 2


def test_an_effect_that_was_not_kept_is_asked_for_once():
    status, _, err = shell("cast Kelrin Cure --target Aria --total 15")
    assert (status, "--heal" in err) == (1, True)
    answer("cast Kelrin Cure --target Aria --total 15 --heal 2d6")
    assert answer("cast Kelrin Cure --target Aria --total 15 --heal-dice 2,3")["result"]["healing"] == 5
    assert answer("cast Kelrin Sense --total 15")["result"]["success"]


def test_typed_resistance_stays_with_its_roller():
    answer(f"amend {BOLT} --target o2 --target o1")
    assert [answer(f"sheet {orc}")["health"] for orc in ("o1", "o2")] == [20, 17]
