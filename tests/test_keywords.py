"""A keyword means the same whatever the cast and their items are called."""

import random
import re
import shlex

import pytest
from msgspec.json import encode
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES

from .support import Table, fixed_clock, shell

# For each plain name, those that may stand in for it. Each starts like a keyword, or has one among its words.
CLASHES = {
    "Hilda": ("Allison", "Andrea", "Eachna", "Passedena"),
    "Ivo": ("Partygoer", "Andy", "Secretary"),
    "Juno": ("Failed Experiment", "Secret Agent", "Peach", "Salt and Pepper"),
    "Mungo": ("Life of the Party", "All Seeing Eye", "Each Uisge", "Failedre"),
    "Newt": ("Alligator", "Party Guest", "Passed Pawn", "Secret Guard", "Failed Hero"),
    "quill": ("allspice", "partyhat", "secretaire", "andiron", "peach", "party hat", "secret map"),
    "rope": ("alloy", "secretion", "passedball", "eachwort", "all weather cloak", "failed potion"),
}
SHEETS = {"blue-rose": "health=90", "arc": "blood=90 guts=90 weaponry=1 careful=2", "redwood": "hp=90 quick=10"}
SETUP = """
add <Hilda> {0}
add <Ivo> {0}
add <Juno> {0} kind=npc
add <Mungo> {0} kind=npc
add <Newt> {0} --count 3
give <Hilda>,<Ivo> 50 <quill>
give <Hilda>,<Ivo> 50 <rope>
give <Hilda>,<Ivo> 50 gold
"""
EVERYWHERE = """
give WHO 2 gold
give WHO 2 ITEM
give party 3 gold each
spend WHO 1 ITEM
spend <Hilda> KEYWORD
give <Ivo> KEYWORD --from <Hilda>
set WHO player=Sam
note Rain --about KEYWORD
dismiss WHO
roll 1d6 by KEYWORD
"""
LINES = {
    "blue-rose": """
    t WHO stealth 11
    t ONE stealth vs KEYWORD seeing
    damage WHO 2
    heal WHO 1
    a ONE KEYWORD
    fight WHO WHO
    fight WHO vs <Newt>
    fight end
    rest WHO sleep
    fatigue WHO 5 456
    relationship form ONE KEYWORD 2
    call WHO seeing 9
    """,
    "arc": """
    t WHO weaponry careful
    damage WHO 2 blood
    heal WHO 1 guts
    a ONE KEYWORD weaponry careful
    fight WHO WHO
    fight end
    rest WHO short
    xp WHO +2
    bond ONE KEYWORD harm
    """,
    "redwood": """
    t WHO quick
    t ONE quick vs KEYWORD
    damage WHO 2
    heal WHO 1
    a ONE KEYWORD quick
    group quick WHO
    condition WHO wounded
    rest WHO
    """,
}
ONES = ("<Hilda>", "<Ivo>", "<Juno>", "<Mungo>")
SEVERAL = ("all", "party", "the party", "failed", "passed", "All", "<Newt>", "<Hilda> and <Ivo>", "<Juno>,all")
WORDS = {
    "ONE": ONES,
    "WHO": (*ONES, *SEVERAL, *SEVERAL),
    "ITEM": ("<quill>", "<rope>", "gold"),
    "KEYWORD": ("all", "party", "failed", "passed", "and", "each", "secret"),
}


def random_line(rng, system):
    template = rng.choice([line.strip() for line in (EVERYWHERE + LINES[system]).splitlines() if line.strip()])
    line = re.sub("|".join(WORDS), lambda found: rng.choice(WORDS[found[0]]), template)
    return line + rng.choice(("", "", "", "", " secret"))


class Twin(Table):
    """A campaign with one set of names. Its dice start afresh at each line, since a refused one may use some up."""

    def __init__(self, path, system, names):
        self.names, self.rng = names, random.Random()
        self.campaign = Campaign.create(path, system, "Test", die=lambda n: self.rng.randint(1, n), clock=fixed_clock)
        self.campaign._log.db.query("PRAGMA synchronous = OFF")
        self.given(self.spelled(SETUP.format(SHEETS[system]), shlex.quote))

    def spelled(self, line, quote):
        return re.sub(r"<(\w+)>", lambda found: quote(self.names[found[1]]), line)

    def play(self, line, seed, quote):
        """The entry that a line records, with the plain names in it, or None if it is refused."""
        self.rng.seed(seed)
        if shell(self.spelled(line, quote), self.campaign)[0]:
            return None
        entry = self.campaign.view().entry(self.campaign.entries)
        stored = encode([entry.command, entry.events, entry.remarks]).decode()
        for plain, name in self.names.items():
            stored = stored.replace(f'"{name}"', f'"{plain}"')
        return stored


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", GAMES)
def test_a_line_records_the_same_as_with_plain_names_or_is_refused(tmp_path, system, seed):
    rng = random.Random(f"{system} {seed}")
    plain = Twin(tmp_path / "plain", system, {name: name for name in CLASHES})
    clashing = Twin(tmp_path / "clashing", system, {name: rng.choice(others) for name, others in CLASHES.items()})
    taken = 0
    for step in range(120):
        line, quote = random_line(rng, system), rng.choice((shlex.quote, str))
        if entry := clashing.play(line, step, quote):
            assert entry == plain.play(line, step, quote), clashing.spelled(line, quote)
            taken += 1
    assert taken > 40


@pytest.mark.parametrize(
    ("cast", "line", "who"),
    [
        ("add Alligator x2", "damage all 2", ["Aria", "Kel"]),
        ("add 'Party Guest' x2", "damage party 2", ["Aria", "Kel"]),
        ("add 'Party Guest' x2", "damage party guest 1d6", ["Party Guest 1", "Party Guest 2"]),
        ("add 'Aria Anderson' npc", "damage Aria and Kel 2", ["Aria", "Kel"]),
        ("add 'Failed Wizard' npc", "damage Kel and failed wizard 2", ["Kel", "Failed Wizard"]),
        ("add Party npc", "damage party,Kel 2", ["Party", "Kel"]),
    ],
)
def test_only_a_whole_name_beats_a_keyword(table, cast, line, who):
    table.given(cast)
    assert list(table.when(line)["each"]) == who


def test_a_fight_is_secret_beside_a_secretary(table):
    table.given("add Secretary npc\nfight party Bandit secret")
    assert sorted(table.status()["order"]) == ["Aria", "Bandit", "Kel"]
    assert table.campaign.view(players=True).status()["order"] == []


def test_a_name_that_could_be_the_party_and_another_is_refused(table):
    table.given("add 'Party Guest' x2")
    assert "`party and guest`" in table.refused("fight party guest")
    table.given("fight party and guest")
    assert sorted(table.status()["order"]) == ["Aria", "Kel", "Party Guest"]
