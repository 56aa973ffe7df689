"""Campaigns as each format wrote them. Every later release must open them whole: never make these files again."""

import json
import shutil
from pathlib import Path

import pytest
from judged import event_kinds, judged
from rosebook.core import Campaign
from rosebook.core.history.verdicts import Case
from rosebook.core.rules.game import GAMES
from rosebook.core.store.database import FORMAT
from rosebook.events.common import EVENTS, EncounterTitled
from support import shell

HERE = Path(__file__).parent


@pytest.fixture(params=[f"{system}-{number}" for system in GAMES for number in range(1, FORMAT + 1)])
def frozen(request):
    """A working copy, and what it held when it was frozen."""
    shutil.copy(HERE / f"{request.param}.rosebook", "game.rosebook")
    return json.loads((HERE / f"{request.param}.json").read_text(encoding="utf-8")) | {"name": request.param}


def answer(line):
    status, out, err = shell(f"--json {line}")
    assert status == 0, err or out
    return json.loads(out)


def narrowed(now, then):
    """Without any key that a sheet or a thread has gained since. The characters themselves must be the same."""
    kept = {key: now[key] for key in then}
    if "characters" in then:
        sheets = now["characters"].items()
        kept["characters"] = {
            name: {key: sheet[key] for key in then["characters"].get(name, ())} for name, sheet in sheets
        }
    if "threads" in then:
        kept["threads"] = [
            {key: ours[key] for key in theirs} for ours, theirs in zip(now["threads"], then["threads"], strict=True)
        ]
    return kept


@pytest.mark.parametrize("rebuilt", [False, True])
def test_its_sheets_are_as_they_were(frozen, rebuilt):
    if rebuilt:
        answer("rebuild")
    for line, then in frozen["statuses"].items():
        assert narrowed(answer(line), then) == then, line
    assert answer(f"verify --seal {frozen['seal']}")["ok"]


def test_it_can_be_read_judged_and_played_on(frozen):
    entries = int(frozen["seal"].partition("-")[0])
    assert len(answer("log --all")["entries"]) == entries
    assert "chain" not in {finding["kind"] for finding in json.loads(shell("--json audit")[1])["findings"]}
    assert answer("add Newcomer")["entry"] == entries + 1
    assert answer("undo")["undone"] == [entries + 1]


def test_it_gains_no_finding_and_its_dice_keep_their_roles(frozen):
    with Campaign.open("game.rosebook") as campaign:
        then = json.loads((HERE / f"{frozen['name']}-judged.json").read_text(encoding="utf-8"))
        assert judged(campaign) == then


def test_reading_it_changes_no_byte(frozen):
    before = Path("game.rosebook").read_bytes()
    for line in ("status", "log --all", "audit", "verify", "undo --dry-run"):
        shell(line)
    assert Path("game.rosebook").read_bytes() == before


def test_its_rolls_get_the_codes_that_they_would_be_given_today(frozen):
    def codes(check):
        kinds = [(each.source, each.kind) for each in check.modifiers if each.kind]
        return check.outcome, kinds, [each for each in check.asides if each.kind in ("gain", "rider")]

    with Campaign.open("game.rosebook") as campaign:
        story, state, compared = campaign.view().story, campaign.game.new_state(), 0
        for slot in filter(lambda slot: slot.standing, story.slots(0, story.head)):
            case = Case(story, slot)
            stored, ruling = case.workings.checks, case.judge(state)
            assert {each.outcome for each in stored} <= {"", *campaign.game.outcomes}
            if stored and [(each.total, each.tn) for each in stored] == [
                (each.total, each.tn) for each in ruling.checks
            ]:
                assert list(map(codes, stored)) == list(map(codes, ruling.checks)), slot.n
                compared += 1
            campaign.game.fold.evolve(state, slot.events)
        assert compared > 20


@pytest.mark.parametrize("system", GAMES)
def test_the_latest_format_is_frozen_with_every_kind_of_event(system):
    with Campaign.open(shutil.copy(HERE / f"{system}-{FORMAT}.rosebook", "game.rosebook")) as campaign:
        possible = {*EVENTS, *campaign.game.events} - (set() if campaign.game.fight(()) else {EncounterTitled})
        assert possible - event_kinds(campaign) == set()
