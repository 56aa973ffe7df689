"""Heroes who are away or retired, levels, a week's rest, and days by their dates."""

from pathlib import Path

import pytest
from rosebook.core import Refusal
from rosebook.core.rules.common.days import read_day
from rosebook.events.common import MoveDay, Set

# For each game: the keys of a hero, the track that damage takes, and a line that harms, tests and fights the party.
GAMES = {
    "blue-rose": ("health=20", "health", "damage party 4", "swimming --tn 9", "fight party Rat"),
    "arc": ("blood=20 careful=2", "blood", "damage party 4 --to blood", "observe careful", "fight party Rat"),
    "redwood": ("hp=20 stress_limit=5 grit=9", "hp", "damage party 4", "grit", ""),
}
CALENDAR = 'define calendar months="Thaw 30, Frost 30, Deep Winter 30" start="12 Thaw 88 AR"'


@pytest.fixture(params=GAMES)
def party(request, new_table):
    """Ann, Bo and Tam Reed are entries 2 to 4, and the session 6."""
    table = new_table(request.param)
    keys, table.track, table.harm, table.test, table.fight = GAMES[request.param]
    table.given(f"add Ann {keys}\nadd Bo {keys}\nadd 'Tam Reed' {keys}\nadd Rat kind=npc {keys}\nsession start")
    return table


def presences(table):
    return [table.sheet(name, "presence") for name in ("Ann", "Bo", "Tam")]


@pytest.mark.parametrize("names", ["Bo Tam", "Bo,Tam", "bo and tam reed", "Tam Reed Bo"])
def test_away_lasts_until_back_or_the_end_of_the_session(party, names):
    assert " are away." in party.text(f"away {names}")
    assert presences(party) == ["present", "away", "away"]
    assert party.text("back Bo") == "#8 Bo is back.\n"
    assert party.text("status").count("away") == 1
    party.given("session end")
    assert presences(party) == ["present"] * 3


@pytest.mark.parametrize("leaving", ["away", "retire"])
def test_the_party_is_those_who_are_there(party, leaving):
    party.given(f"{leaving} Tam")
    for line in filter(None, (party.harm, "give all rope", f"t party {party.test}", f"call party {party.test}")):
        assert party.when(line).get("left_out") == ({"Tam Reed": "Tam Reed is away."} if leaving == "away" else None)
        assert "Tam" not in party.text("log --last 1")
    assert [party.sheet(name, party.track) for name in ("Ann", "Tam")] == [16, 20]
    assert "Tam" not in party.text("call")
    if party.fight:
        assert ("Tam Reed is away." in party.text(party.fight)) == (leaving == "away")
        assert sorted(party.status()["order"]) == ["Ann", "Bo", "Rat"]
        assert "Bo is still in the fight: `fight leave Bo`." in party.text(f"{leaving} Bo")
    assert party.findings() == []


def test_the_retired_leave_status_and_stay_heroes(party):
    party.given(f"t Tam {party.test}\nretire Tam\nsession end\nsession start\ndismiss Rat")
    assert "Tam" not in party.text("status")
    assert "1 NPC off stage" in party.text("status")
    assert "retired" in party.text("status --all")
    assert party.json("sheet Tam --players")[party.track] == 20
    assert party.json("stats")["characters"]["Tam Reed"]["tests"] == 1
    assert "has retired" in party.refused("away Tam")
    party.given("back Tam")
    assert "Tam" in party.text("status")


def test_what_makes_no_sense_is_refused(party):
    assert "`rosebook dismiss Rat`" in party.refused("away Rat")
    assert "Name those who are back" in party.refused("back all")
    party.given("away party")
    assert "Everyone is away" in party.refused(party.harm)
    assert "Everyone is away" in party.refused("sleep")


def test_the_short_lines_work_in_scripts_corrections_and_python(party):
    Path("evening.txt").write_text(f"away Tam\n{party.harm}\n")
    party.text("play evening.txt")
    assert [each["entry"] for each in party.json("amend 7 away Bo")["ripples"]] == [8]
    party.given("insert 6 retire Ann")
    party.campaign.record(Set("Tam", {"presence": "away"}))
    assert presences(party) == ["retired", "away", "away"]
    assert all(f"  {word} NAME" in party.text("set --help") for word in ("away", "back", "retire"))


def test_nights_pass_when_all_who_are_present_sleep(party):
    party.given("day 1\naway Tam")
    assert "No day passes without Bo." in party.text("sleep Ann --nights 3")
    assert party.when("sleep Ann Bo")["day"] == 2
    said = party.text("sleep --nights 7")
    assert "The party rests for 7 nights" in said
    assert "Day 9." in said
    assert party.findings() == []
    party.given("amend 11 nights=2")
    assert party.json("day")["day"] == 4
    assert "at most 1,000" in party.refused("sleep --nights 1001")


def test_each_night_heals(table, new_table):
    table.given("damage Aria 29\nset Aria max_health=90\nsleep Aria --nights 1\ndamage Aria 70\nsleep Aria --nights 3")
    assert table.sheet("Aria", "health") == 6 + 3 * 15
    assert "`rosebook sleep --nights 2`" in table.refused("breather --nights 2")
    arc = new_table("arc")
    arc.given("add Ila blood=1 max_blood=12 guts=1 max_guts=12\nsleep --nights 2 --blood 4")
    assert arc.sheet("Ila", "blood", "guts") == (9, 7)


@pytest.mark.parametrize("secret", ["away Tam --secret", "away Tam\nback Tam --secret", "retire Tam --secret"])
def test_an_open_line_does_not_show_who_is_secretly_away(party, secret):
    party.given(secret)
    for line in filter(None, (party.harm, f"call party {party.test}", party.fight, "sleep", "sleep Ann Bo")):
        assert "whether Tam Reed is there" in party.refused(line)
    assert ("Tam" in party.text("give all rope").partition("gets")[0]) == ("back" not in secret)
    party.given(f"sleep Ann Bo Tam\n{party.harm} --secret")


def test_statistics_know_who_came(party):
    party.given(f"away Tam\nt Bo {party.test}\naway Bo\nsession end")
    party.given("away Ann\nsession start\nretire Bo\nadd Cy\nsession end\nsession start\nset Cy state=dead")
    party.given("session end\nsession start")
    for view in ("", "--players"):
        assert [(each["came"], each["away"]) for each in party.json(f"stats {view}")["attendance"]] == [
            (["Ann", "Bo"], ["Tam Reed"]),
            (["Tam Reed", "Cy"], ["Ann"]),
            (["Ann", "Tam Reed", "Cy"], []),
            (["Ann", "Tam Reed"], []),
        ]
    assert "Tam Reed came to 3 of 4 sessions." in party.text("stats")
    assert party.json("stats --session 2")["attendance"] == [
        {"session": 2, "came": ["Tam Reed", "Cy"], "away": ["Ann"]}
    ]


@pytest.mark.parametrize("names", ["Aria Kel", "Aria,Kel", "aria and kel", "party"])
@pytest.mark.parametrize("more", ["", " secret"])
def test_a_level_raises_the_maximum_with_health(table, names, more):
    table.given(f"damage Aria 10\nlevel {names} hp+=5 dex+=1{more}")
    assert table.sheet("Aria", "level", "health", "max_health") == (4, 25, 35)
    assert table.sheet("Kel", "level", "max_health") == (3, 25)


def test_a_level_is_blue_roses_own(table, new_table):
    assert "Kel is at level 3." in table.text("level Kel")
    assert "not KEY=VALUE" in table.refused("level Kel health 5")
    assert "`rosebook xp spend`" in new_table("arc").refused("level Ila")


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("12", 12),
        ("+7", 47),
        ("21 Frost", 40),
        ("25th of fr", 44),
        ("1 Thaw", 80),
        ("12 Thaw 88", 1),
        ("3 deep winter, 89ar", 142),
    ],
)
def test_a_day_is_a_number_an_offset_or_a_date(table, typed, day):
    table.given(f"{CALENDAR}\nday 40")
    assert read_day(table.campaign.state(), typed) == day
    assert table.when(f"day {typed}")["day"] == day
    assert table.campaign.record(MoveDay("10 Frost 88")).result == {"day": 29, "date": "10 Frost 88 AR"}


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("20 Frost", "day 39, 20 Frost 88 AR, or day 129"),
        ("31 Frost", "has 30 days"),
        ("1 Frost 88 BR", "no year 88 BR"),
        ("1 Thaw 80", "counted from 12 Thaw 88 AR"),
        ("Frost", "not a day, a month"),
        ("3 Heat", "no month"),
    ],
)
def test_a_date_that_is_unclear_is_refused(table, typed, fault):
    assert "no calendar" in table.refused(f"day {typed}")
    with pytest.raises(Refusal, match="not counted"):
        read_day(table.campaign.state(), "+7")
    table.given(f"{CALENDAR}\nday 40")
    assert fault in table.refused(f"day {typed}")


def test_an_open_date_does_not_go_by_a_secret_calendar(table):
    table.given(f"{CALENDAR} --secret")
    assert "--secret" in table.refused("day 10 Frost")
    table.given("day 1 --secret\nday +2")
