import pytest
from hypothesis import HealthCheck, settings
from support import Table

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ROSEBOOK_CAMPAIGN", raising=False)


@pytest.fixture
def new_table(tmp_path):
    """Makes campaigns: `new_table("arc")`. The first is `game.rosebook`, in the current folder."""
    tables = []

    def make(system="blue-rose", seed=1):
        tables.append(Table(tmp_path / f"game{len(tables) or ''}.rosebook", system, seed))
        return tables[-1]

    yield make
    for table in tables:
        table.campaign.close()


@pytest.fixture
def table(new_table):
    """A Blue Rose session under way. Aria is entry 2, Kel 3, the Bandit 4, and the session 5."""
    table = new_table()
    table.given("""
        add Aria level=3 health=30 dex=3 con=2 wil=1 str=2 fig=2 focuses="Stealth, Heavy Blades" weapons="heavy blade"
        add Kel level=2 health=20 int=2 per=2 wil=1 focuses="Seeing, Healing" weapons=bow armor=light
        add Bandit kind=npc health=25 defense=12 armor=medium weapons=axe fig=1 str=1
        session start
    """)
    return table
