"""The page of a subject: their dossier, and the notes about them."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from ....projections.review.account import Line
from ...queries.subjects import Closed, Dossier
from ...queries.threads import Thread
from ...wording.common.items import so_many
from ...wording.phrasing import capital
from . import markup
from .contents import Contents, Entry

MOST_LINKED = 20  # others in a line, which a battle gives to the page of everyone in it


def subject_page(contents: Contents, id: str) -> str:
    known, notes, link = contents.subjects[id], contents.notes[id], contents.link_to_name
    elsewhere = {each.n: each for each in notes if each.is_long_note and id not in each.filed}
    whole = sorted((each for each in notes if each.n not in elsewhere), key=lambda each: id not in each.filed)
    figures = capital(", ".join(f"{track} {value}" for track, value in known.given.items()))
    bonds = (f"{link(each['from'])} with {link(each['to'])} ({each['strength']})" for each in known.bonds)
    blocks = [
        f"# {markup.inline(known.subject)}",
        markup.paragraphs(markup.escaped(known.summary)),
        f"Also called {markup.inline(', '.join(known.aliases))}." if known.aliases else "",
        "" if known.looks in ("", "unhurt") else f"{capital(known.looks)}.",
        *(markup.paragraphs(f"**{capital(key)}:** {markup.escaped(text)}") for key, text in known.texts.items()),
        *markup.section("On the sheet", [markup.paragraphs(markup.inline(figures))]),
        *markup.section("Bonds", map(markup.item, bonds)),
        *markup.section("Has", item_list(known.items)),
        *markup.section("Held by", (markup.item(f"{link(who)} ({count})") for who, count in known.held_by.items())),
        *markup.section("Threads", (thread_item(contents, each) for each in (*known.threads, *known.closed_threads))),
        *markup.section("Notes", (_note(contents, each, id) for each in whole), "\n\n"),
        *markup.section("Mentioned in", (_mention(contents, each) for each in elsewhere.values())),
        *markup.section("In the story", _sessions(contents, id, known)),
    ]
    properties = {"name": known.subject, "kind": known.kind, "aliases": known.aliases, "summary": known.summary}
    return markup.page(properties, blocks)


def item_list(held: Mapping[str, int]) -> Iterator[str]:
    return (markup.item(markup.inline(so_many(count, item))) for item, count in held.items())


def thread_item(contents: Contents, thread: Thread) -> str:
    text = contents.written(thread.entry)
    if isinstance(thread, Closed):
        text = f"Closed: {text}" + (f" ({markup.escaped(thread.ending)})" if thread.ending else "")
    else:
        text = f"Open: {text}" if thread.due is None else f"Open, due on day {thread.due}: {text}"
    return markup.item(f"{text} {contents.cited(thread.entry)}")


def _note(contents: Contents, note: Entry, id: str) -> str:
    """A note on a subject's page. One from a file keeps its formatting, with its headings under the page's own."""
    n, about = note.n, "" if id in note.filed or not note.filed else f"Of {', '.join(map(contents.link, note.filed))}: "
    if not getattr(contents.view.story.asked(n), "file", None):
        return f"{about}{markup.paragraphs(contents.written(n))} {contents.cited(n)}".strip()
    text = re.sub(r"(?m)^#{1,4}(?= )", r"##\g<0>", contents.written(n, formatted=True))
    text = re.sub(r"(?m)^(> ?)\\(\[!\w+)\\\](?=[-+ ]|$)", r"\1\2]", text)  # a callout
    text = re.sub(r"(?m)^([ \t]*[-*+] )\\(\[[ xX])\\\](?= )", r"\1\2]", text)  # a task
    return f"{about}{contents.cited(n)}\n\n{re.sub(r'(?m)^[|].*', _with_bars_escaped, text)}".strip()


def _with_bars_escaped(row: re.Match[str]) -> str:
    """A table's row, in which the bar of a link ends no cell."""
    return re.sub(r"(\[\[[^\[\]|]*)\|", r"\1\\|", row[0])


def _mention(contents: Contents, note: Entry) -> str:
    """Where a long note stands whole."""
    pages = ", ".join(map(contents.link, note.filed)) or f"[[{contents.sessions[note.page]}]]"
    return markup.item(f"{pages} {contents.cited(note.n)}")


def _sessions(contents: Contents, id: str, known: Dossier) -> Iterator[str]:
    """Each session in which they had a part, with what the account tells of that."""
    told: dict[int, list[Line]] = {each.session: [] for each in known.appearances if each.session}
    for page, lines in groupby(known.dealings, lambda line: contents.entries[line.entry].page):
        told.setdefault(page, []).extend(lines)
    for page in sorted(told):
        yield f"- [[{contents.sessions[page]}]]"
        for line in told[page]:
            others = (each for each in line.subjects[:MOST_LINKED] if each != id and each in contents.subjects)
            text = contents.linker(others).linked(line.words)[0]
            yield f"    - {markup.paragraphs(f'(Secret) {text}' if line.secret else text, 6 * ' ')}"
