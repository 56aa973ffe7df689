"""What players see, case by case. In `table`, the next entry is 6."""

import pytest


def told(table, entry):
    return table.json(f"show {entry} --players")["text"]


def numbers(table, options=""):
    return [each["entry"] for each in table.json(f"log --players {options}")["entries"]][5:]


def test_follow_ups_and_corrections_are_secret_and_revealed_with_their_entry(table):
    table.given("""
        test Aria stealth --tn 11 --dice 4,4,3 --secret
        stunt Aria speedy-search
        amend 6 --tn 12 --why "the guard is awake"
    """)
    assert numbers(table, "--all") == []
    table.when("reveal 6")
    assert numbers(table, "--all") == [6, 7, 8, 9]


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
    assert told(table, 6) == "Aria takes damage: 9. Aria: Health 30 → 21."


def test_a_secret_modifier_keeps_its_amount_and_loses_its_source(table):
    table.given("fatigue add Aria --secret\nset Aria dex=6 --secret\ntest Aria dex --tn 11 --dice 1,2,3")
    assert told(table, 8) == "Aria, Dexterity: 1 2 [3] +3 Dexterity +2 other = 11 against 11. Success."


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
    assert told(table, 7) == "Someone attacks Aria: Hit. Aria: Health 30 → 25."
    assert table.json("status --players")["order"] == ["Someone", "Aria"]
    assert "Assassin" not in table.refused("sheet A-nobody --players")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (
            "attack Aria Bandit --dice 6,5,4 --damage-dice 6,6",
            "Aria attacks Bandit: 6 5 [4] +2 Fighting +2 focus = 19. Hit. "
            "Damage to Bandit: 6 6 +2 Strength. Bandit: now hurt.",
        ),
        ("damage Bandit 20", "Bandit takes damage. Bandit: now badly hurt."),
        ("test Bandit dex --dice 4,4,5", "Bandit, Dexterity."),
        ("roll 1d6+7 --by Bandit", "Bandit, a roll."),
        (
            "cast Kel Sleep --test int --target Bandit --vs wil --dice 6,5,4 --vs-dice 1,2,3",
            "Kel uses Sleep on Bandit: 6 5 [4] +2 Intelligence = 17. Success. Bandit, Willpower: Does not resist.",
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
    assert table.json("sheet Kel --players") == {"name": "Kel", "kind": "npc", "looks": "unhurt"}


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
        "Aria attacks Someone: 6 5 [4] +2 Fighting +2 focus = 19. Hit. Damage to Someone: 2 3 +2 Strength."
    )


def test_an_npcs_roll_without_an_outcome_is_left_out_of_a_longer_entry(table):
    entry = table.given("encounter start Bandit Aria --dice Bandit=6,6,5 --dice Aria=1,2,3")
    assert told(table, entry) == "An encounter starts. Aria, Dexterity (Initiative): 1 2 [3] +3 Dexterity = 9."


def test_the_clocks_dice_do_not_count_secret_omens(new_table):
    table = new_table("arc")
    entry = table.given("clock set 9\nomen add Storm\nnote hush --secret\nclock advance --dice 2")
    assert "Omens: 2." in told(table, entry)
    entry = table.given("omen add Traitor --secret\nclock advance --dice 2,3")
    assert "Omens" not in told(table, entry)
