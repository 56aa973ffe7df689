"""What the pages offer and say, asked for over HTTP as a page does."""

import html
import re

import pytest

ARCANA = """
    define arcanum Cure test=healing tn=11 fatigue_tn=11 heal=2d6
    define arcanum Flame test=int tn=5 damage=4
    define arcanum Light action=minor fatigue_tn=9
    set Kel arcana="Cure, Flame, Light"
"""


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def choices(page, name):
    return [html.unescape(each) for each in re.findall(f'name="{name}" value="[^"]*"[^>]*><span>([^<]*)', page)]


def form_of(served, seat, label):
    return served.dialog(seat, served.key(seat, label))


def region(served, page, name):
    served.get(page)
    return next(served.news(page))[name]


def test_amend_offers_the_stage_of_its_entry(table, served):
    table.given(
        "add Wolf kind=npc\ndamage Wolf 1\nsession end\nsession start\nadd Ghost kind=npc\nset Bandit name=Rogue"
    )
    assert choices(served.dialog("narrator", "amend 7"), "who")[3:] == ["Aria", "Kel", "Bandit", "Wolf"]
    reply = served.post("narrator", "command", served.form("amend 7", who="Bandit", amount="9") | {"head": 11}).json()
    assert (reply.get("entry"), table.sheet("Rogue", "health")) == (12, 21), reply


def test_a_reroll_that_may_turn_a_miss_into_a_hit_takes_the_damage_dice(table, served):
    table.given("attack Aria Bandit --dice 1,2,3")
    assert 'name="damage_dice"' in form_of(served, "Aria", "Reroll")
    assert served.move("Aria", "Reroll", dice="6 5 4", damage_dice="6 6") == {"entry": 7}
    assert table.sheet("Bandit", "health") == 16
    assert "Rosebook rolled" not in region(served, "Aria", "now")
    assert 'name="damage_dice"' not in form_of(served, "Aria", "Reroll")


def test_damage_that_rosebook_rolled_says_so_and_has_a_total_that_tells_no_armour(table, served):
    table.given("attack Aria Bandit --dice 1,2,3")
    served.move("Aria", "Reroll", dice="6 5 4")
    total = sum(table.campaign.view().entry(6).checks[-1].faces) + 2
    for page, name in (("Aria", "now"), ("players", "log")):
        assert f"That makes {total} damage, before the target’s defences. Rosebook rolled the damage." in words(
            region(served, page, name)
        )


@pytest.mark.parametrize("page", ["Kel", "narrator"])
def test_a_call_for_an_ability_is_answered_with_a_focus_in_it(table, served, page):
    table.given("call party perception --tn 13 --hide-tn")
    assert choices(served.dialog(page, "move @3 call 6"), "what") == ["No focus", "Seeing"]
    assert "no longer on offer" in served.submit(page, "move @3 call 6", what="Intelligence (Healing)")["error"]
    assert served.submit(page, "move @3 call 6", what="Perception (Seeing)", dice="2 3 4")["entry"] == 7
    assert [(it.total, it.tn, it.success) for it in table.campaign.view().entry(7).checks] == [(13, 13, True)]
    assert "Kel Success 13" in words(region(served, "players", "call"))


def test_stunts_come_by_their_tables_and_each_says_what_it_does(table, served):
    table.given("test Aria dex --dice 6,6,5")
    now = region(served, "Aria", "now")
    assert re.findall(r"<(h2|summary)>([^<]*stunt[^<]*)", now) == [
        ("h2", "5 stunt points: exploration"),
        ("summary", "Or roleplaying stunts"),
    ]
    table.given(f"{ARCANA}\nrelationship form Kel Aria --intensity 5\ncast Kel Flame Bandit --dice 6,6,6")
    table.given("attack Aria Bandit --dice 6,6,6 --damage-dice 1,1")
    pages = now + served.get("Aria").text + served.get("Kel").text
    stunts = re.findall(r"\|stunt\|[^>]*><span>([^<]*)</span>( <small>)?", pages)
    assert len({name for name, _ in stunts}) > 40
    assert [name for name, meaning in stunts if not meaning] == []


def test_a_talent_is_offered_only_where_it_adds_something(table, served):
    table.given("""
        define talent "Keen Eye" test=2 on=Perception offered=yes
        define talent Pinpoint damage=1d6 with=Bows offered=yes
        set Kel talents="Keen Eye, Pinpoint"
    """)
    offered = {
        move: re.findall(r'name="use" value="([^"]*)"', form_of(served, "Kel", move))
        for move in ("Perception", "Seeing", "Strength", "Bow", "Unarmed", "Fatigue test")
    }
    assert {move: it for move, it in offered.items() if it} == {
        "Perception": ["Keen Eye"],
        "Seeing": ["Keen Eye"],
        "Bow": ["Pinpoint"],
    }


def test_an_arcanum_says_why_its_fatigue_tn_has_risen_and_lists_its_caster_once(table, served):
    table.given(f"{ARCANA}\ncast Kel Cure Aria")
    form = form_of(served, "Kel", "Cure")
    assert "fatigue TN 12 (11, +1 for earlier casting)" in form
    assert choices(form, "targets") == ["Myself", "Aria", "Bandit"]
    assert choices(form_of(served, "Kel", "Defend"), "target") == ["Myself", "Aria", "Bandit"]


def test_a_seat_picks_several_targets(table, served, new_table, serve):
    table.given(f"{ARCANA}\nadd Wolf kind=npc health=9")
    assert served.move("Kel", "Flame", targets=["@4", "@10"], dice="4 5 6") == {"entry": 11}
    assert table.sheet("Wolf", "health") == 5
    assert "Bandit" in table.campaign.view().entry(11).text
    arc = new_table("arc")
    arc.given("add Ila blood=7 guts=7\nadd Crow --count 2 blood=3\nspell add Ila Ember")
    assert serve(arc).move("Ila", "Ember", target=["@3", "@3.2"]) == {"entry": 5}
    assert arc.campaign.asked(5).target == "@3,@3.2"


def test_a_seat_uses_an_arcanum_that_has_no_test_and_its_effect_and_fatigue_apply(table, served):
    table.given(ARCANA)
    table.given("define arcanum Light heal=2\ndamage Aria 5")
    assert served.move("Kel", "Light", targets="@2", fatigue_dice="1 1 2") == {"entry": 12}
    assert (table.sheet("Aria", "health"), table.sheet("Kel", "fatigue")) == (27, 1)
    assert "no test of its own" in table.refused("conviction spend Kel reroll")
    assert served.move("Kel", "Reroll the fatigue test", dice="6 6 5") == {"entry": 13}
    assert (table.sheet("Kel", "fatigue"), table.findings()) == (0, [])
    assert "not known how" in table.refused("cast Kel Light --dice 3,3,3")


def test_a_tn_of_1300_is_taken_for_a_slip(table, served):
    assert served.move("Aria", "Dexterity", tn="1300") == {
        "error": "No roll comes near a TN of 1300.",
        "hint": "Is that a slip?",
        "field": "tn",
    }
    call = {"cast": "party", "what": "Dexterity", "tn": "1300"}
    assert served.submit("narrator", "call", **call)["overrulable"]
    assert served.submit("narrator", "call", **call, overrule="A god asks")["entry"] == 6


def test_a_refusals_remedy_is_a_button_for_the_narrator_and_a_seats_own_move_for_it(table, served):
    reply = served.submit("narrator", "session start") | served.submit("narrator", "encounter end")
    assert (reply["remedy"]["label"], "hint" in reply) == ("Start encounter", False)
    table.given("set Kel weapons=crossbow\nencounter start Kel Bandit --total Kel=20 --total Bandit=1")
    table.given("attack Kel Bandit --dice 1,2,3\nnext\nnext")
    remedy = served.move("Kel", "Crossbow", target="@4")["remedy"]
    assert (remedy["label"], served.submit("Kel", remedy["key"])) == ("Reload", {"entry": 11})
    assert "remedy" not in served.move("Aria", "Heavy blade", target="@4")


def test_a_thread_is_closed_by_its_words_and_a_seal_says_what_it_is_for(table, served):
    table.given("thread open Find the ferryman\nthread open Pay the smith")
    form = served.post("narrator", "dialog", {"move": "thread close", "form": {"thread": ["6"]}}).json()["html"]
    assert choices(form, "thread") == ["Pay the smith", "Find the ferryman"]
    served.submit("narrator", "thread close", thread="6")
    assert "Find the ferryman" in choices(served.dialog("narrator", "amend 8"), "thread")
    said = " ".join(served.submit("narrator", "session end")["lines"])
    assert f"seal is {table.campaign.seal}. Post it to the group: with it, anyone can check" in said


@pytest.mark.parametrize("system", ["arc", "redwood"])
def test_a_game_without_stat_blocks_offers_what_it_can_read(new_table, serve, system):
    served = serve(new_table(system))
    form = served.dialog("narrator", "paste")
    assert "stat block" not in served.get("narrator").text + form + served.dialog("narrator", "menu")
    example = html.unescape(re.search(r'name="pasted"[^>]*placeholder="([^"]*)"', form)[1])
    assert served.submit("narrator", "paste", pasted=example)["entry"] == 2


def test_an_arc_conflict_needs_a_foe_too(new_table, serve):
    table = new_table("arc")
    table.given("add Ila blood=7\nadd Crow kind=npc blood=3")
    served = serve(table)
    assert served.submit("narrator", "conflict start", **{"plans:Ila": "-"})["field"] == "plans"
    assert served.submit("narrator", "conflict start", **{"plans:Ila": "-", "plans:Crow": "attack"})["entry"] == 4
