"""The page of a session: its recap, and then its log."""

import re
from collections.abc import Iterator
from itertools import groupby

from ....projections.review.account import Line, Session
from ....projections.review.recap import Recap
from ...reports.recap import recap_of
from . import markup
from .contents import Contents, Entry

OPENING = 200  # characters of a long note that stand for it


def session_page(contents: Contents, session: Session) -> str:
    number, log = session.number, contents.logs[session.number]
    concerned = dict.fromkeys(id for entry in log for id in entry.subjects)
    neighbours = (f"[[{contents.sessions[each]}]]" for each in (number - 1, number + 1) if each in contents.sessions)
    has_recap = number or not contents.view.state.session
    blocks = [
        f"# {contents.sessions[number]}" + (f": {markup.inline(session.title)}" if session.title else ""),
        " · ".join(filter(None, (session.date, "[[Index]]", *neighbours))),
        *(_recap(contents, recap_of(contents.view, session), contents.linker(concerned)) if has_recap else ()),
        *markup.section("Who and what", [", ".join(map(contents.link, concerned))]),
        *markup.section("Log", (_logged(contents, entry) for entry in log)),
    ]
    return markup.page({"kind": "session", "session": number, "title": session.title, "date": session.date}, blocks)


def _recap(contents: Contents, recap: Recap, linker: markup.Linker) -> Iterator[str]:
    setting = " ".join((recap.company, recap.days.text if recap.days else "")).strip()
    yield markup.paragraphs(linker.linked(setting)[0])
    for scene in recap.scenes:
        if scene.title:
            yield f"## {_marked(linker.linked(' '.join(scene.title.split()))[0], scene.secret)}"
        yield from _blocks(contents, scene.lines, linker)
    for heading, lines in recap.sections.items():
        yield from markup.section(heading, _blocks(contents, lines, linker), "\n\n")
    figures = {hero: [each.text for each in theirs if each.start or each.end] for hero, theirs in recap.heroes.items()}
    heroes = (
        f"{contents.link_to_name(hero)}: {markup.inline(', '.join(told))}" for hero, told in figures.items() if told
    )
    yield from markup.section("The heroes", map(markup.item, heroes))


def _blocks(contents: Contents, lines: list[Line], linker: markup.Linker) -> Iterator[str]:
    """Notes as paragraphs, with the turning points as lists between them."""

    def told(line: Line) -> str:
        shortened = line.kind == "note" and _shortened(contents, contents.entries[line.entry], line.text)
        return _marked(shortened or linker.linked(line.words)[0], line.secret)

    for are_notes, run in groupby(lines, lambda line: line.kind == "note"):
        texts = map(told, run)
        yield from map(markup.paragraphs, texts) if are_notes else ["\n".join(map(markup.item, texts))]


def _logged(contents: Contents, entry: Entry) -> str:
    if not (text := _shortened(contents, entry, entry.text)):
        text, named = contents.linker(entry.subjects).linked(entry.text)
        if entry.is_writing and (others := [contents.link(id) for id in entry.subjects if id not in named]):
            text += f" ({', '.join(others)})"
    return markup.item(f"#{entry.n} {_marked(text, entry.secret)}")


def _shortened(contents: Contents, entry: Entry, text: str) -> str:
    """The start of a long note that a subject's page has, with a link to that. Any other entry has none."""
    if not (entry.is_long_note and entry.filed):
        return ""
    opening = re.sub(r"(?:^|(?<=: ))#+ ", "", text.partition("\n")[0][:OPENING], count=1)
    return f"{markup.inline(opening)} … (see {', '.join(map(contents.link, entry.filed))})"


def _marked(text: str, secret: bool) -> str:
    return f"(Secret) {text}" if secret else text
