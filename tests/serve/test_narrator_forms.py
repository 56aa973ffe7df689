"""The Narrator's dialogs and what they record, without a browser."""

import html
import re
import uuid

import pytest
from rosebook.cli.framework.app import App
from rosebook.cli.framework.command_types import Recording
from rosebook.cli.framework.params import NUMBER, TEXT, argument, option, pairs
from rosebook.cli.prompt.demo import play
from rosebook.cli.serve.commands import CommandRequest, CommandRunner
from rosebook.cli.serve.forms.command_forms import CommandForm
from rosebook.cli.serve.forms.values import context_of
from rosebook.cli.serve.narrator.dialogs import dialog, form_for
from rosebook.cli.serve.regions import RegionRenderer
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES
from rosebook.events.common import Note

FLAG = re.compile(r"--[a-z]|`")


@pytest.fixture(params=GAMES)
def demo(request):
    play(App(), "demo.rosebook", request.param)
    with Campaign.open("demo.rosebook") as campaign:
        yield campaign


def send(campaign, key, head=None, **filled):
    runner = CommandRunner(campaign)
    form = {name.replace("__", ":"): [texts] if isinstance(texts, str) else texts for name, texts in filled.items()}
    return runner.execute("narrator", CommandRequest(uuid.uuid4().hex, move=key, form=form, head=head))


def as_opened(campaign, key):
    controls = form_for(campaign, campaign.view(), key, {}).controls()
    return {name: texts for control in controls for name, texts in control.shown.items() if texts}


def amend(table, n, **changes):
    filled = as_opened(table.campaign, f"amend {n}") | {name.replace("__", ":"): it for name, it in changes.items()}
    reply = send(table.campaign, f"amend {n}", table.campaign.entries, **{k: v for k, v in filled.items() if v})
    assert reply.entry, reply


def keys_in(page):
    return [html.unescape(key) for key in re.findall(r'data-open="([^"]*)"', page)]


def test_every_dialog_opens_and_no_word_of_it_or_of_its_answer_is_a_flag(demo):
    waiting = ["menu", *keys_in("".join(RegionRenderer(demo).regions("narrator").values()))]
    opened, view = {}, demo.view()
    while waiting:
        if (key := waiting.pop()) not in (*opened, "stats"):
            opened[key] = dialog(demo, view, key, {})
            waiting += keys_in(opened[key])
    assert len(opened) > 100
    for key, page in opened.items():
        assert not FLAG.search(re.sub(r"<[^>]*>", "", page)), key
        if "data-verb" in page:
            with demo.batch(dry_run=True):
                reply = send(demo, key, **as_opened(demo, key))
            assert not FLAG.search(" ".join((reply.error, reply.hint, *reply.lines))), (key, reply)


def test_an_amendment_that_is_left_as_it_opened_changes_nothing(demo):
    keys = keys_in(RegionRenderer(demo).narrator.entries(list(demo.view().log())))
    amendments = [key for key in keys if key.startswith("amend")]
    assert len(amendments) > 20
    for key in amendments:
        assert send(demo, key, **as_opened(demo, key)) == send(demo, key.replace("amend", "rejudge")), key


def test_any_control_of_an_amendment_may_be_changed_or_emptied_without_a_crash_or_a_flag(demo):
    entries = {type(entry.command): entry for entry in demo.view().log()}
    keys = keys_in(RegionRenderer(demo).narrator.entries(list(entries.values())))
    for key in (key for key in keys if key.startswith("amend")):
        filled = as_opened(demo, key)
        for name in filled:
            for texts in ([], ["2"]):
                reply = send(demo, key, **{each: it for each, it in (filled | {name: texts}).items() if it})
                assert reply.error or reply.lines, (key, name)
                assert not FLAG.search(" ".join((reply.error, reply.hint, *reply.lines))), (key, name, reply)


def test_amend_opens_with_the_entrys_values_and_keeps_the_dice_that_rosebook_rolled(table):
    n = table.given("test Aria stealth --tn 13 --mod 1")
    before = table.campaign.view().entry(n).checks[0]
    faces = ",".join(map(str, before.faces))
    expected = {"who": ["Aria"], "what": ["Dexterity (Stealth)"], "tn": ["13"], "dice": [faces], "mod": ["1"]}
    assert as_opened(table.campaign, f"amend {n}") == expected
    amend(table, n, tn="9", mod=[])
    after = table.campaign.view().entry(n).checks[0]
    assert (after.tn, after.total, after.faces, after.origin) == (9, before.total - 1, before.faces, before.origin)


def test_amend_changes_one_roll_of_several_and_adds_or_drops_a_key(table):
    n = table.given("test party dex --tn 12 --dice Aria=123 --dice Kel=456")
    amend(table, n, dice__Aria="665")
    assert [check.faces for check in table.campaign.view().entry(n).checks] == [(6, 6, 5), (4, 5, 6)]
    amend(table, 3, keys__health="24", keys__player="Sam")
    amend(table, 3, keys__armor=[])
    assert table.sheet("Kel", "max_health", "player", "armor", "weapons") == (24, "Sam", "none", ["bow"])


def test_editing_records_only_what_was_changed_in_the_form(table):
    filled = as_opened(table.campaign, "edit @2")
    table.given("damage Aria 8")
    assert send(table.campaign, "edit @2", **filled | {"keys:player": ["Sam"]}).entry
    assert table.sheet("Aria", "health", "player") == (22, "Sam")


def test_a_text_is_taken_as_it_is_unless_it_asks_for_secrecy(table):
    for text in ("--about Kel", "-2 to all tests", "x=y, 'quoted'\nand more"):
        assert table.campaign.asked(send(table.campaign, "note", text=text).entry).text == text
    assert "Tick “Secret”" in send(table.campaign, "note", text="He lies --secret").hint


def test_the_narrators_move_has_no_limit_of_a_seats(table):
    reply = send(table.campaign, "move @4", target="@2", mod="15", total="20", called_damage="9", secret="true")
    assert table.campaign.view().entry(reply.entry).secret
    assert table.sheet("Aria", "health") == 21


def test_a_cast_of_thousands_gives_a_bounded_page_with_the_fighters_on_it(table):
    table.given("".join(f"add Mob{letter} --count 500 health=5\n" for letter in "abcd") + "encounter start Aria Bandit")
    regions = RegionRenderer(table.campaign).regions
    for page in ("narrator", "players"):
        assert 'data-name="Bandit"' in regions(page)["sheets"].partition("Not in this fight")[0]
        assert regions(page)["sheets"].count("<article") == 62


def test_a_new_command_gets_its_form_from_its_definition(table):
    own = [
        argument("title", TEXT, nargs=-1),
        pairs(lambda _: ["text", "foes"]),
        option("--nights", NUMBER, "How many."),
    ]
    definition, filled = (
        Recording("plan", Note, "Plan a scene.", "plan", own),
        {"title": ["-x secret"], "keys:foes": ["a=b"]},
    )
    form = CommandForm(App(table.campaign), table.campaign.view(), "plan", filled | {"nights": ["2"]}, definition)
    shown = {name: texts for each in form.controls() if not each.seldom for name, texts in each.shown.items()}
    assert (form.title, shown) == ("Plan", filled | {"keys:text": [], "nights": ["2"]})
    fields, _ = definition.typed(context_of(form.app, definition, form.filled))
    assert fields == {"title": ("-x secret",), "keys": {"foes": "a=b"}, "nights": 2}
