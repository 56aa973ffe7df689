import pytest
from hypothesis import HealthCheck, settings
from support import Table

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def use_scratch_for_user_folders(patch, scratch):
    """platformdirs heeds the XDG variables on Linux and macOS, and the others on Windows."""
    for name in ("DATA", "CACHE", "STATE", "CONFIG"):
        patch.setenv(f"XDG_{name}_HOME", str(scratch / name.lower()))
    for name in ("LOCAL_APPDATA", "APPDATA"):
        patch.setenv(f"WIN_PD_OVERRIDE_{name}", str(scratch / name.lower()))


@pytest.fixture(autouse=True, scope="session")
def _user_folders_of_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        use_scratch_for_user_folders(patch, tmp_path_factory.mktemp("user"))
        yield


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    use_scratch_for_user_folders(monkeypatch, tmp_path.with_name(f"{tmp_path.name}-user"))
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
