"""`note --from` and `note -`: what files become, what the players get of them, and reading them again."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from rosebook.core import Campaign
from rosebook.core.rules.game import GAMES
from rosebook.core.transfer.vault import note_files
from rosebook.events.base import LONGEST_TEXT
from vaults import broken_links, files_in, rendered, write_notes

ODA = "---\naliases: [Innkeeper, Old Eel]\ntags: npc\n---\n"
ODA += "# Oda\n\nKeeps **the** [[eel]].\n\nOwes [[Corvane|a lord]]. %%Spy%%\n"
JOURNAL = {
    "People/Oda Fenn.md": ODA,
    "People/Corvane.md": "---\naliases: Masked Man\n---\nPale.",
    "Places/Eel.md": "An inn by the [[Ford]].",
    "Sessions/First night.MD": "[[Kel]] met the [[Innkeeper]] and a [[Masked Man]].",
    ".obsidian/x.md": "No note",
    ".trash/Gone.md": "No note",
    "Places/._Eel.md": b"\0\5\x16\7",
    "map.png": b"\x89PNG",
}
READ = "note --from journal"


@pytest.fixture
def journal():
    write_notes("journal", JOURNAL)


def counts(table, line=READ):
    read = table.when(line)
    return read["added"], read["changed"], read["unchanged"]


def notes(table, name, flag=""):
    return [each["text"] for each in table.json(f"about '{name}' {flag}")["notes"]]


def subjects(table, flag=""):
    return {each["name"] for each in table.json(f"about {flag}")["subjects"]} - {"Aria", "Kel", "Bandit"}


def all_for_players(table):
    lines = ["log --all", "log --as-played", "about", "recap", "status --all"]
    lines += [f"about '{name}'" for name in sorted(subjects(table, "--players"))]
    said = [
        table.text(f"{line} {'' if line == 'recap' else '--players'} {form}")
        for line in lines
        for form in ("", "--json")
    ]
    said += map("\n".join, table.campaign.vault(players=True))
    return re.sub(r"\b[0-9a-f]{12,}\b", "", "\n".join(said))


@pytest.mark.parametrize("system", GAMES)
def test_each_file_is_a_secret_note_about_its_subject_and_one_undo_takes_them_back(new_table, journal, system):
    table = new_table(system)
    table.given("add Kel\nadd corvane kind=npc")
    before = table.campaign.state().copy()
    assert counts(table) == (4, 0, 0)
    known = table.json("about innkeeper")
    assert (known["subject"], known["aliases"]) == ("Oda Fenn", ["Innkeeper", "Old Eel"])
    assert known["notes"][0]["text"] == "# Oda\n\nKeeps **the** eel.\n\nOwes a lord. %%Spy%%"
    assert table.json("about Masked Man")["subject"] == "corvane"
    assert subjects(table) == {"corvane", "Oda Fenn", "Eel", "Ford", "First night"}
    assert len(table.json("search 'Oda Fenn'")["entries"]) == 2
    assert (subjects(table, "--players"), len(table.json("log --all --players")["entries"])) == ({"corvane"}, 3)
    assert (table.findings(), table.campaign.verify().faults) == ([], [])
    table.given("undo")
    assert table.campaign.state() == before
    assert counts(table) == (4, 0, 0)


def test_the_answer_says_what_happened(table, journal):
    assert table.text(READ) == "#10 (secret) Read 4 files from journal: 4 added.\n  `rosebook undo` takes it back.\n"
    assert table.text(READ) == "Read 4 files from journal: 4 unchanged. Nothing was recorded.\n"
    assert "Revealed: Eel." in table.text(f"{READ}/Places --open")
    write_notes("journal", {"Places/Eel.md": "Burnt."})
    assert "1 changed, 3 unchanged.\n  Changed, and so secret again: Eel." in table.text(READ)
    assert "Eel" not in subjects(table, "--players")
    table.given("undo")
    assert notes(table, "Eel", "--players") == ["An inn by the Ford."]


def test_a_note_that_is_opened_shows_no_earlier_wording(table):
    for text, flag in (("xyzzy", ""), ("xyzzy again", ""), ("An inn", "--open")):
        write_notes("journal", {"Eel.md": text})
        table.text(f"{READ} {flag}")
    assert notes(table, "Eel", "--players") == ["An inn"]
    assert "xyzzy" not in all_for_players(table)


@pytest.mark.parametrize("flags", [["--open"], ["", "--open"]])
def test_vaults_that_differ_only_in_secrets_look_the_same_to_players(new_table, flags):
    seen = []
    for alias, target, comment in (("Masked Man", "Kel", " %%[[Lair]] xyzzy%%"), ("Xyzzy", "Xyzzar Hall", "")):
        table = new_table()
        table.given(f"add Kel\nadd Oda kind=npc\nadd Spy kind=npc aliases='{alias} 2' --secret\nsession start")
        write_notes(table.path.stem, {
            f"{alias}/Corvane.md": f"---\naliases: [{alias}]\nrole: {target}\n---\nPale!{comment}",
            f"{alias}/Oda.md": f"---\naliases:\n  - {target} 3\n---\nSaw [[{alias}/corvane]] and [[{target}|a man]].",
            f"{alias}/Spy.md": f"A [[Masked Man]], a [[Masked Man 2]] and [[Kel#{alias}]]. ![[{target}]]",
        })  # fmt: skip
        for flag in flags:
            table.text(f"note --from {table.path.stem} {flag}")
        seen.append(all_for_players(table))
        assert notes(table, "Corvane", "--players") == ["Pale!", "Saw corvane and a man."]
        assert table.json("about Spy")["kind"] == "npc"
        assert table.json(f"about '{alias}'")["subject"] == "Corvane"
    assert seen[0] == seen[1]
    assert not re.search("(?i)xyzz|lair", seen[0] + seen[1])


def test_an_open_file_that_is_named_for_a_disguise_does_not_unmask_it(table):
    table.given("set Bandit aliases=Stranger --secret")
    write_notes("journal", {"Stranger.md": "Tall."})
    assert "`set Stranger same_as=Bandit --secret`" in table.text(f"{READ} --open")
    assert (notes(table, "Bandit", "--players"), notes(table, "Stranger", "--players")) == ([], ["Tall."])


def move(table):
    os.rename("journal", "moved")
    return "moved"


def copy(table):
    return shutil.copytree("journal", "copied")


def merge(table):
    with Campaign.open("spare.bak") as other:
        other.read_notes(shutil.copytree("journal", "theirs"))
    shutil.rmtree("theirs")
    table.campaign.merge("spare.bak")


def amend_and_undo(table):
    write_notes("journal", {"People/Oda Fenn.md": "Draft"})
    table.given(f"{READ}\nundo")
    write_notes("journal", JOURNAL)


@pytest.mark.parametrize(
    "between",
    [move, copy, merge, amend_and_undo, "set Oda name=Marsh", "set Oda same_as=Bandit", "add 'Dame Oda Fenn' kind=npc",
     "amend 7 note Mine --about Oda\nset Oda aliases=Innkeeper", "undo\nredo"],
)  # fmt: skip
def test_reading_again_adds_nothing_twice(table, journal, between):
    table.campaign.backup("spare.bak")
    table.text(READ)
    folder = (between(table) if callable(between) else table.given(between) and None) or "journal"
    seal, name = table.campaign.seal, table.json("about Oda Fenn")["subject"]
    assert counts(table, f"note --from {folder}") == (0, 0, 4)
    assert counts(table, f"note --from '{folder}/People/Oda Fenn.md'") == (0, 0, 1)
    assert table.campaign.seal == seal
    write_notes(folder, {"People/Oda Fenn.md": "---\naliases: [Innkeeper]\n---\nRetired."})
    assert counts(table, f"note --from {folder}") == (0, 1, 3)
    assert [text for text in notes(table, name) if "Kel met" not in text] == ["Retired."]
    assert (table.findings(), table.campaign.verify().faults) == ([], [])


def test_two_folders_may_hold_notes_of_one_name(table):
    write_notes("journal", {"Birds/Raven.md": "Black", "Ships/raven.md": "Swift", "Inns/Raven.md": "Warm"})
    assert [counts(table, f"{READ}/{folder}") for folder in ("Birds", "Ships")] == [(1, 0, 0)] * 2
    write_notes(move(table), {"Ships/raven.md": "Sunk"})
    assert counts(table, "note --from moved/Inns") == (1, 0, 0)
    assert counts(table, "note --from moved") == (0, 1, 2)
    assert notes(table, "Raven") == ["Black", "Sunk", "Warm"]


def test_a_renamed_file_takes_its_note_along(table, journal):
    table.text(READ)
    os.rename("journal/People/Corvane.md", "journal/Bandit.md")
    assert counts(table) == (0, 1, 3)
    assert notes(table, "Masked Man")[0] == notes(table, "Bandit")[0] == "Pale."


def test_a_changed_file_may_name_those_who_came_later_and_drop_those_whom_play_uses(table, journal):
    table.given(f"{READ}\ngive Ford rope\nadd Tam kind=npc aliases=ferryman")
    write_notes("journal", {"Places/Eel.md": "The [[ferryman]] drinks here."})
    assert counts(table, f"{READ} --open") == (0, 1, 3)
    assert notes(table, "Tam") == notes(table, "Tam", "--players") == ["The ferryman drinks here."]
    assert (table.json("about Ford")["items"], table.findings()) == ({"rope": 1}, [])


def test_a_long_file_becomes_several_notes_and_no_cut_opens_a_secret(table):
    paragraphs = [f"Day {n}: we met [[Xyzzy|a stranger]].{' On and on.' * 40}" for n in range(100)]
    text = "\n\n".join((*paragraphs[:40], f"%%{'xyzzy % ' * 4000}%%", *paragraphs[40:], "w" * 30_000))
    write_notes("journal", {"Diary.md": text})
    assert counts(table, f"{READ} --open") == (1, 0, 0)
    parts = notes(table, "Diary", "--players")
    assert max(map(len, parts)) <= LONGEST_TEXT
    assert "".join(parts).count("w" * 100) == 300
    days = [each for part in parts for each in part.split("\n\n") if each.startswith("Day")]
    assert days == [each.replace("[[Xyzzy|a stranger]]", "a stranger") for each in paragraphs]
    assert "xyzzy" not in all_for_players(table).lower()
    write_notes("journal", {"Diary.md": "Lost."})
    assert counts(table) == (0, 1, 0)
    assert (notes(table, "Diary"), "stranger" in all_for_players(table)) == (["Lost."], False)
    table.given("undo")
    assert notes(table, "Diary", "--players") == parts
    table.given("redo")
    assert (notes(table, "Diary"), counts(table)) == (["Lost."], (0, 0, 1))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace(" ", "\xa0").replace("\n", " \r\n"),
        lambda text: "\n" + text.replace("---\n", "--- \n") + "\n\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(table, saved):
    text = ODA.replace("Keeps", "Zoë keeps")
    write_notes("journal", {"Oda.md": text})
    table.text(READ)
    write_notes("journal", {"Oda.md": saved(text)})
    assert counts(table) == (0, 0, 1)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("front", "aliases", "fault"),
    [
        ("aliases: [no, 007, ~, 'a, b', oda, '@x']\n---", ["no", "007", "a, b", "x"], ""),
        ("Alias: Eel\nrun: !!python/name:os.getcwd\n...", ["Eel"], ""),
        ("aliases:\n---", [], ""),
        ("---", [], ""),
        (f"{BOMB}aliases: *a0\n---", ["x"], ""),
        (f"{BOMB}aliases: *a30\n---", [], "not a list"),
        ("aliases: {{title}} x\n---", [], "not valid YAML"),
        (f"aliases: {'[' * 5000}\n---", [], "not valid YAML"),
        (f"aliases: x\nlong: {'y' * 20_000}\n---", [], "longer than"),
        ("aliases: [x]\n", [], "never closed"),
    ],
    ids=range(10),
)
def test_only_aliases_are_taken_from_front_matter_and_a_bad_one_is_named(table, front, aliases, fault):
    write_notes("journal", {"Oda.md": f"---\n{front}\nBody"})
    notices = [each for each in table.json(f"{READ} --open").get("notices", []) if "only aliases" not in each]
    assert (table.json("about Oda")["aliases"], notes(table, "Oda")) == (aliases, ["Body"])
    assert [fault in each and "Oda.md" in each for each in notices] == [True] * bool(fault)


def test_any_name_of_a_file_or_a_link_makes_a_subject_or_none(table):
    named = {"@4": "4", "~Tam": "Tam", "Rene": "Rene", "Rene\u0301": "René", "St. Ives": "St. Ives", "___": "Untitled",
             "A, B": "A, B", "Party": "Party", "Ar": "Ar", "n" * 210: "n" * 200}  # fmt: skip
    write_notes("journal", {f"{stem}.md": "" for stem in named} | {"Ar.md": f"[[../../@Up]] [[-]] [[{'n' * 300}]]"})
    assert counts(table) == (len(named), 0, 0)
    assert subjects(table) == {*named.values(), "Up"}
    assert broken_links(dict(table.campaign.vault())) == []
    table.given("give party 2 gold")
    assert table.status()["purse"] == {"gold": 2}


def test_an_alias_that_two_files_share_leads_to_neither(table):
    write_notes("journal", {f"{name}.md": "---\naliases: Captain\n---\nSails." for name in ("Tam", "Ula")})
    write_notes("journal", {"Log.md": "The [[Captain]] lied."})
    table.text(READ)
    assert [notes(table, name) for name in ("Tam", "Ula", "Captain")] == [["Sails."], ["Sails."], ["The Captain lied."]]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"\x89PNG\r\n\x1a\n\0\0\x81\x8d", "not a text"), (b"x" * 2001, "too large")]
)
def test_a_file_that_cannot_be_read_is_named_and_nothing_is_recorded(table, journal, monkeypatch, content, cause):
    monkeypatch.setattr(note_files, "MOST_BYTES", 2000)
    write_notes("journal", {"Places/Zed.md": content})
    assert re.search(f"Zed.md is {cause}", table.refused(READ))


@pytest.mark.skipif(os.name == "nt", reason="links")
def test_links_in_a_folder_are_named_and_not_followed(table, journal):
    write_notes("outside", {"Private.md": "x"})
    for name, target in (("Loop", "."), ("Out", "../outside"), ("Private.md", "../outside/Private.md")):
        os.symlink(target, f"journal/{name}")
    said = table.json(READ)
    assert (said["added"], said["notices"][0].count("journal")) == (4, 3)
    os.symlink("Self.md", "journal/Self.md")
    assert "Self.md" in table.refused(READ)


def test_an_export_and_a_journal_share_one_vault(table, journal):
    table.text(f"{READ} --open")
    table.text("export --format markdown -o journal")
    assert (counts(table), table.when(READ)["passed_over"]) == ((0, 0, 4), 11)
    page = rendered(files_in("journal/Others")["Oda Fenn.md"])
    assert (
        "<h3>Oda</h3>\n<p>Keeps <strong>the</strong> [[Eel|eel]].</p>\n<p>Owes [[Corvane|a lord]]. %%Spy%%</p>" in page
    )
    with open("journal/Heroes/Aria.md", "a") as file:
        file.write("Left-handed.")
    assert counts(table) == (1, 0, 4)
    assert re.fullmatch(r"# Aria[^<]*Left-handed.", notes(table, "Aria")[0])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("note Hello --from journal", "not both"),
        (f"{READ} --about Kel", "no --about"),
        ("note x --open", "goes with"),
        (f"{READ} --open --secret", "not both"),
        ("note --from nowhere", "Cannot read nowhere"),
        ("note", "Missing"),
        ("note --from empty", "no Markdown"),
        (f"insert 3 {READ}", "the past"),
        ("play --after 3 script.txt", "the past"),
    ],
)
def test_a_line_that_cannot_be_carried_out_is_refused(table, journal, line, cause):
    os.mkdir("empty")
    Path("script.txt").write_text(READ)
    assert cause in table.refused(line)


def test_a_script_reads_the_folder_beside_it(table):
    write_notes("prep", {"script.txt": f"{READ}\nset Eel summary=Wet\n", "journal/Eel.md": "An inn"})
    table.text("play --dry-run prep/script.txt")
    assert subjects(table) == set()
    table.text("play prep/script.txt")
    assert table.campaign.read_notes("prep/journal").unchanged == 1


def test_a_note_may_come_from_standard_input(table):
    program = [sys.executable, "-c", "from rosebook.cli.main import main; main()"]
    subprocess.run([*program, "note", "-", "--about", "Kel"], input=ODA.encode("utf-16"), check=True)
    assert notes(table, "Kel", "--players") == ["# Oda\n\nKeeps **the** eel.\n\nOwes a lord."]


def test_a_link_to_a_new_name_leads_to_its_subject_from_before_the_rename(table, journal):
    table.given(f"{READ}\nset Ford name=Weir")
    write_notes("journal", {"People/Corvane.md": "Swims in the [[Weir]]."})
    table.text(READ)
    assert notes(table, "Weir") == ["Swims in the Weir.", "An inn by the Ford."]
    assert "Weir" not in subjects(table, "--at 10")


def test_a_note_keeps_its_tables_and_callouts_in_an_export_and_nothing_that_could_run(table):
    text = "> [!tip] <b>x</b>\n\n| Who |\n|---|\n| [[Kel\\|he]] |\n\n~~~\n[[y]] [z](http://a.test) \\[[w]] \\<i>"
    write_notes("journal", {"Eel.md": text})
    table.text(READ)
    vault = dict(table.campaign.vault())
    page = rendered(vault["Others/Eel.md"])
    assert ("> [!tip] " in vault["Others/Eel.md"], "<td>[[Kel|he]]</td>" in page) == (True, True)
    assert (re.findall("<(?:a|b|i|code)[ >]", page), broken_links(vault)) == ([], [])


def test_a_namesake_in_another_folder_replaces_no_note(table):
    write_notes("GM", {"Bob.md": "The killer, as nobody knows"})
    write_notes("Players", {"Bob.md": "He bakes"})
    table.given("note --from GM")
    os.rename("GM", "Archive")
    assert counts(table, "note --from Players") == (1, 0, 0)
    assert notes(table, "Bob") == ["The killer, as nobody knows", "He bakes"]


def test_what_is_marked_secret_is_not_opened(table):
    write_notes("journal", {"Oda.md": "Inn %%spy%%\n\n> [!gm] Drowned him", "Plot.md": "---\nsecret: true\n---\nDoom"})
    table.given(f"{READ} --open\nexport --format markdown -o journal/out")
    page = Path("journal/out/Others/Oda.md")
    page.write_text(page.read_text("utf-8") + "A scar.", "utf-8")
    assert counts(table, f"{READ} --open") == (0, 0, 1)
    assert not re.search("spy|Drowned|Plot|Doom", all_for_players(table))
    assert counts(table) == (2, 0, 1)


def test_a_reading_says_what_it_did_not_keep_and_which_subjects_may_be_one(table):
    files = {"A/Raven.md": "A thief", "B/Raven.md": "A ship", "Kel Storm.md": "---\naliases: Kel\nstatus: dead\n---\n"}
    write_notes("journal", files)
    said = "\n".join(table.campaign.read_notes("journal").notices)
    assert all(each in said for each in ("not status", "one subject: Raven", 'set "Kel Storm" same_as=Kel'))
    table.given("note Hello --about 'Kel Storm'")
    Path("journal/A/Raven.md").write_text("A burglar")
    write_notes("journal", {"Kel Storm.md": "Tall"})
    assert "Changed: Raven and Kel Storm" in table.text(READ).replace("Kel Storm and Raven", "Raven and Kel Storm")
    os.rename("journal/Kel Storm.md", "journal/Kel Gale.md")
    assert 'set "Kel Storm" same_as="Kel Gale"' in table.campaign.read_notes("journal").notices[-1]


def test_a_note_that_only_links_to_someone_says_whom_it_is_about(table):
    write_notes("journal", {"Brann.md": "An old sailor, who owes [[Oda]]", "Oda.md": "- [ ] Ask her"})
    table.given(READ)
    assert "Of Brann: An old sailor" in table.text("about Oda")
    page = dict(table.campaign.vault())["Others/Oda.md"]
    assert page.index("- [ ] Ask her") < page.index("Of [[Brann]]: ")


def test_a_file_named_party_leaves_the_word_to_the_heroes(table):
    write_notes("journal", {"Party.md": "Four friends"})
    table.given(f"{READ}\nset party health=7\nset Party summary=Us")
    assert (table.sheet("Aria", "health"), table.json("about Party")["summary"]) == (7, "Us")
    table.given("set Party notes=Ours")
    assert table.json("about Party")["texts"] == {"notes": "Ours"}


def test_a_file_stays_secret_though_its_aliases_cannot_be_read(table):
    write_notes("journal", {"Plot.md": "---\naliases: {a: b}\nsecret: true\n---\nDoom"})
    assert counts(table, f"{READ} --open") == (0, 0, 0)
