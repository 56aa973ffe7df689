import pytest


@pytest.fixture
def table(table):
    """Whatever a test plays without correcting it must leave the audit clean."""
    yield table
    assert table.findings() == []


@pytest.fixture
def fight(table):
    """Round 1, on Aria's turn. Kel comes next, and then the Bandit."""
    table.given("encounter start Aria Kel Bandit --dice Aria=6,5,4 --dice Kel=5,4,3 --dice Bandit=1,2,3")
    return table
