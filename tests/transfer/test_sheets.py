from pathlib import Path

import pytest
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.core import Refusal

CSV = 'name,health,dex,str,focuses\nZoë,20,2,-1,"Stealth, Bows"\nWren,15,0,1,\n'
ZOE = '"health": 20, "dex": 2, "str": -1, "focuses": ["Stealth", "Bows"]'
ZOE_TOML = 'health = 20\ndex = +2\nstr = -1\nfocuses = ["Stealth", "Bows"]\n'
SAME = {
    "clean.csv": CSV,
    "bom.csv": CSV.encode("utf-8-sig"),
    "windows.csv": CSV.replace("\n", "\r\n").replace("-", "–").encode("cp1252"),
    "unicode.txt": CSV.replace(",", "\t").replace("\t Bows", ", Bows").encode("utf-16"),
    "semicolons.csv": "sep=;\nNAME; Health ;Dexterity;STR;Focuses;;\nZoë;20;+2;−1;stealth, bows;;\nWren;15.0;0;1;-;;\n",
    "decimals.csv": "name;health;dex;str;focuses\nZoë;20,00;+2,0;−1.00;Stealth, Bows\nWren;15,00;0,00;1,00;\n",
    "titled.csv": "The party, as of March\n,,,,\n" + CSV.replace("\n", "\n\n") + "# a comment\n,,,,\n",
    "list.json": f'[{{"name": "Zoë", {ZOE}}}, {{"Name": "Wren", "HP": "15", "str": +1, "focuses": null}}]',
    "named.json": f'{{"name": "Party", "characters": {{"Zoë": {{{ZOE}}}, "Wren": {{"health": 15, "str": 1}}}}}}',
    "list.toml": f'title = "Party"\n[[character]]\nname = "Zoë"\n{ZOE_TOML}'
    '[[character]]\nname = "Wren"\nhealth = 15\nstr = 1',
    "named.toml": f'["Zoë"]\n{ZOE_TOML.replace("-", "−")}[Wren]\nhealth = 15\n[Wren.abilities]\nstr = 1',
}
FAULTS = {
    "column.csv": ("Party\nname,helth\nZoë,3", "row 2, column 2: There is no key called 'helth'. Did you mean health"),
    "cell.csv": ("name,dex\n\nZoë,2\nWren,high", "row 4: dexterity: 'high' is not a whole number"),
    "fraction.csv": ("name;health\nZoë;2,50", "row 2: health: '2,50' is not a whole number"),
    "twice.csv": ("name,dex,dexterity\nZoë,2,3", "dexterity has two columns"),
    "unquoted.csv": ("name,focuses\nZoë,Stealth,Bows", "row 2: 'Bows', in column 3, is under no heading"),
    "open.csv": ('name,class\nZoë,"Adept\nWren,Expert\n', "row 2: Cannot read it"),
    "nameless.csv": ("name,dex\nZoë,1\n,2", "row 3: This character has no name"),
    "alike.csv": ("name\nZoë\nzoë", "row 3: zoë is in row 2 as well"),
    "taken.csv": ("name\nZoë\nAria", "row 3: There would be two characters called Aria"),
    "rules.csv": ("name,health,max_health\nZoë,1,2\nWren,9,5", "row 3: Health cannot be 9"),
    "sum.csv": ("name,health\nZoë,5\nTotal,5", "row 3: 'Total' may be"),
    "footnote.csv": ("name,health\nZoë,5\n\nSaved in March,", "row 4: 'Saved in March' may be"),
    "headless.csv": ("Zoë,5", "No row is a header"),
    "empty.json": ("[]", "holds no characters"),
    "many.csv": ("name\n" + "".join(f"N{n}\n" for n in range(1001)), "at most 1,000 characters"),
    "large.csv": ("name\n" + " " * 2_000_000, "too large"),
    "key.json": ('[{"name": "Zoë"}, {"name": "Wren", "luck": 1}]', "character #2: There is no key called 'luck'"),
    "twice.json": ('{"name": "Zoë", "dex": 1, "dex": 2}', "'dex' is given twice"),
    "syntax.toml": ('name = "Zoë"\ndex = ', "not valid TOML"),
    "deep.json": ("[" * 100_000, "nested too deeply"),
    "deep.toml": ("a." * 100_000 + "a = 1", "nested too deeply"),
}


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


@pytest.mark.parametrize("name", SAME)
def test_a_file_gives_the_characters_that_typing_would(new_table, name):
    typed, read = new_table(), new_table()
    typed.given('add Zoë health=20 dex=2 str=-1 focuses="Stealth, Bows"\nadd Wren health=15 str=1')
    assert read.json(f"add --from {saved(name, SAME[name])}")["entry"] == 2
    assert read.status() == typed.status()


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_with_its_place_and_nobody_is_added(table, name):
    error = table.refused(f"add --from {saved(name, FAULTS[name][0])}")
    assert name in error
    assert FAULTS[name][1] in error


def test_one_character_is_an_ordinary_add_that_can_be_amended(table):
    saved("zoe.toml", f'name = "Zoë"\n{ZOE_TOML}')
    table.given("add --from zoe.toml\namend 6 health=25")
    assert table.sheet("Zoë", "health", "kind") == (25, "pc")


def test_a_bestiary_is_added_whole_or_by_name(table):
    saved("beasts.csv", "name,count,health\nWolf,2,12\nBear,,40\n")
    assert table.when("add --from beasts.csv kind=npc")["added"] == ["Wolf 1", "Wolf 2", "Bear"]
    assert table.when("add wo --from beasts.csv --count 1 health=5")["added"] == ["Wolf 3"]
    assert (table.sheet("Bear", "kind"), table.sheet("w3", "health")) == ("npc", 5)


@pytest.mark.parametrize("line", ["add --from a.csv", "insert 3 add --from a.csv", "amend 2 --from a.csv"])
def test_an_app_without_files_reads_none(table, line):
    saved("a.csv", CSV)
    with pytest.raises(Refusal, match="Files cannot be read"):
        root.run(App(table.campaign, files=False), line.split())


@pytest.mark.parametrize("line", ["add Rat x3 health=4", "add Rat health=4 ×3", "add 3 Rats health=4"])
def test_a_count_beside_the_name(table, line):
    table.given(line)
    assert [each.name for each in table.campaign.view().state.characters.values()][3:] == ["Rat 1", "Rat 2", "Rat 3"]


@pytest.mark.parametrize("system", ["blue-rose", "arc", "redwood"])
def test_texts_are_open_only_on_a_hero(new_table, system):
    table = new_table(system)
    table.given('add Ila race=Human goals=Home\nadd Spy kind=npc notes=Traitor\nset Ila goals="" notes=Tall')
    state = table.campaign.view().state
    ila, spy = map(state.sheet, state.characters.values())
    assert (ila["race"], ila["goals"], ila["notes"], spy["notes"]) == ("Human", "", "Tall", "Traitor")
    assert "Traitor" not in repr(table.campaign.view(players=True).status())
    assert not table.campaign.undo(4).ripples
