"""The page of a subject: who they are, what is written about them, and their part in each session."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ....events.common import Note
from ....projections.item_names import item_key
from ....projections.state import Character
from ...queries import belongings
from ...queries.subjects import bonds
from ...rules import names
from ...wording.common.items import so_many
from ...wording.phrasing import capital
from . import markup
from .contents import Contents, Entry


class SubjectPages:
    """The maker of the subjects' pages. `told` has the recaps' lines, by session and subject."""

    def __init__(self, contents: Contents, told: Mapping[tuple[int, str], list[str]]) -> None:
        self.contents, self.view, self.told = contents, contents.view, told
        self._bonds: defaultdict[str, list[str]] = defaultdict(list)  # by the plain name of either side
        for bond in bonds(self.view):
            sides = bond["from"], bond["to"]
            line = markup.item(f"{' with '.join(map(contents.link_to_name, sides))} ({bond['strength']})")
            for name in set(map(names.plain, sides)):
                self._bonds[name].append(line)
        self._holders: defaultdict[str, list[str]] = defaultdict(list)  # by an item's key
        for who, held in belongings.holdings(self.view).items():
            for item, count in held.items():
                self._holders[item_key(item)].append(markup.item(f"{contents.link_to_name(who)} ({count})"))

    def page(self, id: str) -> str:
        head, records, entries = self.contents.subjects[id], self.view.state.records, self.contents.by_subject[id]
        aliases, seen = list(records.subjects[id].aliases), self.view.sees_belongings(id)
        ties = (line for name in (head.name, *aliases) for line in self._bonds.get(names.plain(name), ()))
        notes = [each for each in entries if each.kind == "note"]
        elsewhere = {each.n: each for each in notes if each.is_long_note and each.roles[id] != "filed"}
        blocks = [
            f"# {markup.inline(head.name)}",
            markup.paragraphs(markup.escaped(head.summary)),
            f"Also called {markup.inline(', '.join(aliases))}." if aliases else "",
            *(self._sheet(character) if (character := self.view.state.characters.get(id)) else ()),
            *(self._described(id) if seen else ()),
            *markup.section("Bonds", dict.fromkeys(ties)),
            *markup.section("Has", item_list(records.items.get(id, {})) if seen else ()),
            *markup.section("Held by", self._holders.get(item_key(head.name), ())),
            *markup.section("Threads", (thread(self.contents, each) for each in entries if each.kind == "thread")),
            *markup.section("Notes", (self._note(each) for each in notes if each.n not in elsewhere), "\n\n"),
            *markup.section("Mentioned in", map(self._mention, elsewhere.values())),
            *markup.section("With the party", () if head.kind == "pc" else self._dealings(id, entries)),
            *markup.section("Sessions", self._sessions(id, entries)),
        ]
        return markup.page({"name": head.name, "kind": head.kind, "aliases": aliases, "summary": head.summary}, blocks)

    def _sheet(self, character: Character) -> Iterator[str]:
        """How they look, and those of their figures that are not a blank sheet's."""
        state, words = self.view.state, self.view.game.tracks
        if (looks := state.looks(character)) != "unhurt":
            yield f"{capital(looks)}."
        if self.view.sees(character):
            blank = state.tracks(state.create(character.id, character.name, {"kind": character.kind}))
            given = (
                each for each in state.tracks(character).items() if each[0] in words and each[1] != blank.get(each[0])
            )
            figures = ", ".join(f"{words[track]} {value}" for track, value in given)
            yield from markup.section("On the sheet", [markup.paragraphs(markup.inline(capital(figures)))])

    def _described(self, id: str) -> Iterator[str]:
        for key, text in self.view.state.records.texts.get(id, {}).items():
            yield markup.paragraphs(f"**{capital(key)}:** {markup.escaped(text)}")

    def _note(self, entry: Entry) -> str:
        """A note from a file keeps its formatting, with its headings under the page's own."""
        note, cited = self.view.story.asked(entry.n), self.contents.cited(entry)
        if not (isinstance(note, Note) and note.file):
            return f"{markup.paragraphs(self.contents.written(entry))} {cited}".strip()
        text = re.sub(r"(?m)^#{1,4}(?= )", r"##\g<0>", self.contents.written(entry, formatted=True))
        return f"{cited}\n\n{re.sub(r'(?m)^[|].*', _with_bars_escaped, text)}".strip()

    def _mention(self, entry: Entry) -> str:
        """Where a long note stands whole."""
        pages = ", ".join(map(self.contents.link, entry.filed)) or f"[[{self.contents.sessions[entry.session]}]]"
        return markup.item(f"{pages} {self.contents.cited(entry)}")

    def _dealings(self, id: str, entries: list[Entry]) -> Iterator[str]:
        """What passed between them and the party. A fight has one line."""
        fights = set[int]()
        for entry in entries:
            if entry.roles[id] in ("dealt", "follows") and entry.encounter not in fights:
                fights.update([entry.encounter] if entry.encounter else ())
                fight = f"A fight: {entry.scene}" if entry.scene else "A fight"
                yield markup.item(
                    f"{markup.inline(fight if entry.encounter else entry.text)} {self.contents.cited(entry)}"
                )

    def _sessions(self, id: str, entries: list[Entry]) -> Iterator[str]:
        for number in dict.fromkeys(each.session for each in entries if each.session):
            yield f"- [[{self.contents.sessions[number]}]]"
            yield from (f"    - {markup.paragraphs(line, 6 * ' ')}" for line in self.told.get((number, id), ()))


def item_list(held: Mapping[str, int]) -> Iterator[str]:
    return (markup.item(markup.inline(so_many(count, item))) for item, count in held.items())


def thread(contents: Contents, entry: Entry) -> str:
    threads = contents.view.state.records.threads
    due = "" if threads.get(entry.n) is None else f", due on day {threads[entry.n]}"
    standing = f"Open{due}" if entry.n in threads else "Closed"
    return markup.item(f"{standing}: {contents.written(entry)} {contents.cited(entry)}")


def _with_bars_escaped(row: re.Match[str]) -> str:
    """A table's row, in which the bar of a link ends no cell."""
    return re.sub(r"(\[\[[^\[\]|]*)\|", r"\1\\|", row[0])
