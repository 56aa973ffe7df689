"""A short line records what its long form does, or is refused and records nothing."""

import random
import shlex
import subprocess
import sys
from importlib import import_module

import pytest
from rosebook.cli.framework.app import App
from rosebook.cli.framework.entry_line import line_of
from rosebook.cli.prompt.completion import complete
from rosebook.cli.prompt.tokenizer import split
from rosebook.core.rules.game import GAMES

from .support import Table, shell

SETUPS = {
    "blue-rose": """
    add Aria level=3 health=30 dex=3 fig=2 weapons="heavy blade, bow"
    add Kel health=20 int=2
    add "Lady Oriel" kind=npc
    add Bandit --count 3 health=15 weapons=axe
    cast Kel Cure --test healing --tn 5 --fatigue-tn 3 --heal 2d6 --target Aria --dice 1,2,3
    cast Kel "Soul Drain" --test int --tn 5 --fatigue-tn 3 --sorcery --dice 1,2,3 --corruption-dice 6,6,5
    test Kel navigation --tn 9 --toward Marsh --threshold 20 --dice 4,5,6
    encounter start Aria Bandit Kel --total Aria=18 --total Bandit=12 --total Kel=5
    """,
    "arc": """
    add Ila weaponry=2 careful=2 blood=8 guts=8
    add "Old Witch" kind=npc blood=9 guts=9
    spell add Ila Ember
    conflict start Ila=attack "Old Witch=spell"
    next Ila
    """,
    "redwood": """
    add Puka quick=13 skills="Sneaking 2, Animal Lore 1" hp=9 weapon=d8
    add Bear kind=npc difficulty=3 hp=16
    """,
}
HIT = "attack Aria b1 --dice 5,5,6 --damage-dice 1,1"
# What was played before, a short line, and its long form.
BLUE_ROSE = [
    ("", "end the fight", "encounter end"),
    ("", "start session Dusk", "session start Dusk"),
    ("", "aria attacks b1 334/25", "attack Aria b1 --dice 3,3,4 --damage-dice 2,5"),
    ("", "lady oriel tests seeing 11 334", "test Lady seeing --tn 11 --dice 3,3,4"),
    ("give Kel 2 potions", "kel drinks potion", "spend Kel potion"),
    ("give Kel rope", "drop kel rope", "spend Kel rope"),
    ("", "roll 3d6 dice=3,3,5 by kel", "roll 3d6 --dice 3,3,5 --by Kel"),
    ("", "roll kel 2d6 for luck", "roll 2d6 for luck --by Kel"),
    ("", "t kel history 9 334", "test Kel 'historical lore' --tn 9 --dice 3,3,4"),
    ("", "kill b2", "set b2 state=dead"),
    ("", "rename Kel to Kellan", "set Kel name=Kellan"),
    ("", "place Old mill", "add 'Old mill' kind=place"),
    ("", "relationship Aria Kel 2 'He is kind'", "relationship form Aria Kel --intensity 2 --bond 'He is kind'"),
    ("", "a b1 charge 334/25", "attack Aria b1 --charge --dice 3,3,4 --damage-dice 2,5"),
    ("", "attack Bandit 2 17 9", "attack Aria b2 --total 17 --damage 9"),
    ("", "a aria lady oriel 335 9 with bow -1", "attack Aria Lady --dice 3,3,5 --damage 9 --with bow --mod -1"),
    ("", "a b2 all out --weapon heavy blade", "attack Aria b2 --all-out --with 'heavy blade'"),
    ("next\nattack b1 Aria", "a kel", "attack b2 Kel"),
    ("next\nattack b1 Aria", "act move", "act b1 move"),
    ("", "t kel int healing hard 456 +2 secret", "test Kel 'int healing' --tn hard --dice 4,5,6 --mod 2 --secret"),
    (
        "",
        "t stealth vs oriel seeing 124 vs-dice=123",
        "test Aria stealth --vs Lady seeing --dice 1,2,4 --vs-dice 1,2,3",
    ),
    ("", "t kel navigation toward marsh", "test Kel navigation --tn 9 --toward Marsh"),
    ("", "t party swimming 11 Aria=456", "test party swimming --tn 11 --dice Aria=4,5,6"),
    (HIT, "s mighty 4", "stunt Aria mighty-blow --dice 4"),
    (HIT, "s skirmish 2", "stunt Aria skirmish --points 2"),
    (HIT, "s set up kel", "stunt Aria set-up --target Kel"),
    ("next Kel", "c cure aria 456/34/566", "cast Kel Cure Aria --dice 4,5,6 --heal-dice 3,4 --fatigue-dice 5,6,6"),
    (
        "next Kel",
        "c soul drain 456/345/566",
        "cast Kel 'Soul Drain' --dice 4,5,6 --fatigue-dice 3,4,5 --corruption-dice 5,6,6",
    ),
    ("", "damage Bandit 2 5 penetrating", "damage b2 5 --penetrating"),
    ("", "damage Bandit +2", "damage b1,b2,b3 2"),
    ("", "fatigue Kel +1", "fatigue add Kel"),
    ("", "corruption test Kel major", "corruption test Kel --tn 17"),
    ("", "relationship add Aria oriel intensity 2", "relationship form Aria Lady --intensity 2"),
    (
        "encounter end",
        "fight party Bandit Aria=456 Kel=3",
        "encounter start party Bandit --dice Aria=4,5,6 --total Kel=3",
    ),
    ("", "set lady oriel health 9", "set Lady health=9"),
    ("test Aria stealth --tn 9", "amend 10 335 hard", "amend 10 --dice 3,3,5 --tn hard"),
    ("next", "insert 9 a b2 456/11", "insert 9 attack Aria b2 --dice 4,5,6 --damage-dice 1,1"),
    ("add Charger kind=npc", "attack Aria charge", "attack Aria Charger"),
    ("", "add Old Witch npc health 9", "add 'Old Witch' kind=npc health=9"),
    ("test party swimming --tn 30\nnext Kel", "cast Kel Cure failed", "cast Kel Cure --target failed"),
    ("", "t aria tn 13 stealth", "test Aria stealth --tn 13"),
    ("", "note It is cursed --about Old Mill --about oriel", "note 'It is cursed' --about 'Old Mill' --about Lady"),
    ("", "define talent Secret Door test=1", "define talent 'Secret Door' test=1"),
    ("", "note a secret tn=13", "note 'a secret tn=13'"),
    ("", "t aria stealth 355 vs kel seeing 234", "test Aria stealth --dice 355 --vs Kel seeing --vs-dice 234"),
    ("", "corruption kel 11 123", "corruption test Kel --tn 11 --dice 123"),
    ("add Tess", "fatigue tess hard", "fatigue test Tess --tn hard"),
    ("encounter end", "rest party sleep", "rest sleep party"),
    ("encounter end", "rest Aria and Kel breather", "rest breather Aria,Kel"),
    ("", "a b1 incapacitate 665/66", "attack Aria b1 --subdue --dice 665 --damage-dice 66"),
    ("", "relationship form Aria Kel 3 bond Mine", "relationship form Aria Kel --intensity 3 --bond Mine"),
    ("", "relationship form Aria lady oriel 3", "relationship form Aria Lady --intensity 3"),
    ("add 'Mire Hound' x2", "damage hounds 2", "damage m1,m2 2"),
    ("add 'Mire Hound' x2", "damage mire hounds 2", "damage m1,m2 2"),
    ("add Banditslayer", "damage bandits 2", "damage b1,b2,b3 2"),
    ("add 'Bandit Archer' x2", "damage bandit1 2", "damage 'Bandit 1' 2"),
]
BOTH_CHECK = "add Oren guts=8\ncheck party weaponry careful --dice Ila=4 --dice Oren=6"  # a tie and a failure
ARC = [
    ("", "a old witch weaponry careful -1 dice=2", "attack Ila Old weaponry careful --difficulty -1 --dice 2"),
    ("", "c ember witch", "spell use Ila Ember --target Old"),
    (BOTH_CHECK, "choose consequence", "choose Ila consequence"),
    ("check Ila trade creative --dice 6", "upgrade guts", "upgrade Ila guts"),
    ("conflict end", "rest party long", "rest long party"),
    ("", "damage Ila 3 guts", "damage Ila 3 --to guts"),
    ("", "conflict declare old witch move", "conflict declare Old=move"),
]
REDWOOD = [
    ("", "t Puka quick sneaking -2 dice=6", "test Puka quick --skill Sneaking --difficulty -2 --dice 6"),
    ("", "t Puka wits animal lore advantage vs bear", "test Puka wits --skill animal --advantage --vs Bear"),
    ("", "t Puka quick dice=6 vs bear dice=9", "test Puka quick --dice 6 --vs Bear --vs-dice 9"),
    ("", "group party quick", "group quick party"),
]
CASES = [(system, *case) for system, cases in zip(GAMES, (BLUE_ROSE, ARC, REDWOOD), strict=True) for case in cases]


def table_of(path, system, before=""):
    table = Table(path, system)
    table.given(f"{SETUPS[system]}\n{before}")
    return table


def latest(table):
    entry = table.campaign.view().entry(table.campaign.entries)
    return entry.events, entry.checks, entry.remarks, table.status()


@pytest.mark.parametrize(("system", "before", "short", "long"), CASES, ids=[case[2] for case in CASES])
def test_a_short_line_is_its_long_form(tmp_path, system, before, short, long):
    one, other = table_of(tmp_path / "a", system, before), table_of(tmp_path / "b", system, before)
    one.text(short)
    other.text(long)
    assert latest(one) == latest(other)


@pytest.mark.parametrize(
    ("system", "before", "line", "said"),
    [
        ("blue-rose", "add Charger", "a b1 charge 334", "`attack b1 charge --dice 3,3,4` or `attack Aria b1 --charge"),
        ("blue-rose", "", "damage Bandit 2", "Type b2 for the one"),
        ("blue-rose", "", "fatigue add Bandit 2", "Type b2 for the one"),
        ("blue-rose", "", "damage Kel,Bandit 2", "Type b2 for the one"),
        ("blue-rose", "", "t aria stealth 337", "mistyped faces"),
        ("blue-rose", "", "t aria stealth 13 15", "--tn twice"),
        ("blue-rose", "", "t aria stealth 13 hrad", "Did you mean hard?"),
        ("blue-rose", "", "t aira stealth 13", "Did you mean Aria?"),
        ("blue-rose", "", "a b1 334/25/1", "more rolls"),
        ("blue-rose", "", "a aria", "TARGET"),
        ("blue-rose", "", "s mighty", "Nobody has stunt points"),
        ("blue-rose", "", "undo all", "all"),
        ("blue-rose", "next Kel", "c cure aria 13", "tn=13 or total=13"),
        ("blue-rose", "next", "a kel b1 17", "taken as `attack kel b1 --total 17`"),
        ("blue-rose", "next Kel", "c ward aria test=int tn=9", "target=aria"),
        ("blue-rose", "", "t aria stealth vs kel", "like `vs kel seeing`"),
        ("blue-rose", "", "t aria stealth against lady oriel 335", 'like `vs "lady oriel" seeing`'),
        ("blue-rose", "", "test Aria stealth --vs Kel", "like `vs Kel seeing`"),
        ("blue-rose", "", "t aria stealth vs", "like `vs NAME seeing`"),
        ("blue-rose", "test party swimming --tn 11", "conviction reroll", "the test of Aria or Kel"),
        ("blue-rose", "give Aria 3 gold", "amend 10 0 acorns", "from 1"),
        ("blue-rose", "give Aria 3 gold", "amend 10 kel", "give the whole command"),
        ("arc", BOTH_CHECK, "upgrade guts", "of Ila or Oren. Put the name before `guts`."),
        ("arc", BOTH_CHECK, "upgrade orne guts", "Did you mean Oren?"),
        ("blue-rose", "", "t aria stealth 355 vs kel seeing 12", "tn=12 or vs-total=12"),
        ("blue-rose", "", "t aria stealth 355 vs kel seeing 234 +1", "mod=+1 or vs-mod=+1"),
        ("blue-rose", "", "t aria stealth 355 vs kel seeing vs b1 seeing 234", "whose faces"),
        ("blue-rose", "", "corruption kel 2", "`corruption add kel 2` or `corruption test kel 2`"),
        ("blue-rose", "", "relationship form Aria Bandit 2", "Bandit with an Intensity of 2"),
        ("blue-rose", "relationship form Aria Kel", "relationship deepen Aria Kel 2", "Type by=2."),
        ("blue-rose", "", "heal Aria 1d6 +2", "like 1d6+2."),
        ("blue-rose", "", "encounter join oriel 15", "NAME=15"),
        ("blue-rose", "add 'Mire Hound' x2\nadd 'Ash Hound' x2", "damage hounds 2", "Ash Hound or Mire Hound"),
        ("arc", "", "spell restore Ila Ember 2", "Type uses=2."),
        ("arc", "", "upgrade guts", "Nobody has a check"),
        ("arc", "", "t Ila weaponry careful 4", "dice=4"),
        ("redwood", "", "t Puka quick 12", "dice=12"),
    ],
)
def test_an_unclear_line_is_refused(tmp_path, system, before, line, said):
    assert said in table_of(tmp_path / "a", system, before).refused(line)


@pytest.mark.parametrize(
    ("before", "words", "now"),
    [
        ("give Aria 3 gold", "2 acorns", "Aria gets 2 acorns."),
        ("give Aria 3 gold", "2 oak leaves --why miscounted", "Aria gets 2 oak leaves."),
        ("give Aria 1 '10 foot pole'", "2", "Aria gets 2 10 foot pole."),
        ("give Aria 3 gold", "5 --why miscounted", "Aria gets 5 gold."),
        ("spend Aria 3 gold --overrule credit", "2 --overrule credit", "Aria spends 2 gold."),
    ],
)
def test_an_amendment_changes_a_count_and_its_item(tmp_path, before, words, now):
    table = table_of(tmp_path / "a", "blue-rose", before)
    table.when(f"amend 10 {words}")
    assert table.campaign.view().entry(10).text.startswith(now)


def test_completion_follows_a_short_line(tmp_path):
    table = table_of(tmp_path / "a", "blue-rose", HIT)
    assert complete(App(table.campaign), "s migh") == ["mighty-blow"]
    assert complete(App(table.campaign), "a b1 cha") == ["charge"]


def test_a_long_form_does_not_load_the_reader(tmp_path):
    table = table_of(tmp_path / "a.rosebook", "blue-rose")
    program = (
        "import sys; from rosebook.cli.framework import app, root;"
        "root.run(app.App(), sys.argv[1:]); print('rosebook.cli.framework.reader' in sys.modules)"
    )
    for line, loaded in (("test Aria stealth --tn 13", False), (HIT, False), ("t Aria stealth 13", True)):
        words = [sys.executable, "-c", program, "-c", str(table.path), *line.split()]
        assert subprocess.run(words, capture_output=True, text=True, check=True).stdout.strip() == str(loaded)


NOISE = (
    "335 456/34 /2 13 2 +2 -1 0 99 secret charge with vs hard tn=13 dice= Aria=456 = , party failed Bandit lady -- ( é"
)


def shortened(rng, line):
    """The line with dashes, letters, words and their order lost at random, and perhaps some noise."""
    words = shlex.split(line)
    words = [word.lstrip("-") if word.startswith("--") and rng.random() < 0.8 else word for word in words]
    words[0] = {"attack": "a", "test": "t", "check": "t", "stunt": "s", "cast": "c"}.get(words[0], words[0])
    if len(words) > 2 and rng.random() < 0.3:
        del words[1]
    for _ in range(rng.choice((0, 0, 1, 1, 3))):
        words.insert(rng.randint(1, len(words)), rng.choice(NOISE.split()))
    return words


@pytest.mark.parametrize("system", GAMES)
def test_a_random_short_line_is_refused_or_equals_the_long_line_that_is_shown(tmp_path, system):
    moves, rng = import_module(f"tests.{GAMES[system]}.moves"), random.Random(5)
    played, twin = Table(tmp_path / "a", system), Table(tmp_path / "b", system)
    played.given(moves.SETUP)
    twin.given(moves.SETUP)
    taken = 0
    for _ in range(700):
        words, before = shortened(rng, moves.move(rng)), played.campaign.entries
        status, _, _ = shell(words, played.campaign)
        if played.campaign.entries == before:
            continue
        assert status == 0, words
        long = line_of(App(played.campaign), played.campaign.view(), played.campaign.entries)
        status, _, error = shell(split(long), twin.campaign)
        assert status == 0, (words, long, error)
        assert latest(twin)[0] == latest(played)[0], (words, long)
        taken += 1
    assert taken > 70
