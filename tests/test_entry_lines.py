"""An entry's line, typed into a twin campaign with other dice, records the same entry."""

import random
import shlex
from importlib import import_module

import pytest
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.cli.framework.entry_line import line_of
from rosebook.cli.prompt.tokenizer import split
from rosebook.core.rules.game import GAMES

from .several_moves import CALLS
from .support import Table, shell

COMMON = """session start "The Ford"
scene "The old mill"
note "-2 to all tests" --secret --why "it's dark"
roll 4d6k3+1
rule dice auto
roll 2d6 for luck
add Wolf --count 2
give party 100 gold
give w1 3 gold --from party
spend party 2 gold
day 4
day +2
define calendar months="Thaw 30, Seed 31" start="12 Thaw 320"
note "It is cursed" --about "Old Mill" --about w2
thread open "Find her son" --about w1
thread close son
dismiss Wolf
session end"""
# With the random moves, these reach every command.
RARE = {
    "blue-rose": """rule turns loose
    test Kel navigation --tn hard --toward "Cross the marsh" --threshold 15
    abandon cross
    test Aria stealth --total 14 --drama 3 --doubles --vs Kel seeing --vs b1 per
    test party swimming --tn 11
    fatigue add failed
    damage Aria,Kel 1d6
    define arcanum Psychic Shield test=per-psychic tn=9 sorcery=no
    attack Aria b1 --all-out
    act Kel run 20
    cast Kel Drain --test int --tn 9 --fatigue-tn 9 --sorcery --target b1 --target b2 --vs will --damage 2d6
    cast Kel Cure --test healing --tn 3 --heal 2d6 --target Aria --no-sorcery
    relationship form Kel "The Rose Knights" --group --bond "They took me in"
    relationship rewrite Aria Kel "I owe him"
    relationship deepen Aria Kel
    relationship weaken Aria Kel
    relationship end Kel rose
    corruption add Kel
    corruption resist Kel
    corruption embrace Kel
    corruption renounce Kel
    set Aria focuses+=Riding
    encounter start Aria Bandit --total Aria=12 --mod Bandit=2
    encounter join Kel
    encounter move Kel --before Aria --overrule order
    encounter leave Kel
    encounter end""",
    "arc": "clock set --hours 2.5\nspell add Ila Frost\nspell use Ila Frost\nspell restore Ila Frost",
    "redwood": "",
}


def outcome(table, n):
    entry = table.campaign.view().entry(n)
    return entry.events, [(check.faces, check.total) for check in entry.checks], entry.remarks


@pytest.mark.parametrize("system", GAMES)
def test_the_line_of_every_entry_records_it_again(tmp_path, system):
    moves, rng = import_module(f"tests.{GAMES[system]}.moves"), random.Random(3)
    played, twin = Table(tmp_path / "a", system, seed=1), Table(tmp_path / "b", system, seed=2)
    called = [f"call party {CALLS[system]} --hide-tn", "call-off"]
    lines = [*moves.SETUP.splitlines(), *COMMON.splitlines(), *RARE[system].splitlines(), *called]
    seen = set()
    for typed in filter(str.strip, [*lines, *(moves.move(rng) for _ in range(500))]):
        before = played.campaign.entries
        shell(shlex.split(typed), played.campaign)
        if (n := played.campaign.entries) == before:
            continue
        line = line_of(App(played.campaign), played.campaign.view(), n)
        status, _, error = shell(split(line), twin.campaign)
        assert status == 0, (typed, line, error)
        assert outcome(twin, n) == outcome(played, n), (typed, line)
        seen.add(type(played.campaign.asked(n)))
    assert twin.status() == played.status()
    own = {each.struct for _, each in root._recordings(App(played.campaign))}
    assert own <= seen, own - seen
