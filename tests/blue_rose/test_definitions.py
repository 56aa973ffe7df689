"""Defining arcana and talents: listing, changing and correcting definitions, and keeping them secret."""

import pytest
from rosebook.core import Refusal
from rosebook.core.history.verdicts import Case
from rosebook.events.common import Define, DefineMany
from seat_lines import record_words

CURE = "define arcanum Cure test=healing tn=11 heal=2d6+wil"
FLAME = "define arcanum Flame test=shaping tn=11 damage=1d6+outcome penetrating=yes"


def test_a_defined_arcanum_needs_only_its_target(table):
    table.given(f"{CURE}\ndamage Aria 20")
    result = table.when("cast Kel cure Aria --dice 4,5,6 --heal-dice 3,4")
    assert (result["total"], result["tn"], result["healing"]) == (19, 11, 8)
    assert table.sheet("Kel", "arcana") == ["Cure"]


def test_names_after_the_longest_arcanum_are_targets(table):
    table.given(f"{CURE}\ndefine arcanum Cure Poison test=healing heal=1\ndamage Aria 9\ndamage Bandit 14")
    table.given("cast Kel Cure Poison Aria Bandit")
    assert (table.sheet("Aria", "health"), table.sheet("Bandit", "health")) == (22, 17)
    table.given("cast Kel Cure Poison party")
    assert table.sheet("Aria", "health") == 23
    assert "no character called 'Nobody'" in table.refused("cast Kel Cure Nobody")


def test_a_definition_beats_memory_and_an_option_overrides_it_once(table):
    table.given(f"cast Kel Cure --test int --tn 7 --fatigue-tn 9\n{CURE}")
    assert "fatigue_tn" not in table.when("cast Kel Cure --tn 15")
    assert [table.when(line)["tn"] for line in ("cast Kel Cure --tn 15", "cast Kel Cure")] == [15, 11]


def test_a_definition_without_a_test_leaves_the_rest_to_memory(table):
    table.given("cast Kel Light --test int --tn 7\ndefine arcanum Light tn=9")
    result = table.when("cast Kel Light --dice 1,2,3")
    assert (result["total"], result["tn"]) == (8, 9)


def test_defining_again_changes_only_those_keys(table):
    table.given(f"{CURE} fatigue_tn=9\ndefine arcanum cure tn=13 fatigue_tn=")
    keys = {"test": "Intelligence (Healing)", "tn": 13, "heal": "2d6+wil"}
    assert table.json("define")["definitions"]["arcanum"] == {"Cure": keys}
    assert table.text("define arcanum cu") == "Arcanum Cure: test Intelligence (Healing), tn 13, heal 2d6+wil\n"


def test_each_target_has_its_own_outcome(table):
    table.given(f"{FLAME} vs=dex")
    table.given("cast Kel Flame Aria Bandit --dice 5,5,6 --damage-dice 1 --vs-total 12 --vs-total 15")
    assert (table.sheet("Aria", "health"), table.sheet("Bandit", "health")) == (23, 21)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("define arcanum Cure heal=2d6+luck", "no ability called 'luck'"),
        ("define arcanum Cure tn=soon", "no difficulty"),
        ("define arcanum test=int", "needs a name"),
        ("define talent Aim with=Guns", "no weapon group"),
        ("define talent Aim damage=lots", "as dice"),
        ("define talent Aim test+=1", "given whole"),
        ("define talent 'Hit, Run' speed=1", "comma"),
        ("define weapon Aim test=1", "no kind of definition"),
    ],
)
def test_a_bad_definition_is_refused(table, line, says):
    assert says in table.refused(line)


def test_a_corrected_definition_ripples_to_its_casts_and_judges_nothing_else(table, monkeypatch):
    flame = table.given(FLAME)
    table.given(f"{CURE}\ncast Kel Cure\ntest Aria dex\nattack Aria Bandit --dice 1,1,2")
    burn = table.given("cast Kel Flame Bandit --dice 3,4,5 --damage-dice 2")
    judged, judge = set(), Case.judge
    monkeypatch.setattr(Case, "judge", lambda case, *a, **k: judged.add(case.slot.n) or judge(case, *a, **k))
    assert [each["entry"] for each in table.json(f"amend {flame} tn=13")["ripples"]] == [burn]
    assert judged <= {flame, burn}
    table.given(f"amend {burn}")
    assert table.sheet("Bandit", "health") == 22


def test_a_talent_defined_in_the_past_ripples_to_its_bearers_rolls(table):
    start = table.given("set Aria talents=Scouting")
    sneak = table.given("test Aria stealth --tn 13 --dice 1,2,4")
    ripples = table.json(f"insert {start} define talent Scouting test=1 on=Stealth")["ripples"]
    assert [each["entry"] for each in ripples] == [sneak]
    table.given(f"amend {sneak}")


def test_many_definitions_are_one_entry(table):
    many = DefineMany(tuple(Define("talent", f"Knack {n}", {"speed": n}) for n in (1, 2)))
    table.given(f"amend {table.campaign.record(many).entry} k2 speed=5")
    assert table.json("define talents")["definitions"] == {"talent": {"Knack 1": {"speed": 1}, "Knack 2": {"speed": 5}}}


def test_a_secret_definition_reaches_no_player(table):
    table.given("""
        define arcanum Blight test=shaping tn=17 text=Moonless --secret
        define talent Cursed test=2 stunt_points=1 damage=1d6 text=Moonless --secret
        define talent Cursed speed=1
        set Aria talents=Cursed
        set Kel arcana=Blight
        test Aria dex --dice 4,4,4
        cast Kel Blight --dice 1,2,3
    """)
    lines = ("define", "log", "sheet Aria", "sheet Kel", "show 11", "show 12", "status")
    seen = "".join(table.text(f"{line} --players{form}") for line in lines for form in ("", " --json"))
    assert [word for word in ("Moonless", "+2 Cursed", "SP Cursed", "against 17", '"tn": 17') if word in seen] == []


def test_a_seat_is_offered_its_own_arcana_and_talents(table):
    table.given(f"{CURE}\n{FLAME}\ndefine talent Pinpoint damage=1d6 offered=yes\nset Kel arcana=Cure talents=Pinpoint")
    kel = table.campaign.view().character("Kel").id
    panels = {panel.title: panel.moves for panel in table.campaign.seats().panels(kel)}
    assert [move.label for move in panels["Arcana"]] == ["Cure"]
    assert "Pinpoint" in [each.only for each in panels["Weapons"][0].inputs]
    with pytest.raises(Refusal, match="not on Kel's sheet"):
        record_words(table.campaign, kel, ["cast", "Kel", "Flame", "--target", "Bandit"])
