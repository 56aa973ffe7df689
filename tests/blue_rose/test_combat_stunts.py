"""Each combat stunt's effect, and its end."""

import pytest
from rosebook.events.blue_rose import commands as c
from rosebook.events.common import SetRule
from rule_tests import add

WON = "--dice 6,6,5 --vs-dice 1,1,2"
BLOW = "attack Aria Bandit --dice 6,6,6 --damage-dice 3,3"


@pytest.fixture
def hit(fight):
    """Aria has 6 stunt points, and the Bandit 22 Health."""
    fight.given(c.Attack("Aria", "Bandit", dice=(6, 6, 6), damage_dice=(3, 3)))
    return fight


@pytest.fixture
def hit_table(fight_table):
    """Aria has 6 stunt points, and the Bandit 22 Health."""
    fight_table.given(BLOW)
    return fight_table


def test_skirmish_moves_2_yards_a_point(hit_table):
    assert "6 yards" in hit_table.text("stunt Aria skirmish --points 3")


def test_rapid_reload(fight):
    fight.given(c.Next(), c.Attack("Kel", "Bandit", dice=(6, 6, 1), damage_dice=(1,)))
    assert fight.sheet("Kel", "unloaded") == ["bow"]
    fight.given(c.Stunt("Kel", "rapid-reload"))
    assert fight.sheet("Kel", "unloaded") == []


def test_stay_aware_is_for_the_very_next_test(hit):
    assert hit.when(c.Stunt("Aria", "stay-aware", focus="seeing", dice=(4, 4, 3))).result["stunt_points"] == 5
    assert "cannot be kept" in hit.refused(c.Test("Aria", "acc", hold=("stay",)))
    assert [
        hit.when(c.Test("Aria", "acc", resist=True, dice=(1, 2, 3))).result["total"],
        hit.when(c.Test("Aria", "acc", dice=(1, 2, 3))).result["total"],
    ] == [7, 6]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (c.Attack("Aria", "Bandit", dice=(1, 2, 3)), 11),
        (c.Attack("Aria", "Bandit", style="charge", dice=(1, 2, 3)), 11),
        (c.Attack("Aria", "Bandit", dice=(1, 2, 3), mod=2), 12),
        (c.Attack("Aria", "Bandit", dice=(1, 2, 3), mod=-1), 10),
    ],
)
def test_stay_aware_stacks_only_with_a_focus(hit, command, expected):
    hit.given(c.Stunt("Aria", "stay-aware", total=11), c.Next(cast=("Aria",)))
    assert hit.when(command).result["total"] == expected


@pytest.mark.parametrize("lines", ["--total 10", "--total 11\nnext Aria\nnext"])
def test_stay_aware_fails_or_expires(hit_table, lines):
    hit_table.given(f"stunt Aria stay-aware {lines}")
    assert hit_table.when("test Aria acc --dice 1,2,3")["total"] == 6


def test_knock_prone_helps_melee_until_they_stand(hit):
    hit.given(c.Stunt("Aria", "knock-prone"), SetRule("turns", "loose"))
    assert [
        hit.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3))).result["total"],
        hit.when(c.Attack("Kel", "Bandit", dice=(1, 2, 3))).result["total"],
    ] == [11, 6]
    hit.given(c.Act("Bandit", "stand"))
    assert hit.when(c.Attack("Aria", "Bandit", dice=(1, 2, 3))).result["total"] == 10


def test_defensive_stance(hit):
    hit.given(c.Stunt("Aria", "defensive-stance"), c.Next(cast=("Bandit",)))
    assert hit.sheet("Aria", "defense") == 15
    hit.given(c.Next())
    assert hit.sheet("Aria", "defense") == 13


def test_disarm_holds_until_the_weapon_is_readied(hit_table):
    assert "flies  5      3 +2 Strength" in hit_table.text(f"stunt Aria disarm {WON} --damage-dice 3")
    hit_table.given("next Bandit")
    assert "disarmed of the axe" in hit_table.refused("attack Bandit Aria")
    hit_table.given("act Bandit ready\nattack Bandit Aria")


def test_disarm_is_contested_with_a_stat_blocks_figures(fight_table):
    fight_table.given('set Aria weapons="Sabre: +7 2d6"\nset Bandit weapons="Cleaver: +5 2d6"')
    fight_table.given("attack Aria Bandit --dice 5,5,5 --damage-dice 1,1")
    answer = fight_table.text("stunt Aria disarm --dice 1,2,3 --vs-dice 1,2,4")
    assert "+7 Sabre = 13" in answer
    assert "+5 Cleaver = 12" in answer


def test_disarm_takes_a_melee_attack(fight):
    fight.given(c.Next(), c.Attack("Kel", "Bandit", dice=(6, 6, 6)))
    assert "melee" in fight.refused(c.Stunt("Kel", "disarm"))


@pytest.mark.parametrize("stunt", ["disarm", "taunt", "threaten"])
def test_a_lost_contest_costs_the_points_and_does_nothing(hit, stunt):
    result = hit.when(c.Stunt("Aria", stunt, dice=(1, 1, 2), vs_dice=((6, 6, 5),))).result
    assert (result["winner"], result["stunt_points"], hit.sheet("Bandit", "effects")) == ("Bandit", 4, [])


@pytest.mark.parametrize(
    ("command", "damage"),
    [
        (c.Stunt("Aria", "mighty-blow", dice=(4,)), 7),
        (c.Stunt("Aria", "mighty-blow", called_damage=4), 7),
        (c.Stunt("Aria", "lethal-blow", dice=(4, 5)), 12),
        (c.Stunt("Aria", "pierce-armor"), 6),
    ],
)
def test_more_damage_for_that_attack_alone(hit, command, damage):
    assert hit.when(command).result["damage"] == damage
    hit.given(c.Next(cast=("Aria",)))
    assert hit.when(c.Attack("Aria", "Bandit", dice=(6, 6, 6), damage_dice=(3, 3))).result["damage"] == 3
    assert hit.sheet("Bandit", "health") == 25 - damage - 3


def test_a_kill_by_a_stunt_is_undone_with_it(hit_table):
    hit_table.given("undo\nset Bandit health=6\n" + BLOW + "\nstunt Aria mighty-blow --dice 3")
    assert hit_table.sheet("Bandit", "state") == "dead"
    hit_table.given("undo")
    assert hit_table.sheet("Bandit", "state", "health") == ("standing", 3)


def test_a_stunts_dice_are_asked_for_and_can_be_amended(table):
    table.given(f"rule dice table\n{BLOW}")
    assert "--dice" in table.refused("stunt Aria mighty-blow")
    entry = table.given("stunt Aria mighty-blow --dice 1")
    table.given(f"amend {entry} --dice 6")
    assert table.sheet("Bandit", "health") == 16


def test_taunt_hinders_attacks_and_arcana_on_the_targets_next_turn(hit_table):
    assert "reaches 10" in hit_table.refused("stunt Aria taunt --range 11")
    hit_table.given(f"stunt Aria taunt {WON}\nrule turns loose")
    lines = ("attack Bandit Aria", "cast Bandit Hex --test acc", "test Bandit acc")
    for passed, totals in (("note Wait", [7, 6, 6]), ("next Bandit", [6, 5, 6]), ("next", [7, 6, 6])):
        hit_table.given(passed)
        assert [hit_table.when(f"{line} --dice 1,2,3")["total"] for line in lines] == totals


def test_threaten_draws_the_targets_next_attack(hit):
    hit.given(c.Stunt("Aria", "threaten", dice=(6, 6, 5), vs_dice=((1, 1, 2),)), c.Next(cast=("Bandit",)))
    assert "must attack Aria" in hit.refused(c.Attack("Bandit", "Kel"))
    hit.given(c.Next(cast=("Bandit",)), c.Attack("Bandit", "Kel"))


def test_lightning_attack_grants_one_attack_that_gives_no_points(hit):
    hit.given(c.Stunt("Aria", "lightning-attack"))
    assert hit.when(c.Attack("Aria", "Bandit", dice=(6, 6, 6), damage_dice=(3, 3))).result["stunt_points"] == 0
    assert (hit.sheet("Bandit", "health"), hit.sheet("Aria", "stunt_points")) == (19, 3)
    assert "no major action left" in hit.refused(c.Attack("Aria", "Bandit", dice=(6, 6, 6), damage_dice=(3, 3)))


def test_lightning_attack_lapses_with_the_turn(hit):
    hit.given(c.Stunt("Aria", "lightning-attack"), c.Next())
    assert "Kel's turn" in hit.refused(c.Attack("Aria", "Bandit", dice=(6, 6, 6), damage_dice=(3, 3)))


def test_lightning_attack_strikes_at_once_and_stands_if_the_first_blow_then_kills(hit):
    result = hit.when(c.Stunt("Aria", "lightning-attack", dice=(5, 5, 5), damage_dice=(6, 6))).result
    assert (result["damage"], result["stunt_points"]) == (9, 3)
    assert "no major action left" in hit.refused(c.Attack("Aria", "Bandit", dice=(6, 6, 6), damage_dice=(3, 3)))
    hit.given(c.Stunt("Aria", "mighty-blow", called_damage=30))
    assert hit.sheet("Bandit", "state") == "dead"


def test_lightning_attack_needs_a_loaded_bow(fight):
    fight.given(c.Next(), c.Attack("Kel", "Bandit", dice=(6, 6, 6), damage_dice=(1,)))
    assert "not loaded" in fight.refused(c.Stunt("Kel", "lightning Bandit"))
    fight.given(c.Stunt("Kel", "rapid-reload"), c.Stunt("Kel", "lightning Bandit"))


def test_set_up_is_for_one_test_on_the_allys_next_turn(hit_table):
    hit_table.given("stunt Aria set up Kel")
    assert hit_table.when("test Kel acc --dice 1,2,3")["total"] == 6
    hit_table.given("next")
    assert [
        hit_table.when(f"test Kel acc {options} --dice 1,2,3")["total"] for options in ("--hold set-up", "", "")
    ] == [6, 8, 6]


def test_set_up_expires(hit):
    hit.given(c.Stunt("Aria", "set-up", target="Kel"), c.Next(), c.Next())
    assert hit.when(c.Test("Kel", "acc", dice=(1, 2, 3))).result["total"] == 6


@pytest.mark.parametrize(("defense", "health"), [(22, 13), (23, 20)])
def test_dual_strike_holds_the_same_roll_against_a_second_target(play, defense, health):
    play.given(
        add("Wolf", kind="npc", health=20, armor=1, defense=defense),
        c.Attack("Aria", "Bandit", dice=(6, 6, 6), damage_dice=(3, 3)),
    )
    assert "second, living target" in play.refused(c.Stunt("Aria", "dual-strike Bandit"))
    assert "reaches 2" in play.refused(c.Stunt("Aria", "dual-strike Wolf", range=3))
    play.given(c.Stunt("Aria", "dual-strike Wolf", damage_dice=(3, 3)))
    assert (play.sheet("Wolf", "health"), play.sheet("Bandit", "health")) == (health, 22)


def test_seize_the_initiative_leads_from_the_next_round_until_another_does(fight):
    fight.given(c.Next(cast=("Bandit",)), c.Test("Bandit", "dex", dice=(6, 6, 6)), c.Stunt("Bandit", "seize"))
    assert fight.table()["order"] == ["Aria", "Kel", "Bandit"]
    assert fight.when(c.Next()).result == {"round": 2, "turn": "Bandit"}
    fight.given(add("Wren"), c.JoinEncounter(("Wren",), rolls=(c.Initiative((), total=30),)), c.Next(cast=("Bandit",)))
    assert fight.table()["order"] == ["Bandit", "Wren", "Aria", "Kel"]
    fight.given(c.Test("Kel", "dex", dice=(6, 6, 6)), c.Stunt("Kel", "seize"), c.Next(cast=("Kel",)), c.Next())
    assert fight.table()["order"] == ["Kel", "Bandit", "Wren", "Aria"]
