"""Every page renders, whatever kind of value a sheet or a definition has under any key."""

import html
import re
import shlex
from contextlib import suppress
from pathlib import Path

import pytest
from rosebook.cli.serve.book.chapters import CHAPTERS, NARRATORS_CHAPTERS, Book, Place
from rosebook.cli.serve.narrator.dialogs import dialog
from rosebook.cli.serve.regions import RegionRenderer
from rosebook.core import Refusal
from rosebook.core.rules.common import definitions
from rosebook.core.rules.game import GAMES

HEROES = 4
UNVARIED = ("name", "kind", "presence", "same_as", "like")
# A key gets those of these that it takes, unless it has values of its own below.
PLAIN = ("3", "0", "-2", "yes", "no", "<x-tag>Two & two", "")
# By game, or by kind of definition. The first of each goes to the first hero, and so on.
VALUES = {
    "blue-rose": {
        "health": "9|9|9|0",
        "max_health": "9|20",
        "state": "standing|standing|unconscious|dying",
        "conviction": "2|0",
        "fatigue": "2|0",
        "armor": "heavy|4|none|light",
        "shield": "medium|2|none",
        **dict.fromkeys(("defense", "speed", "armor_penalty"), "auto|3|0"),
        "focuses": "Stealth, Dexterity (Juggling), Fighting (Brawling)|none",
        "improved_focuses": "Fighting (Axes, Spears)|Stealth",
        "weapons": "lance, flail, halberd, dagger, crossbow, unarmed|Thorn: heavy blade (2d6+1)/2 4/8 major, "
        "Sting: +2 1d3 penetrating, Spit: -1 1, Bite: Dexterity (Bite) 1d6+3, Rock: 2d6k1, bow +3 1d8|none|bow",
        "trained": "Axes, medium armor, shield|none",
        "stunts": "Mighty Blow 1, Battle Cry 2, Howl|none",
        "arcana": "A0, A1 (Novice), A2, A3, Undefined|A0, A1, A2, A3",
        "talents": "T0, T1 (Master), T2, T3, Undefined|T0, T1, T2, T3",
        "rhy_bond": "Foe|Nobody Yet|none",
    },
    "arcanum": {
        "test": "healing|wil|Accuracy (Arcane required)|",
        **dict.fromkeys(("tn", "fatigue_tn"), "11|hard||nigh-impossible"),
        **dict.fromkeys(("fatigue_test", "vs"), "con|Dexterity (Juggling)|"),
        "action": "major|minor|free|",
        "damage": "2d6+wil|outcome||3",
        "heal": "||1d6+int|",
        "lasts": "2|encounter|scene|session",
    },
    "talent": {
        "on": "dex, Stealth|Dexterity (Juggling)|",
        "attack": "1d4|2|-1d6|d4+1",
        "damage": "1d6|-1d4|2|-1",
        "with": "|Bows, Heavy Blades",
        "offered": "no|no|yes",
    },
    "scene": {"people": "N0 x2|", "foes": "N0|N0 x3|", "loot": "3 gold, <x-tag>rope|"},
    "calendar": {"months": "Thaw 30, Seed 31", "start": "28 Thaw 320|1 Seed"},
    "arc": {**dict.fromkeys(("max_blood", "max_guts"), "3|20"), "state": "standing|standing|fallen|dead"},
    "redwood": {
        "max_hp": "3|20",
        "stress_limit": "3|0",
        "skills": "Sneaking 2, Lore|Climbing 0|none",
        "weapon": "d8|2d6+1|3|",
        "conditions": "impaired quick, drained, vulnerable to fire|blinded, exhausted, enhanced wits, resistant|none",
        "state": "standing|standing|dying|dead",
    },
}


def values_of(kind, name, key):
    if own := VALUES.get(kind, {}).get(name):
        return own.split("|")
    taken = []
    for value in PLAIN:
        with suppress(Refusal):
            key.read(value)
            taken.append(value)
    assert taken, f"Give {name} values of its own in VALUES."
    return taken


def pairs(kind, keys, index):
    values = {name: values_of(kind, name, key) for name, key in keys.items() if name not in UNVARIED}
    return " ".join(shlex.quote(f"{name}={each[index % len(each)]}") for name, each in values.items())


@pytest.mark.parametrize("system", GAMES)
def test_every_page_renders_every_kind_of_value(new_table, system):
    table = new_table(system)
    campaign, game = table.campaign, table.campaign.game
    for index in range(HEROES):
        for called, kind in definitions.kinds(game).items():
            name = f"{called[0].upper()}{index}" if kind.named else ""
            keys = pairs(system, kind.keys, 1) if called == "npc" else pairs(called, kind.keys, index)
            table.given(f"define {called} {name} {keys}")
    table.given(f"add Foe {pairs(system, game.keys, 1)} kind=npc\nsession start\nday 3")
    table.given("\n".join(f"add Hero{index} {pairs(system, game.keys, index)}" for index in range(HEROES)))

    renderer, view = RegionRenderer(campaign), campaign.view()
    assert len(renderer.heroes) >= HEROES - 1  # the dead may have no seat
    pages = {holder: "".join(renderer.regions(holder).values()) for holder in ("narrator", "players", *renderer.heroes)}
    for id in renderer.heroes:
        moves = (move.key for panel in renderer.seats.panels(id) if not panel.folded for move in panel.moves)
        pages |= {f"{id} {move}": renderer.dialog(id, move, {}) for move in moves}
    waiting = [
        *re.findall(r'data-open="([^"]*)"', pages["narrator"]),
        *(f"list {name}" for name in ("define", "rule")),
        *(f"define {kind}" for kind in definitions.kinds(game)),
    ]
    while waiting:
        if (key := html.unescape(waiting.pop())) not in pages:
            pages[key] = dialog(campaign, view, key, {})
            waiting += re.findall(r'data-open="((?:edit|amend|list) [^"]*)"', pages[key])
    places = [Place(page) for page in CHAPTERS | NARRATORS_CHAPTERS] + [Place(find="two")]
    for place in (*places, *(Place("about", id) for id in view.state.characters)):
        pages |= {f"{who} {place}": Book(campaign, who, place).regions()["page"] for who in ("narrator", "players")}
    assert {key.split()[0] for key in pages} >= {"edit", "amend", "define"}
    for line in (
        "sheet party,Foe --narrator -o own.html",
        "sheet Hero0,Hero1,Hero2,Hero3 -o open.html",
        "report -o report.html",
    ):
        table.text(line)
    pages |= {path.name: path.read_text("utf-8") for path in Path().glob("*.html")}
    assert [key for key, page in pages.items() if not page or "<x-tag>" in page] == []
    assert "Hero3" in table.text("sheet Hero0,Hero1,Hero2,Hero3,Foe")
    assert "Hero0" in table.text("status")
    assert "Thaw" in table.text("define")
