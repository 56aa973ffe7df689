import os
import subprocess
import sys
from pathlib import Path

import pytest
from rosebook.cli.framework.app import App
from rosebook.cli.prompt.completion import complete


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("att", ["attack"]),
        ("rosebook session ", ["start", "end"]),
        ("test ", ["Aria", "Kel", "Bandit"]),
        ("test aria ste", ["stealth"]),
        ("test aria DEX", ["dexterity"]),
        ("test aria dex --vs k", ["Kel"]),
        ("test aria dex --vs Kel see", ["seeing"]),
        ("test aria dex --tn 11 --res", ["--resist"]),
        ("test aria dex --tn ha", ["hard"]),
        ('attack Aria Bandit --with "heavy ', ['"heavy blade"']),
        ("amend --dry-run 3 heal K", ["Kel"]),
        ("set Kel max", ["max_health="]),
        ("rest ", ["breather", "light", "sleep"]),
        ("rule dice t", ["table"]),
        ("add A", []),
        ("test nobody s", []),
        ("nonsense --x ", []),
    ],
)
def test_the_last_word_is_completed(table, line, candidates):
    assert complete(App(table.campaign), line) == candidates


@pytest.mark.parametrize(
    ("system", "given", "line", "candidates"),
    [
        ("arc", "add Ila", "check Ila wea", ["weaponry"]),
        ("arc", "add Ila", "check Ila weaponry c", ["creative", "careful", "concerted"]),
        ("arc", "add Ila", "conflict start ", ["Ila="]),
        ("arc", "add Ila", "conflict start Ila=a", ["Ila=act", "Ila=attack"]),
        ("arc", "add Ila\nspell add Ila Ember\ntechnique add Ila Riposte", "spell use Ila ", ["Ember"]),
        ("arc", "omen add The wells run dry", "omen resolve the", ['"The wells run dry"']),
        ("redwood", "add Puka", "test Puka s", ["spirit", "shine"]),
        ("redwood", 'add Puka skills="Sneaking 2"', "test Puka quick --skill ", ["Sneaking"]),
        ("redwood", "add Puka\nadd Bear skills=Mauling", "test Puka grit --vs Bear --vs-skill ", ["Mauling"]),
        ("redwood", "add Puka\nusage add Torch d8", "usage roll ", ["Torch"]),
        ("redwood", "add Puka\nusage add Torch d8", "usage roll Torch --by ", ["Puka"]),
        ("redwood", "add Puka", "condition add Puka bl", ["blinded"]),
    ],
)
def test_each_game_has_words_of_its_own(new_table, system, given, line, candidates):
    table = new_table(system)
    table.given(given)
    assert complete(App(table.campaign), line) == candidates


def test_only_stunts_that_are_affordable_now_are_offered(table):
    app = App(table.campaign)
    assert complete(app, "stunt Aria ") == []
    table.given("attack Aria Bandit --dice 6,6,2")
    offered = complete(app, "stunt Aria ")
    assert "mighty-blow" in offered
    assert "lethal-blow" not in offered
    table.given("stunt Aria mighty-blow")
    assert complete(app, "stunt Aria ") == []


def test_players_are_offered_no_secret_name_and_nothing_from_an_npcs_sheet(table):
    table.given("add Assassin kind=npc --secret")
    app = App(table.campaign)
    assert complete(app, "attack Kel A") == ["Aria", "Assassin"]
    assert complete(app, "attack Kel A", players=True) == ["Aria"]
    assert complete(app, "attack Bandit Kel --with ", players=True) == []


def in_bash(*words):
    """What bash puts on the line, with the script that Rosebook gives it."""
    script = """eval "$(_ROSEBOOK_COMPLETE=bash_source rosebook)"; compopt() { echo "$2"; }
        COMP_WORDS=(rosebook "$@"); COMP_CWORD=$#; _rosebook_completion rosebook; printf '%s\\n' "${COMPREPLY[@]}" """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script, "bash", *words], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.stderr == ""
    return done.stdout.strip().splitlines()


def test_the_shell_completes_too(table):
    table.given("add 'Old $(Tom)'")
    assert in_bash("test", "Aria", "stea") == ["stealth"]
    assert in_bash("set", "Aria", "max") == ["nospace", "max_health="]
    assert in_bash("play", "") == ["default"]
    assert in_bash("heal", "Ol") == [r"Old\ \$\(Tom\)"]
    assert in_bash("heal", '"Ol') == [r"Old \$(Tom)"]
