"""What a seat may record, and what it may learn."""

import re
import shlex
from importlib.resources import files

import pytest
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.cli.prompt.tokenizer import split
from rosebook.cli.serve.forms.move_forms import seat_form
from rosebook.cli.serve.regions import RegionRenderer
from rosebook.core import Refusal
from rosebook.core.rules.game import GAMES
from rosebook.core.seats.limits import UNEXPLAINED
from seat_lines import record_words


def from_seat(table, line, name=None):
    """By default the seat is that of the first character."""
    id = table.campaign.view().character(name).id if name else "@2"
    return record_words(table.campaign, id, shlex.split(line))


def refused(table, line, name=None):
    before = table.campaign.seal
    with pytest.raises(Refusal) as refusal:
        from_seat(table, line, name)
    assert table.campaign.seal == before
    return str(refusal.value)


def test_an_entry_records_its_seat(table):
    entry = from_seat(table, "test Aria stealth --tn 11 --dice 4,4,3 --why 'past the guard'")
    assert table.json(f"show {entry}")["seat"] == "Aria"
    assert table.sheet("Aria", "stunt_points") == 3


def test_a_seat_cannot_correct_award_change_a_sheet_or_look_behind_the_screen(table):
    table.given("test Aria dex --dice 4,4,6")
    for line in (
        *("conviction gain Aria", "heal Aria 5", "rest sleep Aria", "damage Bandit 5", "corruption embrace Aria"),
        *("set Aria dex=9", "add Friend", "relationship form Aria Kel"),
        *("rule dice table", "session end", "next", "thread close 2", "encounter start Aria"),
        *("test Aria dex --total 30", "test Aria dex --mod 11"),
        *("test Aria dex --vs Kel seeing", "attack Aria Bandit --damage 50", "attack Aria Bandit --penetrating"),
        *("attack Aria Bandit --damage-mod 9", "attack Aria Bandit --with two-handed-axe"),
        *("act Aria attack two-handed-axe --target Bandit", "act Aria mount --target Bandit"),
        *("cast Aria Cure --test wil --heal 30", "stunt Aria jest --target Bandit --dice 1,1,1"),
        *("stunt Aria flirt --target Bandit --vs-dice 1,1,1", "stunt Aria flirt --target Kel"),
    ):
        assert re.search("for the Narrator|acts only as", refused(table, line)), line


@pytest.mark.parametrize("line", ["test Kel dex", "conviction spend Kel dodge", "attack Bandit Kel", "roll d6"])
def test_a_seat_acts_only_as_its_own_character(table, line):
    assert refused(table, line) == "This seat acts only as Aria."


def test_a_seat_sends_only_its_own_moves_with_their_own_controls(table, served):
    for key in ("undo 5", "amend 2", "note", "damage", "moves @4", "move @4", "move @3 Dexterity|test|@3|dexterity"):
        assert "no longer on offer" in served.submit("Aria", key)["error"], key
        assert "html" not in served.post("Aria", "dialog", {"move": key}).json(), key
    for control in ("secret", "overrule", "total", "who", "dice:Kel"):
        assert "form has changed" in served.move("Aria", "Dexterity", **{control: "1"})["error"]
    assert "error" in served.send("Aria", "test Aria dex")
    assert table.campaign.entries == 5


def test_the_rules_refuse_a_seat_in_words_without_commands(served):
    assert not re.search("--|`", str(served.move("Aria", "Dexterity", dice="1 2")))
    assert served.move("Aria", "Dexterity", tn="1x")["field"] == "tn"
    assert served.move("Aria", "Heavy blade") == {"error": "“Target” is needed.", "field": "target"}


def test_a_secret_character_is_neither_a_target_nor_a_suggestion_nor_in_the_way(table):
    table.given("add Banshee kind=npc --secret")
    assert refused(table, "attack Aria Banshe").count("Banshe") == 1
    assert "Banshee" not in refused(table, "attack Aria @6")
    assert from_seat(table, "attack Aria Ban --dice 1,2,3") == 7


def test_a_refusal_that_a_secret_causes_does_not_give_it_away(table):
    table.given("damage Bandit 99 --secret")
    assert refused(table, "attack Aria Bandit") == " ".join(UNEXPLAINED)


def test_a_secret_roll_cannot_be_followed_up(table):
    table.given("relationship form Aria Kel --intensity 3\ntest Aria per --dice 5,5,6 --secret")
    assert "Aria has 0" in refused(table, "stunt Aria speedy-search")
    assert "no test to reroll" in refused(table, "conviction spend Aria reroll")
    assert refused(table, "stunt Aria speedy-search --intensity Kel") == " ".join(UNEXPLAINED)


def test_with_table_dice_a_hit_and_a_miss_are_asked_for_damage_alike(table):
    table.given("rule dice table")
    assert refused(table, "attack Aria Bandit --dice 1,1,2") == refused(table, "attack Aria Bandit --dice 6,6,5")


def test_an_arc_seat(new_table):
    table = new_table("arc")
    table.given("add Ila careful=2 weaponry=1 blood=7 guts=7\nadd Oren weaponry=1 blood=5\nbond Oren Ila sacrifice")
    from_seat(table, "check Ila weaponry careful --dice 4")
    for line in (
        "reroll Ila --bond Oren",
        "check Ila weaponry careful --assist Oren",
        "bond Ila Oren harm",
        "xp gain 2",
    ):
        assert "for the Narrator" in refused(table, line)
    assert "for the Narrator" in refused(table, "reroll Ila --bond Oren", "Oren")
    from_seat(table, "upgrade Ila guts")
    from_seat(table, "choose Ila consequence")
    assert table.sheet("Ila", "guts") < 7
    from_seat(table, "check Ila weaponry careful --dice 2")
    assert "succeeds as it is" in refused(table, "upgrade Ila guts")
    table.given("conflict start Ila Oren")
    assert "acts only as" in refused(table, "conflict declare Ila=attack Oren=move")


def test_a_redwood_seat(new_table):
    table = new_table("redwood")
    table.given("add Puka quick=10 hp=8 stress_limit=12\nadd Sorrel quick=9 hp=8 stress_limit=9")
    from_seat(table, "test Puka quick --dice 15")
    for line in (
        "cost Puka",
        "test Puka quick --vs Sorrel",
        "test Puka quick --aid Sorrel",
        "group quick",
        "rest Puka",
    ):
        assert "for the Narrator" in refused(table, line)
    from_seat(table, "exert Puka --reroll --dice 4 --reroll-dice 5")
    assert table.sheet("Puka", "stress") == 4


def filled(form):
    """A move's form, with each control at its first value. The dice are left to Rosebook."""
    data = {}
    for it, control in zip(form.move.inputs, form.controls(), strict=True):
        if control.widget in ("choice", "choices", "select") and (it.required or it.default is not None):
            data[it.field] = next(filter(None, control.choices), "") if it.default is None else it.default
        elif it.required or it.field in ("text", "why"):
            data[it.field] = "6"
    return {field: [text] for field, text in data.items() if text}


@pytest.mark.parametrize("system", GAMES)
def test_all_through_the_demo_a_seat_may_ask_for_whatever_it_is_offered(new_table, system):
    table, tried, recorded = new_table(system), set(), 0
    for line in (files(f"rosebook.cli.{GAMES[system]}") / "demo.txt").read_text("utf-8").splitlines():
        if words := split(line):
            root.run(App(table.campaign), words)
        seats = table.campaign.seats()
        for id in seats.characters:
            for key in (move.key for panel in seats.panels(id) for move in panel.moves):
                move = seats.move(id, key)
                if (move.label, move.command) not in tried and all(each.choices != {} for each in move.inputs):
                    tried.add((move.label, move.command))
                    recorded += _goes_through(table.campaign, id, move)
    assert recorded >= len(tried) / 2 >= 4
    assert all(RegionRenderer(table.campaign).regions(id)["hero"] for id in seats.characters)


def _goes_through(campaign, id, move):
    with campaign.batch(dry_run=True):
        try:
            form = seat_form(campaign, campaign.seats(), id, move.key, {})
            form.filled = filled(form)
            form.record()
        except Refusal as refusal:
            wrong = "That is for|Part of that|acts only as|Missing|No such|unexpected|needs a target|Ask the Narrator"
            wrong += "|is needed|form has changed|on offer"
            assert not re.search(wrong, str(refusal)), (move.key, refusal)  # noqa: PT017
            return False
    return True


def test_a_refusal_tells_nothing_from_an_npcs_sheet(new_table):
    table = new_table("redwood")
    table.given("add Puka grit=10 hp=8 weapon=d8\nadd Bear kind=npc hp=9\nadd Wisp kind=npc hp=9 conditions=blinded")
    assert refused(table, "attack Puka Bear grit --dice 3,4").startswith("That test takes one d20.")
    assert refused(table, "attack Puka Wisp grit --dice 3") == " ".join(UNEXPLAINED)
    assert from_seat(table, "attack Puka Wisp grit --dice 3,4") == 5
