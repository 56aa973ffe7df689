"""A printed sheet gives the results that Rosebook gives: each figure is read off the page, and then played."""

import html
import re

import pytest
from rosebook.cli.pages.paper import page


def printed(table, name):
    """The sheet's text, with a bar between cells and a line for each row or paragraph."""
    view = table.campaign.view()
    body = page(view, [view.character(name)]).partition("<article")[2].replace("\n", " ")
    text = re.sub(r"<[^>]*>", " ", re.sub(r"</t[dh]>", "|", re.sub(r"</(?:tr|p|div|h2)>", "\n", body)))
    lines = html.unescape(text).replace("−", "-").splitlines()
    return "\n".join(" ".join(line.split()).replace(" |", "|").replace("| ", "|") for line in lines)


def row(text, name):
    return re.search(rf"(?m)^{name}\|(.*)", text)[1].split("|")


def played(table, line):
    with table.campaign.batch(dry_run=True):
        return table.when(line)


@pytest.fixture
def oriel(table):
    table.given("""
        define talent Keen attack=1d4 damage=1d6 with="Light Blades"
        define talent Steady attack=1 damage=2 with=Bows
        define talent Soft test=1 on="Stealth, per"
        define talent Lucky test=2 offered=yes
        define arcanum Flame test="Dexterity (Crafting)" tn=hard fatigue_tn=easy
        rule tn-hard 14
        rule fatigue-step 2
        add Dummy kind=npc health=99 defense=1
        add Oriel acc=1 dex=3 fig=2 per=2 str=2 wil=3 corruption=1 armor=heavy arcana=Flame
        set Oriel talents=Keen,Steady,Soft,Lucky
        set Oriel focuses="Riding, Bows, Self-Discipline" improved_focuses=Seeing trained="Bows, Light Blades, Lances"
        set Oriel weapons="dagger, longbow, axe, lance, Lash: Dexterity (Whips) 1d6, Horn +4 1d6+1"
    """)
    return table


def test_blue_rose_tests(oriel):
    text, checked = printed(oriel, "Oriel"), []
    for score, ability, rest in re.findall(r"(?m)^([+-]?\d) ([A-Z]\w+)(.*)", text):
        bonuses = {"Tests": score} | dict(re.findall(r"([A-Z][\w-]+) ([+-]\d)", rest))
        for focus, bonus in bonuses.items():
            checked.append(what := ability if focus == "Tests" else focus)
            assert played(oriel, f"test Oriel {what} --dice 1,2,3")["total"] == 6 + int(bonus), what
    assert (len(checked), "Dexterity Tests -1, Riding +1, Stealth +0" in text) == (14, True)


@pytest.mark.parametrize("weapon", ["Dagger", "Longbow", "Axe", "Lance", "Lash", "Horn", "Unarmed"])
def test_blue_rose_attacks(oriel, weapon):
    def with_threes(figure):
        dice = sum(map(int, re.findall(r"(\d)d\d", figure)))
        return ["3"] * dice, 3 * dice + sum(map(int, re.findall(r"[+-]\d+\b", figure)))

    _, attack, damage, use, _ = row(printed(oriel, "Oriel"), weapon)
    (more, bonus), (faces, dealt) = with_threes(attack + (use if "on foot" in use else "")), with_threes(damage)
    dice = f"--dice {','.join(['4,5,6', *more])} --damage-dice {','.join(faces)}"
    result = played(oriel, f"attack Oriel Dummy --with {weapon} {dice}")
    assert (result["total"], result["damage"]) == (15 + bonus, dealt // 2 if "halved" in damage else dealt)


def test_blue_rose_arcana(oriel):
    for _ in range(2):
        text = printed(oriel, "Oriel")
        tested, tn, fatigue_tn, *_ = row(text, "Flame")
        result = oriel.when("cast Oriel Flame --dice 4,5,6 --fatigue-dice 4,5,6")
        assert (result["total"] - 15, result["tn"], result["fatigue_tn"]) == (
            int(tested[-2:]),
            int(tn),
            int(fatigue_tn),
        )
    assert (fatigue_tn, "Willpower (Self-Discipline) +4. Each tiring arcanum raises every fatigue TN by 2" in text) == (
        "11",
        True,
    )


def test_arc(new_table):
    table = new_table("arc")
    table.given("""
        add Ila creative=1 careful=3 concerted=2 weaponry=2 impose=1 blood=8 guts=6 damage_bonus=1
        add Witch kind=npc blood=30 guts=30 defense_bonus=1
    """)
    text = printed(table, "Ila")
    tracks = {skill: track for track, *skills in re.findall(r"to (\w+) with (\w+) or (\w+)", text) for skill in skills}
    assert len(tracks) == 4
    assert "off the TN. A success deals that TN + your Damage bonus" in text
    for skill, track in tracks.items():
        tns = dict(zip(row(text, "Skill")[1:4], map(int, row(text, skill)[1:4]), strict=True))
        assert {each: played(table, f"check Ila {skill} {each} --dice 6")["tn"] for each in tns} == tns
        before = table.sheet("Witch", track.lower())
        table.given(f"attack Ila Witch {skill} careful --dice 1,5")
        assert before - table.sheet("Witch", track.lower()) == tns["Careful"] - 1 + 1


def test_redwood(new_table):
    table = new_table("redwood")
    table.given("""
        add Puka grit=12 quick=10 wits=7 spirit=9 shine=8 skills="Sneaking 2" hp=10 stress_limit=3 weapon=d8
        add Bear kind=npc difficulty=4 grit=15 skills="Mauling 5" hp=40 armor=2
        add Elk kind=npc grit=15 hp=9
        usage add Torches d8
    """)
    for name in ("Puka", "Bear", "Elk"):
        tns = re.findall(r"(?m)^(Grit|Quick|Wits|Spirit|Shine) (\d+)", printed(table, name))
        assert (
            [str(played(table, f"test {name} {each} --dice 1")["tn"]) for each, _ in tns] == [tn for _, tn in tns] != []
        )
    assert "Grit 11 any skill adds 2" in printed(table, "Bear")
    assert played(table, "test Bear grit --skill Mauling --dice 1")["tn"] == 13

    text = printed(table, "Puka")
    assert "less armour. A critical one adds a die, and ignores armour." in text
    hits = (f"attack Puka Bear grit {dice}" for dice in ("--dice 11 --damage-dice 5", "--dice 12 --damage-dice 5,4"))
    assert [played(table, line)["damage"] for line in hits] == [5 - 2, 5 + 4]
    assert "Torches d8 → d6 → d4 → spent\nA roll of 2 or less shrinks one." in text
    assert [played(table, f"usage roll Torches --dice {face}")["sides"] for face in (2, 3)] == [6, 8]
    assert "when drained, so is any roll from 18 up" in text
    table.given("set Puka conditions=drained")
    assert "Spirit 9 with disadvantage" in printed(table, "Puka")
    assert [played(table, f"test Puka grit --dice {n}")["grade"] for n in (17, 18)] == ["failure", "critical-failure"]


@pytest.mark.parametrize("system", ["blue-rose", "arc", "redwood"])
def test_a_hero_has_the_purse_as_players_know_it(new_table, system):
    table = new_table(system)
    table.given("add Odo\ngive party 30 gold\ngive party 7 rubies --secret")
    view = table.campaign.view(players=True)
    sheet = page(view, [view.character("Odo")])
    assert ("gold&nbsp;×30" in sheet, "rubies" in sheet, re.search(r"[ {]columns:", sheet)) == (True, False, None)
