"""The page of a session: its recap, and then its log."""

from collections import defaultdict
from collections.abc import Iterator

from ....projections.review.recap_parts import Recap, RecapLine
from ...reports.recap import recap
from . import markup
from .contents import Contents, Entry

OPENING = 200  # characters of a long note that stand for it


class SessionPages:
    """The maker of the sessions' pages. It keeps what the index and the subjects' pages will say of each."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.titles: dict[int, str] = {}
        self.dates: dict[int, str] = {}
        self.told: defaultdict[tuple[int, str], list[str]] = defaultdict(list)  # by session and subject

    def page(self, number: int) -> str:
        contents, entries = self.contents, self.contents.by_session[number]
        concerned = dict.fromkeys(id for entry in entries for id in entry.roles)
        summary = recap(contents.view, number or None) if number or not contents.view.state.session else None
        title, date = (summary.title, summary.date) if summary and number else ("", "")
        self.titles[number], self.dates[number] = title, date
        neighbours = (contents.sessions[each] for each in (number - 1, number + 1) if each in contents.sessions)
        blocks = [
            f"# {contents.sessions[number]}" + (f": {markup.inline(title)}" if title else ""),
            " · ".join((*([date] if date else ()), "[[Index]]", *(f"[[{each}]]" for each in neighbours))),
            *(self._recap(number, summary, contents.linker(concerned)) if summary else ()),
            *markup.section("Who and what", [", ".join(map(contents.link, concerned))]),
            *markup.section("Log", map(self._logged, entries)),
        ]
        return markup.page({"kind": "session", "session": number, "title": title, "date": date}, blocks)

    def _recap(self, number: int, summary: Recap, linker: markup.Linker) -> Iterator[str]:
        if summary.days:
            yield markup.paragraphs(markup.inline(summary.days.text))
        for scene in summary.scenes:
            if scene.title:
                yield f"## {_marked(linker.linked(' '.join(scene.title.split()))[0], scene.secret)}"
            yield from self._lines(number, scene.lines, linker)
        for heading, lines in summary.sections.items():
            yield from markup.section(markup.inline(heading), self._lines(number, lines, linker), "\n\n")
        heroes = (
            (self.contents.link_to_name(hero), ", ".join(each.text for each in figures if each.start or each.end))
            for hero, figures in summary.heroes.items()
        )
        yield from markup.section(
            "The heroes", (markup.item(f"{hero}: {markup.inline(told)}" if told else hero) for hero, told in heroes)
        )

    def _lines(self, number: int, lines: list[RecapLine], linker: markup.Linker) -> Iterator[str]:
        """Notes as paragraphs, with the turning points as lists between them."""
        turns: list[str] = []
        for line in lines:
            entry = self.contents.entries.get(line.entry) if line.kind == "note" else None
            text, named = (
                (self._shortened(entry, line.text), []) if entry and _is_filed_away(entry) else linker.linked(line.text)
            )
            text = _marked(text, line.secret) + (f" (×{line.times})" if line.times > 1 else "")
            if line.kind == "note":
                yield from filter(None, ("\n".join(turns), markup.paragraphs(text)))
                turns = []
            else:
                turns.append(markup.item(text))
                for id in named:
                    self.told[number, id].append(text)
        if turns:
            yield "\n".join(turns)

    def _logged(self, entry: Entry) -> str:
        if _is_filed_away(entry):
            text = self._shortened(entry, entry.text)
        else:
            text, named = self.contents.linker(entry.roles).linked(entry.text)
            if entry.kind and (others := set(entry.roles).difference(named)):
                text += f" ({', '.join(self.contents.link(id) for id in entry.roles if id in others)})"
        return markup.item(f"#{entry.n} {_marked(text, entry.secret)}")

    def _shortened(self, entry: Entry, text: str) -> str:
        opening = text.partition("\n")[0][:OPENING]
        return f"{markup.inline(opening)} … (see {', '.join(map(self.contents.link, entry.filed))})"


def _is_filed_away(entry: Entry) -> bool:
    """Whether an entry is a long note that a subject's page has."""
    return entry.is_long_note and bool(entry.filed)


def _marked(text: str, secret: bool) -> str:
    return f"(Secret) {text}" if secret else text
