import pytest


def test_an_undo_recomputes_through_the_cap(table):
    first = table.given("damage Aria 8")
    table.given("heal Aria 5\ndamage Aria 3")
    assert table.json(f"undo {first}")["undone"] == [first]
    assert table.sheet("Aria", "health") == 27


def test_undo_steps_back_past_undos_and_redo_steps_forward(table):
    table.given("damage Aria 1\ndamage Aria 2\nundo\nundo")
    assert table.sheet("Aria", "health") == 30
    table.given("redo")
    assert table.sheet("Aria", "health") == 29
    table.given("redo")
    assert table.sheet("Aria", "health") == 27
    assert "nothing to redo" in table.refused("redo")


def test_after_new_play_redo_asks_for_a_number(table):
    hit = table.given("damage Aria 4")
    table.given("undo\nnote Onward")
    assert f"rosebook redo {hit}" in table.refused("redo")
    assert table.json(f"redo {hit}")["redone"] == [hit]


def test_one_of_several_undone_entries_comes_back_alone(table):
    first, second = table.given("damage Aria 1"), table.given("damage Aria 2")
    table.given(f"undo {first} {second}\nredo {second}")
    assert table.sheet("Aria", "health") == 28


def test_a_run_of_entries_is_undone_without_those_undone_already(table):
    table.given("damage Aria 1\ndamage Aria 2\nundo\ndamage Aria 4")
    assert table.json("undo 6-9")["undone"] == [6, 9]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("undo 1", "begins the campaign"),
        ("undo 99", "no entry 99"),
        ("undo 5 99", "no entry 99"),
        ("undo 6", "`rosebook redo 6` brings it back"),
        ("undo 7", "is itself an undo"),
        ("redo 5", "not undone"),
        ("amend 6 damage Aria 2", "already undone"),
        ("amend 7 note x", "is a correction"),
        ("amend 1 note x", "begins the campaign"),
        ("amend 5 status", "not a command that can go there"),
        ("amend 5 undo", "not a command that can go there"),
        ("amend 5 --tn 3", "--tn"),
        ("insert 99 note x", "no entry 99"),
        ("insert 2 damage Kel 3", "Kel is not in the story until #3"),
        ("amend 3 add Aria", "two characters called Aria"),
        ("insert 1 add Kel", "two characters called Kel"),
        ("accept 5", "Nothing is open about #5"),
        ("reveal 5", "not secret"),
    ],
)
def test_a_correction_that_cannot_be_is_refused_whole(table, line, says):
    table.given("damage Aria 1\nundo")
    assert says in table.refused(line)


def test_bringing_back_a_character_whose_name_is_taken_is_refused(table):
    table.given("undo 4\nadd Bandit")
    assert "two characters called Bandit" in table.refused("redo 4")


def test_dependents_are_listed_then_taken_along_then_brought_back(table):
    bond = table.given("relationship form Aria Kel")
    deeper = table.given("relationship deepen Aria Kel")
    hit = table.given("damage Aria 3")
    table.given("damage Kel 5")
    assert f"#{bond} (Aria forms a relationship with Kel)" in table.refused("undo 2")
    assert table.json("undo --cascade 2")["undone"] == [2, bond, deeper, hit]
    assert "cannot stand without #2" in table.refused(f"redo {hit}")
    table.given("redo 2")
    assert table.sheet("Aria", "health") == 27


def test_the_turns_of_an_undone_encounter_depend_on_it(table):
    start = table.given("encounter start Aria Kel")
    table.given("next\nnote Steel rings\nencounter end")
    assert table.json(f"undo --cascade {start}")["undone"] == [start, start + 1, start + 3]


def test_a_rest_for_everyone_outlives_one_who_rested(table):
    table.given("rest sleep")
    assert table.json("undo 3")["ripples"] == []


def test_either_stunt_is_undone_alone_and_both_go_with_their_attack(table):
    attack = table.given("attack Aria Bandit --dice 4,4,6 --damage-dice 3,3")
    mighty, pierce = table.given("stunt Aria mighty-blow --dice 5"), table.given("stunt Aria pierce-armor")
    stance = table.given("stunt Aria defensive-stance")
    health = [table.sheet("Bandit", "health")]
    for line in (f"undo {mighty}", f"undo {pierce}", f"redo {mighty}", f"redo {pierce}"):
        table.given(line)
        health.append(table.sheet("Bandit", "health"))
    assert health == [14, 19, 22, 17, 14]
    assert table.json(f"undo --cascade {attack}")["undone"] == [attack, mighty, pierce, stance]


def test_an_action_amended_into_something_else_cannot_keep_its_stunts(table):
    attack = table.given("attack Aria Bandit --dice 4,4,6 --damage-dice 3,3")
    table.given("stunt Aria defensive-stance")
    assert "--cascade" in table.refused(f"amend {attack} note Nothing happened")
    table.given(f"amend --cascade {attack} note Nothing happened\nundo")
    assert table.sheet("Aria", "defense") == 15


def test_an_amendment_keeps_dice_that_rosebook_rolled(table):
    first = table.when("test Aria dex --tn 9")
    again = table.when("amend 6 test Kel per --tn 9")
    assert (again["dice"], again["total"]) == (first["dice"], first["total"] - 1)


def test_an_amendment_keeps_a_called_out_total_until_faces_are_typed(table):
    table.given("test Aria dex --tn 15 --total 14")
    assert table.when("amend 6 test Aria dex --tn 13")["total"] == 14
    assert table.when("amend 6 --total 9")["success"] is False
    assert table.when("amend 6 --dice 6,5,4")["total"] == 18


def test_one_of_two_amendments_is_undone_alone(table):
    table.given("test Aria dex --tn 15 --dice 1,2,3")
    easier = table.given("amend 6 --tn 9")
    table.given(f"amend 6 --mod 2\nundo {easier}")
    assert "= 11 against 15" in table.text("show 6")


def test_a_sheet_is_amended_by_its_keys_and_keeps_its_identity(table):
    table.given("damage Aria 8\namend 2 health=40\namend 2 name=Arya")
    assert table.sheet("Arya", "health", "max_health", "level") == (32, 40, 3)


def test_a_smaller_group_cannot_lose_a_member_who_has_acted(table):
    wolves = table.given("add Wolf --count 3")
    hit = table.given("damage w3 1")
    assert f"#{hit}" in table.refused(f"amend {wolves} --count 2")


def test_an_insertion_sorts_straight_after_its_anchor_and_outlives_it(table):
    anchor = table.given("note Anchor")
    last = table.given("note Last")
    older, newer = table.given(f"insert {anchor} note Older"), table.given(f"insert {anchor} note Newer")
    table.given(f"undo {anchor}")
    assert [each["entry"] for each in table.json("replay")["entries"]][5:] == [newer, older, last]
    assert [each["entry"] for each in table.json("log")["entries"]][5:] == [last, older, newer]


def test_a_forgotten_stunt_is_inserted_into_its_attack(table):
    attack = table.given("attack Aria Bandit --dice 4,4,6 --damage-dice 3,3")
    table.given(f"scene Later\ninsert {attack} stunt Aria mighty-blow --dice 4")
    assert table.sheet("Bandit", "health") == 18


@pytest.fixture
def chain(table):
    """A fatigue level fails one corruption test, and that corruption fails the next."""
    table.given("fatigue add Aria\ncorruption test Aria --tn 13 --dice 3,4,5\nrest sleep")
    table.given("corruption test Aria --tn 13 --dice 3,4,5")
    return table


def test_a_ripple_says_what_was_what_would_be_and_why(chain):
    [ripple] = chain.json("undo 6")["ripples"]
    assert (ripple["entry"], ripple["character"]) == (7, "Aria")
    assert "gains 1 corruption" in ripple["was"]
    assert "-1 fatigue no longer applies" in ripple["why"]
    assert "rosebook amend 7" in ripple["remedy"]
    assert chain.findings() == [(7, "ripple")]


def test_rejudging_runs_down_the_chain_and_redo_takes_it_all_back(chain):
    ripples = chain.json("undo --rejudge 6")["ripples"]
    assert [(each["entry"], each["settled"]) for each in ripples] == [(7, True), (9, True)]
    assert (chain.sheet("Aria", "corruption"), chain.findings()) == (0, [])
    chain.given("redo")
    assert (chain.sheet("Aria", "corruption"), chain.findings()) == (2, [])


def test_a_dry_run_reports_the_same_and_leaves_the_file_alone(chain):
    before = chain.path.read_bytes()
    dry = chain.json("undo --dry-run 6")
    assert (dry["entry"], chain.path.read_bytes()) == (None, before)
    assert dry["ripples"] == chain.json("undo 6")["ripples"]


def test_an_accepted_ripple_opens_again_when_its_verdict_moves_again(table):
    table.given("set Aria str=5\nset Bandit armor=0\nattack Aria Bandit --dice 4,5,6 --damage-dice 3,3")
    undo = table.given("undo 6")
    table.given(f"accept --caused-by {undo}")
    assert table.findings() == []
    assert [ripple["entry"] for ripple in table.json("undo 7")["ripples"]] == [8]


def test_a_total_that_moves_alone_is_no_ripple(table):
    table.given("fatigue add Aria\ntest Aria dex --tn 9 --dice 2,4,5")
    assert table.json("undo 6")["ripples"] == []


def test_a_spend_that_would_be_refused_stays_as_played_and_open(table):
    table.given("set Aria conviction=0\nconviction gain Aria\nconviction spend Aria dodge")
    [ripple] = table.json("undo --rejudge 7")["ripples"]
    assert (ripple["entry"], ripple["now"]) == (8, "refused")


def test_dice_never_needed_are_rolled_by_a_rejudging_and_by_nothing_else(table, monkeypatch):
    table.given("fatigue add Aria\nattack Aria Bandit --dice 1,3,4")
    rolled = []
    monkeypatch.setattr(table.campaign._recorder, "die", lambda sides: rolled.append(sides) or 6)
    table.given("undo --dry-run --rejudge 6\nundo 6\naudit\nredo")
    assert rolled == []
    table.given("undo --rejudge 6")
    assert (rolled, table.sheet("Bandit", "health")) == ([6, 6], 16)


def test_an_overruled_refusal_stays_waived_but_another_opens(table):
    table.given("set Aria conviction=0")
    spend = table.given("conviction spend Aria dodge --overrule 'a gift'")
    assert table.findings() == []
    assert [(each["entry"], each["kind"]) for each in table.json("audit")["information"]] == [(spend, "overruled")]
    assert [ripple["entry"] for ripple in table.json("insert 5 set Aria state=dead")["ripples"]] == [spend]


def test_a_later_set_that_hides_the_effect_is_named(table):
    table.given("damage Aria 8\nset Aria health=12")
    assert table.json("undo 6")["hidden_by"] == [7]


def test_a_correction_says_who_now_lives(table):
    table.given("damage Bandit 40")
    assert "Bandit: Health 0 → 25, now standing." in table.text("undo 6")


def test_a_long_report_is_summarised_by_character(table):
    table.given("fatigue add Aria\n" + "test Aria dex --tn 9 --dice 1,2,3\n" * 20)
    assert "17 more for Aria" in table.text("undo --dry-run 6")
    assert table.text("undo --dry-run --all 6").count("Because") == 20


def test_a_rule_holds_from_its_entry_on_and_never_kills(table):
    table.given("encounter start Aria Kel --dice Aria=6,6,6 --dice Kel=1,1,2\ndamage Kel 40\nnext\nnext\nnext")
    table.given("rule dying-rounds 0")
    assert (table.sheet("Kel", "state"), table.findings()) == ("dying", [])


def test_the_audit_names_entries_that_todays_rules_judge_otherwise(table, monkeypatch):
    table.given("test Aria stealth --tn 11 --dice 1,2,3\nconviction spend Kel dodge")
    monkeypatch.setattr("rosebook.projections.blue_rose.character.FOCUS", 1)
    assert table.findings() == [(6, "rules")]
    assert table.json("audit", status=1)["findings"][0]["remedy"]


def test_a_stunt_is_as_secret_as_its_roll(table):
    table.given("test Aria dex --dice 3,3,5 --secret")
    assert "(secret)" in table.text("stunt Aria bon-mot")


def test_a_secret_amendment_hides_its_entry_until_it_is_revealed(table):
    table.given("damage Aria 8\namend 6 --secret")
    assert table.json("sheet Aria --players")["health"] == 30
    table.given("reveal 6")
    assert table.json("sheet Aria --players")["health"] == 22


def test_a_correction_reports_what_it_changes_for_the_whole_table(new_table):
    table = new_table("arc")
    table.given("clock set 12\nclock advance")
    assert "The table: moments 11 → 12." in table.text("undo")


@pytest.mark.parametrize("flag", ["", "--dry-run"])
def test_an_entry_comes_back_in_the_words_of_its_amendment(table, flag):
    table.given("note Dusk\namend 6 note Dawn\nundo 6")
    assert "Back: #6 Note: Dawn." in table.text(f"redo {flag}")


@pytest.mark.parametrize("flag", ["", "--dry-run"])
def test_an_action_comes_back_with_its_follow_ups(table, flag):
    table.given("test Aria dex --dice 1,2,3\nconviction spend Aria reroll --dice 4,5,6\nundo --cascade 6")
    assert "Back: #6 Aria, Dexterity: 4 5 [6]" in table.text(f"redo {flag}")


def test_undoing_an_amendment_tells_what_stands_again(table):
    table.given("note Dusk\namend 6 note Dawn")
    assert "  Was: #6 Note: Dawn.\n  Now: #6 Note: Dusk.\n" in table.text("undo")
    assert "  Was: #6 Note: Dusk.\n  Now: #6 Note: Dawn.\n" in table.text("redo")


def test_undoing_a_follow_up_tells_its_action_without_it(table):
    table.given("test Aria dex --dice 1,2,3\nconviction spend Aria reroll --dice 4,5,6")
    assert "Now: #6 Aria, Dexterity: 1 2 [3]" in table.text("undo")


def test_a_ripple_without_a_roll_names_the_figure_behind_it(table):
    table.given("damage Aria 20\nrest sleep Aria")
    [ripple] = table.json("amend 2 level=2")["ripples"]
    assert "Aria then had level 2 (not 3)" in ripple["why"]


def test_healing_that_no_longer_has_to_raise_the_dead_is_no_ripple(table):
    table.given("damage Bandit 99\nheal Bandit 5 --overrule miracle")
    assert table.json("undo 6")["ripples"] == []


def test_an_undone_relationship_keeps_its_name_in_the_report(table):
    table.given("relationship form Aria Kel\nrelationship deepen Aria Kel")
    report = table.text("undo --cascade 6")
    assert "relationship with Kel deepens" in report
    assert "intensity with Kel 2 → 0" in report


def test_an_entry_that_now_needs_another_die_is_a_ripple_until_it_is_rolled(new_table):
    table = new_table("arc")
    table.given("clock set 12\nclock advance")
    [ripple] = table.json("insert 2 omen add Crows")["ripples"]
    assert (ripple["entry"], ripple["now"]) == (3, "up to a further die")
    table.given("amend 3")
    assert (table.findings(), "Omens" in table.text("show 3")) == ([], True)


def test_a_correction_says_who_no_longer_falls_along_the_way(table):
    blow = table.given("damage Kel 15")
    fall = table.given("damage Kel 15")
    table.given("heal Kel 20")
    assert f"Kel no longer falls dying at #{fall}." in table.text(f"undo {blow}")
    assert table.json("redo")["falls"] == [{"entry": fall, "character": "Kel", "state": "dying", "new": True}]


def test_an_entry_keeps_the_names_of_its_time_in_every_listing(table):
    table.given(
        "relationship form Aria Kel\nrelationship deepen Aria Kel --overrule so\nset Kel name=Kellan\ndamage Kellan 1"
    )
    assert table.text("log").endswith(table.text("log --last 4"))
    assert [each.text for each in list(table.campaign.view().log())] == [
        each.text for each in table.campaign.view().log()
    ]
    assert "Kellan" not in table.text("log --last 4").splitlines()[1]
