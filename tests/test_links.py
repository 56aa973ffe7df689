"""What is a link or a comment in a note's text, and what is not."""

import pytest
from rosebook.core.rules.links import as_read, links_in


@pytest.mark.parametrize(
    ("source", "read", "shown", "hidden"),
    [
        ("Met [[Oda]], [[oda fenn|Oda Fenn]] and [[Oda|her]].", "Met Oda, Oda Fenn and her.", "Oda,oda fenn", "Oda"),
        ("[[Villains/Oda.md#Past]] [[#Top]] [[Oda#^b1|x]]", "Oda Top x", "Oda", "Oda"),
        ("| [[Oda\\|she]] | [[Oda|the [old] one]] |", "| she | the [old] one |", "", "Oda,Oda"),
        ("[[Oda|wrapped\nwords]] [[[Kel]]] \\[[Tam]]", "wrapped\nwords [Kel] \\[[Tam]]", "Kel", "Oda"),
        ("A ![[map.png|200]] B ![[Oda]] [[map.PDF|chart]] ![lair](Maps/oda.jpg)", "A B chart", "", "Oda"),
        (
            "[her](People/Oda%20Fenn.md) [web](https://a.test/b.md) [1](2)",
            "her [web](https://a.test/b.md) [1](2)",
            "",
            "Oda Fenn",
        ),
        ("A %%[[Oda]] lies%% B <!-- x --> C <!-- open", "A B C <!-- open", "", "Oda"),
        ("A\n\n%%x\n\ny%%\n\nB\n%%z%%\nC %%never closed\n\nD", "A\n\nB\nC", "", ""),
        ("[[Oda|a %%x%%]]", "a", "", "Oda"),
        ("`[[a]] %%` ``b ` [[c]]`` [[Oda]]", "`[[a]] %%` ``b ` [[c]]`` Oda", "Oda", ""),
        ("````\n```\n[[a]] %%\n````\n[[Oda]]", "````\n```\n[[a]] %%\n````\nOda", "Oda", ""),
        ("> ~~~\n> [[a]]\n> ~~~\n- x\n    - [[Oda]]", "> ~~~\n> [[a]]\n> ~~~\n- x\n    - Oda", "Oda", ""),
        ("[in](Cult%20Lair) [y](obsidian://open?file=Lair) [z][a]\n\n[a]: Lair.md", "in y [z][a]", "", "Cult Lair"),
        ("A\n\n> [!secret]- GM\n> [[Oda]] %%x\n\ny%%\nlies\n\n> [!note] B", "A\n\n> [!note] B", "", "Oda"),
        ("```ad-note\nA %%x%% [[Oda|she]]\n```", "```ad-note\nA she\n```", "", ""),
        ("A 5` pole %%x%% and 10` rope", "A 5` pole and 10` rope", "", ""),
        # What a slip may have made into code still hides its comments.
        ("A\n\n\t[[Oda|she]] %%x%%", "A\n\n\tshe", "", ""),
        ("```\n%%x%% [[Oda|she]]", "```\nshe", "", ""),
        ("Oda`s\n%%x%%\nKel`s", "Oda`s\nKel`s", "", ""),
        ("%%\n```\n%%\nA %%x%%\n```\nb\n```", "A\n```\nb\n```", "", ""),
    ],
)
def test_a_text_is_read_as_its_readers_see_it(source, read, shown, hidden):
    found = [",".join(link.target for link in links_in(source) if link.hidden == wanted) for wanted in (False, True)]
    assert (as_read(source), *found) == (read, shown, hidden)


def test_the_narrator_reads_the_comments_too():
    assert as_read("A %%[[Oda|she]] lies%% <!-- b -->", comments=True) == "A %%she lies%% <!-- b -->"


def test_a_hidden_link_gives_no_disguise_away(table):
    table.given("""
        add Corvane kind=npc
        set Corvane aliases="Masked Man" --secret
        note Pale --about Ghost
        set Ghost aliases=Wisp --secret
        session end
        session start
        note "We fled the [[Masked Man]], a [[Wisp]] and [[Bandit|a thief]]"
    """)
    for name, narrator in (("Corvane", 1), ("Bandit", 1), ("Ghost", 2)):
        assert [len(table.json(f"about {name} {flag}")["notes"]) for flag in ("", "--players")] == [
            narrator,
            narrator - 1,
        ]
    sheets = table.json("status --players")["characters"]
    assert [name for name, sheet in sheets.items() if sheet["on_stage"]] == ["Aria", "Kel"]
    assert "Wisp is Ghost" in table.refused("note Seen --about Wisp")


def test_a_note_outlasts_the_subject_of_a_hidden_link(table):
    table.given("note 'Met [[Bandit|a thief]]'\nundo 4")
    assert table.findings() == []
    for line in (
        "export -o out.db",
        "export -o out.csv",
        "report --narrator -o out.html",
        "export --format markdown -o v",
    ):
        table.text(line)
    assert "Met a thief" in table.text("recap --narrator")
