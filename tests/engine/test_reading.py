import pytest


@pytest.fixture
def played(table):
    """Two sessions, with two encounters in the second."""
    table.given("""
        damage Aria 1
        session end
        damage Aria 2
        session start
        encounter start Aria Kel --dice Aria=6,6,6 --dice Kel=1,1,2
        damage Aria 3
        next
        next
        damage Aria 4
        encounter end
        encounter start Aria Kel
        damage Aria 5
    """)
    return table


@pytest.mark.parametrize(
    ("point", "health"),
    [
        ("5", 30), ("'#6'", 29), ("session:1", 29), ("Session:2", 15), ("encounter:1", 20), ("encounter:2", 15),
        ("encounter:1/round:1", 27), ("encounter:1/round:2", 24),
    ],
)  # fmt: skip
def test_a_sheet_at_any_point(played, point, health):
    played.given("encounter end\nsession end")
    assert played.json(f"sheet Aria --at {point}")["health"] == health
    played.given("undo 6")
    assert played.json(f"sheet Aria --at {point}")["health"] == min(30, health + 1)
    assert played.json(f"sheet Aria --at {point} --as-played")["health"] == health


@pytest.mark.parametrize(
    ("point", "says"),
    [
        ("99", "no entry 99"), ("0", "no entry 0"), ("session:3", "The latest is session 2"),
        ("session:0", "no session 0"), ("encounter:1/round:9", "no round 9"), ("yesterday", "Write 42, session:3"),
    ],
)  # fmt: skip
def test_a_point_that_is_not_there_is_refused(played, point, says):
    assert says in played.refused(f"status --at {point}")


def entries(table, line):
    return [each["entry"] for each in table.json(line)["entries"]]


def test_the_log_is_narrowed_by_session_character_and_count(played):
    assert entries(played, "log --session 1") == [5, 6, 7]
    assert entries(played, "log --who aria --session 1") == [6]
    assert entries(played, "log --who Bandit --last 3") == [4]
    assert entries(played, "log --last 2") == [16, 17]


def test_undone_entries_and_corrections_are_listed_only_on_request(table):
    table.given("damage Aria 1\nundo")
    assert entries(table, "log --last 1") == [5]
    assert [(each["entry"], each["standing"]) for each in table.json("log --all --last 2")["entries"]] == [
        (6, False),
        (7, True),
    ]


def test_a_replay_as_played_shows_the_mistake_and_its_correction(table):
    table.given("damage Aria 8\namend 6 damage Aria 3")
    assert [each["changes"][0]["after"] for each in table.json("replay --as-played")["entries"][5:]] == [22, 27]
    assert [each["changes"][0]["after"] for each in table.json("replay")["entries"][5:]] == [27]


def test_why_settles_a_missing_point_of_conviction(table):
    table.given("conviction gain Aria --for destiny\nconviction spend Aria dodge\nconviction gain Aria\nundo")
    history = table.json("why Aria conviction")
    assert [(c["entry"], c["before"], c["after"], c["lost"]) for c in history["changes"]] == [
        (2, None, 4, 0),
        (6, 4, 4, 1),
        (7, 4, 3, 0),
    ]
    assert [(step["entry"], step["mark"]) for step in history["undone"]] == [(8, "undone")]
    assert (history["changes"][1]["session"], history["changes"][1]["date"]) == (1, "2026-03-14")


def test_why_follows_a_relationship_to_its_end(table):
    table.given("relationship form Aria Kel --intensity 2\nrelationship deepen Aria Kel\nrelationship end Aria Kel")
    assert [change["after"] for change in table.json("why Aria kel")["changes"]] == [2, 3, 0]


def test_show_gives_the_dice_and_every_version(table):
    table.given("test Aria stealth --tn 13 --dice 1,2,3\nconviction spend Aria reroll --dice 5,5,6\namend 6 --tn 9")
    shown = table.json("show 6")
    assert [(version["by"], version["shown"]) for version in shown["versions"]] == [(6, False), (7, False), (8, True)]
    assert (shown["rolls"][0]["faces"], shown["rolls"][0]["dropped"]) == ([5, 5, 6], [1, 2, 3])
    assert ([each["entry"] for each in shown["corrections"]], shown["follow_ups"]) == ([8], [7])


def test_reconcile_points_to_where_paper_and_log_last_agreed(table):
    table.given("damage Aria 8\ndamage Aria 3")
    [row] = table.json("reconcile Aria health=22 conviction=4", status=1)["differences"]
    assert (row["last_agreed"], [step["entry"] for step in row["since"]]) == (6, [7])
    assert table.campaign.entries == 7


def test_an_adopted_difference_is_relative(table):
    table.given("damage Aria 8\ndamage Aria 3\nreconcile Aria health=17 --adopt\nundo 6")
    assert table.sheet("Aria", "health") == 25


def test_the_audit_of_a_session_lists_points_left_unspent(played):
    played.given("test Aria dex --dice 3,3,5\nstunt Aria bon-mot\nscene Elsewhere")
    [unspent] = played.json("audit --session 2")["information"]
    assert (unspent["entry"], unspent["message"]) == (18, "Aria left 4 stunt points unspent.")
    assert played.json("audit --session 1")["information"] == []


@pytest.mark.parametrize("paper", ["health=25 max_health=36", "max_health=36 health=25"])
def test_adopting_a_maximum_and_what_it_caps_reaches_both(table, paper):
    table.given("damage Aria 10")
    table.json(f"reconcile Aria {paper} --adopt")
    assert table.sheet("Aria", "health", "max_health") == (25, 36)


def test_adopting_a_maximum_keeps_a_figure_that_agreed(table):
    table.json("reconcile Aria health=30 max_health=36 --adopt")
    assert table.sheet("Aria", "health", "max_health") == (30, 36)


@pytest.mark.parametrize(("paper", "says"), [("conviction=9", "at 4, not 9"), ("health=31", "at 30, not 31")])
def test_a_figure_out_of_reach_is_not_adopted(table, paper, says):
    assert says in table.refused(f"reconcile Aria {paper} --adopt")


def test_the_audit_says_what_each_corrected_or_overruled_entry_was(table):
    table.given("fatigue add Aria\nundo --why 'she rode'\nconviction gain Bandit --overrule hero")
    assert [each["message"] for each in table.json("audit")["information"]] == [
        "Aria tires. Undone by #7: she rode.",
        "Bandit earns Conviction as a reward. Overruled: hero",
    ]


def test_reconcile_compares_any_number_of_the_sheet(table):
    found = table.json("reconcile Aria level=3 dex=1 defense=13 health=30", status=1)
    assert [(row["track"], row["paper"], row["log"]) for row in found["differences"]] == [("dexterity", 1, 3)]
    assert "rosebook set Aria" in table.refused("reconcile Aria dex=1 health=9 --adopt")


def test_an_entry_is_not_shown_at_a_point_before_it(played):
    assert "comes after that point" in played.refused("show 11 --at 8")
