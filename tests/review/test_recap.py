import pytest
from rosebook.core.rules.game import GAMES
from support import shell


def test_a_recap_tells_the_turning_points_and_not_the_rolls(table):
    table.given("""
        scene "The ford"
        note "The water is high."
        test Aria dex --tn 11 --dice 1,2,3
        note "The Bandit is her brother." --secret
        damage Kel 40
        heal Kel 5
        conviction spend Aria other
        conviction spend Aria other
        corruption add Aria
        damage Bandit 99
        damage Aria 5
        undo
    """)
    seal = table.when("session end")["seal"]
    table.given("damage Aria 1")
    assert table.text("recap").split("\n\n") == [
        "# Session 1",
        "*Test* · 2026-03-14",
        "## The ford",
        "The water is high.",
        "- Kel is dying.\n- Kel is back on their feet.\n- Aria spends Conviction as the table allows. (×2)\n"
        "- Aria gains 1 corruption.\n- Bandit is dead.",
        "## The heroes",
        "- **Aria**: Health 30, fatigue 0, corruption 0 → 1, Conviction 4 → 2\n"
        "- **Kel**: Health 20 → 5, fatigue 0, corruption 0, "
        "Conviction 3",
        f"Seal: `{seal}`\n",
    ]
    assert "(Secret) The Bandit is her brother." in table.text("recap --narrator")


def test_users_text_is_not_markdown(table):
    table.given("""note -- "- ![x](y) <b>@everyone</b> *z*"\nnote "12. twelve" """)
    recap = table.text("recap")
    assert r"\- !\[x\](y) \<b\>\@everyone\</b\> \*z\*" in recap
    assert r"12\. twelve" in recap


def test_a_session_that_does_not_exist_is_refused(table):
    assert table.refused("recap --session 2") == "There is no session 2. The latest is session 1."


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("line", ["recap", "stats", "report", "report --narrator"])
def test_an_empty_campaign_and_each_demo_can_be_reviewed(system, line):
    for start in ("new", "demo"):
        assert shell(f"{start} {start}.rosebook --system {system}")[0] == 0
        status, out, err = shell(f"-c {start}.rosebook {line}")
        assert (status, err, bool(out)) == (0, "", True)


def test_a_report_never_replaces_a_campaign(table):
    assert "a campaign is never overwritten" in table.refused("report -o game.rosebook")
    assert "Cannot write nowhere/page.html" in table.refused("report -o nowhere/page.html")


def test_the_narrators_report_does_not_take_the_place_of_the_players(table):
    assert [table.json(line)["file"] for line in ("report", "report --narrator")] == ["game.html", "game-narrator.html"]
