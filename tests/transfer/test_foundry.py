"""Actors exported from Foundry's age-system."""

import copy
import json
import random
from pathlib import Path

import pytest
from rosebook.core import Refusal
from rosebook.core.rules import game as games
from rosebook.core.transfer.sheet_import.sheets import read_characters

GAME = games.load("blue-rose")


def item(name, type, **system):
    return {"name": name, "type": type, "system": system}


def modifiers(**formulas):
    return {f"m{n}": {"type": key, "formula": f, "isActive": True} for n, (key, f) in enumerate(formulas.items())}


ACTOR = {
    "name": "Isaude",
    "type": "char",
    "system": {
        "abilities": {"acc": {"value": 2}, "dex": {"value": "3", "total": 9}, "per": {"value": 1}, "str": {"value": -1},
                      "int": {"value": 2}, "will": {"value": 2}, "magic": {"value": 7}},
        "health": {"value": 19, "set": 35},
        "gameMode": {"selected": "pulp",
                     "specs": {"none": {"health": 26}, "gritty": {"health": 35}, "pulp": {"health": 35}}},
        "defense": {"base": 10, "total": 99}, "speed": {"base": "10", "total": 99}, "armor": {"impact": 1},
        "conviction": {"value": 2}, "fatigue": {"entered": 1}, "level": 4, "profession": "Adept", "ancestry": "Vata",
        "wgroups": ["lightBlades", "bows", "blackPowder"], "sp": 12, "gmNotes": "<p>She is the heir.</p>",
    },
    "items": [
        item("Club", "weapon", useAbl="acc", nrDice="1", diceType="6", extraValue=1, dmgAbl="no-abl"),
        item("Yew Bow", "weapon", useAbl="acc", useFocus="BOWS", damageFormula="1d6 + 1", dmgAbl="per", ranged=True,
             range=16, rangeMax="32", reload="minor", equiped=True,
             modifiers=modifiers(itemActivation="1", itemDamage="1d3 + @dex")),
        item("Bows", "focus", useAbl="acc", initialValue=2, improved=True),
        item("Healing", "focus", useAbl="int", initialValue="2"),
        item("Mail", "equipment", equiped=True, modifiers=modifiers(impactArmor="4", armorPenalty="2", maxHealth="+2")),
        item("Shield", "equipment", equiped=False, quantity=2, modifiers=modifiers(defense="2")),
        item("Mend", "power", useAbl="int", useFocus="healing", targetNumber=9, useFatigue=False, fatigueTN=10,
             causeHealing=True, damageFormula="1d6", dmgAbl="will"),
        item("Kel", "relationship", intensity=2, shortDesc="<p>My <b>oath</b> &amp; my friend</p>"),
        item("The Guild", "relationship", intensity="1"),
        item("Scouting", "talent", degree=1),
        item("Warden of the Weir", "honorifics"),
    ],
    "effects": [
        {"name": "Ward", "changes": [{"key": "system.defense.total", "mode": 2, "value": "1"}]},
        {"name": "Haste", "disabled": True, "changes": [{"key": "system.speed.total", "mode": 5, "value": "40"}]},
    ],
}  # fmt: skip
EXPECTED = {
    "kind": "pc", "dexterity": 3, "strength": -1, "health": 19, "max_health": 28, "defense": 14, "speed": 11,
    "armor": 5, "armor_penalty": 2, "conviction": 2, "fatigue": 1, "level": 4, "class": "Adept", "race": "Vata",
    "trained": ("Light Blades", "Bows"), "focuses": ("Healing",), "improved_focuses": ("Bows",), "arcana": ("Mend",),
    "weapons": ("Yew Bow: +6 1d6+1d3+5 16/32 minor", "Club: +2 1d6+1"), "talents": ("Scouting (Journeyman)",),
    "notes": "Honorifics: Warden of the Weir\nWeapon Groups: Black Powder",
}  # fmt: skip


def read(actor, **typed):
    return read_characters(json.dumps(actor), GAME, **typed)


def changed(**system):
    return ACTOR | {"system": ACTOR["system"] | system}


@pytest.mark.parametrize("under", ["system", "data"])
def test_totals_are_worked_out_again(under):
    sheet = read_characters(json.dumps(ACTOR).replace('"system', f'"{under}'), GAME).command
    assert {key: sheet.keys[key] for key in EXPECTED} == EXPECTED
    assert sheet.items == {"silver": 12, "Mail": 1, "Shield": 2}


def test_health_of_another_mode_or_of_none():
    pulp = {"selected": "pulp", "specs": {"none": {"health": 35}, "gritty": {"health": 35}, "pulp": {"health": 50}}}
    assert read(changed(gameMode=pulp, health={"value": 40, "set": 50})).command.keys["max_health"] == 52
    assert read(changed(gameMode=None)).command.keys["max_health"] == 37
    assert read({"name": "Odo", "type": "char"}).notices == ["Odo has no Health in that file: give it with `set`."]


def bare(*items, **system):
    """An adversary with Dexterity 2, Strength 3 and little else."""
    abilities = {"dex": {"value": 2}, "str": {"value": 3}}
    system = {"threat": "minor", "abilities": abilities, "health": {"set": 9}} | system
    return read({"name": "Odo", "type": "char", "system": system, "items": list(items)})


@pytest.mark.parametrize(
    ("touched", "selected", "now", "stored", "expected", "said"),
    [
        ({"none": (30, 2)}, "pulp", 30, 20, (30, 30, 14), ""),
        ({"none": (10, 2)}, "pulp", 10, 20, (10, 10, 14), ""),
        ({"pulp": (42, 0)}, "none", 42, 35, (42, 42, None), ""),
        ({"pulp": (42, 0)}, "pulp", 10, 20, (10, 42, None), ""),
        ({"none": (26, 0), "pulp": (44, 1)}, "pulp", 19, 44, (19, 26, None), "those of `none`"),
        ({"none": (26, 0), "pulp": (44, 1)}, "none", 31, 26, (31, 44, 13), ""),
        ({"none": (18, 1), "pulp": (36, 2), "cinematic": (54, 3)}, "gritty", 36, 0, (36, 36, 14), "those of `pulp`"),
        ({"none": (8, 0), "gritty": (8, 0), "cinematic": (32, 0)}, "pulp", 20, 0, (20, 20, None), "those of `pulp`"),
        ({}, "pulp", 10, 20, (10, 10, None), "those of `none`"),
        ({}, "pulp", 42, 20, (42, 42, None), ""),
        ({"none": (0, 0)}, "none", 0, 0, (None, None, None), "has no Health"),
        ({}, "pulp", 0, 0, (None, None, None), "has no Health"),
        ({"none": (30, 0)}, "none", 0, 0, (None, 30, None), ""),
        ({"none": (30, 0)}, "none", 0, 30, (0, 30, None), "is at 0 Health"),
    ],
)
def test_health_and_defense_are_those_of_the_mode_played(touched, selected, now, stored, expected, said):
    modes = {"gritty": (15, 0), "pulp": (20, 0), "cinematic": (25, 0), "none": (10, 0)} | touched
    specs = {name: {"health": health, "defense": str(defense)} for name, (health, defense) in modes.items()}
    imported = bare(gameMode={"selected": selected, "specs": specs}, health={"value": now, "set": stored})
    assert tuple(map(imported.command.keys.get, ("health", "max_health", "defense"))) == expected
    assert [said in notice for notice in imported.notices[1:]] == ([True] if said else [])


def test_an_items_own_modifiers_count_though_it_is_put_away():
    own = modifiers(itemActivation="+4", itemDamage="1", defense="2")
    keys = bare(
        item("Hook", "weapon", useAbl="no-abl", damageFormula="1d6", dmgAbl="str", equiped=False, modifiers=own)
    ).command.keys
    assert (keys["weapons"], keys.get("defense")) == (("Hook: +4 1d6+4",), None)


def test_modifiers_on_tests_reach_weapons_and_focuses_and_the_rest_is_said():
    on_axes = {"type": "focus", "formula": "1", "isActive": True, "conditions": {"focus": "axes"}}
    imported = bare(
        item("Axe", "weapon", useAbl="str", useFocus="Axes", damageFormula="2d6"),
        item("Axes", "focus", useAbl="fight"),
        item("Charm", "equipment", equiped=True, modifiers={"a": on_axes} | modifiers(testMod="@dex - 1")),
    )
    keys = imported.command.keys
    assert (keys["weapons"], keys["improved_focuses"]) == (("Axe: +7 2d6",), ("Axes",))
    assert "+1 on every test but a weapon's" in imported.notices[-1]


@pytest.mark.parametrize(
    ("reload", "word"), [("minorAction", "minor"), ("majorAction", "major"), ("noAction", "free"), ("d6minor", "major")]
)
def test_ranges_may_be_formulas(reload, word):
    sling = item(
        "Sling", "weapon", damageFormula="1d6", ranged=True, range="6+@str", rangeMax="12 + @str", reload=reload
    )
    keys = bare(sling).command.keys
    assert (keys["weapons"], "1d6 minor" in keys["notes"]) == ((f"Sling: +0 1d6 9/15 {word}",), reload == "d6minor")


def test_powers():
    tiring = {"useAbl": "will", "useFatigue": True, "fatigueTN": 10, "powerPointCost": "7"}
    imported = bare(
        item("Gust", "power", **tiring, inputFatigueTN=False, castTime="minorAction", hasTest=True, testAbl="str"),
        item("Spark", "power", **tiring, inputFatigueTN=True, causeDamage=True, damageFormula="1d6", activate=False,
             modifiers=modifiers(itemDamage="2", itemActivation="1")),
        item("Night Eyes", "power", useAbl="acc", hasRoll=False, longDesc="<p>Sees in the dark.</p>"),
    )  # fmt: skip
    sheet = imported.command
    assert {extra.name: extra.keys for extra in sheet.extras} == {
        "Gust": {"test": "Willpower", "fatigue_tn": 12, "action": "minor", "vs": "Strength"},
        "Spark": {"test": "Willpower", "fatigue_tn": 10, "damage": "1d6+2"},
    }
    assert (sheet.keys["arcana"], "Night Eyes: Sees in the dark." in sheet.keys["notes"]) == (("Gust", "Spark"), True)
    assert "+1 on Spark" in imported.notices[-1]


def test_the_paragraphs_of_features_are_placed():
    features = (
        "<p>Smells of tar.</p><p><b>Favored Stunts</b>: Taunt and Jest</p><p><em>Talents:</em> Oratory (Novice)</p>"
        "<h3>Equipment</h3><ul><li>net</li><li>3 floats</li></ul><p>Armor + Toughness: 5</p>"
        "<p>Languages: Aldin</p><p>Webbed: Swims&nbsp;well.</p><section class='secret'>A spy.</section>"
    )
    sheet = bare(item("Net", "equipment"), item("Skirmish", "stunts", stuntPoints=3), features=features).command
    assert (sheet.items, *map(sheet.keys.get, ("stunts", "talents", "armor", "languages", "notes"))) == (
        {"Net": 1, "floats": 3}, ("Taunt", "Jest", "Skirmish"), ("Oratory (Novice)",), 5, "Aldin",
        "Webbed: Swims well.\nFeatures: Smells of tar.\nThreat: minor",
    )  # fmt: skip
    mail = item("Mail", "equipment", equiped=True, modifiers=modifiers(impactArmor="3"))
    keys = bare(mail, features=features, language="Lartyan").command.keys
    assert (keys["armor"], keys["languages"], "Armor + Toughness: 5" in keys["notes"]) == (3, "Lartyan", True)


def test_an_actor_taken_as_a_hero_is_named():
    assert list(read(ACTOR).taken_as_heroes) == ["Isaude"]
    for imported in (read(ACTOR, keys={"kind": "pc"}), read(changed(features="<p>Threat: Major</p>")), bare()):
        assert not imported.taken_as_heroes


def test_secret_notes_stay_only_with_a_stated_npc():
    for actor in (ACTOR, ACTOR | {"prototypeToken": {"actorLink": False}}):
        imported = read(actor)
        assert "heir" not in repr(imported)
        assert "secret notes, which are left out" in imported.notices[-1]
    keys = read(changed(threat="minor")).command.keys
    assert (keys["kind"], "conviction" in keys, "She is the heir." in keys["notes"]) == ("npc", False, True)
    assert "heir" not in repr(read(changed(threat="minor"), keys={"kind": "pc"}))


def test_powers_bonds_and_items_arrive_in_one_entry(table):
    Path("isaude.json").write_text(json.dumps(ACTOR))
    table.given("add --from isaude.json")
    state = table.campaign.view().state
    sheet = state.sheet(state.characters["@6"])
    assert sheet["relationships"]["Kel"] == {"intensity": 2, "points": 2, "bond": "My oath & my friend"}
    assert (list(sheet["relationships"]), state.records.items["@6"]["Shield"]) == (["Kel", "The Guild"], 2)
    table.given(
        "damage Kel 15 --penetrating\ncast Isaude Mend Kel --dice 1,2,3 --damage-dice 4"
    )  # 9, if the focus counts
    assert table.campaign.view().state.characters["@3"].health == 11
    table.campaign.undo(6, cascade=True)
    state = table.campaign.view().state
    assert "@6" not in state.characters
    assert not state.records.items.get("@6")


@pytest.mark.parametrize(
    ("actor", "cause"),
    [
        (ACTOR | {"type": "vehicle"}, "Isaude: Its type is 'vehicle'"),
        (ACTOR | {"items": [item("Axe", "weapon", useAbl="cunn")]}, "Isaude: Axe: useAbl is 'cunn'"),
        (changed(level="high"), "Isaude: level is 'high'"),
        (ACTOR | {"items": [item("Axe", "weapon", damageFormula="max(2, @x)")]}, "Isaude: Axe: The formula"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_by_name(actor, cause):
    with pytest.raises(Refusal, match=cause):
        read(actor)


def test_other_games_refuse_an_actor():
    with pytest.raises(Refusal, match="only in a Blue Rose campaign"):
        read_characters(json.dumps(ACTOR), games.load("arc"))


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


def mangled(rng):
    actor = copy.deepcopy(ACTOR)
    for node, key in rng.sample(list(places(actor)), 3):
        node[key] = rng.choice([None, "", [], {}, [1], -3, 0, 1.5, 10**9, True, "x,y: (", "@", "-", "\0", "w" * 300])
    return actor


def test_a_mangled_actor_is_read_or_refused():
    rng, outcomes = random.Random(1), set()
    for _ in range(300):
        try:
            outcomes.add(bool(read(mangled(rng))))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_two_weapons_of_one_name_can_both_be_chosen():
    swung = item("Axe", "weapon", nrDice=2.0, diceType=6.0)
    actor = ACTOR | {"items": [swung, swung, item("Axe", "weapon", damageFormula="1d6", ranged=True, range=4)]}
    (sheet,) = read_characters(json.dumps(actor), GAME).sheets.values()
    assert sheet.keys["weapons"] == ("Axe: +0 2d6", "Axe 2: +0 1d6 4/4")
