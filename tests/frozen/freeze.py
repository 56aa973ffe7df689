"""`python tests/frozen/freeze.py` freezes a campaign of each game in today's format, unless it has one already."""

import json
import os
import random
import shutil
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from judged import judged  # noqa: E402
from rosebook.core.rules.game import GAMES  # noqa: E402
from rosebook.core.store.database import FORMAT  # noqa: E402
from rosebook.events.common import Add, Extra  # noqa: E402
from several_moves import CALLS, for_several, for_the_campaign  # noqa: E402
from several_moves import GAMES as PLAYERS  # noqa: E402
from support import Table, shell  # noqa: E402

ENTRIES = 450
QUESTIONS = (
    "status", "status --players", "status --at 200", "status --at 300 --as-played", "items", "items --players", "day",
    "thread", "define", "prep", "about", "about --players",
)  # fmt: skip
# What random play seldom comes to.
COMMON = """
    session start
    scene Landing
    rule dice auto
    reconcile {hero} {track}=2 --adopt
    note 'Met [[Vane|him]] %%a spy%%' --about Crow
    add 'Old Vane' kind=npc aliases=Mask --secret
    add Crow kind=npc --new
    reveal Vane
    add Harbour place
    call party {called}
    call-off
    insert 6 note Earlier
    note --from Notes.md
    thread open Oath
    backup copy.bak
    thread close Oath
    -c copy.bak thread close Oath 'Kept it'
    -c copy.bak amend 2 player=Noor
    merge copy.bak
"""
OWN = {
    "blue-rose": """
        test Aria dex --tn 9 --dice 4,5,6
        note Across --because {last}
        amend --rejudge {before} --dice 1,2,3
        test Aria persuasion --tn 3 --dice 1,1,2
        stunt Aria as-you-wish --intensity Kel --overrule so
        relationship deepen Aria Kel --overrule so
        relationship rewrite Aria Kel --bond Sworn --overrule so
        relationship form Aria Vane --using level --overrule so
        relationship end Aria Vane --overrule so
        relationship form Aria Crow --using saved --overrule so
        corruption add Kel 2
        corruption embrace Kel --overrule so
        corruption renounce Kel --overrule so
        conviction gain Kel --for destiny --redeem --overrule so
        fight Aria Kel Crow --title Brawl --total Aria=15 --total Kel=10 --total Crow=5
        fight join Vane --total Vane=3
        attack Aria Crow --dice 6,6,6 --damage-dice 1,1
        stunt Aria seize
        encounter move Vane --before Crow
        act Aria go-prone --overrule so
        attack Crow Aria --dice 6,6,6 --damage-dice 1 --with dagger --overrule so
        stunt Crow disarm --dice 6,6,6 --vs-dice 1,1,1 --overrule so
        act Aria ready --overrule so
        attack Kel Crow --dice 1,2,3 --overrule so
        act Kel reload --overrule so
        cast Kel Ward --test int --tn 3 --lasts 2 --dice 6,6,6 --overrule so
        stunt Kel lasting --overrule so
        set Crow state=unconscious
        act Kel wake --target Crow --overrule so
        set Crow state=unconscious
        attack Aria Crow --coup-de-grace --overrule so
        damage Kel 40
        conviction spend Kel stabilize --overrule so
        heal Kel 20
        fight leave Vane
        fight end
    """,
    "arc": """
        check Ila observe careful --dice 1
        note Across --because {last}
        amend --rejudge {before} --dice 6
        spell add Ila Ember --uses 2
        spell use Ila Ember
        spell restore Ila Ember
        omen add Frost
        omen resolve Frost
        fight Ila Crow --title Brawl
        fight leave Crow
        fight end
        clock set 12
        clock advance
        bond Ila Oren --major 1
        fall Oren live --dice 3 --overrule so
        sleep
        damage Crow 50 --to blood
        fall Crow die
    """,
    "redwood": """
        test Puka quick --dice 2
        note Across --because {last}
        amend --rejudge {before} --dice 19
        condition add Puka drained
        condition remove Puka drained
        usage add Lamp d8
        usage remove Lamp
    """,
}
TRACKS = {"blue-rose": "health", "arc": "blood", "redwood": "hp"}


def play(table, system):
    campaign, rng, moves = table.campaign, random.Random(1), import_module(f"{GAMES[system]}.moves")
    table.given(moves.SETUP)
    Path("Notes.md").write_text("---\naliases: Jottings\n---\nOf [[Vane]].\n\nAnd more.", encoding="utf-8")
    for template in f"{COMMON}{OWN[system]}session end".splitlines():
        known = {
            "hero": PLAYERS[system][0][0],
            "track": TRACKS[system],
            "called": CALLS[system],
            "last": campaign.entries,
        }
        if line := template.format(**known, before=campaign.entries - 1).strip():
            status, _, error = shell(line, None if line.startswith("-c") else campaign)
            assert status == 0, f"{line}: {error}"
    if system == "blue-rose":
        campaign.record(Add("Sage", {"kind": "npc"}, extras=(Extra("arcanum", "Glow", {"tn": 9}),)))
    while campaign.entries < ENTRIES:
        head = campaign.entries
        correction = rng.choice(("undo", "redo", f"undo --rejudge {head - 4}", f"amend {head - 2} --mod 2"))
        lines = (moves.move(rng), for_several(rng, system, head), for_the_campaign(rng, system), correction)
        shell(rng.choices(lines, (8, 4, 6, 1))[0] + rng.choice(("", "", "", " --secret", " --overrule so")), campaign)


def freeze(system):
    table, name = Table(Path(f"{system}.rosebook"), system), HERE / f"{system}-{FORMAT}"
    play(table, system)
    held = {"seal": table.campaign.seal, "statuses": {line: table.json(line) for line in QUESTIONS}}
    for path, data in ((f"{name}.json", held), (f"{name}-judged.json", judged(table.campaign))):
        Path(path).write_text(json.dumps(data, ensure_ascii=False) + "\n", encoding="utf-8")
    table.campaign.close()
    shutil.copy(table.path, f"{name}.rosebook")


if __name__ == "__main__":
    for system in (each for each in GAMES if not (HERE / f"{each}-{FORMAT}.rosebook").exists()):
        with TemporaryDirectory() as scratch:
            os.environ |= {f"XDG_{name}_HOME": scratch for name in ("CACHE", "DATA")}
            os.chdir(scratch)
            freeze(system)
