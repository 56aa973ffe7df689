"""A seat keeps its hero's items, its share in the purse and its notes, and learns no secret by it."""

import shlex

import pytest
from rosebook.cli.serve.commands import CommandRequest, CommandRunner
from rosebook.cli.serve.regions import RegionRenderer
from rosebook.core import Refusal
from rosebook.core.rules.game import GAMES
from rosebook.core.seats.limits import UNEXPLAINED
from seat_lines import record_words

START = 'add Ann\nadd Bo\nadd Pedlar kind=npc\ngive Ann 2 potions, 30 gold, "Letter, unsigned"\ngive party 50 gold'


@pytest.mark.parametrize("system", GAMES)
def test_a_seat_uses_gives_pays_shares_and_writes_and_each_entry_names_it(new_table, serve, system):
    table = new_table(system)
    first, served = table.given(START) + 1, serve(table)
    for label, filled in (
        ("Use or pay", {"item": "potions", "count": "1"}),
        ("Give", {"item": "Letter, unsigned", "count": "1", "holder": "@3"}),
        ("Give", {"item": "gold", "count": "4", "holder": "@4", "why": "for a lamp"}),
        ("Add to the purse", {"item": "gold", "count": "6"}),
        ("Take from the purse", {"item": "gold", "count": "20"}),
        ("Write a note", {"text": "He keeps a secret", "about": "@4"}),
        ("Open a thread", {"text": "Who wrote the letter?"}),
    ):
        assert "entry" in (reply := served.move("Ann", label, **filled)), reply
    view = table.campaign.view()
    assert view.items()["holders"] == {
        "Ann": {"potions": 1, "gold": 40}, "Bo": {"Letter, unsigned": 1}, "Pedlar": {"gold": 4}, "party": {"gold": 36},
    }  # fmt: skip
    assert [table.json(f"show {n}")["seat"] for n in range(first, view.head + 1)] == ["Ann"] * 7
    assert "He keeps a secret" in table.text("about Pedlar --players")
    assert "Who wrote the letter?" in served.get("Bo").text
    assert served.move("Ann", "Use or pay", item="gold", count="41")["error"] == "Ann has only 40 gold, not 41."
    assert served.move("Ann", "Use or pay", item="gold", count="-1")["field"] == "count"
    assert served.move("Ann", "Use or pay", item="gold")["field"] == "count"


def test_a_seat_moves_nothing_that_is_not_its_own(new_table):
    table = new_table()
    head = table.given(f"{START}\ngive Bo rope\ngive Pedlar lamp\nadd Beggar kind=npc\nadd Mill kind=place")
    for line in (
        *("give Ann 5 gold", "give party 5 gold", "give Ann rope --from Bo", "give Ann lamp --from Pedlar"),
        *("give Bo 5 gold --from party", "spend Bo rope", "spend party 5 gold", "give Bo,Pedlar 1 gold --from Ann"),
        *("spend Ann 2d6 gold", "give Ann --from Pedlar", "give Ann --from Bo", "give party --from Pedlar"),
        *("give Ann --from Beggar", "give Ann lamp --from Beggar", "give Mill 1 gold --from Ann"),
    ):
        with pytest.raises(Refusal, match=r"own things|for the Narrator"):
            record_words(table.campaign, "@2", shlex.split(line))
    assert table.campaign.entries == head
    for line in ("give Ann --from party", "give Bo --from Ann"):
        record_words(table.campaign, "@2", shlex.split(line))
    assert table.campaign.view().items("Bo")["holders"]["Bo"]["gold"] == 80


def test_a_seat_writes_about_any_subject_that_the_players_know(new_table, serve):
    table = new_table()
    table.given(f"{START}\nadd 'Old Mill' kind=place\nnote 'A name on a letter' --about Corvane")
    served = serve(table)
    assert "Old Mill" in served.dialog("Ann", served.key("Ann", "Write a note"))
    served.move("Ann", "Write a note", text="We met [[Pedlar|him]] there", about=["mill", "Corvane"])
    for name in ("Old Mill", "Corvane", "Pedlar"):
        assert table.campaign.view(players=True).about(name)["notes"][-1]["text"] == "We met him there"
    for field, filled in (
        ("about", {"text": "Hm", "about": "Atlantis"}),
        *(("text", {"text": text}) for text in ("Off to [[Atlantis]]", "I %%do not%% agree", "[![[x]][Corvane]]")),
    ):
        assert served.move("Ann", "Write a note", **filled)["field"] == field


def test_a_seat_reads_its_bonds(table, served, new_table, serve):
    table.given('relationship form Kel Aria --intensity 2 --bond "She pulled me from the river"')
    assert "pulled me from the river" in RegionRenderer(table.campaign).regions("@3")["kit"]
    arc = new_table("arc")
    arc.given("add Ila\nadd Oren\nbond Ila Oren --major 1 --minor 2")
    assert "<b>Oren</b> <span>1 major, 2 minor" in RegionRenderer(arc.campaign).regions("@2")["kit"]


def all_that_a_seat_learns(table):
    """Each of its forms, and the answer to each of some moves."""
    campaign, renderer = table.campaign, RegionRenderer(table.campaign)
    keys = {move.label: move.key for panel in renderer.seats.panels("@2") for move in panel.moves}
    learnt = [renderer.dialog("@2", key, {}) for key in keys.values()]
    for label, filled in (
        *(("Use or pay", {"item": item, "count": "33"}) for item in ("gold", "cursed coin", "ruby")),
        *(("Give", {"item": "gold", "count": "1", "holder": who}) for who in ("Lurker", "Lur", "@8", "Pedlar")),
        *(("Take from the purse", {"item": item, "count": "60"}) for item in ("gold", "map")),
        *(("Write a note", {"text": "Hm", "about": who}) for who in ("Lurker", "@8", "Ped", "Lair", "Corvane", "Mask")),
        *(("Write a note", {"text": f"See [[{who}]]"}) for who in ("Lurker", "Lair|it", "Corvane", "Mask", "Pedlar")),
        ("Give", {"item": "gold", "count": "1", "holder": "Corvane"}),
    ):
        request = CommandRequest("id", move=keys[label], form={name: [text] for name, text in filled.items()})
        with campaign.batch(dry_run=True):
            reply = CommandRunner(campaign).execute("@2", request)
            learnt.append(campaign.view(players=True).entry(reply.entry).text if reply.entry else reply)
            known = campaign.view(players=True).about()["subjects"]
            learnt.append(
                [[note["text"] for note in campaign.view(players=True).about(it["name"])["notes"]] for it in known]
            )
    return learnt


@pytest.mark.parametrize("system", GAMES)
def test_a_seat_is_offered_and_told_the_same_with_secrets_as_without(new_table, system):
    plain, secretive = new_table(system), new_table(system)
    plain.given(f"{START}\nnote 'A name on a letter' --about Corvane")
    secretive.given(f"""{START}
        note 'A name on a letter' --about Corvane
        add Corvane kind=npc --secret
        set Pedlar aliases=Mask --secret
        add Lurker kind=npc --secret
        add Pedro kind=npc --secret
        give Ann 5 gold, "cursed coin" --secret
        give party 40 gold, map --secret
        note "It sleeps there" --about Lair --secret
    """)
    assert all_that_a_seat_learns(secretive) == all_that_a_seat_learns(plain)


def test_an_item_that_is_secretly_gone_is_refused_without_a_reason(new_table, serve):
    table = new_table()
    table.given(f"{START}\ngive Pedlar potions --from Ann --secret")
    reply = serve(table).move("Ann", "Use or pay", item="potions", count="1")
    assert reply == dict(zip(("error", "hint"), UNEXPLAINED, strict=True))
