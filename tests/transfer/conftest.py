import shutil
from datetime import datetime
from pathlib import Path

import pytest
from rosebook.core import Campaign
from support import Table, seeded_die


@pytest.fixture
def parted():
    """Makes a copy of a table's campaign, with its own dice and, unless another is given, a later clock."""
    copies = []

    def part(table, name="laptop.bak", time="2026-03-21T20:00:00+01:00"):
        copy = Table.__new__(Table)
        copy.path = Path(shutil.copy(table.path, name))
        copy.campaign = Campaign.open(copy.path, die=seeded_die(name), clock=lambda: datetime.fromisoformat(time))
        copies.append(copy)
        return copy

    yield part
    for copy in copies:
        copy.campaign.close()


@pytest.fixture
def laptop(table, parted):
    return parted(table)


@pytest.fixture
def played(table):
    """A campaign with every kind of entry: rolls, a follow-up, secrets and each correction."""
    table.given("""
        scene "Le café"
        test Aria stealth --tn 13 --dice 3,3,5
        roll 2d20kh+1 --by Kel --dice 4,17
        attack Aria Bandit --dice 6,6,2 --damage-dice 5,4
        stunt Aria mighty-blow --dice 3
        add Assassin kind=npc health=7771 --secret
        note "Zoë is the traitor" --secret
        note "A typo"
        amend 13 note "Élodie’s lantern goes out"
        damage Kel 5
        undo
        redo
        insert 6 note "A raven watches"
        note "An old secret" --secret
        reveal 19
    """)
    return table
