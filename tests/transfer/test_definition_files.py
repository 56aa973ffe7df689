from pathlib import Path

import pytest
from rosebook.core import Refusal

HEAL, SCOUT = 'test = "healing"\ntn = 11\nheal = "2d6+wil"\n', 'test = 1\non = ["Stealth", "Seeing"]\noffered = true\n'
SAME = {
    "tables.toml": f"[arcanum.Heal]\n{HEAL}[talent.Scouting]\n{SCOUT}",
    "plural.toml": f'title = "Ours"\n[[arcana]]\nname = "Heal"\n{HEAL}[[talents]]\nname = "Scouting"\n{SCOUT}',
    "fenced.toml": f"```toml\n[arcanum.Heal]\n{HEAL}[talent.Scouting]\n{SCOUT}```\n",
    "named.toml": f'[Heal]\nkind = "arcanum"\n{HEAL}[Scouting]\nkind = "talent"\n{SCOUT}',
    "list.json": '[{"kind": "arcanum", "name": "Heal", "test": "healing", "tn": "11", "heal": "2d6+wil"},'
    '{"type": "Talent", "name": "Scouting", "test": +1, "on": "Stealth, Seeing", "offered": "yes"}]',
    "no-break.toml": f"[arcanum.Heal]\n{HEAL}[talent.Scouting]\n{SCOUT}".replace(" =", "\N{NO-BREAK SPACE}="),
    "lax.json": '// Sam\'s list\n[{"kind": "arcanum", "name": "Heal", "test": "healing", "tn": 11, "heal": "2d6+wil",},'
    '/* "new"\n*/ {"kind": "talent", "name": "Scouting", "test": 1, "on": ["Stealth", "Seeing",],\n'
    '"offered": true, // for now\n},]',
    "rows.csv": "Kind;Name;Test;TN;Heal;On;Offered\narcanum;Heal;healing;11,00;2d6+wil;;\n"
    "talent;Scouting;+1;-;;Stealth, Seeing;TRUE\n",
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_gives_what_typing_gives(new_table, name):
    typed, read = new_table(), new_table()
    typed.given("""
        define arcanum Heal test=healing tn=11 heal=2d6+wil
        define talent Scouting test=1 on=Stealth,Seeing offered=yes
    """)
    Path(name).write_text(SAME[name], "utf-8")
    read.given(f"define --from {name}")
    assert read.campaign.asked(2).definitions == (typed.campaign.asked(2), typed.campaign.asked(3))


def test_the_kind_may_be_typed_and_a_name_chosen(new_table):
    table = new_table()
    Path("arcana.csv").write_text("name,test,tn\nHeal,healing,11\nGust,shaping,9\n")
    with pytest.raises(Refusal, match="row 2: What kind of thing is Heal"):
        table.given("define --from arcana.csv")
    table.given("define arcanum gust --from arcana.csv tn=10")
    assert (table.campaign.asked(2).name, table.campaign.asked(2).keys["tn"]) == ("Gust", 10)


def test_a_fault_is_named_with_its_row(new_table):
    Path("arcana.csv").write_text("kind,name,tn\narcanum,Heal,11\narcanum,Gust,high\n")
    with pytest.raises(Refusal, match=r"row 3: tn: .*'high'"):
        new_table().given("define --from arcana.csv")


def test_a_text_keeps_what_looks_like_a_comment(new_table):
    table = new_table()
    Path("lax.json").write_text('{"kind": "talent", "name": "Knack", "text": "a // b /* c */ [d,]",}')
    table.given("define --from lax.json")
    assert table.campaign.asked(2).keys["text"] == "a // b /* c */ [d,]"


def test_a_page_or_remark_joins_the_text(new_table):
    table = new_table()
    Path("talents.csv").write_text("Name,Speed,Text,Remarks,Page\nFleet,2,Fast.,checked,61\n")
    table.given("define talent --from talents.csv")
    assert table.campaign.asked(2).keys == {"speed": 2, "text": "Fast.\nRemarks: checked\nPage: 61"}
