"""Stat blocks as PDF readers, other AGE books and Markdown give them."""

import random
import re
from pathlib import Path

import pytest
from rosebook.core import Refusal
from rosebook.core.rules import game as games
from rosebook.core.transfer.sheet_import.sheets import read_characters

GAME = games.load("blue-rose")
SCORES = [
    ("Accuracy", "2", "(Bows)"), ("Communication", "–1", ""), ("Constitution", "3", "(Rowing, Stamina)"),
    ("Dexterity", "0", ""), ("Fighting", "4", "(Polearms +3)"), ("Intelligence", "−2", ""),
    ("Perception", "1", "(Hearing)"), ("Strength", "5", ""), ("Willpower", "6", "(Morale)"),
]  # fmt: skip
BEFORE = "\n".join(f"{score} {name} {focus}".strip() for name, score, focus in SCORES)
AFTER = "\n".join(f"{name} {score} {focus}".strip() for name, score, focus in SCORES)
FIGURES = "Speed Health Defense Armor Rating\n9 31 12 4"
WEAPONS = "Weapon Attack Roll Damage\nBoat Hook +7 1d6+6\nShort Bow +4 1d6+2 (16/32)"
LISTS = """Special Qualities
Favored Stunts: Knock Prone, Mighty Blow (1 SP)
Talents: Pole Weapon Style (Journeyman), Carousing (Novice)
Weapon Groups: Bows, Brawling, and Polearms
Equipment: a lantern, boat hook and 20 arrows.
Threat: Moderate"""
BLOCK = f"Ferry Reeve\nAbilities (Focuses)\n{BEFORE}\n{FIGURES}\n{WEAPONS}\n{LISTS}\n"
KEYS = {
    "kind": "npc", "accuracy": 2, "communication": -1, "constitution": 3, "dexterity": 0, "fighting": 4,
    "intelligence": -2, "perception": 1, "strength": 5, "willpower": 6, "speed": 9, "health": 31, "defense": 12,
    "armor": 4, "improved_focuses": ("Polearms",), "stunts": ("Knock Prone", "Mighty Blow 1"),
    "weapons": ("Boat Hook: +7 1d6+6", "Short Bow: +4 1d6+2 16/32"), "trained": ("Bows", "Brawling", "Polearms"),
    "talents": ("Pole Weapon Style (Journeyman)", "Carousing (Novice)"),
}  # fmt: skip
MARKDOWN = "\n".join(
    f"> {line}"
    for line in (
        "## Ferry Reeve", "| | Abilities (Focuses) |", "|:-:|:--|",
        *(f"| {s} | **{n}** {f} |" for n, s, f in SCORES), "",
        "| Speed | Health | Defense | Armor Rating |", "|---|---|---|---|", "| 9 | 31 | 12 | 4 |", "",
        "| Weapon | Attack Roll | Damage |", "| :-- | :-: | --: |", "| Boat Hook | +7 | 1d6+6 |",
        "| Short Bow | +4 | 1d6+2 (16/32) |", *re.sub(r"(?m)^([\w ]+:)", r"**\1**", "### " + LISTS).splitlines(),
    )
)  # fmt: skip
CELLS = re.sub(r" (?!Rating|Roll|Hook|Bow)", "\n", f"{FIGURES}\n{WEAPONS}")
FORMS = {
    "plain": BLOCK,
    "one line": BLOCK.replace("\n", " "),
    "blank lines": BLOCK.replace("\n", "\n\n"),
    "a cell a line": BLOCK.replace(f"{FIGURES}\n{WEAPONS}", CELLS).replace(BEFORE, BEFORE.replace(" ", "\n")),
    "run together": re.sub(r"\n(?=Abil|Speed|Weapon A|Special|Favored|Threat)", "", BLOCK),
    "swapped": BLOCK.replace(BEFORE, "\n".join(reversed(BEFORE.split("\n")))),
    "score after": BLOCK.replace(BEFORE, AFTER),
    "score last": BLOCK.replace(BEFORE, "\n".join(f"{n} {f} {s}" for n, s, f in SCORES)),
    "commas": BLOCK.replace(BEFORE, AFTER.replace("\n", ", ")),
    "bullets": BLOCK.replace(BEFORE, "- " + AFTER.replace("\n", "\n- ")),
    "no heading": BLOCK.replace("Abilities (Focuses)\n", ""),
    "loose dashes": BLOCK.replace("–1", "— 1").replace("1d6+6", "1D6 + 6"),
    "labelled figures": BLOCK.replace(FIGURES, "Speed: 9, Health: 31, Defence: 12, Armour Rating: 4"),
    "capitals": re.sub(r"Ferry Reeve|Abil.*|Speed.*|Weapon A.*|Special.*|Threat.*", lambda m: m[0].upper(), BLOCK),
    "wrapped": BLOCK.replace("Pole Weapon ", "Pole Weapon\n").replace("Carous", "Carous-\n").replace("g, ", "g,\n"),
    "a wrapped weapon": BLOCK.replace("Short Bow", "Short\nBow"),
    "prose after": BLOCK + "The reeve takes a coin from all who cross, and gets +2 to spot a false one.\n",
    "prose before": "The river has one crossing below the falls, and it is guarded.\n" + BLOCK,
    "a subtitle": BLOCK.replace("Reeve\n", "Reeve\nMarsh-born boatman\n"),
    "figures in a quality": BLOCK.replace("Talents:", "In Mail: Armor Rating 8, Defense 11, Speed 5.\nTalents:"),
    "markdown": MARKDOWN,
    "figures first": BLOCK.replace(f"\n{FIGURES}", "").replace("Reeve\n", f"Reeve\n{FIGURES}\n"),
    "figures first, no heading": f"Ferry Reeve\nHP: 31 Speed: 9 Def: 12 Armor: 4\n{BEFORE}\n{WEAPONS}\n{LISTS}\n",
    "numbers before figures": BLOCK.replace(FIGURES, "9 Speed 31 Health 12 Defense 4 Armor Rating"),
    "two rows of figures": BLOCK.replace(FIGURES, "Speed Health\n9 yards 31\nDefense Armor + Toughness\n12 4"),
    "another figure": BLOCK.replace(FIGURES, "Speed Health Magic Points Defense Armor Rating\n9 31 40 12 4"),
    "another figure after": BLOCK.replace(FIGURES, f"{FIGURES}\nConviction: 2/3"),
    "weapons before figures": BLOCK.replace(f"{FIGURES}\n{WEAPONS}", f"{WEAPONS}\n{FIGURES}"),
    "weapons last": BLOCK.replace(f"{WEAPONS}\n", "").replace("Threat", f"{WEAPONS}\nThreat"),
    "weapons in a line": BLOCK.replace(WEAPONS, "Attacks: Boat Hook +7 (1d6+6), Short Bow +4 to hit, 1d6+2 (16/32)"),
    "short abilities": BLOCK.replace(BEFORE, "\n".join(f"{n[:3].upper()} {s} {f}" for n, s, f in SCORES)),
    "bare focuses": BLOCK.replace(BEFORE, re.sub(r", | \(|\)", "\n", AFTER.replace("(Polearms +3)", "")))
    .replace("Talents", "Focuses: Polearms +3\nTalents"),
}  # fmt: skip


def read(text, **typed):
    return list(read_characters(text, GAME, **typed).sheets.values())


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_character(form):
    [sheet] = read(FORMS[form])
    keys = dict(sheet.keys)
    assert sorted(keys.pop("focuses")) == ["Bows", "Hearing", "Morale", "Rowing", "Stamina"]
    assert "Threat: Moderate" in keys.pop("notes")
    assert (sheet.name, keys, sheet.items) == ("Ferry Reeve", KEYS, {"lantern": 1, "boat hook": 1, "arrows": 20})


@pytest.mark.parametrize("form", FORMS)
def test_several_blocks(form):
    second = re.sub("(?i)Ferry Reeve", "Reeve 2", FORMS[form]).replace("31", "17")
    sheets = read(f"{FORMS[form]}\n{second}")
    assert [(each.name, each.keys["health"]) for each in sheets] == [("Ferry Reeve", 31), ("Reeve 2", 17)]


def test_the_answer_says_who_was_taken_as_a_hero(table):
    hero = BLOCK.replace("Rating\n9 31 12 4", "Rating Armor Penalty\n9 31 12 4 0").replace("Threat: Moderate", "")
    Path("reeve.txt").write_text(hero, "utf-8")
    assert table.json("add --from reeve.txt name=Odo")["taken_as_heroes"] == ["Odo"]
    assert "Ferry Reeve is taken as a hero, for having an Armor Penalty" in table.text("add --from reeve.txt")
    for name, typed, kind in (("Una", "kind=pc", "pc"), ("Ivo", "kind=npc", "npc"), ("Oar 1", "--count 2", "npc")):
        assert "taken_as_heroes" not in table.json(f"add --from reeve.txt name={name[:3]} {typed}")
        assert table.sheet(name, "kind") == kind


@pytest.mark.parametrize(
    ("listed", "stunts", "notes"),
    [
        (
            f"Taunt (1 SP) Duck (special, 3 SP; {'and so on ' * 30}), Jest",
            ("Taunt 1", "Duck 3", "Jest"),
            "Duck: special",
        ),
        ("Skirmish (1+ SP), Howl (see below)", ("Skirmish 1", "Howl"), "Howl: see below"),
        ("And Another Thing and Jest. Afloat, he pays 1 less.", ("And Another Thing", "Jest"), "Stunts: Afloat, he"),
        (f"Jest, {'far too long ' * 30}", ("Jest",), "Stunts: far too long"),
    ],
)
def test_a_remark_among_the_stunts_goes_into_the_notes(listed, stunts, notes):
    [sheet] = read(BLOCK.replace("Knock Prone, Mighty Blow (1 SP)", listed))
    assert (sheet.keys["stunts"], sheet.keys["notes"][: len(notes)]) == (stunts, notes)


@pytest.mark.parametrize(
    ("listed", "items", "kept"),
    [
        ("Two oars, a net, and twenty-five hooks", {"oars": 2, "net": 1, "hooks": 25}, ""),
        ("A Lamp, a dozen eels, 30sp, 1,200 copper", {"Lamp": 1, "eels": 12, "sp": 30, "copper": 1200}, ""),
        ("darts x6, nails (40), 3x candles, TWO KEYS", {"darts": 6, "nails": 40, "candles": 3, "Keys": 2}, ""),
        ("Three Rivers map, two-handed axe", {"Three Rivers map": 1, "two-handed axe": 1}, ""),
        ("fifty feet of rope, 10 foot pole", {"rope (50 feet)": 1, "pole (10 foot)": 1}, ""),
        ("2d6 pearls, 1.5 loaves", {}, "Equipment: 2d6 pearls\nEquipment: 1.5 loaves\n"),
    ],
)
def test_equipment_is_counted(listed, items, kept):
    [sheet] = read(BLOCK.replace("a lantern, boat hook and 20 arrows.", listed))
    assert (sheet.items, sheet.keys["notes"]) == (items, f"{kept}Threat: Moderate")


def test_a_talent_with_a_long_remark_is_still_placed():
    [sheet] = read(BLOCK.replace("(Novice)", f"({'never tires ' * 9})"))
    assert (sheet.keys["talents"][1], "Carousing (never tires" in sheet.keys["notes"]) == ("Carousing", True)


def test_a_weapon_group_of_another_book_is_kept_and_named():
    imported = read_characters(BLOCK.replace("and Polearms", "Spears"), GAME)
    assert imported.command.keys["trained"] == ("Bows", "Brawling", "Polearms")
    assert "Weapon Groups: Spears" in imported.command.keys["notes"]
    assert "Spears, which Blue Rose lacks: it is taken as Polearms" in imported.notices[-1]


def test_a_block_of_another_game_is_refused_for_its_abilities():
    cells = "Health 9 Speed 8 Defense 11 Armor 1 Communication 0 Constitution 1 Wading Cunning 2 Dexterity 1 Magic 0"
    with pytest.raises(Refusal, match=r"block 1 \(Heron\): Blue Rose has no ability called Cunning"):
        read("\n".join(f"Heron {cells} Perception 3 Seeing Strength -1 Willpower 0".split()))


def test_a_hero_has_five_figures_and_no_threat():
    hero = BLOCK.replace(FIGURES, "Speed Health Defense Armor Rating Armor Penalty\n6 (Flying 12, Swim 4) 31 12 5 –2")
    hero = hero.replace("Reeve\n", "Reeve\nLevel 3 Sea-folk Adept\n").replace(
        "Threat: Moderate",
        "Arcana: Cure and Ward\nLanguages: Aldin,\nLartyan\n\nShe was born on a barge, and has never left it.",
    )
    sheet, reeve = read(hero + BLOCK.replace("Ferry", "Old"))
    expected = {
        "kind": "pc", "level": 3, "class": "Adept", "race": "Sea-Folk", "speed": 6, "flying": 12, "armor": 5,
        "armor_penalty": 2, "arcana": ("Cure", "Ward"), "languages": "Aldin, Lartyan",
        "notes": "She was born on a barge, and has never left it.\nSpeed: Swim 4",
    }  # fmt: skip
    assert ({key: sheet.keys[key] for key in expected}, reeve.name) == (expected, "Old Reeve")


@pytest.mark.parametrize("between", ["\n", " "])
def test_attacks_and_damage_in_words(between):
    rows = [
        "Net +3 Special",
        "Dart Accuracy (Bows) 1d6+Perception",
        "Wail – see below",
        "Sting –1 1d3 plus venom",
        "Bite +2 1",
    ]
    [sheet] = read(BLOCK.replace(WEAPONS, between.join(["Weapon Attack Roll Damage", *rows])))
    assert sheet.keys["weapons"] == ("Dart: +4 1d6+1", "Sting: -1 1d3", "Bite: +2 1")
    assert sheet.keys["notes"] == "Net: +3 Special\nWail: - see below\nSting: plus venom\nThreat: Moderate"


def test_what_has_no_place_is_kept_and_named():
    text = BLOCK.replace("Threat", "Sure Footing: Never falls\nfrom a boat.\nThreat").replace(
        "Brawling, and", "Nets and"
    )
    imported = read_characters(text.replace("(Morale)", "(Stamina)"), GAME)
    assert "Willpower (Stamina)" in imported.command.keys["focuses"]
    assert "Sure Footing: Never falls from a boat." in imported.command.keys["notes"]
    assert imported.notices == ["Kept in notes, for Ferry Reeve: Sure Footing, Weapon Groups and Threat."]


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        ("9 31 12 4", "9 31 12", "3 numbers cannot be placed"),
        ("9 31 12 4", "9 31 12 4 212", "5 numbers cannot be placed"),
        ("9 31 12 4", "9 – 12 4", "Health is a dash"),
        ("9 31 12 4", "9, 12 flying 31 12 4", "other movement"),
        ("5 Strength\n", "", "lack Strength"),
        ("5 Strength", "Strength", "8 scores cannot be paired"),
        ("0 Dexterity\n4 Fighting", "0 4 Dexterity Fighting", "cannot be paired"),
        ("0 Dexterity", "0 Dexterity\nRiver Folk", "'River Folk' interrupts"),
        ("5 Strength", "5 Cunning", "no ability called Cunning"),
        (FIGURES, "", "no Speed"),
        (f"Abilities (Focuses)\n{BEFORE}", "", "lack Accuracy"),
        (WEAPONS, "Weapon Attack Roll Damage\nHook\nBow\n+7\n+4\n1d6\n2d6", "weapons cannot be read"),
    ],
)
def test_figures_that_cannot_be_placed_are_refused_by_name(was, now, cause):
    with pytest.raises(Refusal, match=rf"block 2 \(Ferry Reeve\): .*{cause}"):
        read(BLOCK.replace("Ferry", "Old") + BLOCK.replace(was, now))


def test_a_block_without_a_name_takes_the_one_typed():
    nameless = BLOCK.partition("\n")[2]
    assert read(nameless, name="Odo")[0].name == "Odo"
    with pytest.raises(Refusal, match="no name"):
        read(nameless)


@pytest.mark.parametrize("system", ["arc", "redwood"])
def test_other_games_refuse_a_block(system):
    with pytest.raises(Refusal, match="only in a Blue Rose campaign"):
        read_characters(BLOCK, games.load(system))


def test_a_spreadsheet_with_the_books_headings():
    [sheet] = read(
        "Name;Fighting;Focuses;Armor Rating;Favored Stunts;Attacks;Equipment;Notes;Threat\n"
        "Odo;3 (Heavy Blades);Healing +3, Riding;4;Skirmish and Disarm;Sword +5 2d6+2;rope (2);Limps;Minor\n"
    )
    assert (sheet.items, sheet.keys) == ({"rope": 2}, {
        "fighting": 3, "focuses": ("Heavy Blades", "Riding"), "improved_focuses": ("Healing",), "armor": 4,
        "kind": "npc",
        "stunts": ("Skirmish", "Disarm"), "weapons": ("Sword: +5 2d6+2",), "notes": "Limps\nThreat: Minor",
    })  # fmt: skip


def mangled(rng):
    words = re.findall(r"\s+|\w+|.", rng.choice(list(FORMS.values())))
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(words))
        words[at : at + rng.randint(0, 4)] = rng.choices(
            [*words, "٣", "9" * 5000, "\0", "-", "(", ":"], k=rng.randint(0, 3)
        )
    return "".join(words)


def test_a_mangled_block_is_read_or_refused():
    rng, outcomes = random.Random(1), set()
    for _ in range(300):
        try:
            outcomes.add(bool(read(mangled(rng))))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}
