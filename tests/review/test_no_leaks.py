"""Marked secrets are planted among random play and corrections, and looked for in all that players can get."""

import random
import re
import shlex
import sqlite3
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

import pytest
from msgspec import json
from planted_secrets import CORRECTIONS, PLANTS, Game
from rosebook.core import Campaign
from rosebook.core.queries.account import account
from rosebook.core.queries.subjects import dossiers
from rosebook.core.rules.game import GAMES
from rosebook.events.common import Add, Give, Spend
from support import fixed_clock, shell

# A secret text holds the word, and an NPC's number has six digits.
MARK = re.compile(r"xyzzy|(?<![\w.#-])\d{6}(?!\w|\.\d)|-\d{6}\b(?<!\d-\d{6})", re.IGNORECASE)
SEAL = re.compile(r"\b[0-9a-f]{4}(?:-?[0-9a-f]{4}){2,}\b")


def outputs(game):
    """Each command's line, with all that it printed or wrote."""
    campaign, rng, view = game.table.campaign, game.rng, game.table.campaign.view(players=True)
    lines = ["log --all", "replay --scene nowhere", "sheet nobody", "sheet x", "log --who nobody", "stats --who zz"]
    for at in ("", *(f"--at {rng.randint(1, campaign.entries)}" for _ in range(3))):
        lines += [f"{each} {at}" for each in ("status", "stats", "sheet Ghoul", "log --all --last 9", "why Ghoul l")]
    lines += [
        f"why {game.hero} {shlex.quote(track)}" for track in view.figures(view.state, view.character(game.hero).id)
    ]
    lines += ["items", "items gold", "items ring", "items Ogre", "items zz", "why party gold", "why Ogre ring", "day"]
    lines += ["thread", "status --all", "about Ogre", "about Mill", "about hall", "about zz", f"about {game.hero}"]
    lines += ["about", "about Cellar", "about Hermit", "about 'Imp 1'", "about x", "about stranger", "why Cellar ring"]
    lines += [f"show {n}" for n in range(1, campaign.entries + 1)]
    lines = [f"{line} --players {history}" for line in lines for history in ("", "--as-played")]
    lines += [f"recap {n}" for n in range(1, view.state.session + 1)]
    yield "account", json.encode(told := account(view)).decode()
    yield "dossiers", json.encode([*dossiers(view, told).values()]).decode()
    for line in (*lines, "search e --players", "search xyz --players", "define --players", "recap"):
        for form in ("--json",) if line.startswith("show") else ("", "--json"):
            yield f"{line} {form}", "".join(shell(f"{line} {form}", campaign)[1:])
    for earlier in Path().glob("out.*"):
        earlier.unlink()
    for line in ("report -o out.html", "export --players -o out.jsonl", "export --players -o out.csv"):
        game.table.text(line)
        yield line, re.sub(r"#[0-9a-f]{6}\b", "", Path(line.split()[-1]).read_text("utf-8"))
    yield "vault", "\n".join(map("\n".join, campaign.vault(players=True)))
    game.table.text("export --players -o out.sqlite")
    with closing(sqlite3.connect("out.sqlite")) as db:
        yield "export sqlite", "\n".join(line for line in db.iterdump() if "_fts" not in line)
    shell("session end", campaign)
    for form in ("", "--json"):
        yield f"session start {form}", "".join(shell(f"session start {form}", campaign)[1:])
        game.table.text("undo")


def found(text):
    return [text[max(0, each.start() - 120) : each.end() + 40] for each in MARK.finditer(text)]


@pytest.mark.parametrize("system", GAMES)
def test_no_mark_reaches_the_players(new_table, system):
    game = Game(new_table(system), 1)
    game.run(150)
    assert len(found(game.table.text("log --all"))) > 10
    for line, text in outputs(game):
        assert found(text) == [], line


@pytest.mark.parametrize("system", GAMES)
def test_no_mark_reaches_the_players_with_every_plant_played(new_table, system):
    game = Game(new_table(system), 2)
    with game.table.campaign.batch():
        refused = [template for template in PLANTS[8:-2] if not game.play(template)]
    assert refused == ["spend {hero} blade", "note seen --about hall"]
    for line, text in outputs(game):
        assert found(text) == [], line


@pytest.mark.parametrize("system", GAMES)
def test_a_secret_entry_changes_nothing_that_players_see(new_table, system):
    """This catches what no mark can: a total that counts a secret, or a number that one has moved."""
    game, planted = Game(new_table(system), 7), 0

    def seen():
        lines = ("status", "stats", "items", "thread", "day", "log --all", "log --as-played --last 3")
        return [game.table.json(f"{line} --players") for line in lines]

    with game.table.campaign.batch():
        while planted < 15:
            game.step()
            before = seen()
            if game.play("{move} --secret"):
                planted += 1
                assert seen() == before


# Secrets that bear on open rolls. `{x}` differs between two campaigns, by too little to change most results.
TWINS = {
    "blue-rose": [
        "set {hero} defense=7{x}",
        "set {hero} armor=7{x}",
        "set Kel armor=7{x}",
        "set b1 defense=-7{x}",
        "rule tn-hard 7{x}\ntest Aria dex --tn hard",
        "rule tn-easy 0{x}\ncast Kel Glow --test int --tn easy --fatigue-tn easy --dice 6,6,5",
        "cast Kel Ward --test int --tn {x} --fatigue-tn {x} --dice 6,6,5 --fatigue-dice 6,6,5\ncast Kel Ward",
        "test Aria dex --tn 1 --toward Climb --threshold 70{x}\ntest Aria dex --tn 1 --toward Climb",
        "damage b2 {x}",
        "add Bandit x{x} health=5\nfight Aria Bandit\nfight end",
        "add Lurker x2 health=5\nattack 'Lurker 1' Aria --dice 1,2,3\nattack 'Lurker {x}' Aria --dice 1,2,3",
    ],
    "arc": [
        "set {hero} defense_bonus=7{x}",
        "rule standing-ground 7{x}",
        "omen add Omen{x}",
        "set Ogre defense_bonus=7{x}\nattack Ila Ogre weaponry careful",
    ],
    "redwood": [
        "set {hero} armor=7{x}",
        "set {hero} grit={x}\ntest {hero} grit --dice 19",
        "rule npc-tn 1{x}",
        "set {hero} skills='Lore {x}'\ntest {hero} grit --skill Lore --dice 1",
    ],
}
TWIN_STORIES = [
    "note draft{x} --why why{x}\namend {next} note final --why why{x}\nreveal {next}",
    "damage {hero} {x} --why why{x}\namend {next} damage {hero} 0 --why why{x}\nreveal {next}",
    "give {hero} {x} gold\ngive {hero} 2 gold\nspend {hero} gold",
    "give {hero} {x} gold\ngive {hero} 2 gold\ngive party gold --from {hero}",
    "give {hero} 'Potion of kind{x}'\ngive {hero} 'Potion of healing'\nspend {hero} potion",
    "add Friend{x}\ngive all 2 rope",
    "{back or away} {hero}\ngive all 2 rope",
    "{back or away} {hero}\nset party player=Sam\nsleep",
    "define calendar months='Thaw 2{x}, Seed 30'\nday '3 Seed'",
    "add Imp x{x}\nadd Imp x2",
    "day {x}\nday +2",
    "thread open debt{x} --about Hall{x}\nthread close {next}",
    "add Spy kind=npc aliases=Mask{x}\nreveal Spy\nnote seen --about Spy",
    "note seen --about Vault{x}\nadd 'Keeper Vault1' kind=npc",
    "add Tower{x} place\nnote seen --about Tower",
    "prep add Bridge{x} loot='{x} gold'\nprep add Ford text=Wet notes=Deep{x}\nprep start Ford",
    "note draft{x}\nundo {next} --why why{x}",
]


def results(table):
    """What the table was told and saw happen. A gift and a new group must show no secret whatever they do."""
    story = table.campaign.view(players=True).story
    slots = [(story.asked(slot.n), slot.events) for slot in story.slots(0, story.head)]
    return story.head, [each for each in slots if not isinstance(each[0], Give | Spend | Add)]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", GAMES)
def test_campaigns_that_differ_only_in_secrets_look_the_same(new_table, system, seed):
    """Each step is played in both with the same dice, and taken back in both if the table would see it differ."""
    rng, dice = random.Random(seed), random.Random()
    games = [Game(new_table(system), seed) for _ in range(2)]

    def play(template, step):
        for x, game in enumerate(games, 1):
            dice.seed(step)
            game.rng.seed(step)
            twin = template.replace("{back or away}", ("back", "away")[x - 1])
            for line in twin.replace("{x}", str(x)).replace("{next}", str(head + 1)).splitlines():
                shell(game.line(line), game.table.campaign)

    for game in games:
        game.table.campaign = Campaign.open(
            game.table.path, die=lambda sides: dice.randint(1, sides), clock=fixed_clock
        )
    kept = 0
    for step in range(90):
        head, copies = games[0].table.campaign.entries, [game.table.path.read_bytes() for game in games]
        if step % 4:
            template = rng.choice(["{move}"] * 12 + CORRECTIONS[:6])
        else:
            secret, *rest = rng.choice(TWINS[system] + TWIN_STORIES).splitlines()
            template = "\n".join((f"{secret} --secret", *rest))
        play(template, 1000 * seed + step)
        if results(games[0].table) == results(games[1].table):
            kept += step % 4 == 0 and games[0].table.campaign.entries > head
            continue
        for game, copy in zip(games, copies, strict=True):
            game.table.campaign.close()
            game.table.path.write_bytes(copy)
            game.table.campaign = Campaign.open(
                game.table.path, die=lambda sides: dice.randint(1, sides), clock=fixed_clock
            )
    assert kept > 15
    seen = []
    for game in games:
        game.rng.seed(seed)
        seen.append([(line, SEAL.sub("", text)) for line, text in outputs(game)])
        game.table.campaign.close()
    for (line, ours), (_, theirs) in zip(*seen, strict=True):
        assert [pair for pair in zip_longest(ours.splitlines(), theirs.splitlines()) if pair[0] != pair[1]] == [], line


def test_a_walk_as_played_reaches_the_state_of_each_entry(new_table):
    game = Game(new_table("arc", 4), 4)
    game.run(80)
    view = game.table.campaign.view(players=True)
    replayer = view.replayer()
    for entry in replayer.played(1, view.head):
        assert replayer.state == game.table.campaign.view(entry.entry, as_played=True, players=True).state, entry.entry
