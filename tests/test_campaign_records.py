"""Items, days, notes, threads and the stage, in every game."""

import pytest
from rosebook.core.history.verdicts import Case
from rosebook.core.rules.game import GAMES

# For each game: a roll, the party's night, and one hero's.
PLAY = {
    "blue-rose": ("test {} dex", "rest sleep", "rest sleep Aria"),
    "arc": ("check {} observe careful", "rest long", "rest long Aria"),
    "redwood": ("test {} grit", "rest", "rest Aria"),
}


@pytest.fixture(params=GAMES)
def table(request, new_table):
    table = new_table(request.param)
    table.roll, table.night, table.nap = PLAY[request.param]
    table.given("add Aria\nadd Kel\nsession start\nadd 'Old Marta' kind=npc")
    return table


@pytest.fixture
def fight(new_table):
    table = new_table()
    table.given("add Aria\nadd Kel\nadd Wolf --count 2")
    table.given("encounter start Aria Kel Wolf --total Aria=15 --total Kel=12 --total Wolf=9 --title Ambush")
    return table


def holders(table, options=""):
    return table.json(f"items {options}")["holders"]


def texts(lines):
    return [line["text"] for line in lines]


def staged(table):
    return [name for name, sheet in table.status()["characters"].items() if sheet["on_stage"]]


def test_items_move_and_run_out(table):
    found = table.given("give party 1,000 gold\ngive Aria 'Thorn amulet'")
    table.given("give Kel amulet --from Aria\ngive Old Marta 20 Gold --from party\nspend party 980 gold")
    assert holders(table) == {"Kel": {"Thorn amulet": 1}, "Old Marta": {"gold": 20}}
    assert holders(table, f"--at {found}") == {"party": {"gold": 1000}, "Aria": {"Thorn amulet": 1}}
    assert [step["entry"] for step in table.json("items amulet")["history"]] == [found, found + 1]
    assert [step["after"] for step in table.json("why party gold")["changes"]] == [1000, 980, 0]
    assert "has only 20 gold, not 21" in table.refused("spend Marta 21 gold")
    table.given("spend Marta 21 gold --overrule credit")
    assert table.sheet("Marta", "items") == {}
    assert table.json("items gold")["holders"] == {}


def test_an_item_is_the_same_one_in_the_singular_and_the_plural(table):
    table.given("give Aria 2 torches\ngive Aria Torch\ngive Aria knife\ngive Aria 3 knives\nspend Aria 2 knives")
    table.given("give Kel 'Healing potion'\ngive Kel 2 healing potions\ngive Aria 2 healing potions --from Kel")
    assert holders(table) == {"Aria": {"torches": 3, "knife": 2, "Healing potion": 2}, "Kel": {"Healing potion": 1}}


@pytest.mark.parametrize(
    "line", ["give Aria 5", "give Aria 0 gold", "give Aria -3 gold", "give Aria 1.5 gold", "give Aria gold from Kel"]
)
def test_a_doubtful_gift_is_refused(table, line):
    assert table.refused(line)


def test_a_number_of_the_sheet_is_no_item(fight):
    assert "rosebook conviction" in fight.refused("give Aria 2 Conviction")


def test_undoing_a_find_ripples_to_the_purchase(table):
    found = table.given("give Kel 20 gold")
    table.given("note wait\n" * 40)
    paid = table.given("spend Kel 15 gold")
    assert table.json(f"amend {found} give Kel 16 gold")["ripples"] == []
    assert [each["entry"] for each in table.json(f"undo {found}")["ripples"]] == [paid]
    assert holders(table, f"--at {paid} --as-played") == {"Kel": {"gold": 5}}
    assert table.json("session end")["loose_ends"]["ripples"] == [paid]
    table.given(f"accept {paid}\nsession start")
    assert table.json("session end")["loose_ends"]["ripples"] == []


def test_only_the_whole_partys_night_adds_a_day(table):
    before = table.given(f"scene 'The ford'\n{table.night}\n{table.nap}") - 2
    assert "not counted" in table.refused("day +1")
    table.given(f"insert {before - 1} day 1\ndefine calendar months='Thaw 30, Seed 2' start='30 Thaw 320'\nday +2")
    day = table.json("day --since ford")
    assert (day["day"], day["date"], day["days"]) == (4, "1 Thaw 321", 3)
    table.given("define calendar start='1 seed'")
    assert table.json("day")["date"] == "2 Thaw"
    assert table.findings() == []


def test_correcting_the_records_judges_no_roll(table, monkeypatch):
    first = table.given("day 1")
    table.given("note old --about Mill\nthread open debt --about Marta\ngive Aria 5 gold\ndismiss Marta")
    table.given(f"{table.roll.format('Aria')}\n{table.night}\nsession end\nsession start\n" * 8)
    judged, judge = [], Case.judge
    monkeypatch.setattr(Case, "judge", lambda case, *a, **k: judged.append(case.slot.n) or judge(case, *a, **k))
    table.given(f"amend {first} day 7\namend {first + 1} note new --about Ford\nundo {first + 2}\nundo {first + 3}")
    table.given(f"undo {first + 4}\nredo {first + 3}")
    assert [n for n in judged if n > first + 4] == []
    assert table.json("day")["day"] == 15


def test_subjects_match_before_they_are_made(table):
    first = table.given("note one --about 'The old mill'")
    table.given("note two --about mill --about marta\nnote three --about mill --new")
    assert texts(table.json("about 'old mill'")["notes"]) == ["one", "two"]
    assert texts(table.json("about mill")["notes"]) == ["three"]
    table.given(f"amend {first} note first --about Marta\ninsert {first - 1} note zero --about Marta\nundo {first + 1}")
    assert texts(table.json("about Marta")["notes"]) == ["zero", "first"]
    assert texts(table.json(f"about Marta --at {first + 1} --as-played")["notes"]) == ["two"]


def test_a_note_can_be_about_several_characters(table):
    table.given("add Wolf --count 2")
    assert table.when("note hm --about Aria,Kel --about wolf")["about"] == ["Aria", "Kel", "Wolf 1", "Wolf 2"]


def test_part_of_a_name_does_not_give_away_a_secret_subject(table):
    table.given("note hm --about 'Cult of the Eel' --secret\nnote more --about cult --secret")
    open_note = table.given("note seen")
    assert "only secret entries" in table.refused("note seen --about cult")
    assert "only secret entries" in table.refused(f"amend {open_note} --about cult")


def test_about_finds_those_who_were_only_written_down(table):
    table.given("note 'Bram, the innkeeper, lies'\nnote 'Brambles everywhere'\nnote 'Bram is a spy' --secret")
    assert texts(table.json("about bram --players")["mentions"]) == ["Bram, the innkeeper, lies"]
    assert "no subject called" in table.refused("about nobody")


def test_about_says_when_someone_was_last_met(table):
    met = table.given(f"day 3\nscene Inn\n{table.roll.format('Marta')}")
    table.given(f"{table.roll.format('Marta')}\nundo\nnote hm --about Marta\nday +1")
    assert table.json("about Marta")["last_met"] == {"entry": met, "session": 1, "scene": "Inn", "day": 3}


def test_threads_close_by_words_and_depend_on_their_opening(table):
    first = table.given("thread open 'Son of the miller'")
    table.given("thread open 'Bring back her son'")
    assert "Give its number" in table.refused("thread close son")
    assert "Bring back her son" in table.text("thread close back son")
    assert texts(table.json("thread")["threads"]) == ["Son of the miller"]
    assert "not an open thread" in table.refused(f"thread close {first + 1}")
    assert "--cascade" in table.refused(f"undo {first + 1}")


def test_an_npc_is_on_stage_until_dismissed_or_the_session_ends(table):
    table.given("add Wolf --count 2\ndismiss Wolf")
    assert staged(table) == ["Aria", "Kel", "Old Marta"]
    table.given("session end\nsession start\nroll d6 --by w2\n" + "note wait\n" * 250)
    assert staged(table) == ["Aria", "Kel", "Wolf 2"]
    assert "Marta" not in table.text("status")
    assert "Marta" in table.text("status --all")
    table.given("note hm --about Marta --secret\ndismiss w2")
    assert staged(table) == ["Aria", "Kel", "Old Marta"]
    assert not table.json("sheet Marta --players")["on_stage"]


def test_a_session_starts_with_previously_and_ends_with_loose_ends(table):
    spy = table.given("add Spy kind=npc --secret")
    table.given(f"{table.roll.format('Spy')}\nday 4\nscene Inn\nthread open debt\nthread open plot --secret")
    assert table.json("session end")["loose_ends"]["unrevealed"] == [{"name": "Spy", "entry": spy}]
    before = table.json("session start")["previously"]
    assert (before["day"], before["scene"], texts(before["threads"])) == (4, "Inn", ["debt"])
    assert table.json("session end")["loose_ends"]["unrevealed"] == []


def test_an_encounter_has_a_title_and_an_order_that_moves(fight):
    def order():
        return fight.status()["turn"], fight.status()["order"]

    assert fight.status()["encounter_title"] == "Ambush"
    fight.given("encounter move Wolf --before Aria")
    assert order() == ("Wolf", ["Wolf", "Aria", "Kel"])
    fight.given("next\nact Aria defend\nencounter move Kel --before Wolf")
    assert order() == ("Aria", ["Kel", "Wolf", "Aria"])
    assert "rosebook next" in fight.refused("encounter move Aria --before Kel")
    fight.given("encounter end\nencounter start Aria")
    assert fight.status()["encounter_title"] == ""


def test_a_conflict_has_a_title(new_table):
    table = new_table("arc")
    table.given("add Ila\nconflict start Ila=attack --title 'The last peal'")
    assert table.status()["encounter_title"] == "The last peal"


def test_an_advanced_test_leaves_status(new_table):
    table = new_table()
    table.given("add Aria\nsession start\ntest Aria dex --tn 3 --toward Climb --threshold 30\nsession end")
    assert "Climb" not in table.text("status")
    table.given("test Aria dex --tn 3 --toward Climb")
    assert "Climb" in table.text("status")
    table.given("abandon cli")
    assert "Climb" not in table.text("status --all")


def test_several_each_get_a_gift(table):
    table.given("add Wolf --count 2\ngive party 20 gold\ngive Aria,Kel 5 gold --from party\ngive all torch")
    assert "has only 10 gold, not 12" in table.refused("give Aria,Kel 6 gold --from party")
    assert "how many each" in table.refused("give Aria,Kel gold --from party")
    assert table.json("give Wolf collar")["result"]["each"]["Wolf 2"]["has"] == 1
    heroes = {"party": {"gold": 10}, "Aria": {"gold": 5, "torch": 1}, "Kel": {"gold": 5, "torch": 1}}
    assert holders(table) == heroes | {"Wolf 1": {"collar": 1}, "Wolf 2": {"collar": 1}}
    table.given("spend all 2 gold")
    assert (table.sheet("Aria", "items")["gold"], table.sheet("Kel", "items")["gold"]) == (3, 3)
    assert "Wolf 1 has no gold" in table.refused("spend Aria,Wolf gold")
    seen = table.text("log --players")
    assert "Each of Aria and Kel gets torch" in seen
    assert "collar" not in seen
