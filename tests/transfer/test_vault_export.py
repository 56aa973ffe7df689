"""The Markdown export: its pages, its links, and what it replaces."""

import html
import os
import re
import shutil
import unicodedata
from importlib.resources import files as package_files
from pathlib import Path

import pytest
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES
from rosebook.events.common import Add, Note, OpenThread, Scene
from vaults import broken_links, files_in, front_matter, rendered, write_notes

EXPORT = "export --format markdown -o vault"
HARD_NAMES = [
    "CON", "nul.txt", "Com1", "Rene", "René", "../../up", "/root", "a/b", "a\\b", "a:b", "Room #4", "x^y", "[[Link]]",
    "a|b", "...", ".hidden", "Dots.", "Read.md", "Index", "session 1", "100%% sure", "<b>Bold</b>", '"Q": yes', "- no",
    "`tick`", "龍" * 200, "龍" * 199, "a\u202eb", "$x$",
]  # fmt: skip
HARD_TEXT = "# Not a heading\n\n<script>x</script> ![i](u) `[[code]]` *a* \\ &amp;\n- b\n1. c\n\n    d\n===\n```\n> e"


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("players", [False, True])
def test_a_demo_has_a_page_for_each_session_and_subject_and_every_link_resolves(new_table, system, players):
    table = new_table(system)
    table.text(["play", str(package_files("rosebook.cli") / GAMES[system] / "demo.txt")])
    said = table.json(EXPORT + (" --players" if players else ""))
    vault, view = files_in("vault"), table.campaign.view(players=players)
    assert vault == dict(table.campaign.vault(players=players))
    assert (sorted(said["files"]), said["entries"]) == (sorted(vault), len(view.lines()))
    assert broken_links(vault) == []
    heads = [front_matter(text) for text in vault.values()]
    assert [head["session"] for head in heads if "session" in head] == list(range(1, view.state.session + 1))
    subjects = {(head["name"], head["kind"]) for head in heads if head["kind"] not in ("session", "index")}
    assert subjects == {(each["name"], each["kind"]) for each in view.about()["subjects"]}
    logged = re.findall(r"(?m)^- #(\d+) ", "".join(vault.values()))
    assert sorted(map(int, logged)) == [each.entry for each in view.lines()]
    assert all(f"[[{Path(path).stem}" in vault["Index.md"] for path in vault if path != "Index.md")


def test_pages_link_what_the_story_joins(table):
    table.given("""
        add "Oda Fenn" kind=npc summary="Keeps the Eel" aliases=innkeeper
        scene Taproom
        note "Met [[innkeeper|her]] at the [[Eel]] %%she lies%%"
        thread open "Pay the bill" --about Oda --due 3
        give Oda 2 gold --from Aria --overrule so
    """)
    vault = dict(table.campaign.vault())
    oda, session = vault["NPCs/Oda Fenn.md"], vault["Sessions/Session 1.md"]
    assert front_matter(oda) == {
        "name": "Oda Fenn",
        "kind": "npc",
        "aliases": ["innkeeper"],
        "summary": "Keeps the Eel",
    }
    assert r"Met [[Oda Fenn|her]] at the [[Eel]] \%\%she lies\%\% *(#8, [[Session 1]])*" in oda
    assert "- Open, due on day 3: Pay the bill" in oda
    assert "- [[Session 1]]\n    - " in oda
    assert "[[Aria]] gives 2 gold to Oda Fenn" in oda
    assert (
        session.index("## Taproom") < session.index("## Log") < session.rindex("[[Aria]] gives 2 gold to [[Oda Fenn]]")
    )
    theirs = dict(table.campaign.vault(players=True))
    assert "Met her at the [[Eel]] *(#8" in theirs["Others/Eel.md"]
    assert "Met her" not in theirs["NPCs/Oda Fenn.md"]


def test_names_stay_text_and_each_has_a_file_that_any_system_can_hold(table):
    for name in HARD_NAMES:
        table.campaign.record(Add(name, {"kind": "place", "summary": name}))
        table.campaign.record(
            Note(f"At{'!' if '[[' in name else f'!{name}'}(x)"[:200].replace("%%", ""), (name,), new=True)
        )
    table.text(EXPORT)
    vault = files_in("vault")
    assert sorted(os.listdir()) == ["game.rosebook", "vault"]
    assert broken_links(vault) == []
    places = {path: text for path, text in vault.items() if path.startswith("Places/")}
    assert sorted(front_matter(text)["name"] for text in places.values()) == sorted(HARD_NAMES)
    stems = [unicodedata.normalize("NFD", Path(path).stem).casefold() for path in vault]
    assert len(set(stems)) == len(vault)
    for path, text in places.items():
        name = path.removeprefix("Places/")
        assert not re.search(r'(?i)[\\/:*?"<>|#^\[\]]|^\.|[. ]\.md$|\.md\.md|^(con|nul|com1)\.', name)
        assert len(name.encode()) < 150
        heading = re.search("<h1>(.*)</h1>", rendered(text))[1]
        assert html.unescape(heading) == front_matter(text)["name"].replace("\u202e", " ")
    for text in vault.values():
        assert not re.search(r"%%|!\[\[|\$x\$", text)
        assert not re.search("<(b|a|code)[ >]", rendered(text))


def test_a_text_stays_text_and_keeps_its_paragraphs(table):
    for command in (Note(HARD_TEXT, ("Kel",)), Note(HARD_TEXT), OpenThread(HARD_TEXT, ("Kel",)), Scene("<i>[[x]]</i>")):
        table.campaign.record(command)
    vault = dict(table.campaign.vault())
    assert broken_links(vault) == []
    for text in vault.values():
        assert set(re.findall(r"<(\w+)", page := rendered(text))) <= {"h1", "h2", "p", "ul", "li", "br", "em", "strong"}
        assert page.count("<h1>") == 1
    shown = html.unescape(rendered(vault["Heroes/Kel.md"]).partition("<h2>Notes</h2>\n")[2])
    assert shown.startswith(
        "<p># Not a heading</p>\n<p><script>x</script> ![i](u) `[[code]]` *a* \\ &amp;<br />\n- b<br />\n1. c</p>\n"
        "<p>d<br />\n===<br />\n```<br />\n> e <em>"
    )


def test_exporting_again_touches_only_its_own_unedited_pages(table):
    table.given("add Mill place\nadd Ford place\nadd Guild faction\nadd Weir place")
    write_notes("vault", {"Heroes/Aria.md": "Mine", "Ideas.md": "Mine", "Heroes/Kel.md": ""})
    assert table.json(EXPORT)["kept"] == ["Heroes/Aria.md", "Heroes/Kel.md"]
    for name in ("Places/Ford.md", "Places/Weir.md"):
        Path("vault", name).write_text(Path("vault", name).read_text("utf-8") + "More", "utf-8")
    shutil.copy("vault/Places/Mill.md", "vault/Places/Old copy.md")
    before, untouched = files_in("vault"), os.stat("vault/NPCs/Bandit.md").st_ino
    table.given("undo 7 8\nset Mill name=MILL\nnote Wet --about Weir")
    said, after = table.json(f"{EXPORT} --force"), files_in("vault")
    assert "Factions/Guild.md" in said["removed"]
    assert sorted(said["kept"]) == ["Heroes/Aria.md", "Heroes/Kel.md", "Places/Ford.md", "Places/Weir.md"]
    assert all(after[path] == before[path] for path in (*said["kept"], "Ideas.md", "Places/Old copy.md"))
    assert [front_matter(text)["name"] for path, text in after.items() if path.lower() == "places/mill.md"] == ["MILL"]
    assert not Path("vault/Factions").exists()
    assert os.stat("vault/NPCs/Bandit.md").st_ino == untouched
    assert "    Places/Weir.md\n" in table.text(EXPORT)


def test_one_folder_holds_one_export(new_table, table):
    table.campaign.backup("old.bak")
    table.given("note Later")
    table.text("export --format markdown -o vault/narrator")
    table.text("export --format markdown -o theirs --players")
    for line in (f"{EXPORT} --players", f"{EXPORT}/narrator --players --force"):
        assert "holds a complete export" in table.refused(line)
    assert "is the players' copy" in table.refused("export --format markdown -o theirs")
    assert "another campaign" in new_table("arc").refused(f"{EXPORT}/narrator")
    with Campaign.open("old.bak") as old, pytest.raises(Exception, match="goes up to entry 6"):
        old.export("markdown", "vault/narrator")
    inner = files_in("vault/narrator")
    assert table.json(EXPORT)["removed"] == []
    assert files_in("vault/narrator") == inner
    assert "is a file's name" in table.refused("export --format markdown -o story.md")


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_no_link_is_followed_and_secrets_are_as_private_as_the_campaign(table):
    table.path.chmod(0o600)
    table.text(EXPORT)
    assert os.stat("vault/Index.md").st_mode & 0o777 == 0o600
    os.rename("vault/Heroes/Kel.md", "outside.md")
    os.symlink("../../outside.md", "vault/Heroes/Kel.md")
    table.given("note Brave --about Kel")
    assert table.json(EXPORT)["kept"] == ["Heroes/Kel.md"]
    assert "Brave" not in Path("outside.md").read_text("utf-8")
    os.symlink("..", "vault/Places")
    assert "Places is a file or a link" in table.refused(EXPORT)


def test_an_export_that_is_stopped_loses_nothing(table, monkeypatch):
    table.given("add Mill place")
    table.text(EXPORT)
    table.given("set Mill name=Weir")
    before, replace = files_in("vault"), Path.replace

    def stop(draft, file):
        if file.name == "Weir.md":
            raise KeyboardInterrupt
        return replace(draft, file)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", stop), table.campaign.export("markdown", "vault")
    assert files_in("vault").keys() == before.keys()
    Path("vault/Places/.rosebook-page-0123").write_text("Half a page")
    assert table.json(EXPORT)["kept"] == []
    assert files_in("vault") == dict(table.campaign.vault())
