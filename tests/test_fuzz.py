"""Whatever is typed or loaded gives a result, or a refusal that records nothing. FUZZ=50 tries fifty times as much."""

import json
import os
import random
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pytest
from forgery import forged
from rosebook.cli.framework.app import App
from rosebook.cli.prompt.completion import complete
from rosebook.cli.prompt.tokenizer import split
from rosebook.core import Campaign, Refusal
from rosebook.core.rules import dice_notation
from rosebook.core.rules.game import GAMES
from support import shell

TIMES = int(os.environ.get("FUZZ", "1"))
SPLINTERS = [
    *"\"'\\=,;:#@[](){}+-−.d0 \t\n\0é“", "--", "-1", "0", "99999999999999999999", "1e9", "²", "٣", "\ud800", "\x1b[2J",
    "kh", "1d6", "null", "[]", "{}", "x" * 300, "--dice", "--secret", "--help", "--json", "@2", "name", "count",
]  # fmt: skip
SHEETS = {
    "a.csv": 'name,kind,count,player\nZoë,pc,,"Sam, Noor"\nWolf,npc,2,\n',
    "a.json": '{"party": [{"name": "Zoë", "player": ["Sam"], "keys": {"kind": "pc"}}, {"name": "Wolf", "count": 2}]}',
    "a.toml": '[[character]]\nname = "Zoë"\nplayer = ["Sam"]\n[npcs.Wolf]\ncount = 2\n',
}


def mangled(rng, text, others=SPLINTERS):
    parts = re.findall(r"\w+|--[\w-]+|\W", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(parts))
        parts[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice((SPLINTERS, others)))] * rng.choice((0, 1, 1))
    return "".join(parts)


def demo_lines(system):
    script = (files("rosebook.cli") / GAMES[system] / "demo.txt").read_text("utf-8")
    return [line for line in script.splitlines() if line and not line.startswith("#")]


def answered(campaign, words):
    before = campaign.seal
    status, out, err = shell(words, campaign)
    assert status == 0 or (campaign.seal == before and (out or err).strip()), words


def test_dice_notation():
    rng, read = random.Random(1), 0
    for _ in range(5000 * TIMES):
        with suppress(Refusal):
            terms = dice_notation.parse(mangled(rng, rng.choice(["3d6+2", "4d6kh3 - 1[cold]", "d20 + 2d8kl"])))
            assert all(term.count >= abs(term.keep) for term in terms)
            read += 1
    assert read > 100


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(TIMES))
def test_command_lines(new_table, system, seed):
    rng, table, lines = random.Random(seed), new_table(system), demo_lines(system)
    vocabulary = [f" {word} " for word in " ".join(lines).split()]
    with table.campaign.batch():
        for line in lines:
            for _ in range(4):
                typed = mangled(rng, rng.choice(["", "", "", "amend 9 ", "insert 9 "]) + line, vocabulary)
                assert all(complete(App(table.campaign), typed[: rng.randint(0, len(typed))]))
                with suppress(Refusal):
                    answered(table.campaign, split(typed))
            answered(table.campaign, split(line))
    assert table.campaign.verify().ok


@pytest.mark.parametrize("name", SHEETS)
def test_sheets(table, name):
    rng = random.Random(2)
    for _ in range(150 * TIMES):
        Path(name).write_bytes(mangled(rng, SHEETS[name]).encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "replace"))
        with table.campaign.batch(dry_run=True):
            answered(table.campaign, ["add", "--from", name])


def mutate(rng, node):
    """Change or drop one value, somewhere within."""
    key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if isinstance(node[key], dict | list) and node[key] and rng.random() < 0.85:
        mutate(rng, node[key])
    elif rng.random() < 0.3:
        del node[key]
    else:
        alike = [0, -1, 2, 30, 10**6, 10**30] if isinstance(node[key], int) else ["", "@2", "@99", "x", [], [1], {}]
        node[key] = rng.choice(alike)


@pytest.mark.parametrize("system", GAMES)
def test_imports(system):
    """A forgery that is taken in must be a campaign that can be read."""
    rng = random.Random(3)
    shell(f"demo a.bak --system {system}")
    shell("-c a.bak export -o a.jsonl")
    lines = Path("a.jsonl").read_bytes().splitlines()
    for _ in range(12 * TIMES):
        entries = [json.loads(line) for line in lines]
        mutate(rng, rng.choice(rng.choice([entries, [entry for entry in entries if "changes" in entry]])))
        Path("b.jsonl").write_bytes(forged(entries))
        with suppress(Refusal), Campaign.restore("b.jsonl", "b.bak") as campaign:
            for words in ("status", "replay --players", "replay --as-played", "audit", "undo --dry-run"):
                answered(campaign, words.split())
            os.remove("b.bak")
        assert sorted(os.listdir()) == ["a.bak", "a.jsonl", "b.jsonl"]
