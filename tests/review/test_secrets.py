"""What players see, case by case. In `table`, the next entry is 6."""

from pathlib import Path

import pytest
from rosebook.core.rules.game import GAMES


def told(table, entry):
    return table.json(f"show {entry} --players")["text"]


def numbers(table, options=""):
    return [each["entry"] for each in table.json(f"log --players {options}")["entries"]][5:]


def test_follow_ups_are_secret_and_revealed_with_their_entry(table):
    table.given("""
        test Aria stealth --tn 11 --dice 4,4,3 --secret
        stunt Aria speedy-search
        amend 6 --tn 12 --why "the guard is awake"
    """)
    assert numbers(table, "--all") == []
    table.when("reveal 6")
    assert numbers(table, "--all") == [6, 7, 9]


def test_a_secret_entry_is_refused_like_one_that_does_not_exist(table):
    table.given("note hush --secret\nnote aloud")
    assert table.refused("show 6 --players").replace("6", "9") == table.refused("show 9 --players")
    assert table.json("status --players --at 6") == table.json("status --players --at 5")


def test_a_secret_follow_up_leaves_its_open_action_as_it_was(table):
    table.given("attack Aria Kel --dice 5,5,4 --damage-dice 1,1")
    before = table.json("show 6 --players")
    table.given("stunt Aria mighty-blow --dice 6 --secret")
    assert table.json("show 6 --players") == before
    assert (table.json("sheet Kel --players")["health"], table.sheet("Kel", "health")) == (19, 13)


def test_a_secret_amendment_makes_its_entry_secret_until_revealed(table):
    table.given("damage Aria 3\namend 6 damage Aria 9 --secret --why poison")
    assert numbers(table, "--all") == numbers(table, "--as-played") == []
    assert table.json("sheet Aria --players --as-played --at 6")["health"] == 30
    table.when("reveal 7")
    assert told(table, 6) == "Aria takes 9 damage. Aria: Health 30 → 21."


def test_a_secret_modifier_keeps_its_amount_and_loses_its_source(table):
    table.given("fatigue add Aria --secret\nset Aria dex=6 --secret\ntest Aria dex --tn 11 --dice 1,2,3")
    assert told(table, 8) == "Aria succeeds at Dexterity: 1 2 [3] +3 Dexterity +2 other = 11 against 11, degree 3."


def test_a_running_total_leaves_out_secret_progress(table):
    table.given("""
        test Aria dex --tn 5 --toward Climb --threshold 20 --dice 1,2,3
        test Aria dex --tn 5 --toward Climb --dice 1,2,6 --secret
        test Aria dex --tn 5 --toward Climb --dice 1,2,4
    """)
    assert told(table, 8).endswith("Climb: 7 of 20.")


def test_a_secret_character_acts_unnamed(table):
    table.given("""
        add Assassin kind=npc fig=3 weapons=axe --secret
        attack Assassin Aria --dice 6,5,4 --damage-dice 2,3
        encounter start Aria Assassin --dice Aria=1,1,2 --dice Assassin=6,6,5
    """)
    assert told(table, 7) == "Someone attacks Aria and hits. Aria: Health 30 → 25."
    assert table.json("status --players")["order"] == ["Someone", "Aria"]
    assert "Assassin" not in table.refused("sheet A-nobody --players")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (
            "attack Aria Bandit --dice 6,5,4 --damage-dice 6,6",
            "Aria attacks Bandit and hits. Attack, Hit: 6 5 [4] +2 Fighting +2 focus = 19. "
            "Damage: 6 6 +2 Strength. Bandit: now hurt.",
        ),
        ("damage Bandit 20", "Bandit takes damage. Bandit: now badly hurt."),
        ("test Bandit dex --dice 4,4,5", "Bandit, Dexterity."),
        ("roll 1d6+7 --by Bandit", "Bandit, a roll."),
        (
            "cast Kel Sleep --test int --target Bandit --vs wil --dice 6,5,4 --vs-dice 1,2,3",
            "Kel uses Sleep on Bandit and succeeds; Bandit does not resist. "
            "Sleep, Success: 6 5 [4] +2 Intelligence = 17. Bandit, Fails: testing Willpower.",
        ),
    ],
)
def test_an_npc_has_no_numbers(table, line, text):
    assert told(table, table.given(line)) == text


@pytest.mark.parametrize("remedy", ["set Ogre kind=npc", "amend 6 kind=npc", "undo --cascade 6\nadd Ogre kind=npc"])
@pytest.mark.parametrize("history", ["", "--as-played"])
def test_an_npc_added_as_a_hero_by_mistake_is_hidden_from_the_start(table, remedy, history):
    table.given(f"add Ogre health=777\ndamage Ogre 1\n{remedy}")
    assert "77" not in table.text(f"log --all --players {history}")
    assert "77" not in table.text(f"status --at 7 --players {history}")


def test_a_hero_who_had_a_player_keeps_their_past(table):
    table.given("set Kel player=Noor\namend 3 player=Noor\nset Kel kind=npc")
    assert table.json("sheet Kel --players --at 6")["health"] == 20
    assert table.json("sheet Kel --players") == {"name": "Kel", "kind": "npc", "looks": "unhurt", "on_stage": True}


def test_an_npc_who_joins_the_party_brings_no_past(table):
    table.given("damage Bandit 9\nset Bandit kind=pc")
    changes = table.json("why Bandit health --players")["changes"]
    assert [(each["entry"], each["before"], each["after"]) for each in changes] == [(7, None, 21)]


def test_an_entry_undone_in_secret_leaves_both_histories(table):
    table.given("add Spy\nundo 6 --secret\nnote after")
    assert numbers(table, "--all") == numbers(table, "--as-played") == [8]
    assert "Spy" not in table.text("status --players --as-played --at 6")


def test_a_reveal_that_is_undone_leaves_both_histories(table):
    table.given("add Spy --secret\nreveal 6\nnote meanwhile\nundo 7")
    assert numbers(table, "--all") == numbers(table, "--as-played") == [8]
    assert "Spy" not in table.text("status --players --as-played --at 8")


def test_accepting_the_ripples_of_a_secret_is_secret(table):
    table.given("""
        fatigue add Aria --secret
        test Aria dex --tn 9 --dice 1,2,3
        undo 6
        accept --caused-by 8 --why "the curse was a mistake"
    """)
    assert "curse" not in table.text("log --all --players") + table.text("show 7 --players")


def test_the_open_end_of_a_secret_effect_does_not_name_it(table):
    entry = table.given("""
        cast Bandit Curse --test int --target Aria --lasts scene --dice 1,2,3 --secret
        cast Kel Cure --test int --tn 5 --target Aria --dice 6,6,6
        stunt Kel disrupt --dice 6,5,4
    """)
    assert "Curse ends" in table.text(f"show {entry}")
    assert "Curse" not in table.text(f"show {entry} --players")


def test_a_hero_keeps_their_modifiers_against_a_secret_character(table):
    entry = table.given("""
        add Assassin kind=npc defense=12 armor=heavy health=50 --secret
        attack Aria Assassin --dice 6,5,4 --damage-dice 2,3
    """)
    assert told(table, entry) == (
        "Aria attacks Someone and hits. Attack, Hit: 6 5 [4] +2 Fighting +2 focus = 19. Damage: 2 3 +2 Strength."
    )


def test_an_npcs_roll_without_an_outcome_is_left_out_of_a_longer_entry(table):
    entry = table.given("encounter start Bandit Aria --dice Bandit=6,6,5 --dice Aria=1,2,3")
    assert told(table, entry) == "An encounter starts. Aria, 9: 1 2 [3] +3 Dexterity."


def test_the_clocks_dice_do_not_count_secret_omens(new_table):
    table = new_table("arc")
    entry = table.given("clock set 9\nomen add Storm\nnote hush --secret\nclock advance --dice 2")
    assert "Omens: 2." in told(table, entry)
    entry = table.given("omen add Traitor --secret\nclock advance --dice 2,3")
    assert "Omens" not in told(table, entry)


def everything(table, entries):
    """All that players can get, as one text."""
    lines = ["log --all", "replay", "stats", "status", *(f"show {n}" for n in entries)]
    lines += [f"{each} --at {n}" for each in ("status", "log --all") for n in range(1, table.campaign.entries + 1)]
    lines = [f"{line} --players {history}" for line in lines for history in ("", "--as-played")]
    texts = [
        table.text(f"{line} {form}") for line in (*lines, "search e --players", "recap") for form in ("", "--json")
    ]
    for line in ("report -o out.html", "export --players -o out.jsonl", "export --players -o out.csv"):
        table.text(line)
        texts.append(Path(line.split()[-1]).read_text("utf-8"))
    return "\n".join(texts)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize(
    "first",
    [
        "note xyzzy --secret --why xyzzy",
        "note xyzzy --why xyzzy\namend {n} note xyzzy2 --secret",
        "insert 2 note xyzzy --secret --why xyzzy",
        "note xyzzy --secret\nundo {n} --why xyzzy\nredo --why xyzzy",
    ],
)
def test_a_revealed_entry_shows_only_as_it_stood_then_and_after(new_table, system, first):
    table = new_table(system)
    n = table.given("session start\nnote aloud") + 1
    table.given(f"""
        {first.format(n=n)}
        amend {n} note "xyzzy again" --why xyzzy
        amend {n} note "the well is dry" --why xyzzy
        reveal {n}
        amend {n} note "the well is deep" --why misheard
    """)
    seen = everything(table, [n])
    assert "xyzzy" not in seen
    assert "misheard" in seen
    assert told(table, n) == "Note: the well is deep."
    assert table.json(f"show {n} --players --as-played")["text"] == "Note: the well is dry."


def test_a_follow_up_undone_before_the_reveal_stays_hidden(table):
    table.given("""
        attack Aria Kel --dice 5,5,6 --damage-dice 1,1 --secret --why ambush
        stunt Aria mighty-blow --dice 6 --why xyzzy
        undo 7 --why xyzzy
        stunt Aria pierce-armor
        reveal 6
    """)
    seen = everything(table, [6, 9])
    assert "xyzzy" not in seen
    assert "Mighty" not in seen
    assert numbers(table, "--all") == numbers(table, "--as-played") == [6, 9, 10]
    assert told(table, 6).endswith("Why: ambush.")
    changes = table.json("why Kel health --players --as-played")["changes"]
    assert [(each["entry"], each["after"]) for each in changes] == [(3, 20), (10, table.sheet("Kel", "health"))]


def test_why_does_not_tell_whom_a_revealed_entry_first_befell(table):
    table.given("damage Aria 3 --secret\namend 6 damage Kel 3\nreveal 6\nundo 6")
    assert table.json("why Aria health --players")["undone"] == []


ARC = "add Ila blood=9 guts=9 weaponry=1 careful=2\nadd Oren blood=9 guts=9"
REDWOOD = "add Puka hp=9 grit=9\nadd Wren hp=9"


@pytest.mark.parametrize(
    ("system", "secret", "line", "text"),
    [
        ("", "set Kel defense=17", "attack Aria Kel --dice 1,2,3", "1 2 [3] +2 Fighting +2 focus = 10."),
        ("", "rule tn-hard 4", "test Aria dex --tn hard --dice 1,2,3", "1 2 [3] +3 Dexterity = 9, degree 3."),
        ("", "set Kel dex=5", "test Aria dex --tn 11 --dice 1,2,3", "= 9 against 11."),
        (
            "",
            "set Kel armor=7",
            "attack Aria Kel --dice 6,5,4 --damage-dice 6,6",
            "against 10. Damage: 6 6 +2 Strength. Kel: Health 20 → 13.",
        ),
        (
            "",
            "cast Kel Ward --test int --tn 5 --fatigue-tn 7 --dice 6,5,4 --fatigue-dice 6,5,4",
            "cast Kel Ward --dice 6,5,4 --fatigue-dice 6,5,3",
            None,
        ),
        ("", "test Aria dex --tn 5 --toward Climb --threshold 20", "test Aria dex --tn 5 --toward Climb --dice 1,2,4",
         "= 10 against 5, degree 4."),
        ("arc", "set Ila weaponry=3", "check Ila weaponry careful --dice 2", "succeeds at Weaponry and Careful: 2."),
        ("arc", "set Oren defense_bonus=1", "attack Ila Oren weaponry careful --dice 5", "misses: 5."),
        ("arc", "set Ila weaponry=3", "attack Ila Oren weaponry careful --dice 2", None),
        ("redwood", "set Puka grit=15", "test Puka grit --dice 4", "succeeds at Grit: 4."),
    ],
)  # fmt: skip
def test_a_figure_that_only_a_secret_explains_is_left_out(table, new_table, system, secret, line, text):
    if system:
        table = new_table(system)
        table.given(ARC if system == "arc" else REDWOOD)
    shown = table.json(f"show {table.given(f'{secret} --secret{chr(10)}{line}')} --players")
    if text:
        assert shown["text"].endswith(text)
    else:
        assert {roll["tn"] for roll in shown["rolls"]} == {None}
        assert "Outcome" not in shown["text"]
        assert "for the attack" not in shown["text"]


def turns(table, count):
    """Whose turn the Narrator and the players see, now and after each `next`."""
    seen = []
    for _ in range(count):
        status = table.json("status --players")
        assert status["turn"] in status["order"]
        seen.append((table.status()["turn"], status["turn"]))
        table.when("next")
    return seen


@pytest.mark.parametrize("faces", ["6,6,6", "3,3,3", "1,1,1"])
def test_the_turn_of_one_who_joined_in_secret_is_someones(table, faces):
    table.given(f"""
        encounter start Aria Kel --dice Aria=4,4,4 --dice Kel=2,2,2
        add Spy kind=npc --secret
        encounter join Spy --dice {faces} --secret
    """)
    assert set(turns(table, 8)) == {("Aria", "Aria"), ("Kel", "Kel"), ("Spy", "Someone")}


def test_a_secret_turn_does_not_end_the_next_heros_effects(table):
    table.given("""
        encounter start Aria Kel --dice Aria=4,4,4 --dice Kel=2,2,2
        add Spy kind=npc --secret
        encounter join Spy --dice 3,3,3 --secret
        next Kel
        attack Kel Bandit --dice 6,6,6
        stunt Kel defensive-stance
        next Aria
        next Spy
    """)
    assert table.json("sheet Kel --players")["effects"] == table.sheet("Kel", "effects") != []


@pytest.mark.parametrize(
    "start",
    [
        "conflict start Ila=act Oren=move Spy=stand",
        "conflict start Ila=act Oren=move Spy=attack",
        "conflict start Ila=act Oren=move\nconflict join Spy=attack --secret",
        "conflict start Ila=act Oren=move\nnext\nconflict join Spy=stand --secret\nnext\nnext Ila\nnext",
    ],
)
def test_a_secret_characters_turn_in_a_conflict_is_someones(new_table, start):
    table = new_table("arc")
    table.given(f"{ARC}\nadd Spy kind=npc blood=5 guts=5 --secret\n{start}")
    assert set(turns(table, 8)) == {("Ila", "Ila"), ("Oren", "Oren"), ("Spy", "Someone")}


def test_several_entries_are_revealed_and_taken_back_as_one(table):
    table.given("note One --secret\nnote Two --secret")
    assert "#5 is not secret" in table.refused("reveal 6 5 7")
    with table.campaign.batch():
        table.refused("reveal 6 5")
    table.given("reveal 6 7")
    assert [each["entry"] for each in table.json("log --players")["entries"]][-2:] == [6, 7]
    table.given("undo")
    assert "Note" not in table.text("log --all --players")
