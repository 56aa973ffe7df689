"""An open line whose abbreviation or default stands for a secret does not show it to the players."""

from pathlib import Path

import pytest
from support import shell

CASTS = {
    "blue-rose": "add Aria health=90 weapons=axe\nadd Kel health=90\nadd Gob npc health=90",
    "arc": "add Aria blood=9 guts=9 careful=2\nadd Kel",
    "redwood": "add Aria hp=30 quick=9\nadd Kel npc hp=50",
}
FIGHT = "fight Aria Gob Aria=20 Gob=1"
# A game, what is recorded in secret, and the open lines that follow. Some of those are refused.
CASES = [
    (
        "blue-rose",
        "set Aria weapons='Xyzzy: heavy blade 2d6+1'",
        "a Aria Gob 446; s mighty; a Aria Gob with xyz; a Aria Gob xyz",
    ),
    ("blue-rose", "set Aria weapons='Xyzzy: bow'", f"{FIGHT}; a Gob 345; n; n; act reload xyz; act reload; a Gob xyz"),
    (
        "blue-rose",
        "set Aria weapons='Xyzzy: axe'",
        "a Gob Aria 446; s disarm dice=666 vs-dice=111; a Aria Gob with xyz",
    ),
    (
        "blue-rose",
        "set Gob weapons='Xyzzy: axe'",
        "a Gob Aria 345; a Aria Gob 446; s disarm dice=666 vs-dice=111; a Gob Aria xyz",
    ),
    ("blue-rose", "define arcanum Xyzzy test=int tn=5; set Aria arcana=Xyzzy", "c Aria xyz 345; c Kel xyz 345"),
    ("blue-rose", "cast Aria Xyzzy test=int tn=5 lasts=scene", "c Aria xyz 345; act Aria concentrate"),
    ("blue-rose", "cast Aria Ward test='int (Xyzzy)' tn=5", "c Aria war 345; c Aria Ward 345"),
    ("blue-rose", "set Aria weapons='Bite: Fighting (Xyzzy) 1d6'", "a Aria Gob"),
    (
        "blue-rose",
        "define talent Xyzzy test=2 attack=1 damage=1; set Aria talents=Xyzzy",
        "t Aria dex 9; a Aria Gob 345; t Aria dex use xyz",
    ),
    ("blue-rose", "define talent Xyzzy test=2 offered=yes; set Aria talents=Xyzzy", "t Aria dex 9 use xyz"),
    ("blue-rose", "set Aria focuses='Dexterity (Xyzzy)'", "t Aria xyz 9; t Kel dex vs Aria xyz; call party xyz 9"),
    ("blue-rose", "set Aria stunts='Xyzzy 1'", "t Aria dex 9 446; s xyz"),
    ("blue-rose", "t Aria dex 9 toward Xyzzy threshold 50", "t Aria dex 9 toward xyz; t Aria dex 9; abandon xyz"),
    (
        "blue-rose",
        "relationship form Aria Xyzzy 3",
        "relationship deepen Aria xyz; t Aria dex 9 446; s as-you-wish intensity xyz",
    ),
    ("arc", "spell add Aria Xyzzy --uses 3", "c Aria xyz; spell restore Aria xyz"),
    ("arc", "technique add Aria Xyzzy", "technique use Aria xyz"),
    ("arc", "omen add Xyzzy", "clock set 9; clock advance; omen resolve xyz"),
    (
        "redwood",
        "set Aria skills='Xyzzy 2'",
        "t Aria quick xyz; group quick xyz; t Kel quick vs Aria xyz; improve Aria xyz",
    ),
    ("redwood", "usage add Xyzzy d8", "usage xyz; usage remove xyz"),
    ("redwood", "condition add Aria vulnerable xyzzy", "damage Aria 1d6; condition remove Aria vulnerable"),
]


def shown_to_players(table):
    for n in range(2, table.campaign.entries + 1):
        yield shell(f"--json show {n} --players", table.campaign)[1]  # a secret entry is refused
        yield table.text(f"--json status --all --players --at {n}")
        yield table.text(f"--json sheet Aria --players --at {n}")
    yield table.text("log --players")
    table.text("export --players -o out.jsonl")
    yield Path("out.jsonl").read_text("utf-8")


@pytest.mark.parametrize(("system", "secrets", "lines"), CASES, ids=[case[1] for case in CASES])
def test_the_players_never_read_its_name(new_table, system, secrets, lines):
    table = new_table(system)
    table.given("\n".join((CASTS[system], *(f"{line} --secret" for line in secrets.split("; ")))))
    for line in lines.split("; "):
        status, _, error = shell(line, table.campaign)
        assert status == 0 or "only secret entries" in error, (line, error)
    assert [text for text in shown_to_players(table) if "xyzzy" in text.lower()] == []


def test_an_open_roll_of_an_advanced_test_does_not_take_a_secret_ones_tn(table):
    table.given("t Aria dex 9 toward Marsh threshold 50\nt Aria dex 17 toward Marsh secret")
    assert table.when("t Aria dex toward Marsh secret")["tn"] == 17
    assert table.when("t Aria dex toward Marsh")["tn"] == 9
