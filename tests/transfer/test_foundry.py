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
