import random
import re

import pytest
from rosebook.cli.render.markdown import length, plain, split
from rosebook.core.rules.game import GAMES
from support import shell


def test_a_recap_tells_the_turning_points_and_not_the_rolls(table):
    table.given("""
        scene "The ford"
        note "The water is high."
        test Aria dex --tn 11 --dice 1,2,3
        note "The Bandit is her brother." --secret
        damage Kel 40
        heal Kel 5
        conviction spend Aria other
        conviction spend Aria other
        corruption add Aria
        damage Bandit 99
        damage Aria 5
        undo
    """)
    seal = table.when("session end")["seal"]
    table.given("damage Aria 1")
    assert table.text("recap").split("\n\n") == [
        "# Session 1",
        "*Test* · 2026-03-14",
        "With Aria and Kel.",
        "## The ford",
        "The water is high.",
        "- Kel is dying.\n- Kel is back on their feet.\n- Aria gains 1 point of corruption.\n- Bandit dies.",
        "## The heroes",
        "- **Aria**: Health 30, corruption 0 → 1, Conviction 4 → 2\n- **Kel**: Health 20 → 5, Conviction 3",
        f"Seal: `{seal}`\n",
    ]
    assert "(Secret) The Bandit is her brother." in table.text("recap --narrator")


def test_users_text_is_not_markdown(table):
    table.given("""note -- "- ![x](y) <b>@everyone</b> *z*"\nnote "12. twelve" """)
    recap = table.text("recap")
    assert r"\- !\[x\](y) \<b\>\@" + "\u200b" + r"everyone\</b\> \*z\*" in recap
    assert r"12\. twelve" in recap


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("Map: https://example.com/a_b_c?x=1&y=~2#top.", "Map: <https://example.com/a_b_c?x=1&y=~2#top>."),
        ("(https://example.com/Rose_(flower))", "(<https://example.com/Rose_(flower)>)"),
        ("[here](https://example.com/_a_)", r"\[here\](<https://example.com/_a_>)"),
        ("https://example.com/@everyone/@kel", "<https://example.com/%40everyone/@kel>"),
        ("https://example.com/a>**b**", r"<https://example.com/a>\>\*\*b\*\*"),
        ("<@&123456789012345678>", "\\<\\@\u200b\\&123456789012345678\\>"),
        ("1234) and 3.5", r"1234\) and 3.5"),
    ],
)
def test_an_address_stays_a_link_and_nothing_else_is_markup(typed, posted):
    assert plain(typed) == posted


@pytest.mark.parametrize("seed", range(30))
def test_no_part_is_too_long_or_loses_a_letter_or_frees_any_markup(seed):
    rng = random.Random(seed)
    bits = ["word", " ", " ", ". ", "- ", "1. ", "*", "\\", "🌹", "@everyone", "x" * 90, "https://example.com/_a_ "]
    text = "\n\n".join(plain("".join(rng.choices(bits, k=rng.randint(1, 60))) + "z") for _ in range(5))
    limit = rng.choice((10, 25, 80, 300))
    parts = split(text, limit)
    assert all(0 < length(part) <= limit for part in parts)
    assert re.sub(r"[\s\\<>]", "", "".join(parts)) == re.sub(r"[\s\\<>]", "", text)
    for part in parts:
        assert not re.search(r"[*_\\<@]|^-|^1\. ", re.sub(r"\\.|<https:[^\s>]*>", "e", part), re.MULTILINE), part


def test_a_recap_is_split_between_its_scenes(table):
    for scene in ("Ford", "Mill", "Tower"):
        table.given(f"scene {scene}\nnote '{'The water is high. ' * 50}'")
    recap = table.json("recap --split")
    assert [part.partition("\n")[0] for part in recap["parts"]] == ["# Session 1", "## Tower"]
    assert "\n\n".join(recap["parts"]) == recap["markdown"]
    assert "-------- Part 2 of 2 --------" in table.text("recap --split 2000")
    assert "10" in table.refused("recap --split 3")


def test_a_fight_names_its_sides_and_how_it_ended(table):
    table.given("""
        add Wolf --count 3 health=5
        add Marta kind=npc health=9
        encounter start Aria Wolf Marta
        attack Marta "Wolf 1" --dice 1,1,2 --overrule haste
        attack "Wolf 1" Aria --dice 1,1,2 --overrule haste
        damage "Wolf 1" 9
        damage "Wolf 2" 9
        encounter leave "Wolf 3"
        encounter end
    """)
    assert (
        "- Aria fights three Wolves, with Marta on their side.\n- Two Wolves die.\n- A Wolf leaves the fight.\n\n"
    ) in table.text("recap")


def test_levels_count_even_when_handed_out_after_the_session(table):
    table.given("set Aria level=7\nsession end")
    assert "- Aria reaches level 7." in table.text("recap")
    table.given("set Kel level=7\nsession start")
    assert "- Everyone reaches level 7." in table.text("recap --session 1")
    assert "level" not in table.text("recap")


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("arc", "Oren succeeds flawlessly at Arcana and Creative"),
        ("redwood", "Sorrel succeeds critically at Wits (Lore)."),
    ],
)
def test_a_critical_success_says_at_what(system, line):
    shell(f"demo --system {system}")
    assert line in shell("recap --session 1")[1]


def test_a_session_that_does_not_exist_is_refused(table):
    assert table.refused("recap --session 2") == "There is no session 2. The latest is session 1."


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("line", ["recap", "stats", "report", "report --narrator"])
def test_an_empty_campaign_and_each_demo_can_be_reviewed(system, line):
    for start in ("new", "demo"):
        assert shell(f"{start} {start}.rosebook --system {system}")[0] == 0
        status, out, err = shell(f"-c {start}.rosebook {line}")
        assert (status, err, bool(out)) == (0, "", True)


def test_a_report_never_replaces_a_campaign(table):
    assert "a campaign is never overwritten" in table.refused("report -o game.rosebook")
    assert "Cannot write nowhere/page.html" in table.refused("report -o nowhere/page.html")


def test_the_narrators_report_does_not_take_the_place_of_the_players(table):
    assert [table.json(line)["file"] for line in ("report", "report --narrator")] == ["game.html", "game-narrator.html"]
