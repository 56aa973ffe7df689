"""Each combat stunt's effect, and its end."""

import pytest

WON, LOST = "--dice 6,6,5 --vs-dice 1,1,2", "--dice 1,1,2 --vs-dice 6,6,5"
BLOW = "attack Aria Bandit --dice 6,6,6 --damage-dice 3,3"


@pytest.fixture
def hit(fight):
    """Aria has 6 stunt points, and the Bandit 22 Health."""
    fight.given(BLOW)
    return fight


def total(table, line):
    return table.when(f"{line} --dice 1,2,3")["total"]


def test_skirmish_moves_2_yards_a_point(hit):
    assert "6 yards" in hit.text("stunt Aria skirmish --points 3")


def test_rapid_reload(fight):
    fight.given("next\nattack Kel Bandit --dice 6,6,1 --damage-dice 1")
    assert fight.sheet("Kel", "unloaded") == ["bow"]
    fight.given("stunt Kel rapid-reload")
    assert fight.sheet("Kel", "unloaded") == []


def test_stay_aware_is_for_the_very_next_test(hit):
    assert hit.when("stunt Aria stay-aware --focus seeing --dice 4,4,3")["stunt_points"] == 5
    assert "cannot be kept" in hit.refused("test Aria acc --hold stay")
    assert [total(hit, "test Aria acc --resist"), total(hit, "test Aria acc")] == [7, 6]


@pytest.mark.parametrize(("options", "expected"), [("", 11), ("--charge", 11), ("--mod 2", 12), ("--mod -1", 10)])
def test_stay_aware_stacks_only_with_a_focus(hit, options, expected):
    hit.given("stunt Aria stay-aware --total 11\nnext Aria")
    assert total(hit, f"attack Aria Bandit {options}") == expected


@pytest.mark.parametrize("lines", ["--total 10", "--total 11\nnext Aria\nnext"])
def test_stay_aware_fails_or_expires(hit, lines):
    hit.given(f"stunt Aria stay-aware {lines}")
    assert total(hit, "test Aria acc") == 6


def test_knock_prone_helps_melee_until_they_stand(hit):
    hit.given("stunt Aria knock-prone\nrule turns loose")
    assert [total(hit, "attack Aria Bandit"), total(hit, "attack Kel Bandit")] == [11, 6]
    hit.given("act Bandit stand")
    assert total(hit, "attack Aria Bandit") == 10


def test_defensive_stance(hit):
    hit.given("stunt Aria defensive-stance\nnext Bandit")
    assert hit.sheet("Aria", "defense") == 15
    hit.given("next")
    assert hit.sheet("Aria", "defense") == 13


def test_disarm_holds_until_the_weapon_is_readied(hit):
    assert "3 +2 Strength = 5" in hit.text(f"stunt Aria disarm {WON} --damage-dice 3")
    hit.given("next Bandit")
    assert "disarmed of the axe" in hit.refused("attack Bandit Aria")
    hit.given("act Bandit ready\nattack Bandit Aria")


def test_disarm_takes_a_melee_attack(fight):
    fight.given("next\nattack Kel Bandit --dice 6,6,6")
    assert "melee" in fight.refused("stunt Kel disarm")


@pytest.mark.parametrize("stunt", ["disarm", "taunt", "threaten"])
def test_a_lost_contest_costs_the_points_and_does_nothing(hit, stunt):
    result = hit.when(f"stunt Aria {stunt} {LOST}")
    assert (result["winner"], result["stunt_points"], hit.sheet("Bandit", "effects")) == ("Bandit", 4, [])


@pytest.mark.parametrize(
    ("stunt", "damage"),
    [("mighty-blow --dice 4", 7), ("mighty-blow --damage 4", 7), ("lethal-blow --dice 4,5", 12), ("pierce-armor", 6)],
)
def test_more_damage_for_that_attack_alone(hit, stunt, damage):
    assert hit.when(f"stunt Aria {stunt}")["damage"] == damage
    hit.given("next Aria")
    assert hit.when(BLOW)["damage"] == 3
    assert hit.sheet("Bandit", "health") == 25 - damage - 3


def test_a_kill_by_a_stunt_is_undone_with_it(hit):
    hit.given("undo\nset Bandit health=6\n" + BLOW + "\nstunt Aria mighty-blow --dice 3")
    assert hit.sheet("Bandit", "state") == "dead"
    hit.given("undo")
    assert hit.sheet("Bandit", "state", "health") == ("standing", 3)


def test_a_stunts_dice_are_asked_for_and_can_be_amended(table):
    table.given(f"rule dice table\n{BLOW}")
    assert "--dice" in table.refused("stunt Aria mighty-blow")
    entry = table.given("stunt Aria mighty-blow --dice 1")
    table.given(f"amend {entry} --dice 6")
    assert table.sheet("Bandit", "health") == 16


def test_taunt_hinders_attacks_and_arcana_on_the_targets_next_turn(hit):
    assert "reaches 10" in hit.refused("stunt Aria taunt --range 11")
    hit.given(f"stunt Aria taunt {WON}\nrule turns loose")
    lines = ("attack Bandit Aria", "cast Bandit Hex --test acc", "test Bandit acc")
    for passed, totals in (("note Wait", [7, 6, 6]), ("next Bandit", [6, 5, 6]), ("next", [7, 6, 6])):
        hit.given(passed)
        assert [total(hit, line) for line in lines] == totals


def test_threaten_draws_the_targets_next_attack(hit):
    hit.given(f"stunt Aria threaten {WON}\nnext Bandit")
    assert "must attack Aria" in hit.refused("attack Bandit Kel")
    hit.given("next Bandit\nattack Bandit Kel")


def test_lightning_attack_grants_one_attack_that_gives_no_points(hit):
    hit.given("stunt Aria lightning-attack")
    assert hit.when(BLOW)["stunt_points"] == 0
    assert (hit.sheet("Bandit", "health"), hit.sheet("Aria", "stunt_points")) == (19, 3)
    assert "no major action left" in hit.refused(BLOW)


def test_lightning_attack_lapses_with_the_turn(hit):
    hit.given("stunt Aria lightning-attack\nnext")
    assert "Kel's turn" in hit.refused(BLOW)


def test_lightning_attack_strikes_at_once_and_stands_if_the_first_blow_then_kills(hit):
    result = hit.when("stunt Aria lightning-attack --dice 5,5,5 --damage-dice 6,6")
    assert (result["damage"], result["stunt_points"]) == (9, 3)
    assert "no major action left" in hit.refused(BLOW)
    hit.given("stunt Aria mighty-blow --damage 30")
    assert hit.sheet("Bandit", "state") == "dead"


def test_lightning_attack_needs_a_loaded_bow(fight):
    fight.given("next\nattack Kel Bandit --dice 6,6,6 --damage-dice 1")
    assert "not loaded" in fight.refused("stunt Kel lightning Bandit")
    fight.given("stunt Kel rapid-reload\nstunt Kel lightning Bandit")


def test_set_up_is_for_one_test_on_the_allys_next_turn(hit):
    hit.given("stunt Aria set up Kel")
    assert total(hit, "test Kel acc") == 6
    hit.given("next")
    assert [total(hit, f"test Kel acc {options}") for options in ("--hold set-up", "", "")] == [6, 8, 6]


def test_set_up_expires(hit):
    hit.given("stunt Aria set-up --target Kel\nnext\nnext")
    assert total(hit, "test Kel acc") == 6


@pytest.mark.parametrize(("defense", "health"), [(22, 13), (23, 20)])
def test_dual_strike_holds_the_same_roll_against_a_second_target(table, defense, health):
    table.given(f"add Wolf kind=npc health=20 armor=1 defense={defense}\n{BLOW}")
    assert "second, living target" in table.refused("stunt Aria dual-strike Bandit")
    assert "reaches 2" in table.refused("stunt Aria dual-strike Wolf --range 3")
    table.given("stunt Aria dual-strike Wolf --damage-dice 3,3")
    assert (table.sheet("Wolf", "health"), table.sheet("Bandit", "health")) == (health, 22)


def test_seize_the_initiative_leads_from_the_next_round_until_another_does(fight):
    seize = "test {0} dex --dice 6,6,6\nstunt {0} seize"
    fight.given("next Bandit\n" + seize.format("Bandit"))
    assert fight.status()["order"] == ["Aria", "Kel", "Bandit"]
    assert fight.when("next") == {"round": 2, "turn": "Bandit"}
    fight.given("add Wren\nencounter join Wren --total 30\nnext Bandit")
    assert fight.status()["order"] == ["Bandit", "Wren", "Aria", "Kel"]
    fight.given(seize.format("Kel") + "\nnext Kel\nnext")
    assert fight.status()["order"] == ["Kel", "Bandit", "Wren", "Aria"]
