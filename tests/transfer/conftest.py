import pytest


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
